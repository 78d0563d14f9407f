//! Why a match cannot be played.

use std::path::PathBuf;

/// Why a match cannot begin, or cannot go on. A bot's [`Fault`](crate::Fault) is no error: it only
/// loses that bot a game.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A setting is wrong, or contradicts another.
    #[error("{0}")]
    Setting(String),
    /// A player's program cannot be started, or refuses an option or the game.
    #[error("{name}: {cause}")]
    #[non_exhaustive]
    Player {
        /// The player's name.
        name: String,
        /// What went wrong.
        cause: String,
    },
    /// The file of games cannot be read or written, or belongs to another match.
    #[error("{}: {cause}", path.display())]
    #[non_exhaustive]
    Record {
        /// The file.
        path: PathBuf,
        /// What went wrong.
        cause: String,
    },
}

impl Error {
    /// Fails with `cause` unless the setting `is_right`.
    pub(crate) fn unless(is_right: bool, cause: impl FnOnce() -> String) -> Result<(), Self> {
        if is_right { Ok(()) } else { Err(Self::Setting(cause())) }
    }
}
