//! The rows on single calls in Rust: against their likes in another library, and as a game grows.

use super::Table;
use super::others::build_benchmark;
use super::perft::Programs;
use super::timing::Work;
use anyhow::{Context, Result};
use std::path::Path;
use std::process::Command;

/// The calls that a program knows.
fn names(program: &Path) -> Result<Vec<String>> {
    let listing = Command::new(program).output();
    let listing = listing.with_context(|| format!("cannot start {}", program.display()))?;
    let text = String::from_utf8(listing.stdout)?;
    Ok(text.lines().filter_map(|line| line.split('\t').next()).map(Into::into).collect())
}

fn call(program: &Path, name: &str, size: &str) -> Work {
    Work::new(program, "").arg(name).arg(size).timing_itself()
}

pub(super) fn against_a_library(table: &Table<'_>, programs: &Programs) -> Result<()> {
    let cozy = programs.yardstick.with_file_name("calls");
    let (library, theirs) =
        table.0.peer_calls.as_ref().map_or(("cozy-chess", &cozy), |it| ("the peer", it));
    let likes = names(theirs)?;
    for (kind, ours) in [
        ("call", programs.outside.with_file_name("calls")),
        ("chess call", build_benchmark("chess_calls")?),
    ] {
        for name in names(&ours)?.iter().filter(|name| likes.contains(name)) {
            for size in ["small", "large"] {
                let [ours, theirs] = [&ours, theirs].map(|program| call(program, name, size));
                table.row(&format!("{kind}: {name}, {size}"), &ours, (library, &theirs))?;
            }
        }
    }
    Ok(())
}

pub(super) fn as_a_game_grows(table: &Table<'_>) -> Result<()> {
    let program = build_benchmark("game_calls")?;
    for name in names(&program)? {
        let [long, short] = ["large", "small"].map(|size| call(&program, &name, size));
        table.row(&format!("growth: {name}"), &long, ("a short game", &short))?;
    }
    Ok(())
}
