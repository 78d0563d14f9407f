//! Going over a position and counting its terms, one player at a time.

use super::attacks::{Attacks, PlayerAttacks, Set};
use super::terms::{SEAT, Tally};
use quadrille_attacks::Backend;
use quadrille_geometry::{Color, SquareSet};
use quadrille_position::Position;

/// A position with its attacks, as one player sees it.
pub(super) struct Context<'a, B: Backend> {
    pub(super) backend: B,
    pub(super) position: &'a Position,
    attacks: &'a Attacks,
    pub(super) player: Color,
    pub(super) seat: usize,
    /// What the player attacks.
    pub(super) own: &'a PlayerAttacks,
    /// What the player's team attacks.
    pub(super) defended: Set<B>,
    /// What the other team attacks.
    pub(super) attacked: Set<B>,
}

impl<'a, B: Backend> Context<'a, B> {
    #[inline(always)]
    pub(super) fn new(
        backend: B,
        position: &'a Position,
        attacks: &'a Attacks,
        seat: usize,
    ) -> Self {
        let player = Color::ALL[(position.turn().index() + seat) % 4];
        let all = |seats: usize| attacks.by_player[(player.index() + seats) % 4].all;
        let (defended, attacked) = (backend.wide(all(0)) | all(2), backend.wide(all(1)) | all(3));
        let own = &attacks.by_player[player.index()];
        Self { backend, position, attacks, player, seat, own, defended, attacked }
    }

    /// The context in free-for-all, where a player is a team of one against three.
    #[inline(always)]
    pub(super) fn alone(
        backend: B,
        position: &'a Position,
        attacks: &'a Attacks,
        seat: usize,
    ) -> Self {
        let context = Self::new(backend, position, attacks, seat);
        let attacked = context.attacked | context.attacks_of(2).all;
        Self { defended: backend.wide(context.own.all), attacked, ..context }
    }

    /// Adds all of the player's terms to `tally`, except those of `placement.rs`.
    #[inline(always)]
    pub(super) fn count(&self, tally: &mut impl Tally) {
        tally.add(SEAT.at([self.seat]), 1);
        for term in self.own.mobility {
            tally.add(term, 1);
        }
        self.count_pawns(tally);
        self.count_threats(tally);
        self.count_king(tally);
    }

    #[inline(always)]
    pub(super) fn wide(&self, set: SquareSet) -> Set<B> {
        self.backend.wide(set)
    }

    /// The attacks of the player who sits `seats` after this one.
    #[inline(always)]
    pub(super) fn attacks_of(&self, seats: usize) -> &'a PlayerAttacks {
        &self.attacks.by_player[(self.player.index() + seats) % 4]
    }

    /// The attacks of the enemy on `side`.
    #[inline(always)]
    pub(super) fn enemy(&self, side: usize) -> &'a PlayerAttacks {
        self.attacks_of(1 + 2 * side)
    }
}
