//! `cargo xtask tune`: rounds of self-play, each followed by a fit of the weights.
//!
//! Every game is seeded and limited by nodes, so the weights do not depend on the machine's speed
//! or on its number of cores.

mod fit;
mod games;
mod source;

use anyhow::{Context, Result};
use atomic_write_file::AtomicWriteFile;
use quadrille_engine::tuning::{first_weights, tuned_weights};
use rayon::prelude::*;
use std::io::Write;
use std::path::PathBuf;
use std::time::Instant;

const SHIPPED: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../crates/engine/src/eval/tuned.rs");
/// A fit uses the games of the last 3 rounds, since the earlier two were played nearly as well.
const ROUNDS_KEPT: usize = 3;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The number of games in each round
    #[arg(long, value_delimiter = ',', default_value = "200,400,800,1600,2400,3200,4000")]
    games: Vec<u32>,
    /// The nodes searched for each move
    #[arg(long, default_value_t = 1500)]
    nodes: u64,
    /// Another seed gives other games
    #[arg(long, default_value_t = 0)]
    seed: u16,
    /// Start from the weights that ship, and not from material alone
    #[arg(long)]
    refine: bool,
    /// Where to write the weights after each round [default: the engine's source]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
}

pub(crate) fn run(args: &Args) -> Result<()> {
    let (started, out) = (Instant::now(), args.out.clone().unwrap_or(SHIPPED.into()));
    let mut weights = if args.refine { tuned_weights().to_vec() } else { first_weights() };
    let mut rounds: Vec<Vec<games::Sample>> = Vec::new();
    for (round, &count) in (1..).zip(&args.games) {
        let seed = |game| u64::from(args.seed) << 48 | round << 32 | u64::from(game);
        let played = (0..count).into_par_iter().map_init(
            || games::player(&weights),
            |engine, game| games::play(engine, seed(game), args.nodes),
        );
        let fresh: Vec<_> = played.flatten_iter().collect();
        // The new games are positions that no fit has seen, so this is the error on unseen data.
        let (positions, unseen) = (fresh.len(), fit::error(&weights, &fresh));
        if rounds.len() == ROUNDS_KEPT {
            rounds.remove(0);
        }
        rounds.push(fresh);
        weights = fit::fit(&weights, rounds.iter().flatten().collect());
        let fitted = fit::error(&weights, &rounds[rounds.len() - 1]);
        AtomicWriteFile::open(&out)
            .and_then(|mut file| {
                file.write_all(source::text(&weights).as_bytes()).and_then(|()| file.commit())
            })
            .with_context(|| format!("cannot write {}", out.display()))?;
        println!(
            "round {round}: {count} games, {positions} positions, \
             error {unseen:.4} before the fit and {fitted:.4} after ({} s)",
            started.elapsed().as_secs()
        );
    }
    Ok(())
}
