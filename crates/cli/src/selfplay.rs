//! `quadrille selfplay`.

use crate::games::counted;
use crate::note;
use crate::options::PositionArgs;
use crate::progress::Progress;
use crate::shards::ShardArgs;
use anyhow::{Result, ensure};
use quadrille::learning::{EnvSettings, Threads};
use quadrille::shards::{Player, SelfPlay};
use std::num::NonZero;
use std::path::PathBuf;
use std::sync::atomic::AtomicBool;

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum PlayerName {
    Engine,
    Random,
}

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The folder for the shards; a run that was stopped there goes on
    #[arg(long, value_name = "FOLDER")]
    out: PathBuf,
    /// How many games the folder is to hold
    #[arg(long, value_name = "N")]
    games: NonZero<u32>,
    #[command(flatten)]
    position: PositionArgs,
    /// Who plays all four sides
    #[arg(long, default_value = "engine", ignore_case = true)]
    player: PlayerName,
    /// The engine's nodes for each move [default: 5000]
    #[arg(long, value_name = "N")]
    nodes: Option<NonZero<u64>>,
    /// How many first moves are random, and not stored
    #[arg(long, value_name = "N", default_value_t = 8)]
    opening: u32,
    /// Cut a game off after this many moves
    #[arg(long, value_name = "N")]
    max_steps: Option<NonZero<u32>>,
    /// The same seed gives the same shards [default: the folder's, or a new one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// The threads to play on; 0 is one for each core
    #[arg(long, value_name = "N", default_value_t = 0)]
    threads: usize,
    #[command(flatten)]
    shards: ShardArgs,
}

pub(crate) fn run(args: &Args) -> Result<()> {
    ensure!(
        args.player == PlayerName::Engine || args.nodes.is_none(),
        "--nodes is for the engine; leave it out with --player random"
    );
    let player = match args.player {
        PlayerName::Engine => Player::Engine(args.nodes.map_or(5000, NonZero::get)),
        PlayerName::Random => Player::Random,
    };
    let settings = EnvSettings::new([args.position.position()?], args.shards.reward())?;
    let play = SelfPlay::new(settings.with_max_steps(args.max_steps), player);
    let mut play = play.with_opening(args.opening);
    if let Some(seed) = args.seed {
        play = play.with_seed(seed);
    }
    let (threads, size, games) =
        (Threads::new(args.threads)?, args.shards.size()?, args.games.get().into());

    let mut folder = play.open(&args.out)?;
    let (earlier, missing) = (folder.count_finished(games), folder.missing(games, size));
    let progress = Progress::start(games);
    progress.advance(earlier);
    play.fill(&mut folder, missing, &threads, &AtomicBool::new(false), || progress.advance(1))?;
    drop(progress);
    let played = counted((games - earlier) as usize, "game");
    note(format_args!("{played} played; {earlier} stood in {} already", args.out.display()));
    Ok(())
}
