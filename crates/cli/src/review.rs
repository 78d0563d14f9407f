//! `quadrille review`.

use crate::games::Tally;
use crate::input::Input;
use crate::options::EngineArgs;
use crate::progress::Progress;
use crate::terminal::json_line;
use anyhow::{Context, Result, ensure};
use quadrille::pgn4::Reader;
use quadrille::review::{Page, Reviewer};
use std::fs::File;
use std::io::Write;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::atomic::AtomicBool;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A file of PGN4 games, or - for standard input
    file: PathBuf,
    /// Review only this game of the file, counted from 1
    #[arg(long, value_name = "N")]
    game: Option<NonZeroUsize>,
    /// Search this many nodes for each turn, and more where a move seems bad
    #[arg(long, value_name = "N", default_value_t = Reviewer::DEFAULT_NODES)]
    #[arg(value_parser = clap::value_parser!(u64).range(1..))]
    nodes: u64,
    #[command(flatten)]
    engine: EngineArgs,
    /// Print a JSON object for each game
    #[arg(long)]
    json: bool,
    /// Also write a page with graphs and boards to this file
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
}

pub(crate) fn run(args: &Args, out: &mut impl Write) -> Result<()> {
    let mut reviewer = Reviewer::with_engine(args.engine.engine()?).with_nodes(args.nodes);
    let Input { bytes, name } = Input::open(&args.file)?;
    let cannot_write = |path: &PathBuf| format!("cannot write {}", path.display());
    if let Some(path) = &args.html {
        let is_input =
            path.canonicalize().is_ok_and(|it| args.file.canonicalize().ok() == Some(it));
        ensure!(!is_input, "--html would overwrite {name}");
        // A fault shows before the long work, and an earlier page lasts until the new one is ready.
        let is_new = path.symlink_metadata().is_err();
        File::options().create(true).append(true).open(path).with_context(|| cannot_write(path))?;
        if is_new {
            std::fs::remove_file(path).with_context(|| cannot_write(path))?;
        }
    }

    let (mut tally, mut reviews, mut seen) = (Tally::new(Progress::hidden()), Vec::new(), 0);
    let games = (1..).zip(Reader::new(bytes)).inspect(|(number, _)| seen = *number);
    let (skipped, most) = args.game.map_or((0, usize::MAX), |game| (game.get() - 1, 1));
    tally.read(
        &args.file.display().to_string(),
        games.skip(skipped).take(most),
        out,
        |entry, out| {
            let Some(record) = entry.sound() else { return Ok(()) };
            let (progress, stop) =
                (Progress::start(record.turns().len() as u64), AtomicBool::new(false));
            let review = reviewer.review_with(record, &stop, |_| progress.advance(1));
            drop(progress);
            if args.json {
                json_line(&review, out)?;
            } else {
                let gap = if entry.number > skipped + 1 { "\n" } else { "" };
                write!(out, "{gap}Game {}. {review}", entry.number)?;
            }
            reviews.extend(args.html.as_ref().map(|_| review));
            out.flush()
        },
    )?;
    ensure!(seen > 0, "{name} is empty: it holds no game");
    ensure!(seen > skipped, "{name} has no game {}: its last is game {seen}", skipped + 1);
    if let Some(path) = args.html.as_ref().filter(|_| !reviews.is_empty()) {
        crate::output::replace(path, Page::new(&reviews).to_string())?;
    }
    tally.finish(out)
}
