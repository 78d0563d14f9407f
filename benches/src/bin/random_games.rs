//! `random_games COUNT TURNS FILE` writes seeded free-for-all games as PGN4, and prints their turns.

#[path = "../../games.rs"]
mod games;

use quadrille::pgn4::Record;
use quadrille::prelude::*;
use std::error::Error;
use std::io::{BufWriter, Write};

fn main() -> Result<(), Box<dyn Error>> {
    let args: Vec<String> = std::env::args().collect();
    let [_, count, length, path] = &args[..] else {
        return Err("usage: random_games COUNT TURNS FILE".into());
    };
    let (mut file, mut turns) = (BufWriter::new(std::fs::File::create(path)?), 0);
    let start = Game::new(Position::start(Start::Modern, Rules::FREE_FOR_ALL));
    for game in games::random(start, length.parse()?).take(count.parse()?) {
        let record = Record::from(&game);
        turns += record.turns().len();
        writeln!(file, "{record}")?;
    }
    println!("{turns}");
    Ok(file.flush()?)
}
