//! `quadrille perft`.

use crate::options::{MovesArg, PositionArgs};
use crate::progress;
use crate::terminal::note;
use crate::{parts, suite};
use anyhow::{Result, bail, ensure};
use quadrille::attacks::BackendKind;
use quadrille::movegen::{MoveGen, Perft};
use quadrille::position::Position;
use std::io::Write;
use std::path::PathBuf;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The number of moves in each sequence, up to 12
    #[arg(required_unless_present_any = ["suite", "split"])]
    depth: Option<u32>,
    #[command(flatten)]
    position: PositionArgs,
    #[command(flatten)]
    moves: MovesArg,
    /// Print the count for each first move, and then the total
    #[arg(long)]
    divide: bool,
    /// Check every count in a file of `FEN4 ;D1 20 ;D2 395` lines, or - for standard input
    #[arg(long, value_name = "FILE", conflicts_with_all = ["depth", "fen", "moves", "divide"])]
    suite: Option<PathBuf>,
    /// Skip the suite's counts that are deeper than this
    #[arg(long, value_name = "N", conflicts_with = "depth")]
    max_depth: Option<u32>,
    /// Split a long count: list the distinct positions at this depth, for --parts to count
    #[arg(long, value_name = "DEPTH", conflicts_with_all = ["suite", "divide", "parts"])]
    split: Option<u32>,
    /// Count from the positions in this file, which holds all or some lines of a --split
    #[arg(long, value_name = "FILE", conflicts_with_all = ["suite", "divide", "fen", "moves"])]
    parts: Option<PathBuf>,
    /// Record each part's count in this file, and skip the parts that it has already
    #[arg(long, value_name = "FILE", requires = "parts")]
    log: Option<PathBuf>,
    /// The number of threads; 0 means one for each core
    #[arg(long, value_name = "N", default_value_t = 1)]
    threads: usize,
    /// The size of a hash table for counts, in MiB; 0 means no table
    #[arg(long, value_name = "MB", default_value_t = 0)]
    hash: usize,
    /// Make the last move of each sequence, instead of only counting it
    #[arg(long)]
    no_bulk: bool,
    /// Reuse the count of last moves wherever the move before cannot have changed it
    #[arg(long, conflicts_with = "no_bulk")]
    reuse: bool,
    /// The move generation back end: portable, ray, pext or vector [default: the fastest on this
    /// CPU]
    #[arg(long, value_name = "NAME")]
    backend: Option<BackendKind>,
}

impl Args {
    fn start(&self) -> Result<Position> {
        let start = self.position.position()?;
        let Some(game) = self.moves.game(&start)? else { return Ok(start) };
        // A position does not show that a team has resigned, and so would still have moves to count.
        let has_moves = game.position().count_legal_moves() > 0;
        match game.outcome().filter(|_| has_moves) {
            Some(outcome) => bail!("--moves: the game has ended by {}", outcome.reason()),
            None => Ok(game.position().clone()),
        }
    }
}

pub(crate) fn run(args: &Args, out: &mut impl Write) -> Result<()> {
    if let Some(ply) = args.split {
        let depth = args.depth.unwrap_or(ply);
        ensure!(ply <= depth, "--split {ply} is past depth {depth}");
        return parts::split(&args.start()?, ply, out);
    }
    let asked = args.backend.unwrap_or_else(BackendKind::best);
    let backend = asked.resolve();
    if backend != asked {
        note(format_args!("warning: this CPU cannot run {asked} well; using {backend}"));
    }
    let perft = Perft::new().with_backend(backend).with_bulk_counting(!args.no_bulk);
    let perft = perft.with_reuse(args.reuse).with_threads(args.threads)?.with_hash(args.hash)?;
    if let Some(path) = &args.suite {
        return suite::check(path, args.max_depth, &args.position, &perft, out);
    }
    let depth = args.depth.unwrap_or_default();
    if let Some(path) = &args.parts {
        let total = parts::count(path, args.log.as_deref(), depth, &args.position, &perft)?;
        return Ok(writeln!(out, "{total}")?);
    }

    let position = args.start()?;
    let mut lines = Vec::new();
    let progress = progress::start(position.count_legal_moves() as u64);
    let total = perft.divide(&position, depth, |mv, count| {
        lines.extend(args.divide.then(|| (mv.to_string(), count)));
        progress.inc(1);
    })?;
    progress::finish_count(progress, total, format_args!("{}, {backend}", position.mode()));
    write_counts(lines, total, out)
}

/// Prints each move's count, sorted by move, and then the total on a line of its own.
pub(crate) fn write_counts(
    mut lines: Vec<(String, u128)>,
    total: u128,
    out: &mut impl Write,
) -> Result<()> {
    lines.sort();
    lines.iter().try_for_each(|(mv, count)| writeln!(out, "{mv}: {count}"))?;
    Ok(writeln!(out, "{total}")?)
}
