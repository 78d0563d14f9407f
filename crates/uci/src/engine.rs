//! What the protocol needs of an engine.

use crate::{Board, UciOption};
use quadrille_search::{Control, Host, Limits, Report};
use std::sync::Arc;

/// The game that the engine `E` plays.
pub type GameOf<E> = <<E as Engine>::Board as Board>::Game;
/// A move of the game that the engine `E` plays.
pub type MoveOf<E> = <<E as Engine>::Board as Board>::Move;
/// What a search of the engine `E` has found.
pub type ReportOf<E> = Report<MoveOf<E>, <E as Engine>::Prospects>;

/// What an engine keeps between searches. Slow work is left to [`prepare`](Self::prepare), which is
/// called while no clock runs.
pub trait Memory: Send + 'static {
    /// Replaces the hash table with an empty one.
    ///
    /// # Errors
    ///
    /// If the system has too little memory.
    fn set_hash(&mut self, megabytes: usize) -> Result<(), String>;

    /// Forgets all earlier searches.
    fn clear(&mut self);

    /// Does a little of the work that a new table needs. Returns `false` once all is done.
    fn prepare(&mut self) -> bool;
}

/// An engine as UCI drives it.
pub trait Engine: Memory + Sized {
    /// The games that it plays.
    type Board: Board;
    /// What its reports say of each player, besides the score.
    type Prospects: Copy;

    /// Its options, besides those that every engine has.
    fn options() -> Vec<UciOption<Self>> {
        Vec::new()
    }

    /// The clock and the stop signal of its searches, if it has its own.
    fn host(&self) -> Option<Arc<dyn Host>> {
        None
    }

    /// Searches a game that is not over, and calls `progress` after each iteration.
    fn search(
        &mut self,
        game: &GameOf<Self>,
        limits: &Limits<MoveOf<Self>>,
        control: &Control<'_>,
        progress: &mut (dyn FnMut(&ReportOf<Self>) + Send),
    ) -> ReportOf<Self>;

    /// Whether it resigns where that [claims](Report::claim) the win.
    fn claims_wins(&self) -> bool {
        false
    }
}
