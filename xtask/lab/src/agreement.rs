//! `cargo xtask agree`: whether reviews at two node counts mark the same blunders.

use crate::records;
use anyhow::{Result, ensure};
use quadrille_review::{Mark, Reviewer};
use rayon::prelude::*;
use std::path::PathBuf;
use std::time::Instant;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Files of PGN4 games
    #[arg(required = true)]
    files: Vec<PathBuf>,
    /// Review only the first N games
    #[arg(long, value_name = "N")]
    games: Option<usize>,
    /// The nodes a turn of the review that is compared with the default review
    #[arg(long, default_value_t = 3 * Reviewer::DEFAULT_NODES)]
    nodes: u64,
}

pub(crate) fn run(args: &Args) -> Result<()> {
    let mut records = records::read(&args.files)?;
    records.truncate(args.games.unwrap_or(usize::MAX));
    let review = |record| {
        let started = Instant::now();
        let default = Reviewer::new().review(record);
        let seconds = started.elapsed().as_secs_f64();
        let other = Reviewer::new().with_nodes(args.nodes).review(record);
        let marks =
            default.turns().iter().zip(other.turns()).map(|(one, other)| [one.mark, other.mark]);
        (Vec::from_iter(marks), seconds)
    };
    let (marks, seconds): (Vec<_>, Vec<_>) = records.par_iter().map(review).unzip();
    let marks = marks.concat();
    // For each blunder of either review, the other review's mark for that move.
    let others = marks.iter().flat_map(|&[one, other]| [(one, other), (other, one)]);
    let others: Vec<_> =
        others.filter(|pair| pair.0 == Some(Mark::Blunder)).map(|pair| pair.1).collect();
    ensure!(!others.is_empty(), "neither review finds a blunder");
    let share = |least| {
        100.0 * others.iter().filter(|&&it| it >= Some(least)).count() as f64 / others.len() as f64
    };
    let pace = 300.0 * seconds.iter().sum::<f64>() / marks.len() as f64;
    println!("{} turns of {} games, at {pace:.1} s for 300 by default", marks.len(), records.len());
    println!(
        "Of the {} blunders that the two mark, the other calls {:.1}% a blunder, and {:.1}% a mistake or worse",
        others.len(),
        share(Mark::Blunder),
        share(Mark::Mistake)
    );
    Ok(())
}
