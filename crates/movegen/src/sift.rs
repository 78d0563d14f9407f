//! Sifting the legal moves by origin and destination.

use crate::generate::Context;
use crate::sieve::{Sieve, kind_on};
use crate::sink::{PawnMoves, Sink};
use crate::{MoveGroup, Selection};
use arrayvec::ArrayVec;
use bitboard256::cpu::Cpu;
use core::ops::ControlFlow;
use quadrille_attacks::Backend;
use quadrille_geometry::internal::cold_path;
use quadrille_geometry::{Color, Square, SquareSet, Wide, for_squares, king_attacks};
use quadrille_position::{Move, PieceKind, Position, Rules};

/// Receives groups of moves, and says whether to go on.
pub(crate) type Visit<'a> = &'a mut dyn FnMut(MoveGroup) -> ControlFlow<()>;

/// Gives `visit` those moves of `pieces` in `selection` that pass `sieve`, in the order of the full
/// list. This is the one copy of the generator that serves all sifted moves.
#[inline(never)]
pub(crate) fn sift<B: Backend>(
    backend: B,
    position: &Position,
    us: Color,
    (selection, pieces): (Selection, Wide<B::Cpu>),
    sieve: &Sieve<B::Cpu>,
    visit: Visit<'_>,
) -> ControlFlow<()> {
    backend.enter(
        #[inline(always)]
        move || {
            let flow = ControlFlow::Continue(());
            let mut sifter = Sifter { position, pieces, sieve, visit, flow };
            let with_king =
                pieces.intersects(position.king_in_play(us)) && king_may_pass(position, us, sieve);
            Context::new(backend, position, us, selection).all_moves(with_king, &mut sifter);
            sifter.flow
        },
    )
}

/// Whether any move of the king could pass `sieve`. Few do, and finding them costs the most.
#[inline(always)]
fn king_may_pass<C: Cpu>(position: &Position, us: Color, sieve: &Sieve<C>) -> bool {
    let (cpu, king) = (sieve.origins.cpu(), position.king_in_play(us));
    let mut reach = Wide::new(cpu, king_attacks(king));
    for castle in position.castles(us) {
        if let Some(castle) = castle
            && !Wide::new(cpu, castle.gap()).intersects(position.occupied())
        {
            reach |= castle.king_to();
        }
    }
    !sieve.pass(PieceKind::King, king, reach).is_empty()
}

/// Gives `visit` those moves of `group` that pass `test`.
pub(crate) fn visit_if(
    group: MoveGroup,
    test: &mut dyn FnMut(Move) -> bool,
    visit: Visit<'_>,
) -> ControlFlow<()> {
    let Some(rules) = group.promoting else {
        let to: SquareSet = group.to.iter().filter(|&to| test(Move::new(group.from, to))).collect();
        if to.is_empty() {
            return ControlFlow::Continue(());
        }
        return visit(MoveGroup { to, ..group });
    };
    for to in group.to {
        let passes =
            |&kind: &PieceKind| Move::promoting(group.from, to, kind).is_some_and(&mut *test);
        let kinds: ArrayVec<PieceKind, 5> = rules.promotions().filter(passes).collect();
        // A group promotes to every kind of its rules. Rules with no kind are refused.
        if let Ok(rules) = rules.with_promotion(rules.promotion_rank(), &kinds) {
            visit(MoveGroup { from: group.from, to: to.into(), promoting: Some(rules) })?;
        }
    }
    ControlFlow::Continue(())
}

struct Sifter<'a, C> {
    position: &'a Position,
    pieces: Wide<C>,
    sieve: &'a Sieve<C>,
    visit: Visit<'a>,
    flow: ControlFlow<()>,
}

impl<C: Cpu> Sifter<'_, C> {
    #[inline(always)]
    fn offer(&mut self, from: Square, to: Wide<C>, promoting: Option<Rules>) {
        let to = self.sieve.pass(kind_on(self.position, from), from, to);
        if !to.is_empty() && self.flow.is_continue() && self.pieces.intersects(from) {
            cold_path();
            self.flow = (self.visit)(MoveGroup { from, to: to.get(), promoting });
        }
    }
}

impl<C: Cpu> Sink<C> for Sifter<'_, C> {
    // No two nodes of a search are alike either.
    const SERVES_RANDOM_GAMES: bool = true;

    #[inline(always)]
    fn narrow(&self, pieces: Wide<C>) -> Wide<C> {
        pieces & self.pieces
    }

    #[inline(always)]
    fn piece(&mut self, from: Square, to: Wide<C>) {
        self.offer(from, to, None);
    }

    #[inline(always)]
    fn single(&mut self, from: Square, to: Square) {
        self.offer(from, Wide::new(self.sieve.origins.cpu(), to.into()), None);
    }

    #[inline(always)]
    fn promotions(&mut self, from: Square, to: Wide<C>, rules: Rules) {
        self.offer(from, to, Some(rules));
    }

    #[inline(always)]
    fn pawns(&mut self, mut moves: PawnMoves<C>) {
        if !self.sieve.origins.intersects(self.position.by_kind(PieceKind::Pawn)) {
            moves.to &= self.sieve.targets[PieceKind::Pawn.index()];
        }
        for_squares!(to in moves.to => {
            self.single(moves.origin(to), to);
        });
    }

    #[inline(always)]
    fn is_satisfied(&self) -> bool {
        self.flow.is_break()
    }
}
