//! Random openings of good moves.

use crate::engine::node_cost;
use crate::{Engine, Limits, Line, Score};
use quadrille_hypergames::Game;
use quadrille_search::Openings;

/// Each move is drawn from the `CHOICES` best moves, but may be at most `MOST_LOSS` centipawns worse
/// than the best.
const CHOICES: usize = 8;
const MOST_LOSS: i32 = 60;
/// The node limit for one move, in a variant of ordinary size.
const NODES: u64 = 50_000;

impl Engine {
    /// A game from `start` whose first `plies` moves `openings` has drawn among the engine's best few.
    ///
    /// # Panics
    ///
    /// If `start` is of another variant than the engine.
    pub fn opening(&mut self, openings: &mut Openings, start: &Game, plies: usize) -> Game {
        let limits =
            Limits::new().depth(2).nodes(NODES / node_cost(start.position())).lines(CHOICES);
        openings.draw(start, plies, |game| {
            let report = self.search(game, &limits);
            let good = report.lines().iter().filter(|it| is_nearly_as_good(it, &report.lines()[0]));
            good.map(|line| line.moves()[0]).collect()
        })
    }
}

fn is_nearly_as_good(line: &Line, best: &Line) -> bool {
    match (line.score(), best.score()) {
        (Score::Centipawns(lead), Score::Centipawns(best)) => lead >= best - MOST_LOSS,
        (score, best) => std::mem::discriminant(&score) == std::mem::discriminant(&best),
    }
}
