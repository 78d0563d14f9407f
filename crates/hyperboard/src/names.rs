//! Shapes and cells as text.

use crate::{Cell, Shape, ShapeError};
use std::{fmt, ops::RangeInclusive, str::FromStr};

impl FromStr for Shape {
    type Err = ShapeError;

    fn from_str(text: &str) -> Result<Self, ShapeError> {
        let lengths: Option<Vec<usize>> = text.split(['x', 'X', '×']).map(number).collect();
        Self::new(&lengths.ok_or_else(|| ShapeError::ShapeText(text.into()))?)
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&joined(self.lengths(), "x"))
    }
}

/// Reads a number. An overflow gives `usize::MAX`, so that the number is refused as too large.
fn number(text: &str) -> Option<usize> {
    let digits = text.trim();
    let is_number = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
    is_number.then(|| digits.parse().unwrap_or(usize::MAX))
}

pub(crate) fn joined(numbers: &[usize], separator: &str) -> String {
    numbers.iter().map(usize::to_string).collect::<Vec<_>>().join(separator)
}

impl Shape {
    /// A cell's coordinates as text: `4,0`.
    pub fn coordinate_text(&self, cell: Cell) -> String {
        joined(&self.coordinates(cell), ",")
    }

    /// Whether cells have names such as `e1`, as they do on a board with two axes and at most 26
    /// files.
    pub fn has_names(&self) -> bool {
        matches!(self.lengths(), [..=26, _])
    }

    /// A cell's name where [it has one](Self::has_names), and otherwise its coordinates.
    pub fn name(&self, cell: Cell) -> String {
        if !self.has_names() {
            return self.coordinate_text(cell);
        }
        // Games write many names, and `format!` would take most of the time.
        let (file, rank) = (self.coordinate(cell, 0), self.coordinate(cell, 1) + 1);
        let mut name = String::with_capacity(8);
        name.push((b'a' + file as u8).into());
        match rank {
            ..10 => name.push((b'0' + rank as u8).into()),
            _ => name += &rank.to_string(),
        }
        name
    }

    /// The cell with this name or these coordinates. A hole is refused.
    ///
    /// # Errors
    ///
    /// If the text names no cell of this shape, or names a hole.
    pub fn parse_cell(&self, text: &str) -> Result<Cell, ShapeError> {
        let cell = match self.file_and_rank(text.trim()) {
            Some(coordinates) => self.cell(&coordinates)?,
            None => match self.parse_cells(text)?[..] {
                [cell] => cell,
                _ => return Err(ShapeError::CellText(text.into())),
            },
        };
        if self.is_hole(cell) { Err(ShapeError::Hole(self.name(cell))) } else { Ok(cell) }
    }

    /// The cells that `text` names, holes included. The text is a cell's name, or coordinates of
    /// which any may be a range such as `1-2`, or `*` for the whole axis.
    ///
    /// # Errors
    ///
    /// If the text names no cell or block of this shape.
    pub fn parse_cells(&self, text: &str) -> Result<Vec<Cell>, ShapeError> {
        let ranges = self.ranges(text.trim()).ok_or_else(|| ShapeError::CellText(text.into()))?;
        let (starts, ends): (Vec<_>, Vec<_>) =
            ranges.iter().map(|range| (*range.start(), *range.end())).unzip();
        let (first, last) = (self.cell(&starts)?, self.cell(&ends)?);
        let inside = |&cell: &Cell| {
            ranges
                .iter()
                .enumerate()
                .all(|(axis, range)| range.contains(&self.coordinate(cell, axis)))
        };
        Ok((first.0..=last.0).map(Cell).filter(inside).collect())
    }

    /// The coordinates that a name such as `e4` stands for. They may lie off the board.
    fn file_and_rank(&self, name: &str) -> Option<[usize; 2]> {
        let file = name.bytes().next().filter(|it| it.is_ascii_lowercase() && self.has_names())?;
        Some([usize::from(file - b'a'), number(&name[1..])?.checked_sub(1)?])
    }

    fn ranges(&self, text: &str) -> Option<Vec<RangeInclusive<usize>>> {
        if let Some([file, rank]) = self.file_and_rank(text) {
            return Some(vec![file..=file, rank..=rank]);
        }
        let range = |(axis, part): (usize, &str)| match part.split_once('-') {
            _ if part.trim() == "*" => {
                Some(0..=self.lengths().get(axis).map_or(0, |length| length - 1))
            }
            Some((start, end)) => {
                Some(number(start)?..=number(end)?).filter(|range| !range.is_empty())
            }
            None => number(part).map(|only| only..=only),
        };
        text.split(',').enumerate().map(range).collect()
    }
}
