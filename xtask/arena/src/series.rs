//! What a match and a melee share: their options, and playing their openings side by side.

use crate::pace::Pace;
use crate::player::UciOption;
use crate::statistics::Sprt;
use anyhow::{Context, Result};
use quadrille_pgn4::Record;
use std::fs::File;
use std::io::Write;
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc;
use std::thread;

#[derive(clap::Args)]
pub(crate) struct Series {
    /// Leave out this many openings first
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub(crate) skip: usize,
    #[command(flatten)]
    pub(crate) pace: Pace,
    /// The hash size of every engine, in megabytes
    #[arg(long, value_name = "MB", default_value_t = 16)]
    pub(crate) hash: u32,
    /// A UCI option for the first engine
    #[arg(long, value_name = "NAME=VALUE")]
    pub(crate) option: Vec<UciOption>,
    /// A UCI option for the second
    #[arg(long, value_name = "NAME=VALUE")]
    pub(crate) rival_option: Vec<UciOption>,
    /// How many games to play at once [default: one for each core]
    #[arg(long, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    /// Write the games to this new file
    #[arg(long, value_name = "FILE")]
    pgn4: Option<PathBuf>,
    /// Stop once the first engine's lead is shown to be nearer one of these, with 5% errors
    #[arg(long, value_name = "ELO0,ELO1", allow_hyphen_values = true)]
    pub(crate) sprt: Option<Sprt>,
}

impl Series {
    /// Each job makes its `players`, and has them `play` one opening after another. `collect` gets
    /// the games of each opening.
    pub(crate) fn run<Players, Game: AsRef<Record> + Send>(
        &self,
        openings: usize,
        players: impl Fn() -> Players + Sync,
        play: impl Fn(&mut Players, usize) -> Result<Vec<Game>> + Sync,
        mut collect: impl FnMut(&[Game]) -> ControlFlow<()>,
    ) -> Result<()> {
        let create = |path: &PathBuf| {
            File::create_new(path).with_context(|| format!("cannot make {}", path.display()))
        };
        let mut pgn4 = self.pgn4.as_ref().map(create).transpose()?;
        let jobs = self.jobs.or(thread::available_parallelism().ok()).map_or(1, NonZeroUsize::get);
        let next = AtomicUsize::new(0);
        thread::scope(|scope| {
            let (results, played) = mpsc::channel();
            for _ in 0..jobs.min(openings) {
                let (results, next, players, play) = (results.clone(), &next, &players, &play);
                scope.spawn(move || {
                    let mut players = players();
                    while let opening = next.fetch_add(1, Relaxed)
                        && opening < openings
                        && let games = play(&mut players, opening)
                        && let is_sound = games.is_ok()
                        && results.send(games).is_ok()
                        && is_sound
                    {}
                });
            }
            drop(results);
            for games in played {
                let games = games?;
                if let Some(file) = &mut pgn4 {
                    // One write, so that a stop falls between games.
                    let texts = games.iter().map(|game| format!("{}\n", game.as_ref()));
                    file.write_all(texts.collect::<String>().as_bytes())?;
                }
                if collect(&games).is_break() {
                    break;
                }
            }
            Ok(())
        })
    }
}
