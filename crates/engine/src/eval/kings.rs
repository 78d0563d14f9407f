//! The safety of one king against two attackers, who get two moves for each move of the king.

use super::attacks::{PlayerAttacks, Set, Sight};
use super::bundles::{RING_ATTACKERS, SAFE_CHECKS, subset};
use super::context::Context;
use super::terms::*;
use quadrille_attacks::Backend;
use quadrille_geometry::{Square, SquareSet, bishop_rays, king_attacks, knight_attacks, rook_rays};

/// The squares one or two steps from each square.
static ZONES: [SquareSet; Square::COUNT] = {
    let mut zones = [SquareSet::EMPTY; Square::COUNT];
    let mut index = 0;
    while index < 25 * Square::COUNT {
        let (centre, offset) = (index / 25, (index % 25) as i8);
        if let Some(near) = Square::ALL[centre].offset(offset % 5 - 2, offset / 5 - 2) {
            zones[centre] = zones[centre].with(near).without(Square::ALL[centre]);
        }
        index += 1;
    }
    zones
};

/// A king's surroundings, as both modes count them.
pub(super) struct KingZone<B: Backend> {
    king: Square,
    /// The squares next to the king.
    pub(super) ring: Set<B>,
    /// The squares within two steps of the king.
    pub(super) zone: Set<B>,
    /// Where a knight, a bishop, a rook and a queen would give check.
    pub(super) checking: [Set<B>; 4],
}

impl<B: Backend> KingZone<B> {
    #[inline(always)]
    pub(super) fn new(backend: B, king: Square, sight: &Sight) -> Self {
        let (diagonals, straights) = (backend.wide(sight.diagonal), backend.wide(sight.straight));
        let knights = backend.wide(knight_attacks(king));
        let (ring, zone) = (backend.wide(king_attacks(king)), backend.wide(ZONES[king.index()]));
        Self { king, ring, zone, checking: [knights, diagonals, straights, diagonals | straights] }
    }

    /// The checks that `enemy` can give from `safe` squares, as a subset of a bundle: a check by a
    /// knight, a bishop, a rook and a queen, and the queen's contact check.
    ///
    /// A check from a square next to the king is safe only if a second piece guards that square.
    /// `helped` holds the squares that are guarded by anything but `enemy`'s army.
    #[inline(always)]
    pub(super) fn safe_checks(&self, enemy: &PlayerAttacks, safe: Set<B>, helped: Set<B>) -> usize {
        let [by_knight, by_bishop, by_rook, by_queen] = self.checking;
        let (unhelped, queens) = (self.ring - helped, enemy.by_class[QUEEN]);
        let safe_for_others = safe - (unhelped - enemy.by_cheaper[BISHOP] - queens);
        let safe_for_queen = (safe - (unhelped - enemy.by_cheaper[QUEEN])) & queens;
        subset([
            (by_knight & safe).intersects(enemy.by_class[KNIGHT]),
            (by_bishop & safe_for_others).intersects(enemy.by_class[BISHOP]),
            (by_rook & safe_for_others).intersects(enemy.by_class[ROOK]),
            by_queen.intersects(safe_for_queen),
            self.ring.intersects(safe_for_queen),
        ])
    }
}

impl<B: Backend> Context<'_, B> {
    /// What the team defends without this player's king.
    #[inline(always)]
    fn guarded(&self) -> Set<B> {
        self.wide(self.own.army) | self.attacks_of(2).all
    }

    #[inline(always)]
    pub(super) fn count_king(&self, tally: &mut impl Tally) {
        let Some(king) = self.position.king(self.player) else { return };
        let friends = self.team(self.player);
        let area = KingZone::new(self.backend, king, &self.own.sight);
        tally.add(SHELTER.at([]), (area.zone & friends).len());
        tally.add(EXPOSURE.at([]), self.own.sight.exposure);
        tally.add(FLIGHTS.at([(area.ring - friends - self.attacked).len().min(4)]), 1);

        let can_check = self.count_approach(&area, 0, tally) & self.count_approach(&area, 1, tally);
        tally.add_if(CHECKS_FROM_BOTH.at([self.seat]), can_check);
        if (area.ring | king).intersects(self.attacked) {
            let weak = (area.ring & self.attacked) - self.guarded();
            tally.add(WEAK_NEIGHBOUR.at([]), weak.len());
            let attackers = [
                self.count_ring_attacks(&area, 0, tally),
                self.count_ring_attacks(&area, 1, tally),
            ];
            tally.add(PINCER.at([attackers[0].min(3), attackers[1].min(3)]), 1);
        }
    }

    /// Counts what the enemy on `side` has aimed at the king. Returns whether that enemy has a safe check.
    #[inline(always)]
    fn count_approach(&self, area: &KingZone<B>, side: usize, tally: &mut impl Tally) -> bool {
        let (enemy, king) = (self.enemy(side), area.king);
        let queens = self.wide(enemy.pieces[QUEEN]);
        tally.add(QUEEN_DISTANCE.at([side, enemy.queen.distance(king)]), 1);
        let aligned = (queens | enemy.pieces[BISHOP]) & bishop_rays(king)
            | (queens | enemy.pieces[ROOK]) & rook_rays(king);
        tally.add_if(ALIGNED_SLIDER.at([side]), !aligned.is_empty());
        tally.add(ZONE_PRESSURE.at([side]), (area.zone & enemy.all).len());

        let safe = self.wide(enemy.army) - self.guarded() - self.team(self.player.next());
        let checks = area.safe_checks(enemy, safe, self.wide(self.enemy(1 - side).all));
        tally.add_subset(SAFE_CHECKS.at([self.seat, side]), checks);
        checks != 0
    }

    /// Counts the attacks of the enemy on `side` on the squares next to the king. Returns how many classes
    /// of piece take part.
    #[inline(always)]
    fn count_ring_attacks(&self, area: &KingZone<B>, side: usize, tally: &mut impl Tally) -> usize {
        let (enemy, ring) = (self.enemy(side), area.ring);
        tally.add_if(CHECKED.at([self.seat, side]), self.wide(enemy.all).intersects(area.king));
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
