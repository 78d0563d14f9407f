//! Varied openings, for games between players who would otherwise repeat one game.

use quadrille_play::{Play, Referee};
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};
use std::collections::HashSet;

/// An opening that is repeated, or ends the game, is drawn again this many times before it is made a ply longer. It is made
/// longer at most `RETRIES - 1` times.
const RETRIES: usize = 8;

/// Draws random openings. No opening is given twice while another can be found.
#[derive(Debug)]
pub struct Openings {
    rng: ChaCha8Rng,
    /// The hashes of the positions at which the openings so far have ended.
    given: HashSet<u64>,
}

impl Openings {
    /// One seed always gives the same openings, from the same choices.
    pub fn new(seed: u64) -> Self {
        Self { rng: ChaCha8Rng::seed_from_u64(seed), given: HashSet::new() }
    }

    /// `start` after `plies` moves, or after a few more if that opening was given before. Each move
    /// is one of the `choices` for its position, or any legal move if there are none.
    pub fn draw<G: Play + Clone>(
        &mut self,
        start: &G,
        plies: usize,
        mut choices: impl FnMut(&G) -> Vec<G::Move>,
    ) -> G {
        let mut game = start.clone();
        for retry in 0..RETRIES * RETRIES {
            game = start.clone();
            let mut referee = Referee::new().with_max_plies(plies.saturating_add(retry / RETRIES));
            _ = referee.play(&mut game, |game, _| {
                let good = Some(choices(game)).filter(|good| !good.is_empty());
                let moves = good.unwrap_or_else(|| game.legal_moves().to_vec());
                Ok::<_, ()>(moves[self.rng.next_u32() as usize % moves.len()])
            });
            if game.outcome().is_none() && self.given.insert(game.key()) {
                break;
            }
        }
        game
    }
}
