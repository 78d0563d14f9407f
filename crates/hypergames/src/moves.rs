//! Moves.

use crate::hyperboard::Cell;

/// An origin, a destination and perhaps a promotion. Castling is the king's move.
///
/// Its text depends on the board: see [`Game::move_text`](crate::Game::move_text).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Move {
    pub(crate) from: Cell,
    pub(crate) to: Cell,
    /// A capital letter.
    pub(crate) promotion: Option<std::num::NonZeroU8>,
}

impl Move {
    /// Where the piece starts.
    pub fn from(self) -> Cell {
        self.from
    }

    /// Where the piece lands.
    pub fn to(self) -> Cell {
        self.to
    }

    /// The capital letter of what the pawn becomes.
    pub fn promotion(self) -> Option<char> {
        self.promotion.map(|letter| letter.get().into())
    }
}
