//! `quadrille export`.

use crate::games::{self, Entry};
use crate::shards::{self, ShardArgs};
use crate::terminal::json_line;
use anyhow::{Result, bail};
use clap::ValueEnum;
use quadrille::game::{Action, Reason};
use quadrille::pgn4::{Record, Sample, Style, rule_variants, teams_result};
use quadrille::position::Departure;
use serde::Serialize;
use std::io::{self, Write};
use std::path::PathBuf;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// PGN4 files, or - for standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// The output format
    #[arg(long, default_value = "jsonl", ignore_case = true)]
    format: Format,
    /// The folder for shards. If it holds a stopped run, that run is resumed
    #[arg(long, value_name = "FOLDER")]
    out: Option<PathBuf>,
    #[command(flatten)]
    shards: ShardArgs,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    /// A JSON object for each position
    Jsonl,
    /// The games as chess.com writes them
    Pgn4,
    /// The games as PGN4, with moves in the form h2h3
    Coordinates,
    /// Training data for NumPy, written to the --out folder
    Shards,
}

#[derive(Serialize)]
struct Row<'a> {
    file: &'a str,
    game: usize,
    /// The number of turns before this position.
    turn: usize,
    mode: &'a str,
    fen4: String,
    action: Option<&'static str>,
    #[serde(rename = "move")]
    mv: Option<String>,
    /// `points`, `result` and `finished` describe the end of the game, and not this position.
    points: [u32; 4],
    result: Option<&'static str>,
    finished: bool,
    rules: &'a str,
}

pub(crate) fn run(args: &Args, out: &mut impl Write) -> Result<()> {
    match (args.format, &args.out) {
        (Format::Shards, Some(folder)) => {
            return shards::convert(&args.files, folder, &args.shards);
        }
        (Format::Shards, None) => bail!("--format shards needs --out FOLDER"),
        (_, Some(_)) => {
            bail!("--out is only for --format shards; other formats go to standard output")
        }
        (_, None) => {}
    }
    games::for_each(&args.files, out, |entry, out| match (entry.valid(), args.format) {
        (Some(record), Format::Jsonl) => write_positions(entry, record, out),
        (Some(record), Format::Pgn4) => writeln!(out, "{record}"),
        (Some(record), Format::Coordinates) => writeln!(out, "{}", record.text(Style::Coordinates)),
        (None, _) | (_, Format::Shards) => Ok(()),
    })
}

fn write_positions(entry: &Entry<'_>, record: &Record, out: &mut impl Write) -> io::Result<()> {
    let (end, rules) = (record.game(), &rule_variants(record.game().start().rules()));
    let (mode, result) = (&end.position().mode().to_string(), teams_result(end));
    record.samples().try_for_each(|Sample { turn, position, action, .. }| {
        let row = Row {
            file: entry.file,
            game: entry.number,
            turn,
            mode,
            fen4: position.to_string(),
            action: action.map(|action| match (action, action.departure()) {
                (Action::Move(_), _) => "move",
                (_, Some(Departure::Resigned)) => "resign",
                (_, Some(_)) => "flag",
                (_, None) => "draw",
            }),
            mv: if let Some(Action::Move(mv)) = action { Some(mv.to_string()) } else { None },
            points: end.position().points().into_array(),
            result,
            finished: end.outcome().is_some_and(|outcome| outcome.reason() != Reason::Aborted),
            rules,
        };
        json_line(&row, out)
    })
}
