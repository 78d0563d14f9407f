//! The `[pawns]` table.

use super::pieces::Pieces;
use crate::error::AtKey;
use crate::hyperboard::{Cell, Leaps, Offset, Shape, ShapeError};
use crate::rules::{KING, Pawns, Push, SMALL_WORDS};
use crate::{GameError, Side};
use serde::Deserialize;
use std::num::NonZeroU8;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Section {
    forward: Option<Vec<usize>>,
    forward_captures: bool,
    promote_to: String,
    double_step_from: Option<usize>,
    pub(super) en_passant: bool,
}

impl Section {
    /// The axes that are given, or else the last.
    fn forward(&self, shape: &Shape) -> Vec<usize> {
        self.forward.clone().unwrap_or(vec![shape.axes() - 1])
    }

    /// Checks the keys, and gives the letters that a pawn may become.
    pub(super) fn check(
        &self,
        shape: &Shape,
        pieces: &Pieces,
    ) -> Result<Vec<NonZeroU8>, GameError> {
        let forward = self.forward(shape);
        if let Some(&axis) = forward.iter().find(|&&axis| axis >= shape.axes()) {
            return Err(ShapeError::NoAxis(axis)).at("pawns.forward");
        }
        if forward.is_empty()
            || (1..forward.len()).any(|index| forward[..index].contains(&forward[index]))
        {
            return Err("name at least one axis, and each only once").at("pawns.forward");
        }
        let has_room =
            |row: usize| forward.iter().any(|&axis| row.saturating_add(2) < shape.lengths()[axis]);
        if self.double_step_from.is_some_and(|row| !has_room(row)) {
            return Err("no forward axis has two more cells after that row")
                .at("pawns.double_step_from");
        }
        if self.en_passant && self.double_step_from.is_none() {
            return Err("it needs double_step_from").at("pawns.en_passant");
        }
        let mut promotions = Vec::new();
        for letter in self.promote_to.chars() {
            let letter = pieces.letter(letter).at("pawns.promote_to")?;
            if letter.get() == KING || pieces.is_pawn(letter.get()) || promotions.contains(&letter)
            {
                return Err("name each piece once, and no king or pawn").at("pawns.promote_to");
            }
            promotions.push(letter);
        }
        if promotions.is_empty() && pieces.has_pawns() {
            return Err("name what a pawn may become, such as \"QRBN\"").at("pawns.promote_to");
        }
        Ok(promotions)
    }

    /// The cell that is to Black what `cell` is to White.
    pub(super) fn mirror(&self, shape: &Shape, cell: Cell) -> Cell {
        let mut coordinates = shape.coordinates(cell);
        for axis in self.forward(shape) {
            coordinates[axis] = shape.lengths()[axis] - 1 - coordinates[axis];
        }
        shape.cell(&coordinates).unwrap_or(cell)
    }

    pub(super) fn tables(&self, shape: &Shape) -> [Pawns; 2] {
        [Side::White, Side::Black].map(|side| self.tables_for(side, shape))
    }

    fn tables_for(&self, side: Side, shape: &Shape) -> Pawns {
        let (forward, sign) = (self.forward(shape), if side == Side::White { 1 } else { -1 });
        let row = |cell, axis: usize| {
            let coordinate = shape.coordinate(cell, axis);
            if side == Side::White { coordinate } else { shape.lengths()[axis] - 1 - coordinate }
        };
        let step =
            |axis| -> Offset { std::array::from_fn(|other| if other == axis { sign } else { 0 }) };

        let mut pushes = vec![Push::default(); shape.cell_count() * forward.len()];
        let mut captures = Vec::new();
        for (index, &axis) in forward.iter().enumerate() {
            for from in shape.cells() {
                let single = shape.step(from, &step(axis));
                let may_double = Some(row(from, axis)) == self.double_step_from
                    && row(from, axis) + 2 < shape.lengths()[axis];
                let double =
                    single.filter(|_| may_double).and_then(|ahead| shape.step(ahead, &step(axis)));
                pushes[from.index() * forward.len() + index] = Push { single, double };
            }
            for other in (0..shape.axes()).filter(|&other| other != axis) {
                let aside: &[i32] = match (forward.contains(&other), self.forward_captures) {
                    (false, _) => &[-1, 1],
                    (true, true) => &[sign],
                    (true, false) => &[],
                };
                captures.extend(aside.iter().map(|&by| -> Offset {
                    std::array::from_fn(|at| if at == other { by } else { step(axis)[at] })
                }));
            }
        }
        let at_far_end =
            |&cell: &Cell| forward.iter().all(|&axis| row(cell, axis) + 1 == shape.lengths()[axis]);
        let promotion_zone = shape.cells().filter(at_far_end).collect();
        let mut pawns = Pawns {
            pushes,
            forward_axes: forward.len(),
            captures: Leaps::new(shape, &captures),
            promotion_zone,
            small: Vec::new(),
        };
        if shape.words() <= SMALL_WORDS && forward.len() == 1 {
            let sets = |(from, push): (Cell, &Push)| {
                [
                    pawns.captures.from(from),
                    push.single.into_iter().collect(),
                    push.double.into_iter().collect(),
                ]
            };
            pawns.small = (0..).map_while(Cell::new).zip(&pawns.pushes).map(sets).collect();
        }
        pawns
    }
}
