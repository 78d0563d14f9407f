//! `cargo xtask agree`: how fast and how steady the review is.

use crate::records;
use anyhow::{Result, ensure};
use quadrille_position::Mode;
use quadrille_review::{Mark, Reviewer};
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
    /// How many percent more nodes the second review has
    #[arg(long, value_name = "PERCENT", default_value_t = 10)]
    more: u64,
}

pub(crate) fn run(args: &Args) -> Result<()> {
    let mut records = records::read(&args.files)?;
    records.truncate(args.games.unwrap_or(usize::MAX));
    let (mut reviewer, mut seconds, mut marks) = (Reviewer::new(), 0.0, Vec::new());
    for record in &records {
        let started = Instant::now();
        let default = reviewer.review(record);
        seconds += started.elapsed().as_secs_f64();
        let nodes = match record.game().position().mode() {
            Mode::Teams => Reviewer::DEFAULT_NODES,
            Mode::FreeForAll => Reviewer::DEFAULT_FFA_NODES,
        };
        let other = Reviewer::new().with_nodes(nodes * (100 + args.more) / 100).review(record);
        marks.extend(
            default.turns().iter().zip(other.turns()).map(|(it, other)| (it.mark, other.mark)),
        );
    }
    let percent = |part: usize, all: usize| 100.0 * part as f64 / all as f64;
    let marked = percent(marks.iter().filter(|it| it.0.is_some()).count(), marks.len());
    let grave = Vec::from_iter(marks.iter().filter(|it| it.0 >= Some(Mark::Mistake)));
    ensure!(!grave.is_empty(), "the review finds no mistake");
    let stay = percent(grave.iter().filter(|it| it.1 >= Some(Mark::Mistake)).count(), grave.len());
    let same = percent(grave.iter().filter(|it| it.1 == it.0).count(), grave.len());
    let pace = 300.0 * seconds / marks.len() as f64;
    println!("{} turns of {} games, at {pace:.1} s for 300", marks.len(), records.len());
    println!("{marked:.1}% of the turns have a mark");
    println!(
        "Of {} mistakes and blunders, {stay:.1}% stay one of the two, and {same:.1}% keep their mark",
        grave.len()
    );
    Ok(())
}
