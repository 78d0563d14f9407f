//! A whole bot for Teams and free-for-all, which takes what is worth most. See docs/bots.md.

use quadrille::game::points;
use quadrille::prelude::*;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let (mut rules, mut game) = (Rules::TEAMS, Game::default());
    for line in std::io::stdin().lines() {
        match line?.split_whitespace().collect::<Vec<_>>()[..] {
            ["uci"] => println!("id name Taker\nuciok"),
            ["isready"] => println!("readyok"),
            ["setoption", "name", "Mode", "value", mode] => rules = Rules::new(mode.parse()?),
            ["position", "fen", fen4, ref rest @ ..] => {
                game = Game::new(Position::from_fen4(fen4, rules)?);
                for mv in rest.iter().skip(1) {
                    game.play(mv.parse()?)?;
                }
            }
            ["go", ..] => {
                let worth = |&mv: &Move| points::for_captures(game.position(), mv);
                let best = game.legal_moves().into_iter().max_by_key(worth);
                println!("bestmove {}", best.ok_or("the game is over")?);
            }
            ["quit"] => break,
            _ => {}
        }
    }
    Ok(())
}
