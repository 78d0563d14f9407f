//! Positions as text: FEN, on any number of axes. docs/formats.md describes it.

mod board;
mod write;

pub(crate) use write::write;

use crate::Side;
use crate::notation::plain_dashes;
use crate::rules::castling::Rights;
use crate::rules::long_steps::MAX_LENGTH;
use crate::rules::{Checks, Count, Layout, Piece};
use quadrille_hyperboard::{Cell, Shape};

/// This limit is several times the length of the longest real FEN.
const MAX_BYTES: usize = 64 * 1024;

/// Reads a FEN, of which only the board is required.
pub(crate) fn read(
    text: &str,
    shape: &Shape,
    piece: &dyn Fn(char) -> Option<Piece>,
) -> Result<Layout, String> {
    if text.len() > MAX_BYTES {
        return Err(format!("it may be {} KiB at most", MAX_BYTES / 1024));
    }
    let text = plain_dashes(text);
    let text = text.trim_matches(|c: char| c.is_whitespace() || "\"'“”\u{feff}".contains(c));
    let mut fields = text.split_whitespace().peekable();
    let (mut layout, pieces) = (
        Layout::new(Vec::with_capacity(shape.cell_count())),
        fields.next().ok_or("the text is empty")?,
    );
    board::Reader { shape, piece, board: &mut layout.board }
        .read_along(shape.axes() - 1, pieces)?;
    layout.turn = match fields.next() {
        // Xiangqi's first player is Red.
        None | Some("w" | "r") => Side::White,
        Some("b") => Side::Black,
        Some(other) => return Err(format!("the side to move is `{other:.40}`, not w or b")),
    };
    if fields.peek().is_some() {
        let field = fields.next_if(|field| !field.starts_with(|c: char| c.is_ascii_digit()));
        layout.rights = Rights::Listed(rights(field.unwrap_or("-"), shape)?);
    }
    let mut rest: Vec<&str> = fields.collect();
    if let Some(given) = rest.last().and_then(|field| field.strip_prefix('+')) {
        let wrong = || format!("`+{given:.40}`: expected the checks that are given, such as +1+0");
        layout.checks = Some(Checks::Given(pair(given).ok_or_else(wrong)?));
        rest.pop();
    }
    if let Some(at) = rest.iter().take(2).position(|field| field.contains('+')) {
        let field = rest.remove(at);
        let wrong = || format!("`{field:.40}`: expected the checks that are left, such as 3+3");
        if layout.checks.replace(Checks::Left(pair(field).ok_or_else(wrong)?)).is_some() {
            return Err("give the checks that are left or those that are given, not both".into());
        }
    }
    let is_number = |field: &str| field.parse::<u32>().is_ok();
    // Makruk's count has its limit in place of en passant, and its plies in place of the clock.
    let is_counting = shape.axes() > 1 && rest.len() == 3 && rest.iter().all(|it| is_number(it));
    let is_cell = |it: &str| !is_number(it) || shape.axes() == 1 && rest.len() > 2;
    if is_counting {
        let read = |it: &str| it.parse().map_err(|_| format!("`{it}` is too high for a count"));
        layout.count = Count { limit: read(rest[0])?, plies: read(rest[1])? };
        rest.splice(..2, ["0"]);
    } else if rest.first().is_some_and(|field| is_cell(field)) {
        layout.skipped = cells(rest.remove(0), shape).map_err(|it| format!("en passant: {it}"))?;
    }
    let mut counters = [0, 1];
    for (index, field) in rest.into_iter().enumerate() {
        let extra =
            || format!("`{field:.40}` follows en passant, where only two move counters may");
        let (counter, number) =
            counters.get_mut(index).zip(field.parse().ok()).ok_or_else(extra)?;
        *counter = number;
    }
    (layout.clock, layout.move_number) = (counters[0], counters[1].max(1));
    Ok(layout)
}

/// Reads two numbers with `+` between them.
fn pair(field: &str) -> Option<[u8; 2]> {
    let (white, black) = field.split_once('+')?;
    Some([white.parse().ok()?, black.parse().ok()?])
}

/// Reads the castling field: letters, each optionally followed by its rook's cell in parentheses.
fn rights(mut field: &str, shape: &Shape) -> Result<Vec<(Piece, Option<Cell>)>, String> {
    let mut rights = Vec::new();
    while let Some(letter) = field.chars().next() {
        field = &field[letter.len_utf8()..];
        if letter == '-' {
            continue;
        }
        let right =
            Piece::read(letter).ok_or_else(|| format!("`{letter}` is no castling right"))?;
        let mut rook = None;
        if let Some((cell, rest)) = field.strip_prefix('(').and_then(|it| it.split_once(')')) {
            rook = Some(shape.parse_cell(cell).map_err(|cause| format!("castling: {cause}"))?);
            field = rest;
        }
        if !rights.contains(&(right, rook)) {
            rights.push((right, rook));
        }
    }
    Ok(rights)
}

/// Reads the en passant field: cell names in a row, such as `e3e4`, or coordinates separated by `;`.
fn cells(field: &str, shape: &Shape) -> Result<Vec<Cell>, String> {
    let mut spaced = String::new();
    for character in field.chars().filter(|_| field != "-") {
        if character.is_ascii_alphabetic() && spaced.ends_with(|c: char| c.is_ascii_digit()) {
            spaced.push(';');
        }
        spaced.push(character);
    }
    if spaced.matches(';').count() >= MAX_LENGTH {
        return Err(format!("there may be {MAX_LENGTH} cells at most"));
    }
    let cell = |name| shape.parse_cell(name).map_err(|cause| cause.to_string());
    spaced.split_terminator(';').map(cell).collect()
}
