//! `quadrille export --format shards`, and the options that `selfplay` shares with it.

use crate::games;
use anyhow::{Context, Result, ensure};
use quadrille::learning::{Reward, Threads};
use quadrille::shards::{Archives, Conversion, ShardSize};
use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub(crate) struct ShardArgs {
    /// What the training data rewards: place, points or win
    #[arg(long, value_name = "NAME", default_value = "place", requires = "out")]
    pub(crate) reward: Reward,
    /// The number of games in each shard (file) of training data
    #[arg(long, value_name = "N", default_value_t = 32, requires = "out")]
    pub(crate) games_per_shard: u64,
    /// The number of threads that make shards; 0 means one for each core
    #[arg(long, value_name = "N", default_value_t = 0, requires = "out")]
    pub(crate) threads: usize,
}

pub(crate) fn convert(files: &[PathBuf], out: &Path, args: &ShardArgs) -> Result<()> {
    let (size, mut archives) = (ShardSize::new(args.games_per_shard)?, Archives::default());
    for path in files {
        let name = path.display();
        let is_stream = path == Path::new("-") || path.metadata().is_ok_and(|it| !it.is_file());
        ensure!(
            !is_stream,
            "{name} is not a file; shards need files, so that a run can be resumed"
        );
        File::open(path)
            .and_then(|file| archives.add(file))
            .with_context(|| format!("cannot read {name}"))?;
    }
    let threads = Threads::new(args.threads)?;
    let mut conversion = Conversion::open(out, &archives, args.reward, size)?.with_threads(threads);
    let read = games::for_each(files, &mut io::sink(), |entry, _| {
        let placed = |error| format!("{}, game {}: {error}", entry.file, entry.number);
        conversion.add(entry.valid()).map_err(|error| io::Error::other(placed(error)))
    });
    // A broken game fails the command, but the other games are still stored.
    conversion.flush()?;
    read
}
