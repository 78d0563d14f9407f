//! En passant and king captures.
//!
//! Either can be legal against a check or a pin that it seems to ignore, or illegal where it seems
//! free, so each is tested on the board that it would leave.

use super::Node;
use crate::Selection;
use crate::sink::Sink;
use quadrille_attacks::Backend;
use quadrille_geometry::internal::{Wide, rarely};
use quadrille_geometry::{Color, Square, SquareSet, pawn_attacks};
use quadrille_position::internal::Threats;
use quadrille_position::{Move, PieceKind};

/// For each colour, the squares from which its pawns attack one that another's double push skips.
static NEAR_SLOTS: [SquareSet; 4] = {
    let mut near = [SquareSet::EMPTY; 4];
    let mut index = 0;
    while index < 4 * Square::COUNT {
        let (color, from) = (Color::ALL[index % 4], Square::ALL[index / 4]);
        let skipped = SquareSet::row(color.after(1), 2)
            .union(SquareSet::row(color.after(2), 2))
            .union(SquareSet::row(color.after(3), 2));
        if pawn_attacks(color, from).intersects(skipped) {
            near[index % 4] = near[index % 4].with(from);
        }
        index += 1;
    }
    near
};

impl<B: Backend> Node<'_, B> {
    /// Generates the en passant captures. Gives the skipped squares with a piece on them, where
    /// they stand in for the ordinary pawn capture.
    #[inline(always)]
    pub(super) fn en_passant(&self, sink: &mut impl Sink<B::Cpu>) -> Wide<B::Cpu> {
        let mut covered = self.backend.wide(SquareSet::EMPTY);
        let pawns = self.ours & self.kind(PieceKind::Pawn);
        if self.selection == Selection::Quiets || !pawns.intersects(NEAR_SLOTS[self.us.index()]) {
            return covered;
        }
        for owner in !self.position.mode().allies(self.us) {
            let Some(slot) = self.position.en_passant(owner) else { continue };
            let to = slot.skipped();
            let takers = pawns & pawn_attacks(self.us.opposite(), to);
            if takers.is_empty() || self.position.wide_friends(pawns.cpu(), self.us).intersects(to)
            {
                continue;
            }
            rarely();
            covered |= self.occupied & to;
            for from in takers.squares() {
                if self.is_safe(from, to) {
                    self.one_pawn(from, self.backend.wide(to.into()), sink);
                }
            }
        }
        covered
    }

    /// The king captures of a player in check, but for those made en passant.
    #[inline(always)]
    pub(super) fn king_captures(&self, sink: &mut impl Sink<B::Cpu>) {
        let our_threats = Threats::new(self.position, self.ours);
        for to in self.enemy_kings().squares() {
            for from in our_threats.attackers(to, self.occupied).squares() {
                let mv = Move::new(from, to);
                if self.position.en_passant_victim(mv).is_some() || !self.is_safe(from, to) {
                    continue;
                }
                if self.kind(PieceKind::Pawn).intersects(from) {
                    self.one_pawn(from, self.backend.wide(to.into()), sink);
                } else {
                    sink.single(from, to);
                }
            }
        }
    }

    #[inline(always)]
    pub(super) fn is_safe(&self, from: Square, to: Square) -> bool {
        self.position.is_safe(self.backend.cpu(), Move::new(from, to))
    }
}
