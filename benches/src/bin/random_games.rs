//! `random_games COUNT FILE` writes seeded free-for-all games as PGN4, and prints their turns.

use quadrille::pgn4::Record;
use quadrille::prelude::*;
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};
use std::error::Error;
use std::io::{BufWriter, Write};

/// About the length of a real game.
const MOVES: usize = 200;

fn main() -> Result<(), Box<dyn Error>> {
    let args: Vec<String> = std::env::args().collect();
    let [_, count, path] = &args[..] else { return Err("usage: random_games COUNT FILE".into()) };
    let mut file = BufWriter::new(std::fs::File::create(path)?);
    let (mut rng, mut turns) = (ChaCha8Rng::seed_from_u64(4), 0);
    for _ in 0..count.parse()? {
        let mut game = Game::new(Position::start(Start::Modern, Rules::FREE_FOR_ALL));
        while game.outcome().is_none() && game.history().len() < MOVES {
            let moves = game.legal_moves();
            game.do_move(moves[rng.next_u32() as usize % moves.len()]);
        }
        let record = Record::from(&game);
        turns += record.turns().len();
        writeln!(file, "{record}")?;
    }
    println!("{turns}");
    Ok(file.flush()?)
}
