//! The `[[regions]]` tables, which confine pieces or change their moves.

use super::board::{Board, Sides};
use super::pieces::{self, Pieces};
use crate::GameError;
use crate::error::AtKey;
use crate::rules::SIDES;
use crate::rules::kind::MAX_KINDS;
use serde::Deserialize;

const MAX_TABLES: usize = 32;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Section {
    pieces: String,
    cells: Vec<String>,
    #[serde(default)]
    confine: bool,
    moves: Option<String>,
    #[serde(default)]
    side: Sides,
}

pub(super) fn apply(
    sections: &[Section],
    board: &Board<'_>,
    pieces: &mut Pieces,
) -> Result<(), GameError> {
    if sections.len() > MAX_TABLES {
        return Err(format!("there may be {MAX_TABLES} at most")).at("regions");
    }
    let letter_count = pieces.designs.len();
    for (number, section) in (1..).zip(sections) {
        let key = |name| format!("regions.{name} (table {number})");
        if !section.confine && section.moves.is_none() {
            return Err("give `confine = true`, or `moves`")
                .at(format!("regions (table {number})"));
        }
        let regions = board.regions(&section.cells, section.side).at(key("cells"))?;
        let steps = section.moves.as_deref().map(|text| pieces::steps(text, board)).transpose();
        let steps = steps.at(key("moves"))?;
        for letter in pieces.list(&section.pieces).at(key("pieces"))? {
            // Moves of their own make a kind of their own.
            let index = pieces.designs.len();
            if let Some(steps) = &steps {
                if index == MAX_KINDS {
                    return Err(format!("a side may have {MAX_KINDS} movements at most"))
                        .at(key("moves"));
                }
                let mut both = SIDES.map(|side| pieces.design(letter, side).clone());
                for (design, side) in both.iter_mut().zip(SIDES) {
                    (design.id, design.steps) =
                        (design.id.at(index), pieces::for_side(steps, side));
                }
                pieces.designs.push(both);
            }
            for &(side, region) in &regions {
                let design = pieces.design(letter, side);
                if section.confine {
                    design.bounds &= region;
                    if steps.is_none() && design.by_cell.is_empty() && !design.steps.is_empty() {
                        pieces::check_moves(&design.steps, board, &design.bounds)
                            .map_err(|cause| format!("`{}`: {cause}", design.man.to_char()))
                            .at(key("cells"))?;
                    }
                }
                if steps.is_some() {
                    design.by_cell.resize(board.shape.cell_count(), design.id);
                    region
                        .iter()
                        .for_each(|cell| design.by_cell[cell.index()] = design.id.at(index));
                }
            }
        }
    }
    // A letter's kinds share what later tables have said of it.
    for (index, side) in
        (letter_count..pieces.designs.len()).flat_map(|it| SIDES.map(|side| (it, side)))
    {
        let first = pieces.design(pieces.designs[index][0].man.0, side).clone();
        let design = &mut pieces.designs[index][side as usize];
        (design.bounds, design.by_cell) = (first.bounds, first.by_cell);
    }
    Ok(())
}
