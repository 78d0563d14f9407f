//! Evaluation: the trait for Teams, and the evaluators that ship.

mod attacks;
mod bundles;
mod classical;
mod context;
mod distance;
mod ffa;
mod king_zone;
mod kings;
mod network;
mod pawns;
mod placement;
mod terms;
mod threats;
#[cfg(feature = "tuning")]
pub mod tuning;
#[rustfmt::skip]
mod tuned;
mod weights;

pub use classical::Classical;
pub use ffa::FfaEvaluator;
pub use network::{Network, NetworkError};

use quadrille_position::{Move, Position};

/// Evaluates Teams positions for the search. Give one to
/// [`Engine::with_evaluator`](crate::Engine::with_evaluator).
///
/// Only [`evaluate`](Self::evaluate) is required. The other methods follow the search down and up
/// its tree, so that a network can keep a stack of accumulators. The search does not announce a
/// null move, so read whose turn it is from the position.
///
/// ```
/// use quadrille_engine::game::Game;
/// use quadrille_engine::position::Position;
/// use quadrille_engine::{Engine, Evaluator, Limits};
///
/// #[derive(Clone)]
/// struct HeadCount;
///
/// impl Evaluator for HeadCount {
///     fn evaluate(&mut self, position: &Position) -> i32 {
///         let us = position.turn();
///         100 * (position.friends(us).len() as i32 - position.enemies(us).len() as i32)
///     }
/// }
///
/// let report = Engine::with_evaluator(HeadCount).search(&Game::default(), &Limits::new().depth(3));
/// assert!(report.best_move().is_some());
/// ```
pub trait Evaluator: Send {
    /// The lead of the mover's team, in centipawns. The search clamps it to ±30,000.
    ///
    /// All four kings are on the board, and any of them may be in check.
    fn evaluate(&mut self, position: &Position) -> i32;

    /// Called when a search starts from the given position.
    fn reset(&mut self, _position: &Position) {}

    /// Called just before the given legal move is made in the given position.
    fn do_move(&mut self, _position: &Position, _mv: Move) {}

    /// Called after the latest move has been taken back.
    fn undo_move(&mut self) {}
}
