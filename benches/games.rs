//! Seeded random games, for the programs that need whole games.

use quadrille::play::Play;
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

/// Games from `start` that are not over after `plies` moves.
pub(crate) fn random<G: Play + Clone>(start: G, plies: usize) -> impl Iterator<Item = G> {
    let mut rng = ChaCha8Rng::seed_from_u64(4);
    let play = move || {
        let mut game = start.clone();
        for _ in 0..plies {
            let moves = game.legal_moves();
            game.do_move(moves[rng.next_u32() as usize % moves.len()]);
            game.outcome().is_none().then_some(())?;
        }
        Some(game)
    };
    std::iter::repeat_with(play).flatten()
}
