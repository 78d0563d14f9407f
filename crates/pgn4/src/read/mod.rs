//! The streaming reader.

mod audit;
mod replay;
mod scan;
mod tags;
mod text;

pub(crate) use tags::{Tags, tag_name_length};
pub use text::Text;

use crate::error::{Cause, Fault};
use crate::escape::is_blank;
use crate::{ReadError, Record};
use std::io::Read;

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
    /// `None` once it has ended or failed.
    source: Option<Text<R>>,
    failure: Option<Cause>,
    buffer: String,
    /// Where the unread text starts, in the buffer and in the file.
    start: usize,
    line: usize,
    games: usize,
    /// The rest of an overlong game has yet to be passed over.
    skipping: bool,
}

impl<R: Read> Reader<R> {
    /// Reads from `source`: UTF-8, Latin-1, or UTF-16 with a byte-order mark.
    pub fn new(source: R) -> Self {
        let source = Some(Text::new(source));
        Self {
            source,
            failure: None,
            buffer: String::new(),
            start: 0,
            line: 1,
            games: 0,
            skipping: false,
        }
    }

    /// Makes sure that the buffer holds the longest game allowed, or the rest of the file.
    fn fill(&mut self) {
        if self.start >= WINDOW {
            self.buffer.drain(..std::mem::take(&mut self.start));
        }
        while self.buffer.len() - self.start < WINDOW
            && let Some(source) = &mut self.source
        {
            match source.read_chunk(&mut self.buffer) {
                Ok(true) => continue,
                Ok(false) => {}
                Err(error) => self.failure = Some(Cause::Io(error.to_string())),
            }
            self.source = None;
        }
    }

    fn unread(&self) -> &str {
        &self.buffer[self.start..]
    }

    fn consume(&mut self, bytes: usize) {
        self.line += line_breaks(&self.unread()[..bytes]);
        self.start += bytes;
    }

    /// Moves to the next game's first character, if there is one.
    fn seek_game(&mut self) -> bool {
        loop {
            self.fill();
            let unread = self.unread();
            let mut bytes = unread.len() - unread.trim_start_matches(is_blank).len();
            if self.skipping {
                // The end of the buffer is kept back, since a tag may be cut in two there.
                let tag =
                    unread.match_indices('[').find(|&(at, _)| tags::starts_tag(&unread[at..]));
                let searched = if self.source.is_some() {
                    unread.floor_char_boundary(MAX_GAME_BYTES)
                } else {
                    unread.len()
                };
                (bytes, self.skipping) = tag.map_or((searched, true), |(at, _)| (at, false));
            }
            if bytes == 0 {
                return !self.unread().is_empty();
            }
            self.consume(bytes);
        }
    }

    fn error(&self, fault: Fault, partial: Option<Box<Record>>) -> ReadError {
        let line = self.line + line_breaks(&self.unread()[..fault.offset]);
        ReadError { game: self.games, line, fault, partial }
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Record, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        if !self.seek_game() {
            let cause = self.failure.take()?;
            self.games += 1;
            return Some(Err(self.error(Fault::new(0, "", cause), None)));
        }
        self.games += 1;
        let text = &self.unread()[..self.unread().floor_char_boundary(WINDOW)];
        let (scanned, length) = scan::game(text);
        let cut_short = self.failure.is_some() && length == self.unread().len();

        let fatal = if let Some(at) =
            text[..length].find('\0').filter(|&at| self.games == 1 && at < 1024)
        {
            Some(Fault::new(at, "", Cause::Binary))
        } else if length > MAX_GAME_BYTES {
            Some(Fault::new(0, "", Cause::TooLong))
        } else {
            self.failure.clone().filter(|_| cut_short).map(|cause| Fault::new(length, "", cause))
        };
        let result = match fatal.map_or_else(|| replay::record(scanned), |fault| Err((fault, None)))
        {
            Ok(mut record) => {
                record.warnings.sort_by_key(|warning| warning.place);
                let (mut offset, mut line) = (0, self.line);
                for warning in &mut record.warnings {
                    line += line_breaks(&text[offset..warning.place]);
                    (offset, warning.place) = (warning.place, line);
                }
                Ok(record)
            }
            Err((fault, partial)) => Err(self.error(fault, partial)),
        };
        self.skipping = length > MAX_GAME_BYTES;
        self.consume(length);
        if let Err(ReadError { fault: Fault { cause: Cause::Binary | Cause::Io(_), .. }, .. }) =
            result
        {
            (self.source, self.failure, self.start) = (None, None, self.buffer.len());
        }
        Some(result)
    }
}

fn line_breaks(text: &str) -> usize {
    text.bytes().filter(|&byte| byte == b'\n').count()
}
