//! `quadrille analyze`.

mod positions;

use crate::games::Tally;
use crate::input::{Input, skipping_errors};
use crate::options::{EngineArgs, LimitArgs, PositionArgs};
use crate::review::with_progress;
use crate::show::fen4_text;
use crate::terminal::{counted, note};
use anyhow::{Context, Result, ensure};
use indicatif::ProgressBar;
use quadrille::engine::Limits;
use quadrille::pgn4::{Contents, Fen4Entry, Format, ModeSource, Style};
use std::io::Write;
use std::path::PathBuf;

#[derive(clap::Args)]
#[command(after_help = "With no limit, games are searched as deeply as by `quadrille review`.")]
pub(crate) struct Args {
    /// A file of FEN4 positions or PGN4 games, - for standard input, or a FEN4 itself
    #[arg(conflicts_with = "fen")]
    file: Option<PathBuf>,
    #[command(flatten)]
    position: PositionArgs,
    #[command(flatten)]
    limits: LimitArgs,
    /// How many of a position's best lines to show
    #[arg(long, value_name = "N", default_value_t = 3, visible_alias = "multipv")]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=256))]
    lines: u16,
    #[command(flatten)]
    engine: EngineArgs,
    /// Print a JSON object for each position
    #[arg(long)]
    json: bool,
}

pub(crate) fn run<W: Write>(args: &Args, out: &mut W) -> Result<()> {
    let mut engine = args.engine.engine()?;
    engine.set_claims(true);
    // The note is printed only once, since a file may hold thousands of positions.
    let mut assumption =
        Some("the FEN4 fits both modes, so teams is assumed; for free-for-all, give --mode ffa");
    let limits = args.limits.or_a_second().lines(args.lines.into());
    let mut write = |entry: Fen4Entry, out: &mut W| {
        if let Some(words) = assumption.take_if(|_| entry.mode_source == ModeSource::Assumed) {
            note(format_args!("note: {words}"));
        }
        positions::write(&mut engine, &limits, args.json, entry.position, out)
    };
    let Some(path) = &args.file else { return write(args.position.entry()?, out) };
    let is_fen4 = |text: &&str| Format::of(text) == Some(Format::Fen4) && !path.exists();
    if let Some(text) = path.to_str().filter(is_fen4) {
        let entry = args.position.only_entry("the argument", text.as_bytes());
        return write(entry.context("the argument is neither a file nor a valid FEN4")?, out);
    }
    let Input { bytes, name } = Input::open(path)?;
    match args.position.contents(&name, bytes)? {
        Contents::Games(games) => {
            ensure!(!args.json, "{name} holds games, which are written as PGN4; leave out --json");
            drop(engine);
            let mut reviewer = args.engine.reviewer()?.with_limits(args.limits.or(Limits::new()));
            let (mut tally, mut too_long) = (Tally::new(ProgressBar::hidden()), 0);
            tally.read(path, (1..).zip(games), out, |entry, out| {
                let Some(record) = entry.valid() else { return Ok(()) };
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
            ensure!(too_long == 0, "{} would be too long with a review", counted(too_long, "game"));
            Ok(())
        }
        Contents::Positions(reader) => {
            skipping_errors(&name, args.position.entries(&name, reader)?, |entry, before| {
                if !args.json {
                    let gap = if before == 0 { "" } else { "\n" };
                    writeln!(out, "{gap}{}", fen4_text(&entry.position))?;
                }
                write(entry, out)
            })
        }
    }
}
