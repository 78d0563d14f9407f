//! A FEN's first field, the pieces. One slash separates ranks, two slashes separate the boards along
//! axis 2, and so on.

use crate::rules::Piece;
use quadrille_hyperboard::{Cell, Shape};

/// Reads the text of a board into `board`.
pub(super) struct Reader<'a> {
    pub(super) shape: &'a Shape,
    pub(super) piece: &'a dyn Fn(char) -> Option<Piece>,
    pub(super) board: &'a mut Vec<Option<Piece>>,
}

impl Reader<'_> {
    /// Reads the part of the text that spans axes 0 to `axis`, and adds its cells to `board`. Along every
    /// axis but 0, the text gives the highest coordinate first.
    pub(super) fn read_along(&mut self, axis: usize, text: &str) -> Result<(), String> {
        if axis == 0 {
            return self.read_rank(text);
        }
        let separator = "/".repeat(axis);
        let (found, length) = (text.split(&separator).count(), self.shape.lengths()[axis]);
        if found != length {
            return Err(match axis {
                1 => format!("the board has {found} ranks, not {length}"),
                _ => format!(
                    "axis {axis} has {found} parts with `{separator}` between them, not {length}"
                ),
            });
        }
        for (index, part) in text.rsplit(&separator).enumerate() {
            self.read_along(axis - 1, part).map_err(|cause| match (axis, self.shape.axes()) {
                (1, 2) => format!("rank {}: {cause}", index + 1),
                _ => format!("at {index} on axis {axis}: {cause}"),
            })?;
        }
        Ok(())
    }

    fn read_rank(&mut self, mut row: &str) -> Result<(), String> {
        let Self { shape, piece, board } = self;
        let (start, files) = (board.len(), shape.lengths()[0]);
        while let Some(first) = row.chars().next() {
            let digits = row.bytes().take_while(u8::is_ascii_digit).count();
            let (count, content) = match first {
                '1'..='9' => (row[..digits].parse().unwrap_or(usize::MAX), None),
                '*' => (1, None),
                letter => (
                    1,
                    Some(piece(letter).ok_or_else(|| format!("`{letter}` is an unknown piece"))?),
                ),
            };
            if count > start + files - board.len() {
                return Err(format!("it has more than {files} cells"));
            }
            let cell = Cell::new(board.len()).expect("it is on the board");
            match (shape.is_hole(cell), content) {
                (true, Some(_)) => {
                    return Err(format!("a piece stands in the hole at {}", shape.name(cell)));
                }
                (false, _) if first == '*' => {
                    return Err(format!("`*` marks a hole, and {} is none", shape.name(cell)));
                }
                _ => board.resize(board.len() + count, content),
            }
            row = &row[digits.max(1)..];
            // Some programs write `~` after a promoted piece.
            row = row.strip_prefix('~').filter(|_| content.is_some()).unwrap_or(row);
        }
        match board.len() - start {
            found if found == files => Ok(()),
            found => Err(format!("it has {found} cells, not {files}")),
        }
    }
}

pub(super) fn write(shape: &Shape, piece: impl Fn(Cell) -> Option<Piece>) -> String {
    let files = shape.lengths()[0];
    let mut text = String::with_capacity(shape.cell_count() + 64);
    for start in (0..shape.cell_count()).step_by(files).rev() {
        let mut empty = 0;
        for cell in (start..start + files).filter_map(Cell::new) {
            match piece(cell).map(Piece::to_char).or(shape.is_hole(cell).then_some('*')) {
                Some(letter) => {
                    push_count(&mut text, std::mem::take(&mut empty));
                    text.push(letter);
                }
                None => empty += 1,
            }
        }
        push_count(&mut text, empty);
        let first = Cell::new(start).expect("it is on the board");
        let next_axis = (1..shape.axes()).find(|&axis| shape.coordinate(first, axis) != 0);
        text.extend(std::iter::repeat_n('/', next_axis.unwrap_or(0)));
    }
    text
}

/// Appends the length of a run of empty cells, unless it is 0.
fn push_count(text: &mut String, count: usize) {
    match count {
        0 => {}
        // Formatting would take most of a FEN's time.
        1..10 => text.push((b'0' + count as u8).into()),
        _ => *text += &count.to_string(),
    }
}
