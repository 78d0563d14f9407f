//! `quadrille match`.

mod json;
mod openings;
mod players;
mod table;

use crate::board::options::{load_variant, position};
use crate::options::{LimitArgs, PositionArgs};
use crate::progress;
use crate::terminal::{counted, json_line, note, printable};
use anyhow::Result;
use clap::value_parser;
use indicatif::ProgressStyle;
use players::PlayerArgs;
use quadrille::arena::{Contest, Event, Format, MAX_GAMES, Match, Pace, Sprt, Standings};
use quadrille::game::Game;
use quadrille::hypergames;
use std::io::Write;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::{Duration, Instant};

/// The least time between two drawings of the live table.
const REDRAW: Duration = Duration::from_millis(250);
/// How many of a player's faults are told on standard error.
const FAULTS_SHOWN: usize = 10;

#[derive(clap::Args)]
#[command(mut_arg("fen", |arg| arg.help("Start the openings from this FEN4, or with --game this FEN")))]
#[command(mut_arg("movetime", |arg| arg.help("Stop a search after this many milliseconds")))]
// Some programs take a limit of 0 for no limit at all.
#[command(mut_arg("movetime", |arg| arg.value_parser(value_parser!(u64).range(1..))))]
#[command(mut_arg("nodes", |arg| arg.value_parser(value_parser!(u64).range(1..))))]
#[command(after_help = "With no limit, a move gets 100 ms.

Example: quadrille match --engine mine='python3 bot.py' --engine greedy --mode ffa --pgn4 games.pgn4")]
pub(crate) struct Args {
    #[command(flatten)]
    players: PlayerArgs,
    #[command(flatten)]
    position: PositionArgs,
    /// Play a two-player game: a built-in one (see `quadrille board games`), or a game file
    #[arg(long, value_name = "NAME|FILE", conflicts_with_all = ["mode", "rules"])]
    game: Option<String>,
    /// How many games to play in all [default: 100, or as many as --sprt needs]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=MAX_GAMES as i64))]
    games: Option<u32>,
    /// Put the first engine in every game, in place of a round robin
    #[arg(long)]
    gauntlet: bool,
    /// Stop once the first of two engines is shown to lead by nearer ELO0 or ELO1
    #[arg(long, value_name = "ELO0,ELO1", allow_hyphen_values = true)]
    sprt: Option<Sprt>,
    #[command(flatten)]
    limits: LimitArgs,
    /// Give each seat a clock: seconds for the game, and seconds added after each move
    #[arg(long, value_name = "10+0.1", value_parser = |text: &str| Pace::new().time_control(text))]
    tc: Option<Pace>,
    /// How late a move may be [default: 0 with --tc, 1000 with --movetime; else a move may take 10 s or more]
    #[arg(long, value_name = "MS")]
    margin: Option<u32>,
    /// Draw a game after this many plies
    #[arg(long, value_name = "N", default_value_t = 1000)]
    max_plies: usize,
    /// A file of openings: FEN4 positions or PGN4 games, or with --game a FEN on each line
    #[arg(long, value_name = "FILE", conflicts_with_all = ["fen", "opening_plies"])]
    openings: Option<PathBuf>,
    /// The length of the random openings [default: 4, or 6 with --game]
    #[arg(long, value_name = "N")]
    opening_plies: Option<usize>,
    /// The seed of the openings and of all random moves
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// How many games to play at once [default: one for each core]
    #[arg(long, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    /// Keep the games in this file, as PGN4 or with --game as PGN. The same command then resumes a stopped match
    #[arg(long, visible_alias = "pgn", value_name = "FILE")]
    pgn4: Option<PathBuf>,
    /// Print a line of JSON for each game, and a last one with the ratings
    #[arg(long)]
    json: bool,
}

