//! What two attackers can do together: the terms that only the Teams network is given.
//!
//! A common way to win a piece is for one enemy to check while the other attacks it. The check
//! need not be safe, since answering it uses up the victim's one turn.

use super::context::Context;
use super::terms::{self as shared, BISHOP, Group, KNIGHT, QUEEN, ROOK, Tally, terms};
use quadrille_attacks::Backend;
use quadrille_geometry::{between, bishop_rays, knight_attacks, rook_rays};
use quadrille_movegen::MoveGen;

// A network is for one mode, so these share their numbers with the terms of free-for-all.
terms! {
    @from shared::TERM_COUNT;
    /// An enemy who can check, safely or not, by seat and side: only with the queen, or with a lesser piece.
    ANY_CHECK[4, 2, 2];
    /// An enemy who can check while the other attacks the queen, by seat and the checker's side.
    CHECK_WINS_QUEEN[4, 2];
    /// An enemy who has a mate in one, by seat and side.
    MATE_THREATENED[4, 2];
    /// An enemy who can attack the queen from a square that no lesser piece guards, by seat and side:
    /// with a queen, or with a lesser piece.
    QUEEN_EXPOSED[4, 2, 2];
    /// An enemy slider with one piece between it and the king, by side and by how many seats after
    /// the player that piece's owner sits.
    SCREENED_SLIDER[2, 4];
    /// An enemy who can check, by seat and side: from how many unguarded squares, up to three, and the
    /// king's safe steps, up to two.
    CHECKING_SQUARES[4, 2, 4, 3];
}

/// One move seldom mates a king with more safe steps, and looking for mates is slow.
const MOST_FLIGHTS: usize = 3;

