//! The engine against itself, from varied openings.

use crate::{Engine, Limits};
use quadrille_hypergames::{Game, Position};
use quadrille_play::Referee;
use quadrille_search::Openings;

/// An endless supply of games that the engine plays against itself.
///
/// Each game opens with moves that are drawn at random from the best few. No two games share an
/// opening while another can be found. With a limit on nodes or depth, a seed always gives the same
/// games.
///
/// ```
/// use quadrille_hyperengine::hypergames::Variant;
/// use quadrille_hyperengine::{Limits, SelfPlay, Summary};
///
/// let gardner = Variant::built_in("gardner").unwrap();
/// let summary: Summary = SelfPlay::new(gardner.start(), Limits::new().nodes(300)).take(4).collect();
/// assert_eq!(summary.games(), 4);
/// ```
#[derive(Debug)]
#[must_use]
pub struct SelfPlay {
    start: Position,
    engine: Engine,
    limits: Limits,
    opening_plies: usize,
    max_plies: usize,
    openings: Openings,
}

impl SelfPlay {
    /// Games from `start`, with `limits` on each move. By default the first 6 plies are random, and a
    /// game is left unfinished after 1,000 plies.
    pub fn new(start: Position, limits: Limits) -> Self {
        let (engine, openings) = (Engine::new(start.variant()), Openings::new(0));
        Self { start, engine, limits, opening_plies: 6, max_plies: 1000, openings }
    }

    /// Sets the number of random opening plies. An opening that was played before gets more.
    pub fn with_opening_plies(self, opening_plies: usize) -> Self {
        Self { opening_plies, ..self }
    }

    /// Leaves a game unfinished after this many plies.
    pub fn with_max_plies(self, max_plies: usize) -> Self {
        Self { max_plies, ..self }
    }

    /// Sets the seed from which the openings are drawn. The default is 0.
    pub fn with_seed(self, seed: u64) -> Self {
        Self { openings: Openings::new(seed), ..self }
    }
}

impl Iterator for SelfPlay {
    type Item = Game;

    fn next(&mut self) -> Option<Game> {
        self.engine.clear();
        let start = Game::new(self.start.clone());
        let mut game =
            self.engine.opening(&mut self.openings, &start, self.opening_plies.min(self.max_plies));
        while game.moves().len() > self.max_plies {
            game.undo();
        }
        // A game that halts at the limit on plies is left unfinished.
        _ = Referee::new()
            .with_max_plies(self.max_plies - game.moves().len())
            .play(&mut game, |game, _| {
                self.engine.search(game, &self.limits).best_move().ok_or(())
            });
        Some(game)
    }
}
