//! The `[endings]` table.

use super::board::{Board, Sides};
use super::draws;
use super::pieces::Pieces;
use crate::GameError;
use crate::error::AtKey;
use crate::rules::endings::{Endings, Fate, Kinds, Posts};
use crate::rules::{Layout, Man, SIDES};
use serde::Deserialize;

const MAX_POSTS: usize = 32;

#[derive(Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Section {
    stalemate: Fate,
    repetition: u32,
    move_limit: u16,
    counted_checks: Option<u16>,
    perpetual_check: Fate,
    chasing: Option<draws::Chasing>,
    counting: Option<draws::Counting>,
    insufficient_material: draws::Material,
    bare_king: bool,
    checks: u8,
    extinction: Option<String>,
    goals: Vec<Post>,
}

impl Default for Section {
    fn default() -> Self {
        Self {
            stalemate: Fate::Draw,
            repetition: 3,
            move_limit: 50,
            counted_checks: None,
            perpetual_check: Fate::Draw,
            chasing: None,
            counting: None,
            insufficient_material: draws::Material::default(),
            bare_king: false,
            checks: 0,
            extinction: None,
            goals: Vec::new(),
        }
    }
}

/// Some pieces, while they stand on some cells.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Post {
    pieces: String,
    cells: Vec<String>,
    #[serde(default)]
    side: Sides,
}

/// Reads the tables under the key `path`.
pub(super) fn posts(
    tables: &[Post],
    path: &str,
    board: &Board<'_>,
    pieces: &Pieces,
) -> Result<Posts, GameError> {
    if tables.len() > MAX_POSTS {
        return Err(format!("there may be {MAX_POSTS} at most")).at(path);
    }
    let mut posts = Posts::default();
    for (number, post) in (1..).zip(tables) {
        let key = |name| format!("{path}.{name} (table {number})");
        let kinds = pieces.kinds(&pieces.list(&post.pieces).at(key("pieces"))?);
        for (side, cells) in board.regions(&post.cells, post.side).at(key("cells"))? {
            posts[side as usize].push((kinds, cells));
        }
    }
    Ok(posts)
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
        if self.repetition == 0 && (self.perpetual_check != Fate::Draw || self.chasing.is_some()) {
            let cause = "`perpetual_check` and `chasing` judge a repetition, so give 2 or more";
            return Err(cause).at("endings.repetition");
        }
        if self.counting.is_some() && royal != [true; 2] {
            return Err("it needs two royal kings").at("endings.counting");
        }
        let goals = posts(&self.goals, "endings.goals", board, pieces)?;
        let vital = self.vital(pieces, start).at("endings.extinction")?;
        let are_sudden = self.bare_king
            || self.checks != 0
            || !self.goals.is_empty()
            || self.extinction.is_some();
        let mut material = self.insufficient_material.read(board, pieces)?;
        // A piece that cannot mate may still win in another way.
        if are_sudden {
            material.harmless = 0;
        }
        if are_sudden || self.stalemate != Fate::Draw {
            (material.minor, material.colorbound) = (0, 0);
        }
        Ok(Endings {
            stalemate: self.stalemate,
            repetition: (self.repetition != 0).then_some(self.repetition),
            ply_limit: (self.move_limit != 0).then_some(2 * u32::from(self.move_limit)),
            counted_checks: self.counted_checks.map(usize::from),
            perpetual_check: self.perpetual_check,
            chasing: self.chasing.as_ref().map(|it| it.read(board, pieces)).transpose()?,
            counting: self.counting.as_ref().map(|it| it.read(board, pieces)).transpose()?,
            material,
            has_tallies: self.checks != 0 || self.counting.is_some(),
            bare_king: self.bare_king,
            checks: self.checks,
            are_sudden,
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
