//! Lines of text from a file or standard input.

use anyhow::{Context, Result, anyhow, ensure};
use encoding_rs_io::DecodeReaderBytesBuilder;
use quadrille::position::{Fen4Error, MAX_FEN4_BYTES};
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

/// The bytes of `path`, or of standard input for `-`, and a name for messages.
pub(crate) fn open(path: &Path) -> Result<(Box<dyn Read>, String)> {
    if path == Path::new("-") {
        return Ok((Box::new(io::stdin()), "standard input".into()));
    }
    let name = path.display().to_string();
    Ok((Box::new(File::open(path).with_context(|| format!("cannot open {name}"))?), name))
}

/// The lines of a text in UTF-8, UTF-16 or Windows-1252, none longer than a FEN4 may be.
pub(crate) struct Lines {
    reader: Box<dyn BufRead>,
    pub(crate) name: String,
    /// Of the last line read, from 1.
    pub(crate) number: usize,
    after_return: bool,
}

impl Lines {
    pub(crate) fn open(path: &Path) -> Result<Self> {
        let (bytes, name) = open(path)?;
        let decoded =
            DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(bytes);
        Ok(Self { reader: Box::new(BufReader::new(decoded)), name, number: 0, after_return: false })
    }

    /// The next line. CR, LF, CR LF and CR CR LF each end one.
    pub(crate) fn next_line(&mut self) -> Result<Option<String>> {
        self.number += 1;
        let mut line = Vec::new();
        for byte in self.reader.by_ref().bytes() {
            let byte = byte.with_context(|| format!("cannot read {}", self.name))?;
            let same_break = std::mem::replace(&mut self.after_return, byte == b'\r');
            match byte {
                b'\r' | b'\n' if same_break => {}
                b'\r' | b'\n' => return Ok(Some(decode(line))),
                _ => line.push(byte),
            }
            let (name, number, most) = (&self.name, self.number, MAX_FEN4_BYTES / 1024);
            ensure!(
                line.len() <= MAX_FEN4_BYTES,
                "{name}, line {number}: a FEN4 may be {most} KiB at most"
            );
        }
        Ok((!line.is_empty()).then(|| decode(line)))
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

fn decode(line: Vec<u8>) -> String {
    String::from_utf8(line)
        .unwrap_or_else(|error| encoding_rs::WINDOWS_1252.decode(error.as_bytes()).0.into())
}

/// Whether a line holds nothing, or only a `#` comment.
pub(crate) fn is_blank(line: &str) -> bool {
    let text = line.trim_start_matches(|c: char| c.is_whitespace() || c == '\u{feff}');
    text.is_empty() || text.starts_with('#')
}
