//! Reads the extras: `{'resigned':(null,true,null,null),'enPassant':('','c8:d8','','')}`.

use super::cursor::Cursor;
use super::error::{Cause, Fen4Error};
use super::header::those_with;
use crate::{EnPassant, Setup, SetupError};
use quadrille_geometry::{ByColor, Color, ColorSet, Square};

/// The keys that are read, each at most once.
const KNOWN: [&str; 3] = ["resigned", "flagged", "enPassant"];
const UNSUPPORTED: [&str; 4] = ["royal", "lives", "dim", "bank"];
/// Keys that are harmless with this one value.
const FIXED: [(&str, &str); 4] =
    [("pawnBaseRank", "2"), ("pawnsBaseRank", "2"), ("noCorners", "false"), ("std2pc", "false")];

pub(super) fn read(cursor: &mut Cursor<'_>, setup: &mut Setup) -> Result<(), Fen4Error> {
    if !cursor.rest().contains('}') {
        return Err(cursor.fault(Cause::UnclosedExtras));
    }
    cursor.bump();
    let mut seen = [false; KNOWN.len()];
    while !cursor.eat('}') {
        let start = *cursor;
        let key = atom(cursor).ok_or_else(|| start.expected("a key in quotes, or `}`"))?;
        let after_key = *cursor;
        cursor.expect(':', "`:` after the key")?;
        let is_key = |name: &str| name.eq_ignore_ascii_case(key);

        if let Some(index) = KNOWN.into_iter().position(is_key) {
            if core::mem::replace(&mut seen[index], true) {
                return Err(start.fault_until(&after_key, Cause::RepeatedKey));
            }
            match KNOWN[index] {
                "resigned" => setup.roster.resigned = flags(cursor)?,
                "flagged" => setup.roster.flagged = flags(cursor)?,
                _ => setup.en_passant = ByColor::new(tuple(cursor, slot)?),
            }
        } else if UNSUPPORTED.into_iter().any(is_key) {
            return Err(start.fault_until(&after_key, Cause::UnsupportedRule));
        } else if let Some((_, harmless)) = FIXED.into_iter().find(|(name, _)| is_key(name)) {
            if atom(cursor) != Some(harmless) {
                return Err(start.fault_until(cursor, Cause::UnsupportedRule));
            }
        } else {
            skip_value(cursor)?;
        }
        if cursor.peek() != Some('}') {
            cursor.expect(',', "`,` or `}` in the extras")?;
        }
    }
    Ok(())
}

/// A string, or a bare word or number.
fn atom<'a>(cursor: &mut Cursor<'a>) -> Option<&'a str> {
    cursor.string().or_else(|| {
        let word = cursor.take_while(|next| next.is_alphanumeric() || matches!(next, '_' | '.'));
        (!word.is_empty()).then_some(word)
    })
}

fn tuple<'a, T: Default>(
    cursor: &mut Cursor<'a>,
    value: impl FnMut(&mut Cursor<'a>, usize) -> Result<T, Fen4Error>,
) -> Result<[T; 4], Fen4Error> {
    let square_brackets = cursor.eat('[');
    if !square_brackets {
        cursor.expect('(', "`(` and a value for each of the four players")?;
    }
    let values = cursor.four(value)?;
    cursor
        .expect(if square_brackets { ']' } else { ')' }, "the list to close after four values")?;
    Ok(values)
}

fn flags(cursor: &mut Cursor<'_>) -> Result<ColorSet, Fen4Error> {
    let flags = tuple(cursor, |cursor, _| {
        let start = *cursor;
        match atom(cursor) {
            Some("true" | "True" | "1") => Ok(true),
            Some("null" | "None" | "false" | "False" | "0" | "") => Ok(false),
            _ => Err(start.expected("true, false or null")),
        }
    })?;
    Ok(those_with(flags))
}

/// The skipped square of `'c8:d8'` or `'c8'`.
fn slot(cursor: &mut Cursor<'_>, seat: usize) -> Result<Option<Square>, Fen4Error> {
    let (start, color) = (*cursor, Color::ALL[seat]);
    let text = atom(cursor).ok_or_else(|| start.expected("an en passant slot such as 'c8:d8'"))?;
    if matches!(text, "" | "null" | "None") {
        return Ok(None);
    }
    let square = |name: &str| {
        let fault = |why| start.fault_until(cursor, Cause::EnPassantSquare(color, why));
        name.trim().parse::<Square>().map_err(fault)
    };
    let (skipped, pawn) = match text.split_once(':') {
        Some((skipped, pawn)) => (square(skipped)?, Some(square(pawn)?)),
        None => (square(text)?, None),
    };
    let cause = match EnPassant::new(color, skipped) {
        None => Cause::Setup(SetupError::EnPassant(color, skipped)),
        Some(slot) if pawn.is_some_and(|pawn| pawn != slot.pawn()) => Cause::EnPassantPawn(color),
        Some(_) => return Ok(Some(skipped)),
    };
    Err(start.fault_until(cursor, cause))
}

/// Passes over a value of any depth, without recursion.
fn skip_value(cursor: &mut Cursor<'_>) -> Result<(), Fen4Error> {
    let mut depth = 0u32;
    loop {
        match cursor.peek() {
            Some(',' | '}') if depth == 0 => return Ok(()),
            Some('(' | '[' | '{') => depth += 1,
            Some(')' | ']' | '}') if depth > 0 => depth -= 1,
            Some('\'') => {
                cursor.string().ok_or_else(|| cursor.expected("this quote to be closed"))?;
                continue;
            }
            Some(')' | ']') | None => return Err(cursor.expected("`,` or `}` in the extras")),
            Some(_) => {}
        }
        cursor.bump();
    }
}
