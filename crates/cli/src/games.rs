//! Reads the games of PGN4 files and keeps count of them, for `replay`, `export`, `analyze` and
//! `review`.

use crate::input::{Input, WarningLog};
use crate::progress;
use crate::terminal::{counted, note};
use anyhow::{Result, ensure};
use indicatif::ProgressBar;
use quadrille::pgn4::{ReadError, Reader, Record};
use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

/// One game of one file.
pub(crate) struct Entry<'a> {
    /// The file's name, as the command line has it.
    pub(crate) file: &'a str,
    /// The game's number in the file, from 1.
    pub(crate) number: usize,
    pub(crate) read: &'a Result<Record, ReadError>,
}

impl Entry<'_> {
    /// The game's record. For a broken game it prints the error, and returns `None`.
    pub(crate) fn valid(&self) -> Option<&Record> {
        self.read
            .as_ref()
            .inspect_err(|error| note(format_args!("error: {}, {error}", self.file)))
            .ok()
    }
}

/// Calls `print` for every game, and writes the warnings and a summary to standard error. Fails at
/// the end if a game was broken or a file held none.
pub(crate) fn for_each<W: Write>(
    files: &[PathBuf],
    out: &mut W,
    mut print: impl FnMut(&Entry<'_>, &mut W) -> io::Result<()>,
) -> Result<()> {
    let mut tally = Tally::new(progress::through_files(files));
    for path in files {
        let before = tally.games;
        let fault = match Input::open(path) {
            Ok(Input { bytes, name }) => {
                let games = (1..).zip(Reader::new(tally.progress.wrap_read(bytes)));
                tally.read(path, games, out, &mut print)?;
                format!("{name} is empty: it holds no game")
            }
            Err(error) => format!("{error:#}"),
        };
        if tally.games == before {
            tally.skip_file(fault);
        }
    }
    tally.finish(out)
}

/// The counts of what has been read so far.
pub(crate) struct Tally {
    progress: ProgressBar,
    games: usize,
    broken: usize,
    turns: usize,
    warnings: usize,
    /// The number of files from which no game could be read.
    unread: usize,
}

impl Tally {
    pub(crate) fn new(progress: ProgressBar) -> Self {
        Self { progress, games: 0, broken: 0, turns: 0, warnings: 0, unread: 0 }
    }

    /// Calls `print` for each of the `games` of one file, which come with their numbers.
    pub(crate) fn read<W: Write>(
        &mut self,
        path: &Path,
        games: impl Iterator<Item = (usize, Result<Record, ReadError>)>,
        out: &mut W,
        mut print: impl FnMut(&Entry<'_>, &mut W) -> io::Result<()>,
    ) -> io::Result<()> {
        let file = &path.display().to_string();
        let mut log = WarningLog::new(file);
        for (number, read) in games {
            self.games += 1;
            self.broken += usize::from(read.is_err());
            if let Ok(record) = &read {
                self.turns += record.turns().len();
                for warning in record.warnings() {
                    self.warnings += 1 + warning.left_out();
                    self.progress.suspend(|| log.note(format_args!("game {number}, {warning}")));
                }
            }
            let entry = Entry { file, number, read: &read };
            // Results that share a terminal with the bar are flushed before the bar is redrawn.
            if !self.progress.is_hidden() && io::stdout().is_terminal() {
                self.progress.suspend(|| print(&entry, out).and_then(|()| out.flush()))?;
            } else {
                print(&entry, out)?;
            }
        }
        self.progress.suspend(|| drop(log));
        Ok(())
    }

    /// Reports a file from which no game could be read.
    pub(crate) fn skip_file(&mut self, fault: impl Display) {
        self.progress.suspend(|| note(format_args!("error: {fault}")));
        self.unread += 1;
    }

    pub(crate) fn finish(self, out: &mut impl Write) -> Result<()> {
        let Self { progress, games, broken, turns, warnings, unread } = self;
        drop(progress);
        out.flush()?;
        let (all, valid) = (counted(games, "game"), games - broken);
        note(format_args!(
            "{all}: {valid} fine, {broken} broken; {}; {}",
            counted(turns, "turn"),
            counted(warnings, "warning")
        ));
        ensure!(unread == 0, "{} gave no game", counted(unread, "file"));
        ensure!(broken == 0, "{broken} of {all} did not replay");
        Ok(())
    }
}
