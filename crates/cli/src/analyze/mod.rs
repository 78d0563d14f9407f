//! `quadrille analyze`.

mod positions;

use crate::games::{Tally, counted};
use crate::input::{Input, past_errors};
use crate::note;
use crate::options::{EngineArgs, PositionArgs};
use crate::progress::Progress;
use crate::review::with_progress;
use crate::show::fen4_text;
use anyhow::{Context, Result, ensure};
use quadrille::engine::{Engine, Limits};
use quadrille::pgn4::{Contents, Fen4Entry, Format, ModeSource, Style};
use quadrille::review::Reviewer;
use std::io::Write;
use std::path::PathBuf;
use std::time::Duration;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A file of FEN4 positions or PGN4 games, - for standard input, or a FEN4 itself
    #[arg(conflicts_with = "fen")]
    file: Option<PathBuf>,
    #[command(flatten)]
    position: PositionArgs,
    /// Search this many plies deep
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    depth: Option<u32>,
    /// Search this many nodes
    #[arg(long, value_name = "N")]
    nodes: Option<u64>,
    /// Search this long [default, with no other limit: 1000 for a position; a game is searched as by review]
    #[arg(long, value_name = "MS")]
    movetime: Option<u64>,
    /// How many lines to give for a position
    #[arg(long, value_name = "N", default_value_t = 3, visible_alias = "multipv")]
    lines: usize,
    #[command(flatten)]
    engine: EngineArgs,
    /// Print a JSON object for each position
    #[arg(long)]
    json: bool,
}

pub(crate) fn run(args: &Args, out: &mut impl Write) -> Result<()> {
    let mut engine = args.engine.engine()?;
    engine.set_lines(args.lines).context("--lines")?;
    engine.set_claims(true);
    // Said once, since a file may hold thousands of positions.
    let mut assumption =
        Some("the FEN4 fits both modes, so teams is assumed; for free-for-all, give --mode ffa");
    let mut position_of = |entry: Fen4Entry| {
        if let Some(words) = assumption.take_if(|_| entry.mode_source == ModeSource::Assumed) {
            note(format_args!("note: {words}"));
        }
        entry.position
    };
    let Some(path) = &args.file else {
        return positions::write(&mut engine, args, position_of(args.position.entry()?), out);
    };
    let is_fen4 = |text: &&str| Format::of(text) == Some(Format::Fen4) && !path.exists();
    if let Some(text) = path.to_str().filter(is_fen4) {
        let entry = args.position.only_entry("the argument", text.as_bytes());
        let entry = entry.context("there is no such file, and as a FEN4")?;
        return positions::write(&mut engine, args, position_of(entry), out);
    }
    let Input { bytes, name } = Input::open(path)?;
    match args.position.contents(&name, bytes)? {
        Contents::Games(games) => {
            ensure!(!args.json, "{name} holds games, which are written as PGN4; leave out --json");
            let (mut tally, mut reviewer) = (Tally::new(Progress::hidden()), args.reviewer(engine));
            let mut too_long = 0;
            tally.read(&path.display().to_string(), (1..).zip(games), out, |entry, out| {
                let Some(record) = entry.sound() else { return Ok(()) };
                let annotated = with_progress(&mut reviewer, record).annotated();
                let text = annotated.checked_text(Style::ChessCom).unwrap_or_else(|error| {
                    note(format_args!(
                        "error: {name}, game {} is written without its review: {error}",
                        entry.number
                    ));
                    too_long += 1;
                    record.to_string()
                });
                writeln!(out, "{text}").and_then(|()| out.flush())
            })?;
            tally.finish(out)?;
            ensure!(too_long == 0, "{} had no room for a review", counted(too_long, "game"));
            Ok(())
        }
        Contents::Positions(reader) => {
            past_errors(&name, args.position.entries(&name, reader)?, |entry, before| {
                let position = position_of(entry);
                if !args.json {
                    writeln!(
                        out,
                        "{}{}",
                        if before == 0 { "" } else { "\n" },
                        fen4_text(&position)
                    )?;
                }
                positions::write(&mut engine, args, position, out)
            })
        }
    }
}

impl Args {
    fn reviewer(&self, engine: Engine) -> Reviewer {
        let mut reviewer = Reviewer::with_engine(engine);
        if let Some(depth) = self.depth {
            reviewer = reviewer.with_depth(depth);
        }
        if let Some(nodes) = self.nodes {
            reviewer = reviewer.with_nodes(nodes);
        }
        match self.movetime {
            Some(movetime) => reviewer.with_time(Duration::from_millis(movetime)),
            None => reviewer,
        }
    }

    /// For a position.
    fn limits(&self) -> Limits {
        let unlimited = self.depth.is_none() && self.nodes.is_none();
        let mut limits = Limits::new();
        if let Some(depth) = self.depth {
            limits = limits.depth(depth);
        }
        if let Some(nodes) = self.nodes {
            limits = limits.nodes(nodes);
        }
        match self.movetime.or(unlimited.then_some(1000)) {
            Some(movetime) => limits.time(Duration::from_millis(movetime)),
            None => limits,
        }
    }
}
