//! The rows that hold this build against an earlier commit's.

use super::timing::Work;
use super::{Table, others, perft};
use crate::cargo::{self, cargo};
use anyhow::Result;
use std::path::{Path, PathBuf};

/// Builds the program as it was at `commit`.
fn build(commit: &str) -> Result<PathBuf> {
    let tree = cargo::check_out(commit)?;
    let mut command = cargo("build --quiet --release --locked --package quadrille-cli");
    cargo::run(command.current_dir(&tree).env("CARGO_TARGET_DIR", tree.join("target")))?;
    Ok(tree.join("target/release/quadrille"))
}

pub(super) fn rows(table: &Table<'_>, commit: &str) -> Result<()> {
    let (now, then) = (cargo::build_program()?, build(commit)?);
    let row = |name: &str, work: &dyn Fn(&Path) -> Work| {
        table.row(name, &work(&now), (commit, &work(&then))).map(drop)
    };
    table.head();
    row("perft: Modern start, Teams", &|program| Work::new(program, "perft 6"))?;
    row("perft: Modern start, FFA", &|program| Work::new(program, "perft 6 --mode ffa"))?;
    for (number, fen4) in (1..).zip(perft::suite("middlegames")?) {
        let work = |program: &Path| Work::new(program, "perft 5 --fen").arg(&fen4);
        row(&format!("perft: middlegame {number}"), &work)?;
    }
    row("perft: every leaf made", &|program| Work::new(program, "perft 6 --no-bulk"))?;
    let (reusing, plain) = (Work::new(&now, "perft 7 --reuse"), Work::new(&then, "perft 7"));
    table.row("perft: replies reused", &reusing, (&format!("{commit}, plain"), &plain))?;
    if table.wants(others::REPLAY) {
        let (file, turns) = others::random_games()?;
        row(others::REPLAY, &|program| Work::new(program, "replay").arg(&file).counting(turns))?;
    }
    Ok(())
}
