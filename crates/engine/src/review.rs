//! Judging a move that was played.

use crate::game::Game;
use crate::position::{Mode, Move};
use crate::{Engine, Limits, Line, Score};

/// A move that was played, beside the engine's own choice.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Review {
    best: Line,
    played: Line,
    mode: Mode,
}

/// How much a move has thrown away.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Lapse {
    /// An eighth of a game's [expectation](Score::expectation) in Teams, or 3 points in free-for-all.
    Mistake,
    /// Twice as much or more.
    Blunder,
}

impl Engine {
    /// Searches the current position of `game`, and then `played` alone if that is not the best
    /// move. Each search has the whole of `limits`. `None` unless the move is legal.
    pub fn review(&mut self, game: &Game, played: Move, limits: &Limits) -> Option<Review> {
        if !game.legal_moves().contains(&played) {
            return None;
        }
        let best = self.search(game, limits).lines.into_iter().next()?;
        let played = match best.moves[0] == played {
            true => best.clone(),
            false => self.search(game, &limits.clone().moves([played])).lines.pop()?,
        };
        Some(Review { best, played, mode: game.position().mode() })
    }
}

impl Review {
    /// The engine's choice.
    pub fn best(&self) -> &Line {
        &self.best
    }

    /// The move that was played, with the best play after it.
    pub fn played(&self) -> &Line {
        &self.played
    }

    /// What the move has thrown away, if that is enough to mention.
    pub fn lapse(&self) -> Option<Lapse> {
        let mistakes = match (self.mode, self.best.score, self.played.score) {
            (Mode::FreeForAll, Score::Centipawns(best), Score::Centipawns(played)) => {
                f64::from(best - played) / 300.0
            }
            (_, best, played) => (best.expectation() - played.expectation()) * 8.0,
        };
        match mistakes {
            2.0.. => Some(Lapse::Blunder),
            1.0.. => Some(Lapse::Mistake),
            _ => None,
        }
    }
}
