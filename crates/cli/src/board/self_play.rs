//! `quadrille board match`.

use super::options::PositionArgs;
use super::save_file::SaveFile;
use crate::options::LimitArgs;
use crate::progress;
use anyhow::{Context, Result, bail};
use quadrille::arena::{Event, Match, Pace, Player};
use quadrille::hyperengine::Summary;
use quadrille::hypergames::{Game, Side};
use std::io::Write;
use std::path::PathBuf;

#[derive(clap::Args)]
#[command(mut_arg("movetime", |arg| arg.help("Stop a search after this many milliseconds")))]
#[command(after_help = "With no limit, the engine searches 5,000 positions for each move.")]
pub(crate) struct Args {
    #[command(flatten)]
    position: PositionArgs,
    /// How many games to play
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = clap::value_parser!(u32).range(1..))]
    games: u32,
    #[command(flatten)]
    limits: LimitArgs,
    /// Choose the first N plies of each game at random among the best moves
    #[arg(long, value_name = "N", default_value_t = 6)]
    opening_plies: usize,
    /// Leave a game unfinished after this many plies
    #[arg(long, value_name = "N", default_value_t = 1000)]
    max_plies: usize,
    /// The seed for the random openings
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Save each game in this folder, as 1.toml, 2.toml and so on
    #[arg(long, value_name = "FOLDER")]
    save: Option<PathBuf>,
}

pub(super) fn run(args: &Args, out: &mut impl Write) -> Result<()> {
    let pace = Some(args.limits.added_to(Pace::new())).filter(|&pace| pace != Pace::new());
    let start = Game::new(args.position.position()?);
    let arena = Match::new(start, vec![Player::new("engine", "quadrille")?])
        .with_games(args.games as usize)
        .with_pace(pace.unwrap_or(Pace::new().nodes(5000)))
        .with_opening_plies(args.opening_plies)
        .with_max_plies(args.max_plies)
        .with_seed(args.seed);
    let mut files = Vec::new();
    if let Some(folder) = &args.save {
        std::fs::create_dir_all(folder)
            .with_context(|| format!("cannot make {}", folder.display()))?;
        let file = |number| SaveFile::new(&folder.join(format!("{number}.toml")));
        files = (1..=args.games).map(file).collect::<Result<_>>()?;
    }
    let (progress, mut summary) = (progress::start(args.games.into()), Summary::default());
    arena.try_run(|event, _| {
        let Event::Played(played) = event else { return Ok(()) };
        if let Some((_, side, fault)) = played.faults().next() {
            bail!("game {}: {side} {fault}", played.number());
        }
        files.get_mut(played.number() - 1).map_or(Ok(()), |file| file.save(played.game()))?;
        summary.add(played.game());
        progress.inc(1);
        Ok(())
    })?;
    drop(progress);
    write_summary(&summary, out)
}

fn write_summary(summary: &Summary, out: &mut impl Write) -> Result<()> {
    let (games, lengths) = (summary.games(), summary.lengths());
    let share = |count: usize| format!("{count} ({:.0}%)", 100.0 * count as f64 / games as f64);
    writeln!(out, "Games: {games}, of which {} differ", summary.distinct_games())?;
    for side in Side::ALL {
        let (score, margin) = (100.0 * summary.score(side), 100.0 * summary.margin());
        writeln!(out, "{side:?}: {score:.1}% ± {margin:.1}, wins {}", share(summary.wins(side)))?;
    }
    writeln!(out, "Draws: {}", share(summary.draws()))?;
    let mean = lengths.iter().sum::<usize>() as f64 / games as f64;
    let (least, median, most) = (lengths[0], lengths[games / 2], lengths[games - 1]);
    writeln!(out, "Length: {mean:.0} plies on average; median {median}, from {least} to {most}")?;
    writeln!(out, "Branching: {:.1} legal moves on average", summary.branching())?;
    writeln!(out, "Endings:")?;
    for (ending, count) in summary.endings() {
        let name = ending.map_or("unfinished, as draws".into(), |ending| ending.to_string());
        writeln!(out, "  {name:<22}{}", share(count))?;
    }
    Ok(())
}
