//! Files and standard input.

use anyhow::{Context, Result, anyhow, ensure};
use quadrille::pgn4::Text;
use quadrille::position::{Fen4Error, MAX_FEN4_BYTES};
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

/// A file or standard input.
pub(crate) struct Input {
    pub(crate) bytes: Box<dyn Read>,
    /// For messages.
    pub(crate) name: String,
}

impl Input {
    /// `-` is standard input.
    pub(crate) fn open(path: &Path) -> Result<Self> {
        if path == Path::new("-") {
            return Ok(Self { bytes: Box::new(io::stdin()), name: "standard input".into() });
        }
        let name = path.display().to_string();
        let file = File::open(path).with_context(|| format!("cannot open {name}"))?;
        Ok(Self { bytes: Box::new(file), name })
    }

    pub(crate) fn text(self) -> Text<Box<dyn Read>> {
        Text::new(self.bytes)
    }

    /// The start of the text, which is still read afterwards.
    pub(crate) fn peek(&mut self) -> Result<String> {
        let (mut start, mut text) = (Vec::new(), String::new());
        self.bytes
            .by_ref()
            .take(8192)
            .read_to_end(&mut start)
            .with_context(|| format!("cannot read {}", self.name))?;
        Text::new(&start[..]).read_chunk(&mut text)?;
        let rest = std::mem::replace(&mut self.bytes, Box::new(io::empty()));
        self.bytes = Box::new(io::Cursor::new(start).chain(rest));
        Ok(text)
    }
}

/// The lines of an input, none longer than a FEN4 may be.
pub(crate) struct Lines {
    /// `None` once it has ended.
    text: Option<Text<Box<dyn Read>>>,
    buffer: String,
    start: usize,
    pub(crate) name: String,
    /// Of the last line read, from 1.
    pub(crate) number: usize,
}

impl Lines {
    pub(crate) fn new(Input { bytes, name }: Input) -> Self {
        Self { text: Some(Text::new(bytes)), buffer: String::new(), start: 0, name, number: 0 }
    }

    pub(crate) fn next_line(&mut self) -> Result<Option<String>> {
        self.number += 1;
        loop {
            let unread = &self.buffer[self.start..];
            let end = unread.find('\n');
            let line = &unread[..end.unwrap_or(unread.len())];
            let (name, number, most) = (&self.name, self.number, MAX_FEN4_BYTES / 1024);
            ensure!(
                line.len() <= MAX_FEN4_BYTES,
                "{name}, line {number}: a FEN4 may be {most} KiB at most"
            );
            let (None, Some(text)) = (end, &mut self.text) else {
                self.start += end.map_or(line.len(), |end| end + 1);
                return Ok((!unread.is_empty()).then(|| line.into()));
            };
            self.buffer.drain(..std::mem::take(&mut self.start));
            if !text.read_chunk(&mut self.buffer).with_context(|| format!("cannot read {name}"))? {
                self.text = None;
            }
        }
    }

    /// `error` with its place in this file, for a FEN4 that starts on `first_line`.
    pub(crate) fn locate(&self, first_line: usize, error: &Fen4Error) -> anyhow::Error {
        let place = match error.place() {
            Some((line, column)) => format!("line {}, column {column}", first_line + line - 1),
            None => format!("line {first_line}"),
        };
        anyhow!("{}, {place}: {}", self.name, error.message())
    }
}

/// Whether a line holds nothing, or only a `#` comment.
pub(crate) fn is_blank(line: &str) -> bool {
    let text = line.trim_start_matches(|c: char| c.is_whitespace() || c == '\u{feff}');
    text.is_empty() || text.starts_with('#')
}
