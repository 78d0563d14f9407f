//! Evaluation: the trait, and the evaluators that ship.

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
mod policy;
mod tactics;
mod terms;
mod threats;
#[cfg(feature = "tuning")]
pub mod tuning;
#[rustfmt::skip]
mod tuned;
mod weights;

pub use classical::Classical;
pub use network::{Network, NetworkError};
pub(crate) use policy::Policy;

use crate::Prospects;
use quadrille_position::{Move, Position};

/// Evaluates positions for the search. Give one to
/// [`Engine::with_evaluator`](crate::Engine::with_evaluator).
///
/// Implement [`evaluate`](Self::evaluate) for Teams, [`prospects`](Self::prospects) for free-for-all, or
/// both. The one that you leave out asks the built-in network.
///
/// In Teams the other methods follow the search down and up its tree, so that a network can keep a stack
/// of accumulators. The search does not announce a null move, so read whose turn it is from the position.
///
/// ```
/// use quadrille_engine::game::Game;
/// use quadrille_engine::geometry::ByColor;
/// use quadrille_engine::position::{Position, Rules, Start};
/// use quadrille_engine::{Engine, Evaluator, Limits, Prospects};
///
/// #[derive(Clone)]
/// struct HeadCount;
///
/// impl Evaluator for HeadCount {
///     fn evaluate(&mut self, position: &Position) -> i32 {
///         let us = position.turn();
///         100 * (position.friends(us).len() as i32 - position.enemies(us).len() as i32)
///     }
///
///     fn prospects(&mut self, position: &Position) -> Prospects {
///         let gains = ByColor::from_fn(|player| 3.0 * position.by_color(player).len() as f32);
///         Prospects::from_gains(position, gains, ByColor::new([10.0; 4]))
///     }
/// }
///
/// let mut engine = Engine::with_evaluator(HeadCount);
/// assert!(engine.search(&Game::default(), &Limits::new().depth(3)).best_move().is_some());
///
/// let game = Game::new(Position::start(Start::Modern, Rules::FREE_FOR_ALL));
/// let prospects = engine.search(&game, &Limits::new().nodes(20)).prospects().unwrap();
/// assert_eq!(prospects.places().into_array(), [2.5; 4]);
/// ```
pub trait Evaluator: Send {
    /// In Teams, the lead of the mover's team in centipawns. The search clamps it to ±30,000.
    ///
    /// All four kings are on the board, and any of them may be in check.
    fn evaluate(&mut self, position: &Position) -> i32 {
        network::evaluate_by_default(position)
    }

    /// In free-for-all, what each of the four players may expect from `position`.
    ///
    /// At least two players are live. The others may have a king or none, and any king may be in
    /// check.
    fn prospects(&mut self, position: &Position) -> Prospects {
        network::prospects_by_default(position)
    }

    /// Called when a search starts from the given position.
    fn reset(&mut self, _position: &Position) {}

    /// Called just before the given legal move is made in the given position.
    fn do_move(&mut self, _position: &Position, _mv: Move) {}

    /// Called after the latest move has been taken back.
    fn undo_move(&mut self) {}
}
