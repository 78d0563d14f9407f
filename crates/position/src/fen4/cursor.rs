//! Steps through FEN4 text. It skips blanks and treats curly quotes and typographic dashes as plain
//! ones, since pasting text often brings those in.

use super::error::{Cause, Fen4Error};
use crate::text::{is_blank, plain_dash};

/// Turns every kind of quote into `'`, and every kind of dash into `-`.
fn normalize(character: char) -> char {
    match character {
        '"' | '`' | '‘' | '’' | '‚' | '“' | '”' | '„' | '«' | '»' => '\'',
        other => plain_dash(other),
    }
}

/// Whether `byte` is a whole character that is no blank, and that [`normalize`] leaves as it is.
#[inline]
fn is_plain(byte: u8) -> bool {
    byte.cast_signed() > b'"'.cast_signed() && byte != b'`'
}

#[derive(Clone, Copy)]
pub(super) struct Cursor<'a> {
    text: &'a str,
    /// The byte offset of the next character, which is never a blank.
    offset: usize,
    /// That character, normalised.
    next: Option<char>,
    /// How many bytes that character takes in the text.
    width: u8,
}

impl<'a> Cursor<'a> {
    /// A cursor on `text` without the blanks and quotes around it.
    pub(super) fn unwrapped(text: &'a str) -> Self {
        let wrapping = |character| is_blank(character) || normalize(character) == '\'';
        let text = text.trim_end_matches(wrapping);
        let mut cursor = Self { text, offset: 0, next: None, width: 0 };
        cursor.advance(text.len() - text.trim_start_matches(wrapping).len());
        cursor
    }

    pub(super) fn rest(&self) -> &'a str {
        &self.text[self.offset..]
    }

    #[inline]
    pub(super) fn peek(&self) -> Option<char> {
        self.next
    }

    #[inline]
    fn advance(&mut self, bytes: usize) {
        self.offset += bytes;
        match self.text.as_bytes().get(self.offset) {
            Some(&byte) if is_plain(byte) => (self.next, self.width) = (Some(byte.into()), 1),
            _ => (self.offset, self.next, self.width) = past_blanks(self.text, self.offset),
        }
    }

    #[inline]
    pub(super) fn bump(&mut self) -> Option<char> {
        let next = self.next?;
        self.advance(self.width.into());
        Some(next)
    }

    #[inline]
    pub(super) fn eat(&mut self, wanted: char) -> bool {
        self.peek() == Some(wanted) && self.bump().is_some()
    }

    /// Steps past `text`, if it stands here just so.
    #[inline]
    pub(super) fn eat_exactly(&mut self, text: &str) -> bool {
        let found = self.text.as_bytes()[self.offset..].starts_with(text.as_bytes());
        if found {
            self.advance(text.len());
        }
        found
    }

    #[inline]
    pub(super) fn expect(&mut self, wanted: char, what: &'static str) -> Result<(), Fen4Error> {
        if self.eat(wanted) { Ok(()) } else { Err(self.expected(what)) }
    }

    /// The run of characters from here that pass `test`.
    pub(super) fn take_while(&mut self, test: impl Fn(char) -> bool) -> &'a str {
        let (start, mut end) = (self.offset, self.offset);
        // A step that passes blanks ends the run.
        while self.offset == end && self.peek().is_some_and(&test) {
            end += usize::from(self.width);
            self.bump();
        }
        &self.text[start..end]
    }

    /// The number that starts here, if one does. A very large one gives `u64::MAX`.
    #[inline]
    pub(super) fn digits(&mut self) -> Option<u64> {
        let first = self.peek()?.to_digit(10)?;
        let (mut number, mut length) = (u64::from(first), 1);
        while let Some(byte @ b'0'..=b'9') = self.text.as_bytes().get(self.offset + length) {
            number = number.saturating_mul(10).saturating_add((byte - b'0').into());
            length += 1;
        }
        self.advance(length);
        Some(number)
    }

    /// Reads a number no greater than `most`. An error message calls the number `what`.
    pub(super) fn number(&mut self, what: &'static str, most: u32) -> Result<u32, Fen4Error> {
        let start = *self;
        let number = self.digits().ok_or_else(|| start.expected(what))?;
        (u32::try_from(number).ok().filter(|&number| number <= most))
            .ok_or_else(|| start.fault_until(self, Cause::TooLarge(what, most)))
    }

    /// The text inside quotes, if a closed string starts here.
    pub(super) fn string(&mut self) -> Option<&'a str> {
        let mut characters = self.rest().char_indices();
        let (_, opening) = characters.next().filter(|&(_, first)| normalize(first) == '\'')?;
        // A double quote does not close a string that a single quote opened, nor the other way
        // round.
        let is_double = |quote| matches!(quote, '"' | '“' | '”' | '„' | '«' | '»');
        while let Some((index, character)) = characters.next() {
            if character == '\\' {
                characters.next();
            } else if normalize(character) == '\'' && is_double(character) == is_double(opening) {
                let inside = &self.rest()[opening.len_utf8()..index];
                self.advance(index + character.len_utf8());
                return Some(inside.trim_matches(is_blank));
            }
        }
        None
    }

    /// Reads one value for each of the four players, with commas between the values.
    pub(super) fn per_player<T: Default>(
        &mut self,
        mut value: impl FnMut(&mut Self, usize) -> Result<T, Fen4Error>,
    ) -> Result<[T; 4], Fen4Error> {
        let mut values = <[T; 4]>::default();
        for (index, slot) in values.iter_mut().enumerate() {
            if index > 0 {
                self.expect(',', "`,` and a value for each of the four players")?;
            }
            *slot = value(self, index)?;
        }
        Ok(values)
    }

    #[cold]
    pub(super) fn expected(self, what: &'static str) -> Fen4Error {
        self.fault(Cause::Expected(what))
    }

    /// An error that points at the word that starts here, or at one character if no word does.
    #[cold]
    pub(super) fn fault(self, cause: Cause) -> Fen4Error {
        let mut end = self;
        if end.take_while(char::is_alphanumeric).is_empty() {
            end.bump();
        }
        self.fault_until(&end, cause)
    }

    /// An error that points at the text from here to `end`.
    ///
    /// It takes only the offset of `end`, so that the caller's cursor can stay in registers.
    #[inline(always)]
    pub(super) fn fault_until(self, end: &Self, cause: Cause) -> Fen4Error {
        fault_between(self.text, self.offset, end.offset, cause)
    }
}

#[cold]
fn fault_between(text: &str, start: usize, end: usize, cause: Cause) -> Fen4Error {
    Fen4Error::at(&text[..start], text[start..end].trim_end_matches(is_blank), cause)
}

/// The fields of a cursor on the first character from `offset` on that is no blank.
#[cold]
fn past_blanks(text: &str, offset: usize) -> (usize, Option<char>, u8) {
    let rest = text[offset..].trim_start_matches(is_blank);
    let next = rest.chars().next();
    (text.len() - rest.len(), next.map(normalize), next.map_or(0, char::len_utf8) as u8)
}
