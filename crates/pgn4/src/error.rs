//! What can go wrong in reading, editing and writing records.

use crate::{MAX_GAME_BYTES, MAX_VARIATION_DEPTH};
use quadrille_game::MoveError;
use quadrille_game::notation::excerpt;
use quadrille_position::Fen4ErrorKind;
use std::fmt::Display;

/// Why a tag cannot be set.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum TagError {
    /// The name is not a letter followed by letters, digits, `_`, `-` and inner colons.
    #[error("`{0}` is no tag name; use a letter and then letters, digits, _ and -")]
    Name(String),
    /// The tag states the rules or the start, which the moves depend on.
    #[error("the {0} tag follows from the game and cannot be set")]
    Fixed(String),
}

/// Why an edited [`Tree`](crate::Tree) or [`Record`](crate::Record) cannot be written as PGN4.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum EditError {
    /// The text would be over [`MAX_GAME_BYTES`] or [`MAX_VARIATION_DEPTH`].
    #[error(
        "a game may be {} MiB at most, and its variations may nest {MAX_VARIATION_DEPTH} deep",
        MAX_GAME_BYTES >> 20
    )]
    Limit,
    /// A turn would have another meaning where it now stands.
    #[error("a mark that closes the game must stay at the end of the main line; delete it first")]
    Misread,
    /// The main line would hold a `--`.
    #[error("{}", MoveError::Pass)]
    Pass,
}

/// What sort of fault a [`ReadError`](crate::ReadError) is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ReadErrorKind {
    /// The source failed.
    Io,
    /// The bytes are not text.
    Encoding,
    /// The game is over [`MAX_GAME_BYTES`] or [`MAX_VARIATION_DEPTH`].
    Limit,
    /// The text holds no game.
    NoGame,
    /// The file ends within the game's tags.
    CutOff,
    /// A tag, comment or variation is malformed or out of place.
    Syntax,
    /// The tags ask for a variant or a rule that is not supported, or contradict each other.
    Rules,
    /// The `StartFen4` tag holds no valid position.
    Start(Fen4ErrorKind),
    /// A turn cannot be played.
    Move(MoveError),
    /// The game is two-player chess, in PGN.
    TwoPlayer,
}

/// A fault at a byte of one game's text.
#[derive(Clone, Debug)]
pub(crate) struct Fault {
    pub(crate) offset: usize,
    pub(crate) token: String,
    /// Boxed, since a move's error holds a whole set of squares.
    pub(crate) kind: Box<ReadErrorKind>,
    /// What is wrong, in words for the user.
    pub(crate) cause: String,
}

impl Fault {
    pub(crate) fn new(
        offset: usize,
        token: &str,
        kind: ReadErrorKind,
        cause: impl Display,
    ) -> Self {
        Self { offset, token: excerpt(token), kind: kind.into(), cause: cause.to_string() }
    }
}
