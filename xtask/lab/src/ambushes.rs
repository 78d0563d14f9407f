//! `cargo xtask ambushes`: whether the engine escapes the mates that caught people in real games.

use crate::records;
use anyhow::{Result, ensure};
use quadrille_engine::{Engine, Limits};
use quadrille_game::Game;
use quadrille_pgn4::Record;
use quadrille_position::{Mode, Move};
use rayon::prelude::*;
use std::path::PathBuf;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Files of PGN4 games. Only free-for-all games count
    #[arg(required = true)]
    files: Vec<PathBuf>,
    /// The nodes searched in each position
    #[arg(long, default_value_t = 40_000)]
    nodes: u64,
}

/// A position whose mover was mated by the `replies` of two or three rivals, though some move was safe
/// from every mate of that round.
struct Ambush {
    game: Game,
    replies: Vec<Move>,
}

pub(crate) fn run(args: &Args) -> Result<()> {
    let records = records::read(&args.files)?;
    let all = Vec::from_par_iter(records.par_iter().flat_map_iter(ambushes));
    ensure!(!all.is_empty(), "nobody in these games walks into a mate that could be avoided");
    let walks_in = |engine: &mut Engine, ambush: &Ambush| {
        engine.clear();
        let report = engine.search(&ambush.game, &Limits::new().nodes(args.nodes));
        ambush.catches(report.best_move().expect("the game is not over"))
    };
    let caught = all.par_iter().map_init(Engine::new, walks_in).filter(|&caught| caught).count();
    let share = 100.0 * caught as f64 / all.len() as f64;
    println!(
        "The engine walks into the same mate in {caught} of {} positions: {share:.1}%",
        all.len()
    );
    Ok(())
}

fn ambushes(record: &Record) -> Vec<Ambush> {
    let (mut game, mut found) = (record.game().restarted(), Vec::new());
    for (index, turn) in record.turns().iter().enumerate() {
        let position = game.position();
        let round = record.turns()[index..].iter().take(position.movers().len());
        if position.mode() == Mode::FreeForAll
            && position.live().len() > 2
            && position.live().contains(turn.player())
            && let [played, replies @ ..] = &Vec::from_iter(round.map_while(|it| it.played()))[..]
            && let ambush = (Ambush { game: game.fork(), replies: replies.to_vec() })
            && ambush.catches(*played)
            && game.legal_moves().into_iter().any(|mv| !game.risks_mate(mv))
        {
            found.push(ambush);
        }
        turn.apply(&mut game).expect("a record's turns are legal");
    }
    found
}

impl Ambush {
    /// Whether the replies are legal after `mv`, up to one that mates its player.
    fn catches(&self, mv: Move) -> bool {
        let (mut game, player) = (self.game.fork(), self.game.position().turn());
        game.do_move(mv);
        let mut steps = self.replies.iter().map_while(|&reply| game.play(reply).ok());
        steps.any(|step| step.mated().contains(player))
    }
}
