//! Ordinary FEN, for boards with two axes.

use crate::Side;
use crate::hyperboard::{Cell, Shape};
use crate::rules::{Castle, KING, Layout, Man};

/// Reads a FEN. Only the board is required; castling rights default to all that the pieces allow.
pub(crate) fn read(
    text: &str,
    shape: &Shape,
    castles: &[Castle],
    man: &dyn Fn(char) -> Option<Man>,
) -> Result<Layout, String> {
    let &[files, ranks] = shape.lengths() else {
        return Err(format!("FEN needs a board of two axes, and this one is {shape}"));
    };
    let text = text.replace(['–', '—'], "-");
    let mut fields = text
        .trim_matches(|c: char| c.is_whitespace() || "\"'“”\u{feff}".contains(c))
        .split_whitespace();
    let rows: Vec<&str> = fields.next().ok_or("the text is empty")?.split('/').collect();
    if rows.len() != ranks {
        return Err(format!("the board has {} ranks, not {ranks}", rows.len()));
    }
    let mut men = Vec::new();
    for (number, row) in (1..).zip(rows.into_iter().rev()) {
        men.extend(read_rank(row, files, man).map_err(|cause| format!("rank {number}: {cause}"))?);
    }
    if let Some(hole) = (0..men.len())
        .filter_map(Cell::new)
        .find(|&cell| men[cell.index()].is_some() && shape.is_hole(cell))
    {
        return Err(format!("a piece stands in the hole at {}", shape.name(hole)));
    }

    let turn = match fields.next() {
        None | Some("w") => Side::White,
        Some("b") => Side::Black,
        Some(other) => return Err(format!("the side to move is `{other:.40}`, not w or b")),
    };
    let right = |letter: char| match castles
        .iter()
        .position(|castle| char::from(castle.right.0.get()) == letter)
    {
        Some(index) => Ok(1 << index),
        // Other programs write KQkq even for games that have no castling.
        None if castles.is_empty() && "KQkq".contains(letter) || letter == '-' => Ok(0),
        None => Err(format!("`{letter}` is no castling right of this game")),
    };
    let rights = fields.next().map_or(Ok(u32::MAX), |letters| {
        letters.chars().try_fold(0, |all, letter| right(letter).map(|bit| all | bit))
    })?;
    let skipped = fields.next().filter(|&field| field != "-").map(|name| shape.parse_cell(name));
    let skipped = skipped.transpose().map_err(|cause| format!("en passant: {cause}"))?;
    if let Some(extra) =
        fields.enumerate().find(|(index, field)| *index > 1 || field.parse::<u32>().is_err())
    {
        return Err(format!(
            "`{:.40}` follows en passant, where only two move counters may",
            extra.1
        ));
    }
    Ok(Layout { men, turn, rights, skipped })
}

fn read_rank(
    mut row: &str,
    files: usize,
    man: &dyn Fn(char) -> Option<Man>,
) -> Result<Vec<Option<Man>>, String> {
    let mut cells = Vec::new();
    while let Some(first) = row.chars().next() {
        let digits = row.bytes().take_while(u8::is_ascii_digit).count();
        let (count, content) = match first {
            '1'..='9' => (row[..digits].parse().unwrap_or(usize::MAX), None),
            '*' => (1, None),
            letter => {
                (1, Some(man(letter).ok_or_else(|| format!("`{letter}` is an unknown piece"))?))
            }
        };
        if count > files - cells.len() {
            return Err(format!("it has more than {files} cells"));
        }
        cells.resize(cells.len() + count, content);
        row = &row[digits.max(1)..];
    }
    if cells.len() == files {
        Ok(cells)
    } else {
        Err(format!("it has {} cells, not {files}", cells.len()))
    }
}

pub(crate) fn check_kings(layout: &Layout, shape: &Shape) -> Result<(), String> {
    for side in [Side::White, Side::Black] {
        let is_king = |&cell: &Cell| {
            layout.men[cell.index()].is_some_and(|man| man.letter() == KING && man.side() == side)
        };
        let mut kings = shape.cells().filter(is_king).map(|cell| shape.name(cell));
        match (kings.next(), kings.next()) {
            (None, _) => return Err(format!("{side:?} has no king")),
            (Some(first), Some(second)) => {
                return Err(format!("{side:?} has two kings, on {first} and {second}"));
            }
            (Some(_), None) => {}
        }
    }
    Ok(())
}
