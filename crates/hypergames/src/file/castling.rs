//! The `[[castling]]` tables. Each is White's, and Black has its mirror image.

use super::pieces::Pieces;
use crate::error::AtKey;
use crate::hyperboard::{Agonals, Cell, Shape};
use crate::rules::{Castle, Man};
use crate::{GameError, Side};
use serde::Deserialize;
use std::num::NonZeroU8;

/// Each side's rights must fit half of a word.
const MAX_CASTLES: usize = 16;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Section {
    right: char,
    king: [String; 2],
    rook: [String; 2],
}

pub(super) fn castles(
    sections: &[Section],
    shape: &Shape,
    pieces: &Pieces,
    mirror: &dyn Fn(Cell) -> Cell,
) -> Result<Vec<Castle>, GameError> {
    if sections.len() > MAX_CASTLES {
        return Err(format!("there may be {MAX_CASTLES} at most")).at("castling");
    }
    let mut castles: Vec<Castle> = Vec::new();
    for side in [Side::White, Side::Black] {
        for (number, section) in (1..).zip(sections) {
            let key = |name| format!("castling.{name} (table {number})");
            let letter = u8::try_from(section.right)
                .ok()
                .filter(u8::is_ascii_uppercase)
                .and_then(NonZeroU8::new);
            let right =
                Man::new(side, letter.ok_or("a right is one capital letter").at(key("right"))?);
            let cell = |text: &String| {
                shape
                    .parse_cell(text)
                    .map(|cell| if side == Side::White { cell } else { mirror(cell) })
            };
            let both = |[from, to]: &[String; 2], name| {
                Ok::<_, GameError>([cell(from).at(key(name))?, cell(to).at(key(name))?])
            };
            let (king, rook) = (both(&section.king, "king")?, both(&section.rook, "rook")?);

            let (kings_way, rooks_way) =
                (way(shape, king).at(key("king"))?, way(shape, rook).at(key("rook"))?);
            if is_ordinary(shape, pieces, king) {
                return Err(
                    "castling is written as the king's move, so it must not be an ordinary one",
                )
                .at(key("king"));
            }
            if king[0] == rook[0] || king[1] == rook[1] {
                return Err("the king and the rook would share a cell").at(key("rook"));
            }
            if castles.iter().any(|other| {
                other.right == right || other.right.side() == side && other.king == king
            }) {
                return Err("another table has the same right or the same move of the king")
                    .at(key("right"));
            }
            let gap = kings_way
                .iter()
                .chain(&rooks_way)
                .copied()
                .filter(|&cell| cell != king[0] && cell != rook[0])
                .collect();
            let crossed = kings_way.into_iter().filter(|cell| !king.contains(cell)).collect();
            castles.push(Castle { right, king, rook, gap, crossed });
        }
    }
    Ok(castles)
}

/// The cells from one end to the other along one axis, without wrapping.
fn way(shape: &Shape, ends: [Cell; 2]) -> Result<Vec<Cell>, &'static str> {
    let [from, to] = ends.map(|cell| shape.coordinates(cell));
    let moving: Vec<usize> = (0..shape.axes()).filter(|&axis| from[axis] != to[axis]).collect();
    let axis = match moving[..] {
        [] => 0,
        [axis] => axis,
        _ => return Err("the two cells must lie on one axis"),
    };
    let at = |coordinate| {
        let mut coordinates = from.clone();
        coordinates[axis] = coordinate;
        shape
            .cell(&coordinates)
            .ok()
            .filter(|&cell| !shape.is_hole(cell))
            .ok_or("a hole is in the way")
    };
    (from[axis].min(to[axis])..=from[axis].max(to[axis])).map(at).collect()
}

fn is_ordinary(shape: &Shape, pieces: &Pieces, [from, to]: [Cell; 2]) -> bool {
    let (leaps, rides) = pieces.king_moves();
    from == to
        || rides != Agonals::NONE
        || leaps.iter().any(|offset| shape.step(from, offset) == Some(to))
}
