//! `bench`: the criterion benchmarks, and then a table of ratios.

mod against;
mod calls;
mod commands;
mod front_ends;
mod others;
mod perft;
mod timing;

use crate::cargo::{self, cargo};
use anyhow::Result;
use std::path::PathBuf;
use timing::Work;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Only the rows whose name holds this text, and no criterion benchmarks
    #[arg(long, value_name = "TEXT")]
    only: Option<String>,
    /// The interleaved pairs of runs for each row
    #[arg(long, default_value_t = 11, value_parser = clap::value_parser!(u32).range(1..))]
    rounds: u32,
    /// Run each pair at once on one core, and compare CPU times; needs taskset and bash
    #[arg(long)]
    one_core: bool,
    /// A shell command that prints a perft count last; {depth} and {fen} are filled in
    #[arg(long, value_name = "COMMAND")]
    peer: Option<String>,
    /// A program on benches/calls.rs that times another library's calls, in place of cozy-chess's
    #[arg(long, value_name = "PROGRAM", conflicts_with = "against")]
    peer_calls: Option<PathBuf>,
    /// Measure against this commit's build instead, on the same work
    #[arg(long, value_name = "COMMIT", conflicts_with = "peer")]
    against: Option<String>,
}

pub(crate) fn run(args: &Args) -> Result<()> {
    if let Some(commit) = &args.against {
        return against::rows(&Table(args), commit);
    }
    let programs = perft::Programs::build()?;
    if args.only.is_none() {
        cargo::run(&mut cargo("bench --quiet --package quadrille-benches --bench core"))?;
    }
    Table(args).head();
    perft::rows(&Table(args), &programs)?;
    calls::against_a_library(&Table(args), &programs)?;
    calls::as_a_game_grows(&Table(args))?;
    commands::rows(&Table(args), &programs.quadrille)?;
    others::replay(&Table(args), &programs.quadrille)?;
    others::export(&Table(args), &programs.quadrille)?;
    others::boards(&Table(args), &programs.quadrille)?;
    front_ends::python(&Table(args))?;
    front_ends::page(&Table(args), &programs.quadrille)
}

struct Table<'a>(&'a Args);

/// What a row's work is measured against, and its name.
type Baseline<'a> = (&'a str, &'a Work);

impl Table<'_> {
    fn head(&self) {
        let rounds = self.0.rounds;
        println!(
            "\nMedians of {rounds} interleaved pairs of runs. Rates are in things a second.\n"
        );
        println!(
            "{:<50}{:>7}{:>14}{:>10}{:>10}  Against",
            "Work", "Ratio", "Quartiles", "Rate", "Other's"
        );
    }

    fn wants(&self, name: &str) -> bool {
        self.0.only.as_ref().is_none_or(|only| name.contains(only))
    }

    /// Measures and prints a row, and gives its ratio, unless the row is left out.
    fn row(&self, name: &str, work: &Work, (against, other): Baseline<'_>) -> Result<Option<f64>> {
        if !self.wants(name) {
            return Ok(None);
        }
        let pairs = if self.0.one_core { timing::share_a_core } else { timing::interleave };
        let (ratio, [ours, theirs]) = timing::compare(&pairs(work, other, self.0.rounds)?);
        let quartiles = format!("{:.3}-{:.3}", ratio.low, ratio.high);
        println!(
            "{name:<50}{:>7.3}{quartiles:>14}{ours:>10.2e}{theirs:>10.2e}  {against}",
            ratio.median
        );
        Ok(Some(ratio.median))
    }
}
