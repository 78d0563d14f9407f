//! `cargo xtask match`: two UCI engines play Teams games, with the game crate as referee.

mod openings;
mod player;
mod referee;
mod statistics;
mod summary;

use anyhow::{Context, Result, ensure};
use player::Player;
use referee::{Pace, Played};
use statistics::Sprt;
use std::fs::File;
use std::io::Write;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc;
use std::thread;
use summary::Summary;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The command of the engine whose score is reported, such as 'target/release/quadrille uci'
    first: String,
    /// The command of its opponent
    second: String,
    /// How many games to play. Each opening is played twice, with the teams swapped
    #[arg(long, default_value_t = 200)]
    games: usize,
    /// A file with one FEN4 a line [default: a few seeded random moves from the start]
    #[arg(long, value_name = "FILE")]
    openings: Option<PathBuf>,
    /// Leave out this many openings first
    #[arg(long, value_name = "N", default_value_t = 0)]
    skip: usize,
    #[command(flatten)]
    pace: Pace,
    /// The hash size of both engines, in megabytes
    #[arg(long, value_name = "MB", default_value_t = 16)]
    hash: u32,
    /// How many games to play at once [default: one for each core]
    #[arg(long, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    /// Write the games to this file
    #[arg(long, value_name = "FILE")]
    pgn4: Option<PathBuf>,
    /// Stop once the first engine's lead is shown to be nearer one of these, with 5% errors
    #[arg(long, value_name = "ELO0,ELO1", allow_hyphen_values = true)]
    sprt: Option<Sprt>,
}

pub(crate) fn run(args: &Args) -> Result<()> {
    ensure!(args.games > 0 && args.games.is_multiple_of(2), "--games must be even, and 2 or more");
    let openings = openings::choose(args.openings.as_deref(), args.skip, args.games / 2)?;
    let create = |path: &PathBuf| {
        File::create(path).with_context(|| format!("cannot write {}", path.display()))
    };
    let mut pgn4 = args.pgn4.as_ref().map(create).transpose()?;
    let jobs = args.jobs.or(thread::available_parallelism().ok()).map_or(1, NonZeroUsize::get);
    let (next, mut summary) = (AtomicUsize::new(0), Summary::new(args.sprt));

    thread::scope(|scope| {
        let (results, pairs) = mpsc::channel::<Result<[Played; 2]>>();
        for _ in 0..jobs.min(openings.len()) {
            let (results, next, openings) = (results.clone(), &next, &openings);
            scope.spawn(move || {
                let mut players = [&args.first, &args.second].map(|c| Player::new(c, args.hash));
                while let Some(opening) = openings.get(next.fetch_add(1, Relaxed))
                    && results.send(referee::play_pair(&mut players, opening, &args.pace)).is_ok()
                {
                }
            });
        }
        drop(results);
        for pair in pairs {
            let pair = pair?;
            for game in &pair {
                pgn4.as_mut().map(|file| writeln!(file, "{}", game.record)).transpose()?;
            }
            summary.add(&pair);
            if summary.is_decided() {
                break;
            }
            eprintln!("{}", summary.headline());
        }
        anyhow::Ok(())
    })?;
    print!("{}", summary.text([&args.first, &args.second]));
    Ok(())
}
