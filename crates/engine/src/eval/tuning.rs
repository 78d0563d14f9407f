//! The evaluation as the tuner sees it: counts of terms, and weights that can be replaced.

pub use super::terms::{GROUPS, TERM_COUNT};
pub use super::weights::{DANGER_SCALE, FULL_PHASE};
pub use crate::score::ODDS_SCALE;

use super::terms::*;
use super::weights::{Weights, phase};
use super::{Classical, classical, placement};
use crate::exchange::worth;
use crate::geometry::{ByColor, Color};
use crate::movegen::attacks::Portable;
use crate::position::{PieceKind, Position};

/// All that the evaluation knows about a position.
#[derive(Clone, Debug, Default)]
pub struct Trace {
    /// Each player's terms with their counts. A term may come more than once.
    pub terms: ByColor<Vec<(u16, i16)>>,
    /// From 0 to [`FULL_PHASE`].
    pub phase: i32,
}

impl Trace {
    /// The trace of a Teams position.
    pub fn new(position: &Position) -> Self {
        let mut trace = Self { phase: phase(position), ..Self::default() };
        for square in position.occupied() {
            if let Some((color, kind)) = placement::piece_at(position, square) {
                for term in placement::terms(color, kind, square) {
                    trace.add(color, term, 1);
                }
            }
        }
        classical::survey(Portable, position, &mut trace);
        trace
    }
}

impl Tally for Trace {
    fn add(&mut self, player: Color, term: usize, count: i32) {
        if count != 0 {
            self.terms[player].push((term as u16, count as i16));
        }
    }
}

/// An evaluator with these opening, ending and danger weights for each term.
pub fn evaluator_with(weights: &[[i16; 3]]) -> Classical {
    Classical::with_weights(Weights::new(weights))
}

/// The weights that ship.
pub fn tuned_weights() -> &'static [[i16; 3]] {
    super::tuned::WEIGHTS
}

/// Where tuning starts: material, and just enough sense to play games that end.
pub fn first_weights() -> Vec<[i16; 3]> {
    let mut weights = vec![[0; 3]; TERM_COUNT];
    let plain = |value: usize| [value as i16, value as i16, 0];
    for kind in PieceKind::ALL.into_iter().filter(|&kind| kind != PieceKind::King) {
        weights[PIECE.at([class(kind)])] = plain(worth(kind) as usize);
    }
    for row in 2..10 {
        weights[ROW.at([PAWN, row])] = plain(2 * row * row);
    }
    for piece in 0..4 {
        for bracket in 0..12 {
            weights[MOBILITY.at([piece, bracket])] = plain(8 * bracket);
        }
        for (seat, side) in (0..4).flat_map(|seat| [(seat, 0), (seat, 1)]) {
            weights[SEAT.at([seat])][2] = 30;
            weights[ZONE_PRESSURE.at([side])][2] = 6;
            weights[RING_ATTACKER.at([side, KNIGHT + piece])][2] = 20;
            weights[SAFE_CHECK.at([seat, side, piece])][2] = 30;
        }
    }
    weights
}
