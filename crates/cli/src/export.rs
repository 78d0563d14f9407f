//! `quadrille export`.

use crate::games::{self, Entry, json_line};
use crate::note;
use anyhow::Result;
use clap::ValueEnum;
use quadrille::game::Action;
use quadrille::pgn4::{Record, Style, teams_result};
use quadrille::prelude::*;
use serde::Serialize;
use std::io::{self, Write};
use std::path::PathBuf;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// PGN4 files, or - for standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// The form of the output
    #[arg(long, default_value = "jsonl", ignore_case = true)]
    format: Format,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    /// A JSON object for each position
    Jsonl,
    /// The games as chess.com writes them
    Pgn4,
    /// The games with their moves as h2h3
    Coordinates,
}

#[derive(Serialize)]
struct Sample<'a> {
    file: &'a str,
    game: usize,
    /// The turns before this position.
    turn: usize,
    mode: String,
    fen4: String,
    action: Option<&'static str>,
    #[serde(rename = "move")]
    mv: Option<String>,
    /// At the end of the record, as are the next two.
    points: [u32; 4],
    result: Option<&'static str>,
    finished: bool,
}

pub(crate) fn run(args: &Args, out: &mut impl Write) -> Result<()> {
    games::for_each(&args.files, out, |entry, out| match (entry.read, args.format) {
        (Ok(record), Format::Jsonl) => write_positions(entry, record, out),
        (Ok(record), Format::Pgn4) => writeln!(out, "{record}"),
        (Ok(record), Format::Coordinates) => writeln!(out, "{}", record.text(Style::Coordinates)),
        (Err(error), _) => {
            note(format_args!("error: {}, {error}", entry.file));
            Ok(())
        }
    })
}

fn write_positions(entry: &Entry<'_>, record: &Record, out: &mut impl Write) -> io::Result<()> {
    let end = record.game();
    let sample = |turn, position: &Position, action: Option<Action>| Sample {
        file: entry.file,
        game: entry.number,
        turn,
        mode: position.mode().to_string(),
        fen4: position.to_string(),
        action: action.map(|action| match action {
            Action::Move(_) => "move",
            Action::Resign => "resign",
            Action::Flag => "flag",
            _ => "draw",
        }),
        mv: if let Some(Action::Move(mv)) = action { Some(mv.to_string()) } else { None },
        points: end.position().points().into_array(),
        result: teams_result(end),
        finished: end.outcome().is_some(),
    };
    let mut game = Game::new(end.start().clone());
    let mut turns =
        (0..).zip(record.turns()).flat_map(|(index, turn)| turn.actions().map(move |_| index));
    for step in end.history() {
        game.play_on();
        let turn = turns.next().unwrap_or(record.turns().len());
        json_line(&sample(turn, game.position(), Some(step.action())), out)?;
        game.act(step.action()).map_err(io::Error::other)?;
    }
    json_line(&sample(record.turns().len(), end.position(), None), out)
}
