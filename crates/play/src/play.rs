//! The trait of a game in progress.

use std::fmt::Debug;
use std::ops::Deref;

/// A game in progress, on any board and for any number of players.
///
/// Seats are numbered from 0 in the order of play: Red, Blue, Yellow and Green, or White and Black.
pub trait Play {
    /// A move of this game.
    type Move: Copy + Eq + Debug;
    /// How a game has ended.
    type Outcome: Copy + Eq + Debug;

    /// The number of seats, including those of players who have left the game.
    fn seats(&self) -> usize;

    /// The seat that is to move.
    fn turn(&self) -> usize;

    /// The hash of the present position.
    fn key(&self) -> u64;

    /// The legal moves. The list is empty exactly when the game has an [`outcome`](Self::outcome).
    fn legal_moves(&self) -> impl Deref<Target = [Self::Move]> + use<Self>;

    /// Plays one of the [`legal_moves`](Self::legal_moves), without checking that it is legal.
    fn do_move(&mut self, mv: Self::Move);

    /// Takes back the last turn. Returns `false` at the start, where there is none.
    fn undo(&mut self) -> bool;

    /// The result, once the game is over.
    fn outcome(&self) -> Option<Self::Outcome>;

    /// What `seat` has scored so far. Free-for-all has its own points. Every other game gives 1 for
    /// a win, 0.5 for a draw, and 0 for a loss or while the game goes on.
    fn points(&self, seat: usize) -> f64;
}
