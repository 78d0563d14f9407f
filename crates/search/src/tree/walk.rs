//! What the tree search needs to know of a game.

use crate::Score;

/// What a position is worth to the player in each seat. A game of three leaves the last at 0.
pub type Values = [f32; 4];

/// The value of finishing one place higher. The search is tuned to this scale.
pub const PLACE: f32 = 10_000.0;

/// What the players may expect from a position.
pub trait Forecast: Copy + Send {
    /// What each player tries to raise, on the scale of [`PLACE`].
    fn values(&self) -> Values;

    /// Whether the player in `seat` is sure to finish first, and alone.
    fn is_won_by(&self, seat: usize) -> bool;

    /// The score that users are shown for the player in `seat`.
    fn score(&self, seat: usize) -> Score;

    /// The forecast as a report gives it.
    #[must_use]
    fn for_report(self) -> Self {
        self
    }

    /// The weighted mean `share * self + (1 - share) * other`.
    #[must_use]
    fn mix(&self, share: f32, other: &Self) -> Self;
}

/// A game in which the search makes moves and takes them back.
pub trait Walk: Send {
    /// A move.
    type Move: Copy + Eq + Send + Sync;
    /// What it takes to undo a move.
    type Undo;
    /// What an evaluation gives.
    type Forecast: Forecast;

    /// The seat of the player to move, from 0 to 3.
    fn mover(&self) -> usize;

    /// Whether the next move is made at random, as a walking king's is.
    fn is_random(&self) -> bool;

    /// Makes a legal move.
    fn do_move(&mut self, mv: Self::Move) -> Self::Undo;

    /// Takes back the latest move.
    fn undo_move(&mut self, undo: Self::Undo);

    /// The result, if the game ends here. The search asks none of the questions below at an end.
    fn ending(&self) -> Option<Self::Forecast>;

    /// The static evaluation.
    fn evaluate(&mut self) -> Self::Forecast;

    /// A move that puts a rival out of the game at once, if the mover has one.
    fn mate(&self) -> Option<Self::Move>;

    /// Whether the others could together put the mover out before that player's next turn after `mv`.
    /// This may be slow, since it is asked only at the root and of a few moves.
    fn risks_mate(&self, mv: Self::Move) -> bool;

    /// The policy: gives `visit` each legal move, with the logarithm of its odds of being the best.
    fn weigh_moves(&mut self, visit: impl FnMut(Self::Move, f32));

    /// A number for `mv`, which should be the same in every position and seldom that of another move.
    fn key(mv: Self::Move) -> u32;
}
