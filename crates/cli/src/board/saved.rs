//! Saved games, and `quadrille board replay`.

use super::analyze::move_texts;
use super::options::read_file;
use crate::input::Input;
use anyhow::{Context, Result, ensure};
use quadrille::hypergames::{MAX_SAVED_BYTES, Record, SavedGame};
use std::io::Write;
use std::path::Path;

pub(super) fn read(path: &Path) -> Result<SavedGame> {
    let input = Input::open(path)?;
    let name = input.name.clone();
    read_file(input, "a saved game", MAX_SAVED_BYTES)?.parse().context(name)
}

pub(super) fn check_is_new(path: &Path) -> Result<()> {
    ensure!(!path.exists(), "{} is there already; save under another name", path.display());
    Ok(())
}

pub(super) fn write(record: &Record<'_>, path: &Path) -> Result<()> {
    std::fs::write(path, record.to_string())
        .with_context(|| format!("cannot write {}", path.display()))
}

pub(super) fn replay(path: &Path, out: &mut impl Write) -> Result<()> {
    let saved = read(path)?;
    let record = saved.record();
    writeln!(out, "Start: {}", record.start())?;
    writeln!(out, "Moves: {}", move_texts(saved.game(), record.moves()))?;
    writeln!(out, "End: {}", record.position())?;
    Ok(match record.outcome() {
        Some(outcome) => writeln!(out, "Result: {} {outcome}", outcome.result()),
        None => writeln!(out, "Result: * {:?} is to move", record.position().turn()),
    }?)
}
