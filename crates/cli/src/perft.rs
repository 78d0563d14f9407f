//! `quadrille perft`.

use crate::options::PositionArgs;
use crate::{note, suite};
use anyhow::Result;
use quadrille::attacks::BackendKind;
use quadrille::movegen::Perft;
use std::io::Write;
use std::path::PathBuf;
use std::time::Instant;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The length of the sequences, up to 12
    #[arg(required_unless_present = "suite")]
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
    /// List, make and unmake the last ply's moves instead of only counting them
    #[arg(long)]
    no_bulk: bool,
    /// portable, ray, pext or vector [default: the fastest on this CPU]
    #[arg(long, value_name = "NAME")]
    backend: Option<BackendKind>,
}

pub(crate) fn run(args: &Args, out: &mut impl Write) -> Result<()> {
    let asked = args.backend.unwrap_or_else(BackendKind::best);
    let backend = asked.resolve();
    if backend != asked {
        note(format_args!("warning: this CPU cannot run {asked} well; using {backend}"));
    }
    let perft = Perft::new().with_backend(backend).with_bulk_counting(!args.no_bulk);
    if let Some(path) = &args.suite {
        return suite::check(path, args.max_depth, &args.position, &perft, out);
    }

    let position = args.position.position()?;
    let started = Instant::now();
    let mut lines = Vec::new();
    let depth = args.depth.unwrap_or_default();
    let total = perft.divide(&position, depth, |mv, count| lines.push((mv.to_string(), count)))?;
    let seconds = started.elapsed().as_secs_f64();
    let rate = total as f64 / seconds.max(1e-9) / 1e6;
    note(format_args!(
        "{seconds:.3} s, {rate:.1} million nodes a second ({}, {backend})",
        position.mode()
    ));

    if args.divide {
        lines.sort();
        lines.iter().try_for_each(|(mv, count)| writeln!(out, "{mv}: {count}"))?;
    }
    Ok(writeln!(out, "{total}")?)
}
