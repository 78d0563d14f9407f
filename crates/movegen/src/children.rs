//! Visiting the position after each legal move.

use crate::generate::generate;
use crate::list::Writer;
use crate::sink::{PawnMoves, Sink};
use crate::{MoveList, Selection};
use arrayvec::ArrayVec;
use bitboard256::cpu::Cpu;
use quadrille_attacks::Backend;
use quadrille_geometry::internal::{Limbs, cold_path};
use quadrille_geometry::{Square, Wide};
use quadrille_position::internal::{Children, moves_plainly};
use quadrille_position::{Move, Position, Rules};

/// Room for a real army with several promoted queens. The moves of further pieces are listed.
const MOST_GROUPS: usize = 24;

/// The quiet moves that are made a set at a time.
struct Sets {
    singles: Limbs,
    doubles: Limbs,
    /// What a single push adds to its pawn's bit number.
    step: i8,
    pieces: ArrayVec<(Square, Limbs), MOST_GROUPS>,
}

/// The caller must be inside [`Backend::enter`].
#[inline(always)]
pub(crate) fn for_each<B: Backend>(
    backend: B,
    position: &mut Position,
    mut visit: impl FnMut(Move, &mut Position),
) {
    if position.is_over() {
        return;
    }
    let none = Limbs::default();
    let mut sets = Sets { singles: none, doubles: none, step: 0, pieces: ArrayVec::new() };
    let mut others = MoveList::new();
    sort_moves(backend, position, &mut sets, &mut others);
    for &mv in &others {
        let undo = position.do_move(mv);
        visit(mv, position);
        position.undo_move(undo);
    }
    let mut children = Children::new(backend.cpu(), position);
    children.after_pushes::<false>(&sets.singles, sets.step, &mut visit);
    children.after_pushes::<true>(&sets.doubles, 2 * sets.step, &mut visit);
    for (from, to) in &sets.pieces {
        children.after_plain_moves(*from, to, &mut visit);
    }
    children.finish();
}

/// Generates the legal moves, with one copy of the generator for all visitors.
#[inline(never)]
fn sort_moves<B: Backend>(backend: B, position: &Position, sets: &mut Sets, others: &mut MoveList) {
    backend.enter(
        #[inline(always)]
        move || {
            others.refill(
                #[inline(always)]
                |others| {
                    let mut sorter = Sorter { position, sets, others };
                    generate(backend, position, position.turn(), Selection::All, &mut sorter);
                },
            );
        },
    );
}

/// A sink that keeps the simple moves as sets, and lists the others.
struct Sorter<'a, 'b> {
    position: &'a Position,
    sets: &'a mut Sets,
    others: &'a mut Writer<'b>,
}

impl<C: Cpu> Sink<C> for Sorter<'_, '_> {
    #[inline(always)]
    fn piece(&mut self, from: Square, mut to: Wide<C>) {
        if moves_plainly(self.position, from) && !self.sets.pieces.is_full() {
            self.sets.pieces.push((from, Limbs::new(to - self.position.occupied())));
            if !to.intersects(self.position.occupied()) {
                return;
            }
            to &= self.position.occupied();
        }
        cold_path();
        self.others.piece(from, to);
    }

    #[inline(always)]
    fn single(&mut self, from: Square, to: Square) {
        Sink::<C>::single(self.others, from, to);
    }

    #[inline(always)]
    fn promotions(&mut self, from: Square, to: Wide<C>, rules: Rules) {
        self.others.promotions(from, to, rules);
    }

    #[inline(always)]
    fn pawns(&mut self, captures: PawnMoves<C>) {
        self.others.pawns(captures);
    }

    #[inline(always)]
    fn pushes(&mut self, singles: PawnMoves<C>, doubles: PawnMoves<C>) {
        (self.sets.singles, self.sets.doubles) = (Limbs::new(singles.to), Limbs::new(doubles.to));
        self.sets.step = singles.step;
    }
}
