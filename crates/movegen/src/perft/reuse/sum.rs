//! Summing the replies to all moves. The moves that touch nothing are only counted, as sets.

use super::army::ArmyCount;
use crate::generate::generate;
use crate::replies::count_by_making;
use crate::sieve::{Sieve, kind_on};
use crate::sink::{Counter, PawnMoves, Sink};
use crate::{MoveGroup, Replies, Selection};
use quadrille_attacks::Backend;
use quadrille_geometry::internal::{Axis, axis_line, cold_path};
use quadrille_geometry::{Square, SquareSet, Wide, for_squares, king_attacks};
use quadrille_position::internal::check_squares;
use quadrille_position::{Move, PieceKind, Rules};

#[inline(never)]
pub(super) fn sum_replies<B: Backend>(replies: &Replies<'_, B>, army: &ArmyCount<B>) -> u64 {
    let (backend, position) = (replies.context.backend, replies.context.position);
    backend.enter(
        #[inline(always)]
        move || {
            let unchanged = (army.moves + replies.safety.moves.len()) as i64;
            let touched = &Touched { replies, army, sieve: army.touching(replies), unchanged };
            let mut adder = Adder { touched, moves: Counter::new(backend.cpu()), change: 0 };
            generate(backend, position, position.turn(), Selection::All, &mut adder);
            (adder.moves.total() as i64 * unchanged + adder.change) as u64
        },
    )
}

/// The moves that may change the number of replies, and by how much they do.
struct Touched<'a, B: Backend> {
    replies: &'a Replies<'a, B>,
    army: &'a ArmyCount<B>,
    sieve: Sieve<B::Cpu>,
    /// The number of replies to a move that touches nothing.
    unchanged: i64,
}

impl<B: Backend> Touched<'_, B> {
    #[inline(never)]
    fn change(&self, mv: Move) -> i64 {
        let replies = self.replies.context.backend.enter(
            #[inline(always)]
            move || self.replies.count_with(mv, self.army),
        );
        replies as i64 - self.unchanged
    }

    /// The sum of the changes by the moves of a piece whose leaving may change the replies.
    #[inline(never)]
    fn change_by_leaving(&self, from: Square, to: Wide<B::Cpu>) -> i64 {
        self.replies.context.backend.enter(
            #[inline(always)]
            move || {
                let alike = self.alike(from, to);
                let mut change = 0;
                if let Some(first) = alike.squares().next() {
                    change = alike.len() as i64 * self.change(Move::new(from, first));
                }
                for_squares!(to in to - alike => {
                    change += self.change(Move::new(from, to));
                });
                change
            },
        )
    }

    /// Those of the destinations `to` that matter only because the piece leaves `from`. All of them
    /// change the replies in the same way.
    #[inline(always)]
    fn alike(&self, from: Square, to: Wide<B::Cpu>) -> Wide<B::Cpu> {
        let Replies { context, lines, safety, .. } = self.replies;
        let (backend, position) = (context.backend, context.position);
        // The lines of a pinned piece are not watched.
        if safety.checks.pin_paths.intersects(from) {
            return backend.wide(SquareSet::EMPTY);
        }
        let (mover, kind) = (position.turn(), kind_on(position, from));
        let mut alike = to - self.sieve.targets[kind.index()];

        // Leaving lengthens lines, but only those of the replier's sliders and of the king's zone.
        let leapers = context.kind(PieceKind::Pawn) | context.kind(PieceKind::Knight);
        let sources = (context.ours - leapers) | lines.zone;
        for axis in [Axis::File, Axis::Rank, Axis::Diagonal, Axis::Antidiagonal] {
            if sources.intersects(axis_line(from, axis)) {
                alike -= axis_line(from, axis);
            }
        }

        // Leaving may free some of the king's steps, which the piece may then attack anew.
        if lines.held.intersects(from) {
            let guarded = (lines.zone ^ context.king) - safety.moves;
            let blockers = &(context.occupied ^ context.king).get();
            for_squares!(step in guarded & kind.empty_board_attacks(mover, from) => {
                alike -= match kind {
                    PieceKind::King => backend.wide(king_attacks(step)),
                    _ => check_squares(backend, mover, step, blockers)[kind.index()],
                };
            });
        }
        alike
    }

    #[inline(never)]
    fn change_by_promoting(&self, group: MoveGroup) -> i64 {
        let (backend, position) = (self.replies.context.backend, self.replies.context.position);
        group.moves().map(|mv| count_by_making(backend, position, mv) as i64 - self.unchanged).sum()
    }
}

