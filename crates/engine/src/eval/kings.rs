//! The safety of one king against two attackers, who get two moves for each move of the king.

use super::attacks::Set;
use super::bundles::{RING_ATTACKERS, SAFE_CHECKS, subset};
use super::context::Context;
use super::terms::*;
use quadrille_attacks::Backend;

impl<B: Backend> Context<'_, B> {
    /// What the team defends without this player's king.
    #[inline(always)]
    pub(super) fn guarded(&self) -> Set<B> {
        self.wide(self.own.army) | self.attacks_of(2).all
    }

    /// How many safe steps the king has.
    #[inline(always)]
    pub(super) fn flights(&self) -> usize {
        (self.wide(self.own.king.ring) - self.own.friends - self.attacked).len()
    }

    #[inline(always)]
    pub(super) fn count_king(&self, tally: &mut impl Tally) {
        let (area, friends) = (&self.own.king, self.wide(self.own.friends));
        if area.king.is_none() {
            return;
        }
        let ring = self.wide(area.ring);
        tally.add(SHELTER.at([]), (friends & area.zone).len());
        tally.add(EXPOSURE.at([]), area.exposure);
        tally.add(FLIGHTS.at([self.flights().min(4)]), 1);

        self.count_approach(0, tally);
        self.count_approach(1, tally);
        let first_can_check = self.count_safe_checks(0, tally);
        if self.count_safe_checks(1, tally) {
            tally.add_if(CHECKS_FROM_BOTH.at([self.seat]), first_can_check);
        }
        if (ring | area.centre).intersects(self.attacked) {
            let weak = (ring & self.attacked) - self.guarded();
            tally.add(WEAK_NEIGHBOUR.at([]), weak.len());
            let attackers = [self.count_ring_attacks(0, tally), self.count_ring_attacks(1, tally)];
            tally.add(PINCER.at([attackers[0].min(3), attackers[1].min(3)]), 1);
        }
    }

    /// Counts what the enemy on `side` has aimed at the king.
    #[inline(always)]
    fn count_approach(&self, side: usize, tally: &mut impl Tally) {
        let (enemy, area) = (self.enemy(side), &self.own.king);
        tally.add(QUEEN_DISTANCE.at([side, enemy.queen.distance(area.spot)]), 1);
        tally.add_if(ALIGNED_SLIDER.at([side]), !self.aligned_sliders(side).is_empty());
        tally.add(ZONE_PRESSURE.at([side]), (self.wide(area.zone) & enemy.all).len());
    }

    /// The sliders of the enemy on `side` that stand on one of the king's lines, whatever is between.
    #[inline(always)]
    pub(super) fn aligned_sliders(&self, side: usize) -> Set<B> {
        let (enemy, area) = (self.enemy(side), &self.own.king);
        let queens = self.wide(enemy.pieces[QUEEN]);
        (queens | enemy.pieces[BISHOP]) & area.diagonals
            | (queens | enemy.pieces[ROOK]) & area.straights
    }

    /// Counts the safe checks of the enemy on `side`, and returns whether there are any.
    #[inline(always)]
    fn count_safe_checks(&self, side: usize, tally: &mut impl Tally) -> bool {
        let (enemy, area) = (self.enemy(side), &self.own.king);
        let safe = area.checks(self.backend, enemy) - self.guarded() - enemy.friends;
        if safe.is_empty() {
            return false;
        }
        let checks =
            area.safe_checks(self.backend, enemy, safe, self.wide(self.enemy(1 - side).all));
        tally.add_subset(SAFE_CHECKS.at([self.seat, side]), checks);
        checks != 0
    }

    /// Counts the attacks of the enemy on `side` on the squares next to the king. Returns how many classes
    /// of piece take part.
    #[inline(always)]
    fn count_ring_attacks(&self, side: usize, tally: &mut impl Tally) -> usize {
        let (enemy, ring) = (self.enemy(side), self.wide(self.own.king.ring));
        tally.add_if(
            CHECKED.at([self.seat, side]),
            self.wide(enemy.all).intersects(self.own.king.centre),
        );
        let attackers = subset([
            ring.intersects(enemy.by_class[PAWN]),
            ring.intersects(enemy.by_class[KNIGHT]),
            ring.intersects(enemy.by_class[BISHOP]),
            ring.intersects(enemy.by_class[ROOK]),
            ring.intersects(enemy.by_class[QUEEN]),
        ]);
        tally.add_subset(RING_ATTACKERS.at([side]), attackers);
        attackers.count_ones() as usize
    }
}
