//! Errors.

use crate::MAX_PERFT_DEPTH;
use std::fmt::Display;

/// What is wrong with a game file or a FEN. It displays the key and the cause.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{key}: {cause}")]
pub struct GameError {
    key: String,
    cause: String,
}

impl GameError {
    pub(crate) fn new(key: impl Display, cause: impl Display) -> Self {
        Self { key: key.to_string(), cause: cause.to_string() }
    }

    /// The key, such as `setup.white.K`; or the line, or the FEN's field, that is at fault.
    pub fn key(&self) -> &str {
        &self.key
    }
}

/// Names the key of an error.
pub(crate) trait AtKey<T> {
    fn at(self, key: impl Display) -> Result<T, GameError>;
}

impl<T, E: Display> AtKey<T> for Result<T, E> {
    fn at(self, key: impl Display) -> Result<T, GameError> {
        self.map_err(|cause| GameError::new(key, cause))
    }
}

/// A text that is no legal move.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("`{0:.40}` is not a legal move")]
pub struct IllegalMove(pub(crate) String);

/// Why perft did not run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's message documents it")]
pub enum PerftError {
    #[error("depth {0} is too deep; the most is {MAX_PERFT_DEPTH}")]
    TooDeep(u32),
    #[error("cannot start {0} threads")]
    Threads(usize),
}
