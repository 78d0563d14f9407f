//! From bytes as people save them to text.

use encoding_rs::WINDOWS_1252;
use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};
use std::io::{self, Read};

const CHUNK: usize = 64 * 1024;

/// The whole text of `source`, decoded as the readers here decode it: UTF-8, Latin-1, or UTF-16
/// with a byte-order mark, with every kind of line break turned into `\n`.
///
/// # Errors
///
/// If the source fails, or with [`io::ErrorKind::FileTooLarge`] once the text is over `max_bytes`.
pub fn read_text(source: impl Read, max_bytes: usize) -> io::Result<String> {
    let (mut source, mut text, mut more) = (Text::new(source), String::new(), true);
    while more {
        more = source.read_chunk(&mut text)?;
        if text.len() > max_bytes {
            return Err(io::ErrorKind::FileTooLarge.into());
        }
    }
    Ok(text)
}

/// A stream of text in UTF-8, Latin-1 (Windows-1252), or UTF-16 with a byte-order mark, with every
/// kind of line break turned into `\n`.
#[derive(Debug)]
pub(crate) struct Text<R> {
    source: DecodeReaderBytes<R, Vec<u8>>,
    /// The start of a character that the last chunk cut in two.
    cut: Vec<u8>,
    /// Carriage returns that a line feed may yet follow.
    returns: usize,
}

impl<R: Read> Text<R> {
    pub(crate) fn new(source: R) -> Self {
        let source =
            DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(source);
        Self { source, cut: Vec::new(), returns: 0 }
    }

    /// Appends the next chunk to `text`, and tells whether there may be more. What came before
    /// an error is appended too.
    pub(crate) fn read_chunk(&mut self, text: &mut String) -> io::Result<bool> {
        let mut bytes = std::mem::take(&mut self.cut);
        let read = self.source.by_ref().take(CHUNK as u64).read_to_end(&mut bytes);
        let more = matches!(read, Ok(CHUNK));
        // Validating a whole chunk is much faster than taking it apart.
        let whole = str::from_utf8(&bytes).unwrap_or_default();
        self.append(whole, text);
        let mut pieces = bytes[whole.len()..].utf8_chunks().peekable();
        while let Some(piece) = pieces.next() {
            self.append(piece.valid(), text);
            if more && pieces.peek().is_none() {
                self.cut = piece.invalid().to_vec();
            } else {
                self.append(&WINDOWS_1252.decode_without_bom_handling(piece.invalid()).0, text);
            }
        }
        if !more {
            self.end_returns(text);
        }
        read.map(|_| more)
    }

    fn append(&mut self, piece: &str, text: &mut String) {
        for (index, part) in piece.split('\r').enumerate() {
            self.returns += usize::from(index > 0);
            if part.starts_with('\n') {
                self.returns = 0;
            }
            if !part.is_empty() || self.returns >= CHUNK {
                self.end_returns(text);
            }
            text.push_str(part);
        }
    }

    /// Returns that no line feed follows are line breaks themselves.
    fn end_returns(&mut self, text: &mut String) {
        text.extend(std::iter::repeat_n('\n', std::mem::take(&mut self.returns)));
    }
}
