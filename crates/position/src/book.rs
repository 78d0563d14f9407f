//! The key for opening books. Users store keys, so a position's key must never change.

use crate::state::Rights;
use crate::{Move, PieceKind, Position, zobrist};
use bitboard256::cpu::Baseline;
use quadrille_geometry::{Color, pawn_attacks};

impl Position {
    /// The version of [`book_key`](Self::book_key), for a book's header.
    pub const BOOK_KEY_VERSION: u8 = 1;

    /// A key for opening books: the [`hash`](Self::hash) without the en passant slots that nobody
    /// can use. Move orders that transpose get the same key. The value never changes between
    /// releases.
    ///
    /// A slot is usable if the player to move can legally take there. It is also usable if an enemy
    /// pawn attacks the skipped square and that enemy has a turn before the slot closes.
    ///
    /// ```
    /// # use quadrille_position::Position;
    /// let after = |moves: &str| {
    ///     let mut position = Position::default();
    ///     moves.split(' ').for_each(|mv| _ = position.do_move(mv.parse().unwrap()));
    ///     position
    /// };
    /// let first = after("h2h4 b7c7 g13g12 m8l8 e1f3");
    /// let second = after("e1f3 b7c7 g13g12 m8l8 h2h4");
    /// assert_ne!(first.hash(), second.hash());
    /// assert_eq!(first.book_key(), second.book_key());
    /// ```
    pub fn book_key(&self) -> u64 {
        self.hash ^ zobrist::rights(self.unusable_slots())
    }

    pub(crate) fn unusable_slots(&self) -> Rights {
        let unusable = Color::ALL.into_iter().filter(|&owner| !self.is_slot_usable(owner));
        self.state.held(unusable.map(Rights::slots).fold(Rights::NONE, |all, more| all | more))
    }

    /// Whether anyone may yet take `owner`'s pawn en passant. Each enemy moves at most once before
    /// the slot closes, so only a pawn that already attacks the skipped square can.
    fn is_slot_usable(&self, owner: Color) -> bool {
        let Some(skipped) = self.en_passant(owner).map(|slot| slot.skipped()) else { return false };
        let can_take = |enemy: Color| {
            let pawns =
                self.pieces(enemy, PieceKind::Pawn) & pawn_attacks(enemy.opposite(), skipped);
            // By a later player's turn, a pin or a piece in the way may have gone.
            pawns.iter().any(|from| {
                enemy != self.turn()
                    || !self.friends(enemy).contains(skipped)
                        && self.is_safe_after(Baseline, Move::new(from, skipped))
            })
        };
        (0..4)
            .map(|seats| self.turn().after(seats))
            .take_while(|&player| player != owner)
            .any(|player| !self.mode().allies(owner).contains(player) && can_take(player))
    }
}