impl<B: Backend> Context<'_, B> {
    #[inline(always)]
    pub(super) fn count_tactics(&self, tally: &mut impl Tally) {
        self.count_tactics_of(0, tally);
        self.count_tactics_of(1, tally);
    }

    #[inline(always)]
    fn count_tactics_of(&self, side: usize, tally: &mut impl Tally) {
        self.count_any_checks(side, tally);
        self.count_queen_attacks(side, tally);
        self.count_screened_sliders(side, tally);
    }

    #[inline(always)]
    fn count_any_checks(&self, side: usize, tally: &mut impl Tally) {
        let enemy = self.enemy(side);
        let checks = self.own.king.checks(self.backend, enemy) - enemy.friends;
        if checks.is_empty() {
            return;
        }
        let by_lesser = checks.intersects(enemy.by_cheaper[QUEEN]);
        tally.add(ANY_CHECK.at([self.seat, side, by_lesser.into()]), 1);
        let queen_attacked = self.wide(self.own.pieces[QUEEN]).intersects(self.enemy(1 - side).all);
        tally.add_if(CHECK_WINS_QUEEN.at([self.seat, side]), queen_attacked);
        let (unguarded, flights) = ((checks - self.guarded()).len(), self.flights());
        tally.add(CHECKING_SQUARES.at([self.seat, side, unguarded.min(3), flights.min(2)]), 1);
        if flights <= MOST_FLIGHTS && !(checks - self.own.army).is_empty() {
            let mates = self.position.can_mate(self.player.after(1 + 2 * side));
            tally.add_if(MATE_THREATENED.at([self.seat, side]), mates);
        }
    }

    #[inline(always)]
    fn count_queen_attacks(&self, side: usize, tally: &mut impl Tally) {
        let Some(queen) = self.wide(self.own.pieces[QUEEN]).squares().next() else { return };
        let (enemy, lines) = (self.enemy(side), self.wide(self.own.by_class[QUEEN]));
        let open = self.wide(enemy.all) - enemy.friends - self.own.by_cheaper[QUEEN];
        let by_queen = lines & enemy.by_class[QUEEN];
        let by_lesser = self.wide(knight_attacks(queen)) & enemy.by_class[KNIGHT]
            | lines & bishop_rays(queen) & enemy.by_class[BISHOP]
            | lines & rook_rays(queen) & enemy.by_class[ROOK];
        tally.add_if(QUEEN_EXPOSED.at([self.seat, side, 0]), open.intersects(by_queen));
        tally.add_if(QUEEN_EXPOSED.at([self.seat, side, 1]), open.intersects(by_lesser));
    }

    #[inline(always)]
    fn count_screened_sliders(&self, side: usize, tally: &mut impl Tally) {
        let Some(king) = self.own.king.king else { return };
        for slider in self.aligned_sliders(side).squares() {
            let screen = self.wide(between(king, slider)) & self.position.occupied();
            if screen.len() == 1
                && let Some(square) = screen.squares().next()
                && let Some(owner) = self.position.piece_at(square).and_then(|piece| piece.color())
            {
                tally.add(SCREENED_SLIDER.at([side, owner.seen_by(self.player).index()]), 1);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::eval::attacks::Attacks;
    use quadrille_attacks::Portable;
    use quadrille_position::{Rules, Setup};
    use std::collections::BTreeSet;

    impl Tally for BTreeSet<usize> {
        fn add(&mut self, term: usize, count: usize) {
            self.extend((count > 0).then_some(term));
        }

        fn add_subset(&mut self, _: usize, _: usize) {
            unreachable!("no bundle has these terms");
        }
    }

    /// The terms of Red, who is to move, with `pieces` added to four kings.
    fn terms(pieces: &str) -> BTreeSet<usize> {
        let mut setup = Setup::empty();
        for word in ["rKh1", "bKa4", "yKk14", "gKn11"].into_iter().chain(pieces.split(' ')) {
            let piece: quadrille_position::Piece = word[..2].parse().unwrap();
            setup = setup.with_piece(word[2..].parse().unwrap(), piece);
        }
        let (position, mut attacks) = (setup.build(Rules::TEAMS).unwrap(), Attacks::default());
        attacks.update(Portable, &position);
        let mut terms = BTreeSet::new();
        Context::new(Portable, &position, &attacks, 0).count_tactics(&mut terms);
        terms
    }

    #[test]
    fn a_check_counts_even_from_a_guarded_square() {
        // Blue's knight checks from g3, which the pawn guards. Green's bishop attacks the queen.
        let mut wanted =
            BTreeSet::from([ANY_CHECK.at([0, 0, 1]), CHECKING_SQUARES.at([0, 0, 0, 2])]);
        assert_eq!(terms("bNe2 rPh2"), wanted);
        wanted.insert(CHECK_WINS_QUEEN.at([0, 0]));
        assert!(terms("bNe2 rPh2 rQj8 gBl10").is_superset(&wanted));
    }

    #[test]
    fn a_mate_is_told_from_a_mere_check() {
        let mate = MATE_THREATENED.at([0, 1]);
        assert!(terms("gRe9 rPg2 rPh2 rPi2").contains(&mate));
        assert!(!terms("gRe9 rPg2 rPh2").contains(&mate));
    }

    #[test]
    fn a_queen_is_exposed_unless_a_lesser_piece_guards_the_square() {
        // The knight attacks the queen from i10 alone.
        assert_eq!(terms("rQg9 gNk11 gPj9"), [QUEEN_EXPOSED.at([0, 1, 1])].into());
        assert_eq!(terms("rQg9 gNk11 gPj9 rPh9"), [].into());
    }

    #[test]
    fn a_screen_is_one_piece_of_any_player() {
        let screens = |pieces| {
            let all = SCREENED_SLIDER.first..CHECKING_SQUARES.first;
            Vec::from_iter(terms(pieces).range(all).copied())
        };
        assert_eq!(screens("bRh9 rNh4"), [SCREENED_SLIDER.at([0, 0])]);
        assert_eq!(screens("bRh9 gNh6"), [SCREENED_SLIDER.at([0, 3])]);
        assert_eq!(screens("bRh9 gNh6 rNh4"), []);
    }
}
