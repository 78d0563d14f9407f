//! The moves that masks alone cannot settle: those of pinned pieces and hurdles, promotions,
//! en passant and castling.

use super::State;
use super::safety::KingSafety;
use super::sink::Sink;
use crate::Move;
use crate::rules::castling::Castle;
use crate::rules::kind::Kind;
use crate::rules::resized;
use quadrille_hyperboard::{Cell, CellSet};

impl<const W: usize> State<W> {
    #[inline(never)]
    pub(super) fn exceptions(
        &self,
        pieces: &CellSet<W>,
        noisy: bool,
        safety: &KingSafety<W>,
        sink: &mut impl Sink,
    ) {
        let occupied = self.occupied();
        for from in pieces {
            let Some(kind) = self.kind_at(from) else { continue };
            let mut legal =
                self.destinations(kind, from, &occupied) - self.sides[self.turn as usize];
            legal &= resized(&kind.bounds) & safety.targets;
            if safety.pinned.contains(from) {
                legal &= safety.pin_paths;
            }
            if let Some(en_passant) = self.flags.en_passant {
                for &to in self.long_step_cells(en_passant).0 {
                    let Some(victim) = self.en_passant_victim(from, to) else { continue };
                    legal.remove(to);
                    if self.is_safe(from, to, victim) {
                        Self::emit(kind, from, to, true, sink);
                    }
                }
            }
            for to in &legal {
                if !safety.needs_test.contains(from) || self.is_safe(from, to, to) {
                    Self::emit(kind, from, to, !noisy || occupied.contains(to), sink);
                }
            }
        }
    }

    /// Adds a move to `sink` once for each piece that it can promote to. The move without a promotion
    /// is added only if it is allowed and `wanted`.
    #[inline(always)]
    fn emit(kind: &Kind, from: Cell, to: Cell, wanted: bool, sink: &mut impl Sink) {
        for &promotion in kind.promotions_on(to) {
            if wanted || promotion.is_some() {
                sink.single(Move { promotion, ..Move::new(from, to) });
            }
        }
    }

    /// The castling moves of a side that is not in check.
    #[inline(always)]
    pub(super) fn castling(&self, occupied: &CellSet<W>, sink: &mut impl Sink) {
        let mut rights = self.flags.rights;
        while rights != 0 {
            let castle = &self.castles[rights.trailing_zeros() as usize];
            rights &= rights - 1;
            if let Some(mv) = self.castling_move(castle, occupied) {
                sink.single(mv);
            }
        }
    }

    /// The move of a right that is held, if the side to move may make it. That side is not in check.
    #[inline(always)]
    pub(super) fn castling_move(&self, castle: &Castle, occupied: &CellSet<W>) -> Option<Move> {
        let is_legal = castle.right.side() == self.turn
            && self.are_empty(&castle.gap)
            && (self.kings[self.turn as usize].is_none() || self.is_safe_way(castle, occupied));
        is_legal.then(|| Move { castles: true, ..Move::new(castle.king[0], castle.written) })
    }

    #[inline(never)]
    fn is_safe_way(
        &self,
        Castle { king, rook, crossed, .. }: &Castle,
        occupied: &CellSet<W>,
    ) -> bool {
        let after = occupied.without(king[0]).without(rook[0]).with(king[1]).with(rook[1]);
        crossed.iter().all(|&cell| !self.attacks_cell(!self.turn, cell))
            && !self.is_attacked(!self.turn, king[1], &after, king[1])
    }
}
