//! `cargo xtask match`: two UCI engines play Teams games, with the game crate as referee.

mod openings;
mod referee;
mod summary;

use crate::player::Player;
use crate::series::Series;
use anyhow::{Result, ensure};
use std::ops::ControlFlow;
use std::path::PathBuf;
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
    #[command(flatten)]
    series: Series,
}

pub(crate) fn run(Args { first, second, games, openings, series }: &Args) -> Result<()> {
    ensure!(*games > 0 && games.is_multiple_of(2), "--games must be even, and 2 or more");
    let openings = openings::choose(openings.as_deref(), series.skip, games / 2)?;
    let mut summary = Summary::new(series.sprt);
    let engines = [(first, &series.option), (second, &series.rival_option)];
    series.run(
        openings.len(),
        || engines.map(|(command, options)| Player::new(command, series.hash, options)),
        |players, index| referee::play_pair(players, &openings[index], &series.pace),
        |pair| {
            summary.add(pair);
            if summary.is_decided() {
                return ControlFlow::Break(());
            }
            eprintln!("{}", summary.headline());
            ControlFlow::Continue(())
        },
    )?;
    print!("{}", summary.text([first, second]));
    Ok(())
}
