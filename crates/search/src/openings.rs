//! Varied openings, for games between players who would otherwise repeat one game.

use crate::{Limits, Line, Report, Score};
use quadrille_play::{Play, Referee};
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};
use std::collections::HashSet;

/// Each move is drawn from the `CHOICES` best moves, but may be at most `MOST_LOSS` centipawns worse
/// than the best.
const CHOICES: usize = 8;
const MOST_LOSS: i32 = 60;
/// An opening that is repeated, or ends the game, is drawn again this many times before it is made a ply longer. It is made
/// longer at most `RETRIES - 1` times.
const RETRIES: usize = 8;

/// Draws openings in which each move is one of the best few. No opening is given twice while another
/// can be found.
#[derive(Debug)]
pub struct Openings {
    rng: ChaCha8Rng,
    /// The hashes of the positions at which the openings so far have ended.
    given: HashSet<u64>,
}

impl Openings {
    /// One seed always gives the same openings, if the searches do not depend on the time.
    pub fn new(seed: u64) -> Self {
        Self { rng: ChaCha8Rng::seed_from_u64(seed), given: HashSet::new() }
    }

    /// `start` after `plies` moves, or after a few more if that opening was given before. `search`
    /// must search a game within the limits that it is given.
    pub fn draw<G: Play + Clone, P: Copy>(
        &mut self,
        start: &G,
        plies: usize,
        mut search: impl FnMut(&G, Limits<G::Move>) -> Report<G::Move, P>,
    ) -> G {
        let mut game = start.clone();
        for retry in 0..RETRIES * RETRIES {
            game = start.clone();
            let mut referee = Referee::new().with_max_plies(plies.saturating_add(retry / RETRIES));
            _ = referee.play(&mut game, |game, _| {
                let report = search(game, Limits::new().depth(2).lines(CHOICES));
                let lines = report.lines();
                let good = Vec::from_iter(lines.iter().filter(|it| is_as_good(it, &lines[0])));
                Ok::<_, ()>(good[self.rng.next_u32() as usize % good.len()].moves()[0])
            });
            if game.outcome().is_none() && self.given.insert(game.key()) {
                break;
            }
        }
        game
    }
}

fn is_as_good<M, P: Copy>(line: &Line<M, P>, best: &Line<M, P>) -> bool {
    match (line.score(), best.score()) {
        (Score::Centipawns(lead), Score::Centipawns(best)) => lead >= best - MOST_LOSS,
        (score, best) => std::mem::discriminant(&score) == std::mem::discriminant(&best),
    }
}
