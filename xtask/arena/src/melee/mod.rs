//! `cargo xtask melee`: free-for-all games of one player against three copies of another.

mod contestant;
mod referee;
mod summary;

use crate::series::Series;
use anyhow::Result;
use contestant::Contestant;
use std::ops::ControlFlow;
use summary::Summary;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The player whose results are reported: a UCI command, or one of engine, paranoid,
    /// best-reply, max-n and greedy
    #[arg(default_value = "engine")]
    player: String,
    /// The other three
    #[arg(default_value = "greedy")]
    rivals: String,
    /// How many games to play. The player takes each seat of an opening in turn
    #[arg(long, default_value_t = 100, value_parser = clap::value_parser!(u32).range(1..))]
    games: u32,
    #[command(flatten)]
    series: Series,
}

pub(crate) fn run(Args { player, rivals, games, series }: &Args) -> Result<()> {
    let (games, mut summary) = (*games as usize, Summary::default());
    let pace = series.pace.or_nodes(20_000);
    series.run(
        games.div_ceil(4),
        || {
            let rival = || Contestant::new(rivals, series.hash, &series.rival_option);
            [Contestant::new(player, series.hash, &series.option), rival(), rival(), rival()]
        },
        |contestants, opening| {
            let (seats, seed) = (0..(games - 4 * opening).min(4), (series.skip + opening) as u64);
            seats.map(|seat| referee::play(contestants, seat, seed, &pace)).collect()
        },
        |played| {
            summary.add(played);
            if series.sprt.is_some_and(|sprt| sprt.is_decided(&summary.scores)) {
                return ControlFlow::Break(());
            }
            eprintln!("{}", summary.headline());
            ControlFlow::Continue(())
        },
    )?;
    print!("{}", summary.text(series.sprt));
    Ok(())
}