/// A sink that counts the moves, and sums their changes to the number of replies.
struct Adder<'a, B: Backend> {
    touched: &'a Touched<'a, B>,
    moves: Counter<B::Cpu>,
    change: i64,
}

impl<B: Backend> Adder<'_, B> {
    #[inline(always)]
    fn touch_pawns(&mut self, mut moves: PawnMoves<B::Cpu>, some_leave: bool) {
        let sieve = &self.touched.sieve;
        if !some_leave {
            moves.to &= sieve.targets[PieceKind::Pawn.index()];
        }
        for_squares!(to in moves.to => {
            let mv = Move::new(moves.origin(to), to);
            if sieve.holds(PieceKind::Pawn, mv) {
                self.change += self.touched.change(mv);
            }
        });
    }

    #[inline(always)]
    fn do_pawns_leave(&self) -> bool {
        let position = self.touched.replies.context.position;
        (self.touched.sieve.origins & position.by_kind(PieceKind::Pawn))
            .intersects(position.by_color(position.turn()))
    }
}

impl<B: Backend> Sink<B::Cpu> for Adder<'_, B> {
    #[inline(always)]
    fn piece(&mut self, from: Square, to: Wide<B::Cpu>) {
        let Touched { replies, sieve, .. } = self.touched;
        self.moves.piece(from, to);
        if sieve.origins.intersects(from) {
            cold_path();
            self.change += self.touched.change_by_leaving(from, to);
            return;
        }
        let kind = kind_on(replies.context.position, from);
        for_squares!(to in to & sieve.targets[kind.index()] => {
            self.change += self.touched.change(Move::new(from, to));
        });
    }

    #[inline(always)]
    fn single(&mut self, from: Square, to: Square) {
        let (Touched { replies, sieve, .. }, mv) = (self.touched, Move::new(from, to));
        self.moves.single(from, to);
        if sieve.holds(kind_on(replies.context.position, from), mv) {
            cold_path();
            self.change += self.touched.change(mv);
        }
    }

    #[inline(always)]
    fn promotions(&mut self, from: Square, to: Wide<B::Cpu>, rules: Rules) {
        self.moves.promotions(from, to, rules);
        let group = MoveGroup { from, to: to.get(), promoting: Some(rules) };
        self.change += self.touched.change_by_promoting(group);
    }

    #[inline(always)]
    fn pawns(&mut self, moves: PawnMoves<B::Cpu>) {
        self.moves.pawns(moves);
        self.touch_pawns(moves, self.do_pawns_leave());
    }

    #[inline(always)]
    fn pushes(&mut self, singles: PawnMoves<B::Cpu>, doubles: PawnMoves<B::Cpu>) {
        let some_leave = self.do_pawns_leave();
        self.moves.pushes(singles, doubles);
        self.touch_pawns(singles, some_leave);
        self.touch_pawns(doubles, some_leave);
    }

    /// Lends a second adder, so that this adder can stay in registers.
    #[inline(always)]
    fn lend(&mut self, work: impl FnOnce(&mut Self)) {
        let cpu = self.touched.replies.context.backend.cpu();
        let mut second = Self { touched: self.touched, moves: Counter::new(cpu), change: 0 };
        work(&mut second);
        self.change += second.change + second.moves.total() as i64 * self.touched.unchanged;
    }
}
