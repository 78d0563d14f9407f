//! `cargo xtask train`: rounds of self-play, each followed by a new network.

mod batches;
mod fit;
mod labels;
mod self_play;

use anyhow::{Context, Result};
use quadrille_engine::Network;
use quadrille_position::Mode;
use std::fs::{self, File};
use std::path::{Path, PathBuf};

/// A network is fitted to the games of this many rounds. Older labels come from too weak a network.
const WINDOW: usize = 4;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The mode to train for: teams or ffa
    mode: Mode,
    /// Where the games and the networks go. What is there already is kept, so a run can be resumed
    #[arg(long, value_name = "DIR")]
    folder: PathBuf,
    /// The games of each round [default: about those of the built-in network]
    #[arg(long, value_name = "N,N,...", value_delimiter = ',')]
    games: Vec<u64>,
    /// The nodes searched for each move [default: 1000 in Teams, 200 in free-for-all]
    #[arg(long, value_name = "N")]
    nodes: Option<u64>,
    /// How many passes each network makes over the positions of the last 4 rounds
    #[arg(long, value_name = "N", default_value_t = 3, value_parser = clap::value_parser!(u32).range(1..))]
    epochs: u32,
    /// The network that plays the first round, and is trained further [default: the classical evaluation plays]
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,
    /// A Python that has PyTorch and NumPy
    #[arg(long, value_name = "PROGRAM", default_value = "python3")]
    python: PathBuf,
}

pub(crate) fn run(args: &Args) -> Result<()> {
    let mode = args.mode;
    let (nodes, rounds): (_, &[u64]) = match mode {
        Mode::Teams => (1000, &[20_000, 50_000]),
        Mode::FreeForAll => (200, &[4_000; 8]),
    };
    let rounds = if args.games.is_empty() { rounds } else { &args.games };
    fs::create_dir_all(&args.folder)
        .with_context(|| format!("cannot make {}", args.folder.display()))?;
    let (mut earlier, mut logs) = (args.from.clone(), Vec::new());
    for (round, &games) in (1..).zip(rounds) {
        let network = earlier.as_deref().map(load).transpose()?;
        let log = args.folder.join(format!("games-{round}.jsonl"));
        let plan =
            self_play::Plan { mode, network: network.as_ref(), nodes: args.nodes.unwrap_or(nodes) };
        plan.play(round, games, &log).with_context(|| log.display().to_string())?;
        logs.push(log);

        let path = args.folder.join(format!("network-{round}.nnue"));
        if !path.exists() {
            let samples =
                labels::read(&logs[logs.len().saturating_sub(WINDOW)..], mode, network.as_ref())?;
            fit::fit(&args.python, mode, args.epochs, samples, earlier.as_deref(), &path)?;
        }
        println!("{}", path.display());
        earlier = Some(path);
    }
    Ok(())
}

fn load(path: &Path) -> Result<Network> {
    let network = File::open(path).map_err(Into::into).and_then(Network::read);
    network.with_context(|| path.display().to_string())
}
