//! Why a move's text cannot be played.

use crate::Illegal;
use quadrille_geometry::{Square, SquareSet};
use quadrille_position::PieceKind;

/// Why the text of a move, or of a mark that stands in place of one, cannot be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MoveError {
    /// The text has no known form.
    #[error("this is no move; expected one such as h2-h3, Qg1xQn8, O-O or h2h3")]
    Malformed,
    /// A square lies in a corner or off the board.
    #[error("this names a square that is not on the board")]
    OffBoard,
    /// The text names one kind of piece, and another stands there.
    #[error("the piece on {square} is a {found}, not a {named}")]
    WrongPiece {
        /// Where the piece stands.
        square: Square,
        /// The kind that the text names.
        named: PieceKind,
        /// The kind that stands there.
        found: PieceKind,
    },
    /// The text says that something is taken, and nothing is.
    #[error("there is nothing to take on {0}")]
    NothingTaken(Square),
    /// A `#` stands alone, and nobody is mated.
    #[error("the player to move is not mated")]
    NotMated,
    /// An `S` stands alone, and nobody is stalemated.
    #[error("the player to move is not stalemated")]
    NotStalemated,
    /// A short move such as `Nf3` fits no legal move.
    #[error("no {kind} can go to {to}")]
    NoSuchMove {
        /// The kind of piece that the text names.
        kind: PieceKind,
        /// The square that the text names.
        to: Square,
    },
    /// A short move such as `Nf3` fits several legal moves.
    #[error("this could be {}", candidates(*origins, *to))]
    Ambiguous {
        /// Where the pieces stand that could make the move.
        origins: SquareSet,
        /// The square that the text names.
        to: Square,
    },
    /// The rules forbid the move.
    #[error(transparent)]
    Illegal(#[from] Illegal),
    /// A pass, written `--`, stands in a game's main line.
    #[error("a player may pass only in a variation")]
    Pass,
}

fn candidates(origins: SquareSet, to: Square) -> String {
    origins.iter().map(|from| format!("{from}-{to}")).collect::<Vec<_>>().join(" or ")
}

/// The start of a user's text, fit for one line of a message.
pub fn excerpt(text: &str) -> String {
    let line = text.lines().next().unwrap_or_default().trim();
    line.chars().take(60).map(|c| if c.is_control() { '\u{fffd}' } else { c }).collect()
}
