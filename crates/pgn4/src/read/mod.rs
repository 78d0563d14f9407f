//! The streaming reader.

mod attempt;
mod audit;
mod header;
mod movetext;
pub(crate) mod prose;
mod replay;
mod scan;
mod tags;
mod words;

pub(crate) use tags::{Tags, tag_name_length};

use crate::error::{Cause, Fault};
use crate::file::{Source, line_breaks};
use crate::position::text::is_blank;
use crate::{ReadError, Record};
use std::io::Read;
use std::str::FromStr;

/// The most text that one game may take: 1 MiB. A long game with clocks takes about 30 KiB.
pub const MAX_GAME_BYTES: usize = 1 << 20;
/// The deepest that variations may nest.
pub const MAX_VARIATION_DEPTH: usize = 100;
/// Room past the limit, to see where the next game starts.
const WINDOW: usize = MAX_GAME_BYTES + 4096;

/// An iterator over the games of a PGN4 file, each replayed and checked.
///
/// A broken game is an `Err`, and the games after it are still read. Memory does not grow with the
/// file. The reader buffers by itself.
#[derive(Debug)]
pub struct Reader<R> {
    source: Source<R>,
    games: usize,
    /// The rest of an overlong game has yet to be passed over.
    skipping: bool,
}

impl<R: Read> Reader<R> {
    /// Reads from `source`: UTF-8, Latin-1, or UTF-16 with a byte-order mark.
    pub fn new(source: R) -> Self {
        Self::on(Source::new(source))
    }

    pub(crate) fn on(source: Source<R>) -> Self {
        Self { source, games: 0, skipping: false }
    }

    /// Moves to the next game's first character, if there is one.
    fn seek_game(&mut self) -> bool {
        loop {
            self.source.fill(WINDOW);
            let unread = self.source.unread();
            let mut bytes = unread.len() - unread.trim_start_matches(is_blank).len();
            if self.skipping {
                // The end of the buffer is kept back, since a tag may be cut in two there.
                let tag =
                    unread.match_indices('[').find(|&(at, _)| tags::starts_tag(&unread[at..]));
                let searched = if self.source.has_ended() {
                    unread.len()
                } else {
                    unread.floor_char_boundary(MAX_GAME_BYTES)
                };
                (bytes, self.skipping) = tag.map_or((searched, true), |(at, _)| (at, false));
            }
            if bytes == 0 {
                return !unread.is_empty();
            }
            self.source.consume(bytes);
        }
    }

    fn error(&self, fault: Fault, partial: Option<Box<Record>>) -> ReadError {
        let (line, column) = self.source.place(fault.offset);
        ReadError { game: self.games, line, column, fault: fault.into(), partial }
    }

    fn failure(&self) -> Option<Cause> {
        self.source.failure.as_ref().map(|error| Cause::Io(error.to_string()))
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Record, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        if !self.seek_game() {
            let cause = self.failure()?;
            self.games += 1;
            self.source.close();
            return Some(Err(self.error(Fault::new(0, "", cause), None)));
        }
        self.games += 1;
        let unread = self.source.unread();
        let text = &unread[..unread.floor_char_boundary(WINDOW)];
        let (scanned, length) = scan::game(text);

        let fatal = if let Some(at) =
            text[..length].find('\0').filter(|&at| self.games == 1 && at < 1024)
        {
            Some(Fault::new(at, "", Cause::Binary))
        } else if length > MAX_GAME_BYTES {
            Some(Fault::new(0, "", Cause::TooLong))
        } else {
            let cut_short = self.failure().filter(|_| length == unread.len());
            cut_short.map(|cause| Fault::new(length, "", cause))
        };
        let ends_file = matches!(fatal, Some(Fault { cause: Cause::Binary | Cause::Io(_), .. }));
        let result = match fatal
            .map_or_else(|| replay::record(scanned), |fault| Err((fault.into(), None)))
        {
            Ok(mut record) => {
                record.warnings.sort_by_key(|warning| warning.place);
                let (mut offset, mut line) = (0, self.source.place(0).0);
                for warning in &mut record.warnings {
                    line += line_breaks(&text[offset..warning.place]);
                    (offset, warning.place) = (warning.place, line);
                }
                Ok(record)
            }
            Err((fault, partial)) => Err(self.error(*fault, partial)),
        };
        self.skipping = length > MAX_GAME_BYTES;
        self.source.consume(length);
        if ends_file {
            self.source.close();
        }
        Some(result)
    }
}

/// Reads a text that holds exactly one game.
impl FromStr for Record {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        let mut reader = Reader::new(text.as_bytes());
        let first = reader.next();
        let cause = match first {
            Some(Ok(_)) if reader.seek_game() => Cause::SecondGame,
            Some(read) => return read,
            None => Cause::NoGame,
        };
        reader.games += 1;
        Err(reader.error(Fault::new(0, reader.source.unread(), cause), None))
    }
}
