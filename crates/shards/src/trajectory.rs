//! A played game, and the positions in it that are learnt from.

use quadrille_game::{Action, Game, Reason};
use quadrille_learning::actions;
use quadrille_play::Draws;
use std::io;

/// What a player reports about a position, besides its move.
#[derive(Clone, Debug, Default)]
pub(crate) struct Choice {
    /// The move was played at random to vary the opening, so it gets no row.
    pub(crate) is_skipped: bool,
    pub(crate) score: Option<f32>,
    /// A weight for each legal action. If the list is empty, the move that was played has weight 1.
    pub(crate) policy: Vec<f32>,
}

#[derive(Debug)]
pub(crate) struct Trajectory {
    pub(crate) number: u64,
    pub(crate) game: Game,
    /// One choice for each move of a live player. The list is empty for a game from PGN4.
    pub(crate) choices: Vec<Choice>,
}

/// A live player's move, which becomes one row of a shard.
pub(crate) struct Sample<'a> {
    /// The game before the move.
    pub(crate) game: &'a Game,
    pub(crate) action: usize,
    pub(crate) choice: &'a Choice,
}

impl Trajectory {
    pub(crate) fn is_finished(&self) -> bool {
        self.game.outcome().is_some_and(|outcome| outcome.reason() != Reason::Aborted)
    }

    pub(crate) fn visit(
        &self,
        mut visit: impl FnMut(&Sample<'_>) -> io::Result<()>,
    ) -> io::Result<()> {
        // A recorded game may have gone on past a repetition or the fifty-move limit.
        let mut game = self.game.restarted().with_draws(Draws::Claimed);
        let (mut choices, plain) = (self.choices.iter(), Choice::default());
        for step in self.game.history() {
            if let Action::Move(mv) = step.action()
                && !actions::is_walking(game.position())
                && let Some(action) = actions::index(game.position(), mv)
                && let choice = choices.next().unwrap_or(&plain)
                && !choice.is_skipped
            {
                visit(&Sample { game: &game, action, choice })?;
            }
            game.act(step.action()).map_err(io::Error::other)?;
        }
        Ok(())
    }
}
