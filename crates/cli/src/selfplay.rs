//! `quadrille selfplay`.

use crate::options::PositionArgs;
use crate::progress;
use crate::shards::ShardArgs;
use crate::terminal::{counted, note};
use anyhow::{Result, ensure};
use quadrille::learning::{EnvSettings, Threads};
use quadrille::shards::{Player, SelfPlay, ShardSize};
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
    /// The folder for the training data. If it holds a stopped run, that run is resumed
    #[arg(long, value_name = "FOLDER")]
    out: PathBuf,
    /// Play until the folder holds this many games
    #[arg(long, value_name = "N")]
    games: NonZero<u32>,
    #[command(flatten)]
    position: PositionArgs,
    /// Who plays all four sides
    #[arg(long, default_value = "engine", ignore_case = true)]
    player: PlayerName,
    /// The positions that the engine searches for each move [default: 5000]
    #[arg(long, value_name = "N")]
    nodes: Option<NonZero<u64>>,
    /// Start each game with this many random moves, which are not stored
    #[arg(long, value_name = "N", default_value_t = 8)]
    opening: u32,
    /// Stop a game after this many moves
    #[arg(long, value_name = "N")]
    max_steps: Option<NonZero<u32>>,
    /// The random seed; equal seeds give equal games [default: the folder's seed, or a new one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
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
    let settings = EnvSettings::new([args.position.position()?], args.shards.reward)?;
    let play = SelfPlay::new(settings.with_max_steps(args.max_steps), player);
    let mut play = play.with_opening(args.opening);
    if let Some(seed) = args.seed {
        play = play.with_seed(seed);
    }
    let (threads, games) = (Threads::new(args.shards.threads)?, args.games.get().into());
    let size = ShardSize::new(args.shards.games_per_shard)?;

    let mut folder = play.open(&args.out)?;
    let (earlier, missing) = (folder.count_finished(games), folder.missing(games, size));
    let progress = progress::start(games);
    progress.inc(earlier);
    play.fill(&mut folder, missing, &threads, &AtomicBool::new(false), || progress.inc(1))?;
    drop(progress);
    let played = counted((games - earlier) as usize, "game");
    note(format_args!("{played} played; {earlier} were in {} already", args.out.display()));
    Ok(())
}
