//! `quadrille perft`.

use crate::options::PositionArgs;
use crate::progress::Progress;
use crate::{note, parts, suite};
use anyhow::{Result, ensure};
use quadrille::attacks::BackendKind;
use quadrille::movegen::{MoveGen, Perft};
use std::io::Write;
use std::path::PathBuf;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The length of the sequences, up to 12
    #[arg(required_unless_present_any = ["suite", "split"])]
    depth: Option<u32>,
    #[command(flatten)]
    position: PositionArgs,
    /// Give each first move's count before the total
    #[arg(long)]
    divide: bool,
    /// Check every count in a file of `FEN4 ;D1 20 ;D2 395` lines, or - for standard input
    #[arg(long, value_name = "FILE", conflicts_with_all = ["depth", "fen", "divide"])]
    suite: Option<PathBuf>,
    /// Pass over the suite's counts that are deeper than this
    #[arg(long, value_name = "N", conflicts_with = "depth")]
    max_depth: Option<u32>,
    /// Count nothing, and list the distinct positions this many moves on with their weights
    #[arg(long, value_name = "DEPTH", conflicts_with_all = ["suite", "divide", "parts"])]
    split: Option<u32>,
    /// Count through the positions that --split has listed, or a share of them
    #[arg(long, value_name = "FILE", conflicts_with_all = ["suite", "divide", "fen"])]
    parts: Option<PathBuf>,
    /// Add each part's count to this file, and pass over the parts that it has already
    #[arg(long, value_name = "FILE", requires = "parts")]
    log: Option<PathBuf>,
    /// The threads to count on; 0 is one for each core
    #[arg(long, value_name = "N", default_value_t = 1)]
    threads: usize,
    /// The size of a hash table for counts, in MiB; 0 is none
    #[arg(long, value_name = "MB", default_value_t = 0)]
    hash: usize,
    /// List, make and unmake the last ply's moves instead of only counting them
    #[arg(long)]
    no_bulk: bool,
    /// Count the last ply's moves again only after moves that could change them
    #[arg(long, conflicts_with = "no_bulk")]
    reuse: bool,
    /// portable, ray, pext or vector [default: the fastest on this CPU]
    #[arg(long, value_name = "NAME")]
    backend: Option<BackendKind>,
}

pub(crate) fn run(args: &Args, out: &mut impl Write) -> Result<()> {
    if let Some(ply) = args.split {
        let depth = args.depth.unwrap_or(ply);
        ensure!(ply <= depth, "--split {ply} is past depth {depth}");
        return parts::split(&args.position.position()?, ply, out);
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

    let position = args.position.position()?;
    let mut lines = Vec::new();
    let progress = Progress::start(position.count_legal_moves() as u64);
    let total = perft.divide(&position, depth, |mv, count| {
        lines.extend(args.divide.then(|| (mv.to_string(), count)));
        progress.advance(1);
    })?;
    progress.finish_count(total, format_args!("{}, {backend}", position.mode()));
    write_counts(lines, total, out)
}

/// Each move's count, sorted, and then the total alone.
pub(crate) fn write_counts(
    mut lines: Vec<(String, u128)>,
    total: u128,
    out: &mut impl Write,
) -> Result<()> {
    lines.sort();
    lines.iter().try_for_each(|(mv, count)| writeln!(out, "{mv}: {count}"))?;
    Ok(writeln!(out, "{total}")?)
}
