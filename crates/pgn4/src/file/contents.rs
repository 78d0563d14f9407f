//! Telling a file of games from a file of positions.

use super::Source;
use super::fen4_lines::{Parts, starts_position};
use super::markup::Gap;
use crate::read::USUAL_BYTES;
use crate::read::prose::{has_tag, is_movetext};
use crate::{Fen4Reader, Reader};
use std::io::Read;

/// The two kinds of file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// Games.
    Pgn4,
    /// Positions.
    Fen4,
}

impl Format {
    /// What a text that starts so holds, if it shows that. A tag anywhere makes it games, and
    /// otherwise the first position or move decides.
    ///
    /// ```
    /// use quadrille_pgn4::Format;
    ///
    /// assert_eq!(Format::of("4PC World Championship\n1.h2-h3"), Some(Format::Pgn4));
    /// assert_eq!(Format::of("My openings\n4PCo"), Some(Format::Fen4));
    /// assert_eq!(Format::of("Dear reader"), None);
    /// ```
    pub fn of(text: &str) -> Option<Self> {
        let lines = text.lines().map(|line| &line[Gap::at(line, true).length..]);
        let mut lines = lines.filter(|line| !line.is_empty() && !line.starts_with(['#', '%', ';']));
        if lines.clone().any(has_tag) {
            return Some(Self::Pgn4);
        }
        lines.find_map(|line| match starts_position(&Parts::of(line, false).text) {
            true => Some(Self::Fen4),
            false => is_movetext(line).then_some(Self::Pgn4),
        })
    }
}

/// A reader for whichever of the two a file holds.
///
/// ```
/// use quadrille_pgn4::Contents;
///
/// match Contents::open("1. h2-h3 .. b7-c7".as_bytes()) {
///     Contents::Games(games) => assert_eq!(games.count(), 1),
///     Contents::Positions(_) => unreachable!(),
/// }
/// ```
#[derive(Debug)]
pub enum Contents<R> {
    /// The file is PGN4.
    Games(Reader<R>),
    /// The file is FEN4, or shows neither [format](Format::of).
    Positions(Fen4Reader<R>),
}

impl<R: Read> Contents<R> {
    /// Looks at the start of `source`. If that fails, the reader's first item says so.
    pub fn open(source: R) -> Self {
        let mut source = Source::new(source);
        let format = [1, USUAL_BYTES].into_iter().find_map(|bytes| {
            source.fill(bytes);
            Format::of(source.unread())
        });
        match format {
            Some(Format::Pgn4) => Self::Games(Reader::on(source)),
            _ => Self::Positions(Fen4Reader::on(source)),
        }
    }
}
