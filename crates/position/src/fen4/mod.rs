//! FEN4: `turn-out-kingside-queenside-points-clock-[{extras}-]board`.

mod board;
mod cursor;
mod error;
mod extras;
mod header;
mod write;

pub use error::{Fen4Error, Fen4ErrorKind};

use crate::{Position, Rules, Setup, Start};
use core::str::FromStr;
use cursor::Cursor;
use error::Cause;

/// The longest FEN4 text that is read: 64 KiB, about 100 times the length of a real one.
pub const MAX_FEN4_BYTES: usize = 64 * 1024;

/// Reads FEN4, or a [`Start`]'s alias, without checking that the position is valid.
impl FromStr for Setup {
    type Err = Fen4Error;

    fn from_str(text: &str) -> Result<Self, Fen4Error> {
        if text.len() > MAX_FEN4_BYTES {
            return Err(Fen4Error::whole(Cause::TooLong));
        }
        let mut cursor = Cursor::unwrapped(text);
        if cursor.rest().is_empty() {
            return Err(Fen4Error::whole(Cause::Empty));
        }
        if let Ok(start) = cursor.rest().parse::<Start>() {
            return Ok(start.into());
        }
        let mut setup = Setup::empty();
        header::read(&mut cursor, &mut setup)?;
        if cursor.peek() == Some('{') {
            extras::read(&mut cursor, &mut setup)?;
            cursor.expect('-', "`-` between the extras and the board")?;
        }
        board::read(cursor, &mut setup)?;
        Ok(setup)
    }
}

/// Reads FEN4, or a [`Start`]'s alias, under the default rules of its [likely
/// mode](Setup::likely_mode).
impl FromStr for Position {
    type Err = Fen4Error;

    fn from_str(text: &str) -> Result<Self, Fen4Error> {
        let setup: Setup = text.parse()?;
        Ok(setup.build(Rules::new(setup.likely_mode()))?)
    }
}

impl Position {
    /// Reads FEN4, or a [`Start`]'s alias, under `rules`.
    ///
    /// ```
    /// use quadrille_position::{Fen4ErrorKind, Position, Rules};
    ///
    /// assert!(Position::from_fen4("4PCo", Rules::FREE_FOR_ALL).is_ok());
    /// let error = Position::from_fen4("R-0,0,2", Rules::TEAMS).unwrap_err();
    /// assert_eq!((error.kind(), error.place()), (Fen4ErrorKind::Syntax, Some((1, 7))));
    /// ```
    ///
    /// # Errors
    ///
    /// If the text is no FEN4, asks for what is not supported, or is no position under `rules`.
    pub fn from_fen4(text: &str, rules: Rules) -> Result<Self, Fen4Error> {
        Ok(text.parse::<Setup>()?.build(rules)?)
    }
}
