//! The evaluator that ships.

use super::activity::Activity;
use super::terms::{SEAT, Tally};
use super::weights::{Sums, Weight, Weights};
use super::{Evaluator, kings, pawns, placement, threats};
use crate::geometry::ByColor;
use crate::movegen::attacks::{Backend, Portable, Vector};
use crate::position::{Move, Position};
use std::fmt;
use std::sync::Arc;

/// A weighted sum of material, placement, mobility, threats, passed pawns and the danger to each
/// king, tuned on the engine's own games.
///
/// ```
/// use quadrille_engine::position::Position;
/// use quadrille_engine::{Classical, Evaluator};
///
/// let lead = Classical::new().evaluate(&Position::default());
/// assert!(lead.abs() < 300);
/// ```
#[derive(Clone)]
pub struct Classical {
    weights: Arc<Weights>,
    /// The placement sums along the search's line. Empty outside a search.
    placements: Vec<ByColor<Weight>>,
}

impl Classical {
    /// The evaluator with its tuned weights.
    pub fn new() -> Self {
        Self::with_weights(Weights::tuned())
    }

    pub(super) fn with_weights(weights: Arc<Weights>) -> Self {
        Self { weights, placements: Vec::new() }
    }

    #[inline(always)]
    fn evaluate_on(&self, backend: impl Backend, position: &Position) -> i32 {
        backend.enter(
            #[inline(always)]
            || {
                let sums = match self.placements.last() {
                    Some(&sums) => sums,
                    None => placement::sum(&self.weights, position),
                };
                let mut sums = Sums { weights: &self.weights, sums };
                survey(backend, position, &mut sums);
                sums.lead(position)
            },
        )
    }
}

/// Gives `tally` every term but those of placement.
#[inline(always)]
pub(super) fn survey(backend: impl Backend, position: &Position, tally: &mut impl Tally) {
    let activity = Activity::survey(backend, position, tally);
    for seat in 0..4 {
        let player = position.turn().after(seat);
        tally.add(player, SEAT.at([seat]), 1);
        pawns::survey(position, &activity, player, seat, tally);
        threats::survey(position, &activity, player, seat, tally);
        kings::survey(backend, position, &activity, player, seat, tally);
    }
}

impl Evaluator for Classical {
    fn evaluate(&mut self, position: &Position) -> i32 {
        match Vector::detect() {
            Some(vector) => self.evaluate_on(vector, position),
            None => self.evaluate_on(Portable, position),
        }
    }

    fn reset(&mut self, position: &Position) {
        self.placements.clear();
        self.placements.push(placement::sum(&self.weights, position));
    }

    fn do_move(&mut self, position: &Position, mv: Move) {
        if let Some(mut sums) = self.placements.last().copied() {
            placement::update(&mut sums, &self.weights, position, mv);
            self.placements.push(sums);
        }
    }

    fn undo_move(&mut self) {
        self.placements.pop();
    }
}

impl Default for Classical {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Classical {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Classical").finish_non_exhaustive()
    }
}
