//! What a reader has to say about text that it could read.

use std::fmt;

/// What sort of matter a [`Warning`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum WarningKind {
    /// The text leaves something open, and it had to be guessed.
    Assumed,
    /// A turn's marks or a round's number do not fit the replay.
    Marks,
    /// The `Result` or the `Termination` does not fit the replay, or alone decides the game.
    Result,
    /// A tag is repeated, or its name is nearly that of one which states the rules.
    Tag,
    /// A line is taken for a title or a note.
    Prose,
    /// The game has no moves.
    NoMoves,
}

/// Something in a file that disagrees with its replay, or that had to be assumed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Warning {
    /// A byte of the game's text, until the reader turns it into a line of the file.
    pub(crate) place: usize,
    kind: WarningKind,
    message: String,
}

impl Warning {
    pub(crate) fn new(kind: WarningKind, place: usize, message: impl Into<String>) -> Self {
        Self { place, kind, message: message.into() }
    }

    /// The line in the file, from 1.
    pub fn line(&self) -> usize {
        self.place
    }

    /// What sort of matter it is.
    pub fn kind(&self) -> WarningKind {
        self.kind
    }

    /// What the matter is, without the place.
    pub fn message(&self) -> &str {
        &self.message
    }
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}: {}", self.place, self.message)
    }
}
