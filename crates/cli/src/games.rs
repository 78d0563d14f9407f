//! Going through the games of many files, as `replay`, `export` and `analyze` do.

use crate::input::Input;
use crate::note;
use crate::progress::Progress;
use anyhow::{Result, ensure};
use quadrille::pgn4::{ReadError, Reader, Record, teams_result};
use quadrille::prelude::*;
use serde::Serialize;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

/// One game of one file.
pub(crate) struct Entry<'a> {
    /// As it was given.
    pub(crate) file: &'a str,
    /// From 1.
    pub(crate) number: usize,
    pub(crate) read: &'a Result<Record, ReadError>,
}

/// Calls `print` for every game, notes the warnings and a summary, and fails if any game is broken.
pub(crate) fn for_each<W: Write>(
    files: &[PathBuf],
    out: &mut W,
    print: impl FnMut(&Entry<'_>, &mut W) -> io::Result<()>,
) -> Result<()> {
    for_each_opened(files, Input::open, out, print)
}

/// The same, for a caller that has had to open a file already.
pub(crate) fn for_each_opened<W: Write>(
    files: &[PathBuf],
    mut open: impl FnMut(&Path) -> Result<Input>,
    out: &mut W,
    mut print: impl FnMut(&Entry<'_>, &mut W) -> io::Result<()>,
) -> Result<()> {
    let progress = Progress::through_files(files.iter().map(PathBuf::as_path));
    let (mut games, mut broken, mut turns, mut warnings, mut unread) = (0, 0, 0, 0, 0);
    for path in files {
        let (file, before) = (&path.display().to_string(), games);
        let input = match open(path) {
            Ok(input) => input,
            Err(error) => {
                progress.aside(|| note(format_args!("error: {error:#}")));
                unread += 1;
                continue;
            }
        };
        for (number, read) in (1..).zip(Reader::new(progress.watch(input.bytes))) {
            games += 1;
            match &read {
                Ok(record) => {
                    turns += record.turns().len();
                    warnings += record.warnings().len();
                    for warning in record.warnings() {
                        progress.aside(|| {
                            note(format_args!("warning: {file}, game {number}, {warning}"));
                        });
                    }
                }
                Err(_) => broken += 1,
            }
            progress.print(out, |out| print(&Entry { file, number, read: &read }, out))?;
        }
        if games == before {
            progress
                .aside(|| note(format_args!("error: {} is empty: it holds no game", input.name)));
            unread += 1;
        }
    }
    drop(progress);
    out.flush()?;
    let (all, sound) = (counted(games, "game"), games - broken);
    note(format_args!(
        "{all}: {sound} fine, {broken} broken; {}; {}",
        counted(turns, "turn"),
        counted(warnings, "warning")
    ));
    ensure!(unread == 0, "{} gave no game", counted(unread, "file"));
    ensure!(broken == 0, "{broken} of {all} did not replay");
    Ok(())
}

pub(crate) fn counted(count: usize, thing: &str) -> String {
    format!("{count} {thing}{}", if count == 1 { "" } else { "s" })
}

/// The result or the points, and how the game ended.
pub(crate) fn standing(game: &Game) -> String {
    let points = || {
        Color::ALL.map(|color| format!("{color} {}", game.position().points()[color])).join(", ")
    };
    let score = teams_result(game).map_or_else(points, Into::into);
    match game.outcome() {
        Some(outcome) => format!("{score}, by {}", outcome.reason()),
        None => format!("{score}, unfinished"),
    }
}

pub(crate) fn json_line(value: &impl Serialize, out: &mut impl Write) -> io::Result<()> {
    serde_json::to_writer(&mut *out, value)?;
    writeln!(out)
}
