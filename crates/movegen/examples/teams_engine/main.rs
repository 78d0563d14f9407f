//! A small, complete engine for Teams, on the five core crates alone. It speaks UCI:
//!
//! ```text
//! $ cargo run --release -p quadrille-movegen --example teams_engine
//! position startpos moves h2-h3 b7-c7
//! go movetime 1000
//! ```
//!
//! Read `eval.rs` first, and then `search.rs`. This file only talks to the outside.

mod eval;
mod search;
#[cfg(test)]
mod strength;

use quadrille_movegen::MoveGen;
use quadrille_movegen::position::{Move, Position, Rules};
use search::{Engine, Limits};
use std::error::Error;
use std::time::{Duration, Instant};

/// A position, and the hashes of those before it, which tell repetitions.
#[derive(Default)]
struct Game {
    position: Position,
    earlier: Vec<u64>,
}

/// Reads what follows `position`: `startpos` or `fen FEN4`, and then perhaps `moves ...`.
fn read_game(text: &str) -> Result<Game, Box<dyn Error>> {
    let (start, moves) = text.split_once("moves").unwrap_or((text, ""));
    let mut game = match start.trim().split_once(' ') {
        Some(("fen" | "fen4", fen4)) => {
            Game { position: Position::from_fen4(fen4, Rules::TEAMS)?, earlier: Vec::new() }
        }
        None if start.trim() == "startpos" => Game::default(),
        _ => return Err("expected `startpos` or `fen FEN4`".into()),
    };
    for text in moves.split_whitespace() {
        game.earlier.push(game.position.hash());
        game.position.play(text.parse()?)?;
    }
    Ok(game)
}

/// Reads what follows `go`. With no limit, a search takes one second.
fn read_limits(text: &str, position: &Position) -> Limits {
    let words: Vec<&str> = text.split_whitespace().collect();
    let number = |key: &str| words.windows(2).find(|pair| pair[0] == key)?[1].parse::<u64>().ok();
    let (depth, nodes) = (number("depth"), number("nodes"));
    let clock = number(&format!("{}time", position.turn().letter()));
    let default = (depth.is_none() && nodes.is_none()).then_some(1000);
    let milliseconds = number("movetime").or(clock.map(|left| left / 25)).or(default);
    Limits {
        depth: depth.unwrap_or(u64::MAX),
        nodes: nodes.unwrap_or(u64::MAX),
        deadline: milliseconds.and_then(|it| Instant::now().checked_add(Duration::from_millis(it))),
    }
}

/// A move as four-player UCI writes it.
fn uci(mv: Move) -> String {
    let promotion = mv.promotion().map_or(String::new(), |kind| format!("={}", kind.letter()));
    format!("{}-{}{promotion}", mv.from(), mv.to())
}

fn main() -> std::io::Result<()> {
    let (mut engine, mut game) = (Engine::new(), Game::default());
    for line in std::io::stdin().lines() {
        let line = line?;
        let (command, rest) = line.trim().split_once(' ').unwrap_or((line.trim(), ""));
        match command {
            "uci" => println!("id name Example\nuciok"),
            "isready" => println!("readyok"),
            "ucinewgame" => engine = Engine::new(),
            "position" => match read_game(rest) {
                Ok(read) => game = read,
                Err(error) => println!("info string {error}"),
            },
            "go" => {
                let limits = read_limits(rest, &game.position);
                let best = engine.think(&game.position, &game.earlier, limits, |it| {
                    let (depth, score, nodes, best) = (it.depth, it.score, it.nodes, uci(it.best));
                    println!("info depth {depth} score cp {score} nodes {nodes} pv {best}");
                });
                println!("bestmove {}", best.map_or("0000".into(), uci));
            }
            "quit" => break,
            _ => {}
        }
    }
    Ok(())
}
