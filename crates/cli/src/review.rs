//! `quadrille review`.

use crate::games::Tally;
use crate::input::Input;
use crate::options::EngineArgs;
use crate::output;
use crate::progress;
use crate::terminal::{json_line, printable};
use anyhow::{Context, Result, anyhow, bail, ensure};
use indicatif::ProgressBar;
use quadrille::geometry::ColorSet;
use quadrille::pgn4::{Reader, Record};
use quadrille::review::{GameReview, Page, Reviewer, players_named};
use serde::Serialize;
use std::fs::File;
use std::io::{self, Read, Write};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Files of PGN4 games, or - for standard input
    #[arg(required = true)]
    files: Vec<PathBuf>,
    /// Review only this game of each file, counted from 1
    #[arg(long, value_name = "N")]
    game: Option<NonZeroUsize>,
    /// Review only this player's turns and games: a name in any case, or a colour
    #[arg(long, value_name = "NAME")]
    player: Option<String>,
    /// Search this many positions for each turn, and more where a move seems bad [default: 30000 in Teams, 6000 in free-for-all]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    nodes: Option<u64>,
    #[command(flatten)]
    engine: EngineArgs,
    /// Print a JSON object for each game
    #[arg(long)]
    json: bool,
    /// Also write the review to this file, as a web page with graphs and boards
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
}

pub(crate) fn run(args: &Args, out: &mut impl Write) -> Result<()> {
    let reviewer = args.nodes.into_iter().fold(args.engine.reviewer()?, Reviewer::with_nodes);
    // A page that cannot be written is reported before the long work.
    args.html.as_deref().map(check_page).transpose()?;

    let tally = Tally::new(ProgressBar::hidden());
    let mut run = Run { args, reviewer, tally, shown: 0, for_page: Vec::new() };
    for path in &args.files {
        match run.review_file(path, out) {
            // One file that cannot be read does not keep the others from their review.
            Ok(Err(fault)) if args.files.len() > 1 => run.tally.skip_file(format!("{fault:#}")),
            result => result??,
        }
    }
    if let Some(path) = args.html.as_ref().filter(|_| !run.for_page.is_empty()) {
        check_page(path)?;
        output::replace(path, Page::new(&run.for_page).to_string())?;
    }
    run.tally.finish(out)?;
    match &args.player {
        Some(name) if run.shown == 0 => bail!("no game has a player named {name:?}"),
        _ => Ok(()),
    }
}

struct Run<'a> {
    args: &'a Args,
    reviewer: Reviewer,
    tally: Tally,
    /// The number of reviews so far.
    shown: usize,
    for_page: Vec<GameReview>,
}

impl Run<'_> {
    /// The outer error is one of writing, and the inner one says why the file gave no game.
    fn review_file(&mut self, path: &Path, out: &mut impl Write) -> io::Result<Result<()>> {
        let Self { args, reviewer, tally, shown, for_page } = self;
        let Input { bytes, name } = match Input::open(path) {
            Ok(input) => input,
            Err(fault) => return Ok(Err(fault)),
        };
        let mut seen = 0;
        let games = (1..).zip(Reader::new(bytes)).inspect(|(number, _)| seen = *number);
        let (skipped, most) = args.game.map_or((0, usize::MAX), |game| (game.get() - 1, 1));
        tally.read(path, games.skip(skipped).take(most), out, |entry, out| {
            let Some(record) = entry.valid() else { return Ok(()) };
            let players =
                args.player.as_ref().map_or(ColorSet::ALL, |it| players_named(record, it));
            if players.is_empty() {
                return Ok(());
            }
            reviewer.set_players(players);
            let review = with_progress(reviewer, record);
            if args.json {
                json_line(&Placed { file: entry.file, game: entry.number, review: &review }, out)?;
            } else {
                let gap = if *shown > 0 { "\n" } else { "" };
                let of = if args.files.len() > 1 {
                    format!(" of {}", printable(&name))
                } else {
                    String::new()
                };
                write!(out, "{gap}Game {}{of}. {review}", entry.number)?;
            }
            *shown += 1;
            for_page.extend(args.html.as_ref().map(|_| review));
            out.flush()
        })?;
        Ok(match seen {
            0 => Err(anyhow!("{name} is empty: it holds no game")),
            _ if seen > skipped => Ok(()),
            _ => Err(anyhow!("{name} has no game {}: its last is game {seen}", skipped + 1)),
        })
    }
}

/// A review, and where its game comes from.
#[derive(Serialize)]
struct Placed<'a> {
    file: &'a str,
    game: usize,
    #[serde(flatten)]
    review: &'a GameReview,
}

pub(crate) fn with_progress(reviewer: &mut Reviewer, record: &Record) -> GameReview {
    let progress = progress::start(record.turns().len() as u64);
    let stop = AtomicBool::new(false);
    reviewer.review_with(record, &stop, |turn| progress.set_position(turn.turn as u64))
}

/// Checks that the page can be written. It may replace an earlier page or an empty file, but no
/// other file.
fn check_page(path: &Path) -> Result<()> {
    let (name, mut start) = (path.display(), Vec::new());
    if path.is_file() {
        File::open(path)
            .and_then(|file| file.take(Page::START.len() as u64).read_to_end(&mut start))
            .with_context(|| format!("cannot read {name}"))?;
    }
    ensure!(
        Page::START.as_bytes().starts_with(&start),
        "--html would overwrite {name}, which is not a review's page; give another name"
    );
    output::check_writable(path)
}
