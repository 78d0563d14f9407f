//! The evaluator that needs no network.

use super::attacks::Attacks;
use super::context::Context;
use super::weights::{DANGER_SCALE, FULL_PHASE, Weight, WeightedSum, Weights, blend, phase};
use super::{Evaluator, ffa, placement};
use crate::Prospects;
use quadrille_attacks::{Backend, on_best_backend};
use quadrille_geometry::ByColor;
use quadrille_position::{Move, Position};
use std::fmt;
use std::sync::Arc;

/// The evaluation that needs no network.
///
/// In Teams it is a weighted sum of material, placement, mobility, threats, advanced pawns and the
/// danger to each king, tuned on the engine's own games. In free-for-all it is a simpler sum, whose
/// weights are estimates and have not been tuned.
///
/// A new `Classical` evaluates any position. After [`reset`](Evaluator::reset) it follows a search, and
/// is right only for the position that the calls of `do_move` and `undo_move` have led to.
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
    /// The placement sums along the search's line. Empty until the first reset.
    placements: Vec<ByColor<Weight>>,
    attacks: Attacks,
}

impl Classical {
    /// The evaluator with its tuned weights.
    pub fn new() -> Self {
        Self::with_weights(Weights::tuned())
    }

    pub(super) fn with_weights(weights: Arc<Weights>) -> Self {
        Self { weights, placements: Vec::new(), attacks: Attacks::default() }
    }

    #[inline(always)]
    fn evaluate_on(&mut self, backend: impl Backend, position: &Position) -> i32 {
        let placed = match self.placements.last() {
            Some(&sums) => sums,
            None => placement::sum(&self.weights, position),
        };
        self.attacks.update(backend, position);
        let (phase, mut lead) = (phase(backend, position).into(), 0);
        for seat in (0..4).rev() {
            let context = Context::new(backend, position, &self.attacks, seat);
            let mut weighted = WeightedSum { weights: &self.weights, sum: placed[context.player] };
            context.count(&mut weighted);
            // Each step flips the sign, so the mover's team, which comes last, counts as positive.
            lead = blend(weighted.sum, phase) - lead;
        }
        (lead / i64::from(FULL_PHASE * DANGER_SCALE)) as i32
    }
}

impl Evaluator for Classical {
    fn evaluate(&mut self, position: &Position) -> i32 {
        on_best_backend!(|backend| self.evaluate_on(backend, position))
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

    fn prospects(&mut self, position: &Position) -> Prospects {
        ffa::endings::prospects(position)
            .unwrap_or_else(|| ffa::classical::prospects(position, &mut self.attacks))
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
