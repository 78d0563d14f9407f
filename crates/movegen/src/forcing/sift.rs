//! Sifting the legal moves by origin and destination.

use super::Visit;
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

/// Gives `visit` the legal moves of `us` that pass `sieve`, in the order of the full list. This is
/// the one copy of the generator that serves all forcing moves.
#[inline(never)]
pub(super) fn sift<B: Backend>(
    backend: B,
    position: &Position,
    us: Color,
    sieve: &Sieve<B::Cpu>,
    visit: Visit<'_>,
) {
    backend.enter(
        #[inline(always)]
        move || {
            let mut sifter = Sifter { position, sieve, visit, is_done: false };
            let with_king = king_may_pass(position, us, sieve);
            Context::new(backend, position, us, Selection::All).all_moves(with_king, &mut sifter);
        },
    );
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
pub(super) fn visit_if(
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
    sieve: &'a Sieve<C>,
    visit: Visit<'a>,
    is_done: bool,
}

impl<C: Cpu> Sifter<'_, C> {
    #[inline(always)]
    fn offer(&mut self, from: Square, to: Wide<C>, promoting: Option<Rules>) {
        let to = self.sieve.pass(kind_on(self.position, from), from, to);
        if !to.is_empty() && !self.is_done {
            cold_path();
            self.is_done = (self.visit)(MoveGroup { from, to: to.get(), promoting }).is_break();
        }
    }
}

impl<C: Cpu> Sink<C> for Sifter<'_, C> {
    // No two nodes of a search are alike either.
    const SERVES_RANDOM_GAMES: bool = true;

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
        self.is_done
    }
}