pub(crate) fn run(args: &Args, out: &mut impl Write) -> Result<()> {
    let most = args.games.map_or(openings::MOST, |games| games as usize);
    let file = args.openings.as_deref();
    if let Some(name) = &args.game {
        let variant = load_variant(name, None)?;
        let start = hypergames::Game::new(position(&variant, args.position.fen.as_deref())?);
        let openings = file.map(|path| openings::of_variant(path, &variant, most)).transpose()?;
        return play(args, start, openings, out);
    }
    let openings =
        file.map(|path| openings::of_four_players(path, &args.position, most)).transpose()?;
    let start = match &openings {
        Some(openings) => openings[0].clone(),
        None => Game::new(args.position.position()?),
    };
    play(args, start, openings, out)
}

fn arrange<G: Contest>(args: &Args, start: G, openings: Option<Vec<G>>) -> Result<Match<G>> {
    let margin = args.margin.map(|it| Duration::from_millis(it.into()));
    let arena = Match::new(start, args.players.players()?)
        .with_format(if args.gauntlet { Format::Gauntlet } else { Format::RoundRobin })
        .with_pace(args.limits.added_to(args.tc.unwrap_or_default()))
        .with_max_plies(args.max_plies)
        .with_seed(args.seed);
    let arena = args.games.map(|it| it as usize).into_iter().fold(arena, Match::with_games);
    let arena = args.sprt.into_iter().fold(arena, Match::with_sprt);
    let arena = margin.into_iter().fold(arena, Match::with_margin);
    let arena = openings.into_iter().fold(arena, Match::with_openings);
    let arena = args.opening_plies.into_iter().fold(arena, Match::with_opening_plies);
    let arena = args.jobs.into_iter().fold(arena, Match::with_jobs);
    Ok(args.pgn4.iter().fold(arena, Match::with_record))
}

fn play<G: Contest>(
    args: &Args,
    start: G,
    openings: Option<Vec<G>>,
    out: &mut impl Write,
) -> Result<()> {
    let arena = arrange(args, start, openings)?;
    let (players, games) = (arena.players(), arena.games());
    let bar = progress::start(games.unwrap_or(0) as u64);
    let count =
        if games.is_some() { "{wide_bar} {pos} of {len} games" } else { "{spinner} {pos} games" };
    bar.set_style(ProgressStyle::with_template(&format!("{{msg}}{count}, {{elapsed}}"))?);
    let (mut next_drawing, mut faults) = (Instant::now(), vec![0; players.len()]);
    let standings = arena.try_run(|event, standings: &Standings| {
        if let Event::Played(played) = event {
            for (side, seat, fault) in played.faults() {
                let player = played.players()[side];
                let (number, name) = (played.number(), players[player].name());
                faults[player] += 1;
                let message = match faults[player] {
                    ..=FAULTS_SHOWN => format!("Game {number}: {name}, as {seat}, {fault}"),
                    count if count > FAULTS_SHOWN + 1 => continue,
                    _ => format!(
                        "Further faults of {name} are not shown. --json and --pgn4 have them all."
                    ),
                };
                bar.suspend(|| note(message));
            }
            if args.json {
                bar.suspend(|| {
                    json_line(&json::game(played, players), out).and_then(|()| out.flush())
                })?;
            }
        } else if let Some(path) = args.pgn4.as_ref().filter(|_| standings.games() > 0) {
            let (name, kept) = (path.display(), counted(standings.games(), "game"));
            bar.suspend(|| note(format_args!("Resuming: {name} has {kept} of this match.")));
        }
        bar.set_position(standings.games() as u64);
        if !bar.is_hidden() && standings.games() > 0 && Instant::now() >= next_drawing {
            let began = Instant::now();
            bar.set_message(table::table(standings, players) + "\n");
            // A long match is slow to rate, and the games should keep the cores.
            next_drawing = Instant::now() + REDRAW.max(50 * began.elapsed());
        }
        anyhow::Ok(())
    })?;
    drop(bar);
    if args.json {
        return Ok(json_line(&json::summary(&standings, players), out)?);
    }
    let report = table::table(&standings, players) + "\n" + &table::legend(&standings);
    Ok(report.lines().try_for_each(|line| writeln!(out, "{}", printable(line)))?)
}
