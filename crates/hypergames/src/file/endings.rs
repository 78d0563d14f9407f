//! The `[endings]` table.

use super::board::{Board, Sides};
use super::pieces::Pieces;
use crate::GameError;
use crate::error::AtKey;
use crate::rules::endings::{Endings, Fate, Kinds};
use crate::rules::{Layout, Man, SIDES};
use serde::Deserialize;

const MAX_GOALS: usize = 32;

#[derive(Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Section {
    stalemate: Fate,
    repetition: u32,
    move_limit: u16,
    bare_king: bool,
    checks: u8,
    extinction: Option<String>,
    goals: Vec<Goal>,
}

impl Default for Section {
    fn default() -> Self {
        Self {
            stalemate: Fate::Draw,
            repetition: 3,
            move_limit: 50,
            bare_king: false,
            checks: 0,
            extinction: None,
            goals: Vec::new(),
        }
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Goal {
    pieces: String,
    cells: Vec<String>,
    #[serde(default)]
    side: Sides,
}

impl Section {
    pub(super) fn read(
        &self,
        board: &Board<'_>,
        pieces: &Pieces,
        start: &Layout,
        royal: [bool; 2],
    ) -> Result<Endings, GameError> {
        if self.repetition == 1 {
            return Err("give 2 or more, or 0 for no such rule").at("endings.repetition");
        }
        if self.bare_king && royal != [true; 2] {
            return Err("it needs two royal kings").at("endings.bare_king");
        }
        if self.checks != 0 && royal == [false; 2] {
            return Err("it needs a royal king").at("endings.checks");
        }
        if self.goals.len() > MAX_GOALS {
            return Err(format!("there may be {MAX_GOALS} at most")).at("endings.goals");
        }
        let mut goals = [Vec::new(), Vec::new()];
        for (number, goal) in (1..).zip(&self.goals) {
            let key = |name| format!("endings.goals.{name} (table {number})");
            let kinds = pieces.kinds(&pieces.list(&goal.pieces).at(key("pieces"))?);
            for (side, cells) in board.regions(&goal.cells, goal.side).at(key("cells"))? {
                goals[side as usize].push((kinds, cells));
            }
        }
        let vital = self.vital(pieces, start).at("endings.extinction")?;
        Ok(Endings {
            stalemate: self.stalemate,
            repetition: (self.repetition != 0).then_some(self.repetition),
            ply_limit: (self.move_limit != 0).then_some(2 * u32::from(self.move_limit)),
            bare_king: self.bare_king,
            checks: self.checks,
            are_sudden: self.bare_king
                || self.checks != 0
                || !self.goals.is_empty()
                || self.extinction.is_some(),
            goals,
            vital,
        })
    }

    /// A side needs only the letters that it starts with, since armies may differ.
    fn vital(&self, pieces: &Pieces, start: &Layout) -> Result<[Vec<Kinds>; 2], String> {
        let letters = match self.extinction.as_deref() {
            None => Vec::new(),
            Some("*") => return Ok([vec![Kinds::MAX], vec![Kinds::MAX]]),
            Some(text) => pieces.list(text)?,
        };
        let starts_with = |side, letter| start.men.contains(&Some(Man::new(side, letter)));
        if let Some(letter) =
            letters.iter().find(|&&it| !SIDES.iter().any(|&side| starts_with(side, it)))
        {
            return Err(format!("neither side starts with `{}`", char::from(letter.get())));
        }
        Ok(SIDES.map(|side| {
            let own = letters.iter().filter(|&&letter| starts_with(side, letter));
            own.map(|&letter| pieces.kinds(&[letter])).collect()
        }))
    }
}
