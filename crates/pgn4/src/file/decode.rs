//! From bytes as people save them to text.

use super::Source;
use crate::{Warning, WarningKind};
use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{DecoderResult, Encoding, UTF_8};
use std::io::{self, Read};

const CHUNK: usize = 64 * 1024;
/// The detector takes its expectations from a web domain. Without a Western one, it reads the
/// Latin-1 name `Hélène` as `Hélčne`.
const WESTERN_DOMAIN: &[u8] = b"fr";

/// The whole text of `source`, decoded as the [`Reader`](crate::Reader) decodes it, with every kind
/// of line break turned into `\n`. If the encoding had to be guessed, a warning names it.
///
/// ```
/// let (text, warning) = quadrille_pgn4::read_text_and_warning(&b"Zo\xeb\r\n"[..], 100)?;
/// assert_eq!(text, "Zoë\n");
/// assert!(warning.unwrap().message().contains("windows-1252"));
/// # Ok::<(), std::io::Error>(())
/// ```
///
/// # Errors
///
/// If the source fails; with [`io::ErrorKind::InvalidData`] and the line, if its bytes cannot be
/// decoded; or with [`io::ErrorKind::FileTooLarge`] once the text is over `max_bytes`.
pub fn read_text_and_warning(
    source: impl Read,
    max_bytes: usize,
) -> io::Result<(String, Option<Warning>)> {
    let mut source = Source::new(source);
    source.fill(max_bytes.saturating_add(1));
    let (failure, text) = (source.failure.take(), source.unread());
    let line = |offset| source.place(offset).0;
    if let Some(error) = failure {
        let placed = io::Error::new(error.kind(), format!("line {}: {error}", line(text.len())));
        return Err(if Undecodable::is(&error) { placed } else { error });
    }
    if text.len() > max_bytes {
        return Err(io::ErrorKind::FileTooLarge.into());
    }
    let warning = source.guess_warning(text, line);
    Ok((source.buffer, warning))
}

/// Bytes that have no meaning in the encoding of the text before them.
#[derive(Debug, thiserror::Error)]
#[error("these bytes are not {} like the text before them; save the file as UTF-8", .0.name())]
pub(crate) struct Undecodable(&'static Encoding);

impl Undecodable {
    pub(crate) fn is(error: &io::Error) -> bool {
        error.get_ref().is_some_and(|cause| cause.is::<Self>())
    }
}

/// `chardetng` names the encoding, and `encoding_rs` decodes it.
impl<R: Read> Source<R> {
    /// A warning at the first byte of `text` that depends on a guess. A word or two are too little for
    /// any detector, so the warning shows how they came out. `place` turns that byte's offset into the
    /// warning's place.
    pub(crate) fn guess_warning(
        &self,
        text: &str,
        place: impl Fn(usize) -> usize,
    ) -> Option<Warning> {
        let encoding = self.decoder.encoding();
        // The output encoding of UTF-16 is UTF-8 too, and its byte-order mark leaves no doubt.
        if encoding.output_encoding() == UTF_8 {
            return None;
        }
        let offset = text.find(|c: char| !c.is_ascii())?;
        let start = text[..offset].trim_end_matches(|c: char| c.is_ascii_alphanumeric()).len();
        let word = text[start..].split([' ', '"', '}']).next().unwrap_or_default();
        let message = format!(
            "the file is not UTF-8 and is read as {}; if `{}` is wrong, save it as UTF-8",
            encoding.name(),
            quadrille_game::notation::excerpt(word)
        );
        Some(Warning::new(WarningKind::Assumed, place(offset), message))
    }

    /// Appends the next chunk to the buffer, and tells whether there may be more. What came before
    /// an error is appended too.
    pub(super) fn read_chunk(&mut self) -> io::Result<bool> {
        let mut bytes = Vec::new();
        let mut more = self.read_bytes(&mut bytes);
        if !self.has_encoding && !bytes.is_ascii() {
            // The first byte that is not ASCII may be the chunk's last, and the detector needs
            // those after it.
            if matches!(more, Ok(true)) {
                more = self.read_bytes(&mut bytes);
            }
            let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
            detector.feed(&bytes, false);
            // A byte-order mark overrules the encoding that a decoder is made for.
            self.decoder = detector.guess(Some(WESTERN_DOMAIN), Utf8Detection::Allow).new_decoder();
            self.has_encoding = true;
        }
        let room = self.decoder.max_utf8_buffer_length_without_replacement(bytes.len());
        let mut piece = String::with_capacity(room.expect("a chunk is small"));
        let is_last = matches!(more, Ok(false));
        let (result, _) =
            self.decoder.decode_to_string_without_replacement(&bytes, &mut piece, is_last);
        self.append(&piece);
        if result != DecoderResult::InputEmpty {
            more = Err(io::Error::new(
                io::ErrorKind::InvalidData,
                Undecodable(self.decoder.encoding()),
            ));
        }
        if !matches!(more, Ok(true)) {
            self.end_returns();
        }
        more
    }

    fn read_bytes(&mut self, bytes: &mut Vec<u8>) -> io::Result<bool> {
        let Some(file) = &mut self.bytes else { return Ok(false) };
        Ok(file.take(CHUNK as u64).read_to_end(bytes)? == CHUNK)
    }

    /// Appends `piece` to the buffer, with every kind of line break turned into `\n`.
    fn append(&mut self, piece: &str) {
        for (index, part) in piece.split('\r').enumerate() {
            self.returns += usize::from(index > 0);
            if part.starts_with('\n') {
                self.returns = 0;
            }
            if !part.is_empty() || self.returns >= CHUNK {
                self.end_returns();
            }
            self.buffer.push_str(part);
        }
    }

    /// Writes a line break for each carriage return that no line feed has followed.
    fn end_returns(&mut self) {
        self.buffer.extend(std::iter::repeat_n('\n', std::mem::take(&mut self.returns)));
    }
}
