//! Judging a move that was played.

use crate::game::{Action, Game};
use crate::pgn4::Record;
use crate::position::{Mode, Move};
use crate::{Engine, Limits, Line, Score};
use std::sync::atomic::AtomicBool;

/// A move that was played, beside the engine's own choice.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Review {
    best: Line,
    played: Line,
    mode: Mode,
}

/// How much a move has thrown away.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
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
        let (best, depth) = self.last_whole_line(game, limits)?;
        let played = match best.moves[0] == played {
            true => best.clone(),
            false => self.last_whole_line(game, &limits.clone().moves([played]).depth(depth))?.0,
        };
        Some(Review { best, played, mode: game.position().mode() })
    }

    /// Reviews the main line of `record`, a turn at a time as the iterator is advanced, after a
    /// [`clear`](Self::clear). A turn in which no live player moves gives `None`.
    ///
    /// ```
    /// use quadrille_engine::{Engine, Lapse, Limits};
    ///
    /// let record = "1. h2-h3 .. b7-c7 .. g13-g12 .. m8-l8 2. Qg1xm7+".parse()?;
    /// let (mut engine, limits) = (Engine::new(), Limits::new().depth(4));
    /// let last = engine.review_record(&record, &limits).last().flatten().unwrap();
    /// assert_eq!(last.lapse(), Some(Lapse::Blunder));
    /// # Ok::<(), quadrille_engine::pgn4::ReadError>(())
    /// ```
    pub fn review_record(
        &mut self,
        record: &Record,
        limits: &Limits,
    ) -> impl Iterator<Item = Option<Review>> {
        self.clear();
        let mut game = record.game().restarted();
        record.turns().iter().map(move |turn| {
            // A walking king's moves are nobody's choice.
            let review = match turn.actions().next() {
                Some(Action::Move(mv)) if game.position().live().contains(turn.player()) => {
                    game.play_on();
                    self.review(&game, mv, limits)
                }
                _ => None,
            };
            turn.apply(&mut game).expect("a record's turns are legal");
            review
        })
    }

    /// Scores swing from one depth to the next, so only those of the same depth can be compared.
    fn last_whole_line(&mut self, game: &Game, limits: &Limits) -> Option<(Line, u32)> {
        let (mut whole, stop) = (None, AtomicBool::new(false));
        let last = self.search_with(game, limits, &stop, |report| whole = Some(report.clone()));
        let report = whole.unwrap_or(last);
        Some((report.lines.into_iter().next()?, report.depth))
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
