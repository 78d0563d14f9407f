//! Pieces under attack.
//!
//! Quiescence sees only the mover's captures. What the other three players can take is left to
//! these terms.

use super::attacks::PlayerAttacks;
use super::context::Context;
use super::terms::{ATTACKED, ATTACKED_BY_BOTH, PAWN, QUEEN, Tally, class};
use crate::ordering::kind_at;
use quadrille_attacks::Backend;
use quadrille_geometry::Square;
use quadrille_position::PieceKind;
use std::hint::select_unpredictable;

const UNDEFENDED: usize = 0;
const BY_CHEAPER: usize = 1;
const DEFENDED: usize = 2;

impl<B: Backend> Context<'_, B> {
    #[inline(always)]
    pub(super) fn count_threats(&self, tally: &mut impl Tally) {
        let targets = (self.attacked & self.position.by_color(self.player))
            - self.position.by_kind(PieceKind::King)
            - (self.defended & self.own.pieces[PAWN]);
        if targets.is_empty() {
            return;
        }
        let (attackers, mut gainers) = ([self.enemy(0), self.enemy(1)], 0);
        for square in targets.squares() {
            // Most targets have only one attacker, and choosing that one takes no branch.
            let by_first = self.wide(attackers[0].all).intersects(square);
            let attacker = select_unpredictable(by_first, attackers[0], attackers[1]);
            gainers |= self.count_threat(square, attacker, usize::from(!by_first), tally);
            if (self.wide(attackers[0].all) & attackers[1].all).intersects(square) {
                gainers |= self.count_threat(square, attackers[1], 1, tally);
            }
        }
        tally.add_if(ATTACKED_BY_BOTH.at([self.seat]), gainers == 0b11);
    }

    /// Counts the attack of `enemy` on `square`. Returns the bit of that enemy's `side` if the enemy stands to win a piece.
    #[inline(always)]
    fn count_threat(
        &self,
        square: Square,
        enemy: &PlayerAttacks,
        side: usize,
        tally: &mut impl Tally,
    ) -> usize {
        let class = class(kind_at(self.position, square)).min(QUEEN);
        let by_cheaper = self.wide(enemy.by_cheaper[class]).intersects(square);
        let threat = select_unpredictable(by_cheaper, BY_CHEAPER, DEFENDED);
        let threat = select_unpredictable(self.defended.intersects(square), threat, UNDEFENDED);
        tally.add(ATTACKED.at([self.seat, side, class, threat]), 1);
        usize::from((threat != DEFENDED) & (class != PAWN)) << side
    }
}
