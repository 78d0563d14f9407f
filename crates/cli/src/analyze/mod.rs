//! `quadrille analyze`.

mod games;
mod positions;

use crate::fen4_file::{Fen4File, starts_a_position};
use crate::input::Input;
use crate::options::PositionArgs;
use anyhow::{Context, Result, ensure};
use quadrille::engine::{Engine, Limits, Score};
use std::io::Write;
use std::path::PathBuf;
use std::time::Duration;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A file of FEN4 positions or PGN4 games, - for standard input, or a FEN4 itself
    #[arg(conflicts_with = "fen")]
    file: Option<PathBuf>,
    #[command(flatten)]
    position: PositionArgs,
    /// Search this many plies deep
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    depth: Option<u32>,
    /// Search this many nodes
    #[arg(long, value_name = "N")]
    nodes: Option<u64>,
    /// Search this long [default, with no other limit: 1000 for a position, 100 in a game]
    #[arg(long, value_name = "MS")]
    movetime: Option<u64>,
    /// How many lines to give for a position
    #[arg(long, value_name = "N", default_value_t = 3, visible_alias = "multipv")]
    lines: usize,
    /// Search on this many threads
    #[arg(long, value_name = "N", default_value_t = 1)]
    threads: usize,
    /// The size of the hash table
    #[arg(long, value_name = "MB", default_value_t = 16)]
    hash: usize,
    /// Print a JSON object for each position
    #[arg(long)]
    json: bool,
}

pub(crate) fn run(args: &Args, out: &mut impl Write) -> Result<()> {
    let mut engine = Engine::new();
    engine.set_hash(args.hash).context("--hash")?;
    engine.set_threads(args.threads).context("--threads")?;
    engine.set_lines(args.lines).context("--lines")?;
    let Some(path) = &args.file else {
        return positions::write(&mut engine, args, args.position.position()?, out);
    };
    if let Some(text) = path.to_str().filter(|text| starts_a_position(text) && !path.exists()) {
        let position = args.position.read(text).context("there is no such file, and as a FEN4")?;
        return positions::write(&mut engine, args, position, out);
    }
    let mut input = Input::open(path)?;
    let name = input.name.clone();
    if args.position.holds_games(&mut input)? {
        ensure!(!args.json, "{name} holds games, which are written as PGN4; leave out --json");
        engine.set_lines(1)?;
        return games::write(&mut engine, &args.limits(100), path, input, out);
    }
    let (mut file, mut count) = (Fen4File::new(input), 0);
    while let Some(position) = file.next_position(&args.position)? {
        if !args.json {
            writeln!(out, "{}{position}", if count == 0 { "" } else { "\n" })?;
        }
        positions::write(&mut engine, args, position, out)?;
        count += 1;
    }
    ensure!(count > 0, "{name} is empty: it holds no position or game");
    Ok(())
}

impl Args {
    fn limits(&self, default_movetime: u64) -> Limits {
        let unlimited = self.depth.is_none() && self.nodes.is_none();
        let mut limits = Limits::new();
        if let Some(depth) = self.depth {
            limits = limits.depth(depth);
        }
        if let Some(nodes) = self.nodes {
            limits = limits.nodes(nodes);
        }
        match self.movetime.or(unlimited.then_some(default_movetime)) {
            Some(movetime) => limits.time(Duration::from_millis(movetime)),
            None => limits,
        }
    }
}

/// `+0.35` or `#-2`, for the mover if `sign` is 1 and for the other team if it is -1.
fn score_text(score: Score, sign: i32) -> String {
    match (score.mate_in_moves(), score) {
        (Some(moves), _) => format!("#{}", sign * moves),
        (_, Score::Centipawns(lead)) => format!("{:+.2}", f64::from(sign * lead) / 100.0),
        _ => score.to_string(),
    }
}
