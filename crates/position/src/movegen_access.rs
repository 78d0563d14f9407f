//! What the move generator shares with this crate. Not public API.

use crate::Position;
use crate::state::Rights;
use bitboard256::cpu::Cpu;
use quadrille_geometry::{Castle, Color, Square, SquareSet, Wide};

/// A position's facts in the forms that the move generator's hot path needs.
#[doc(hidden)]
impl Position {
    /// The castles that `color` still has the right to, in the order of [`Castle::both`].
    #[inline(always)]
    pub fn castles(&self, color: Color) -> [Option<&'static Castle>; 2] {
        if !self.state.held(Rights::rooks(color)).any() {
            return [None; 2];
        }
        let [lower, higher] = Castle::both(color, self.kings[color]);
        let held = |end| self.state.held(Rights::rook(color, end)).any();
        [held(0).then_some(lower), held(1).then_some(higher)]
    }

    /// The squares that enemy pawns have just skipped, where `color` might take en passant.
    #[inline(always)]
    pub fn skipped_by_enemies(&self, color: Color) -> impl Iterator<Item = Square> {
        self.state.held(Rights::ALL).skipped_squares_but(color, self.mode().partner_or_self(color))
    }

    /// The player who moves after the player to move, unless that move takes a king.
    #[inline(always)]
    pub fn next_turn(&self) -> Color {
        let mut state = self.state;
        state.apply(self.turn_changes[self.turn()].state);
        state.turn()
    }

    /// The king's square, for a player who is known not to be out.
    #[inline(always)]
    pub fn king_in_play(&self, color: Color) -> Square {
        self.kings[color]
    }

    /// [`Position::friends`] as a [`Wide`] set.
    #[inline(always)]
    pub fn wide_friends<C: Cpu>(&self, cpu: C, color: Color) -> Wide<C> {
        Wide::new(cpu, self.by_color(color)) | self.by_color(self.mode().partner_or_self(color))
    }

    /// [`Position::enemies`] as a [`Wide`] set.
    #[inline(always)]
    pub fn wide_enemies<C: Cpu>(&self, cpu: C, color: Color) -> Wide<C> {
        self.wide_friends(cpu, color) ^ self.occupied() ^ self.inert()
    }

    /// [`Position::occupied`] by reference, which saves a copy.
    #[inline(always)]
    pub fn occupied_ref(&self) -> &SquareSet {
        &self.board.occupied
    }

    /// One bit for each castling right, and for each en passant slot that [the book
    /// key](Position::book_key) counts.
    pub fn usable_rights(&self) -> u64 {
        self.state.held(Rights::ALL).0 ^ self.unusable_slots().0
    }

    /// Resets the fifty-move clock, and closes the en passant slots that nobody can use. No later
    /// legal move changes.
    pub fn normalize(&mut self) {
        self.remove_rights(self.unusable_slots());
        self.state.reset_clock();
    }
}
