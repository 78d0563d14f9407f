//! Pieces under attack.
//!
//! Quiescence sees only the mover's captures. What the other three players can take is left to
//! these terms.

use super::context::Context;
use super::terms::{ATTACKED, ATTACKED_BY_BOTH, PAWN, QUEEN, Tally};
use crate::ordering::kind_at;
use quadrille_attacks::Backend;
use quadrille_geometry::Square;
use quadrille_position::PieceKind;

/// The `ATTACKED` terms of one seat and side: for each class, undefended (0), attacked by a cheaper
/// piece (1), or neither (2).
const CASES: usize = 5 * 3;
/// A bit for each of the cases in which the enemy stands to win a piece other than a pawn.
const GAINS: u32 = 0b011_011_011_011_000;

impl<B: Backend> Context<'_, B> {
    #[inline(always)]
    pub(super) fn count_threats(&self, tally: &mut impl Tally) {
        let targets = (self.attacked & self.position.by_color(self.player))
            - self.position.by_kind(PieceKind::King)
            - (self.defended & self.own.pieces[PAWN]);
        if targets.is_empty() {
            return;
        }
        let by_first = self.wide(self.enemy(0).all);
        let (by_both, mut seen) = (by_first & self.enemy(1).all, 0);
        for square in targets.squares() {
            // Most targets are attacked by only one enemy, and choosing that enemy takes no branch.
            let side = usize::from(!by_first.intersects(square));
            seen |= self.count_threat(square, side, tally);
        }
        if targets.intersects(by_both) {
            for square in (targets & by_both).squares() {
                seen |= self.count_threat(square, 1, tally);
            }
        }
        let gains = |side: usize| seen & GAINS << (side * CASES) != 0;
        tally.add_if(ATTACKED_BY_BOTH.at([self.seat]), gains(0) & gains(1));
    }

    /// Counts the attack on `square` by the enemy on `side`. Returns the term as one bit, among the
    /// [`CASES`] of both sides.
    #[inline(always)]
    fn count_threat(&self, square: Square, side: usize, tally: &mut impl Tally) -> u32 {
        // A king is never a target, so only the two kinds of queen share a class.
        let class = kind_at(self.position, square).index().min(QUEEN);
        let by_cheaper = self.enemy(side).by_cheaper[class].contains(square);
        // 0 if undefended, else 1 or 2. A shift, unlike a choice, cannot become a branch.
        let threat = usize::from(self.defended.intersects(square)) << usize::from(!by_cheaper);
        let case = side * CASES + 3 * class + threat;
        tally.add(ATTACKED.at([self.seat, 0, 0, 0]) + case, 1);
        1 << case
    }
}
