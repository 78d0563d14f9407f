//! The rows that compare this build with an earlier commit's.

use super::timing::Work;
use super::{Table, others, perft};
use crate::cargo::{self, cargo};
use anyhow::Result;
use std::fs;
use std::path::{Path, PathBuf};

const OUTSIDE: &str = "benches/outside";
const SEARCH: &str = "analyze --nodes 300000 --lines 1";
/// The built-in games whose perft is compared, each with its depth.
const BOARD_GAMES: [(&str, u32); 11] = [
    ("chess", 6),
    ("capablanca", 5),
    ("losalamos", 7),
    ("gardner", 8),
    ("cylinder", 6),
    ("raumschach", 4),
    ("tesschess", 3),
    ("penteract", 3),
    ("strip", 4),
    ("torus", 6),
    ("tiger", 3),
];

/// Builds the program of `tree`, and today's `benches/outside` on its crates. Gives their folder.
fn build(tree: &Path, target: &Path) -> Result<PathBuf> {
    let build = |folder: &Path, args: &str| {
        let mut command = cargo(&format!("build --quiet --release {args}"));
        cargo::run(command.current_dir(folder).env("CARGO_TARGET_DIR", target))
    };
    build(tree, "--locked --package quadrille-cli")?;
    let (ours, theirs) = (cargo::workspace().join(OUTSIDE), tree.join(OUTSIDE));
    fs::create_dir_all(theirs.join("src/bin"))?;
    for file in ["Cargo.toml", "src/bin/making.rs", "src/bin/list.rs", "src/bin/playouts.rs"] {
        let text = fs::read(ours.join(file))?;
        if !fs::read(theirs.join(file)).is_ok_and(|old| old == text) {
            fs::write(theirs.join(file), text)?;
        }
    }
    build(&theirs, "--bin making --bin list --bin playouts")?;
    Ok(target.join("release"))
}

pub(super) fn rows(table: &Table<'_>, commit: &str) -> Result<()> {
    let tree = cargo::check_out(commit)?;
    let now = build(cargo::workspace(), &cargo::target_dir())?;
    let then = build(&tree, &tree.join("target"))?;
    let row = |name: &str, program: &str, work: &dyn Fn(PathBuf) -> Work| {
        table.row(name, &work(now.join(program)), (commit, &work(then.join(program)))).map(drop)
    };
    let plain_row = |name, program, args| row(name, program, &|path| Work::new(path, args));
    table.head();
    plain_row("perft: Modern start, Teams", "quadrille", "perft 6")?;
    plain_row("perft: Modern start, FFA", "quadrille", "perft 6 --mode ffa")?;
    for (number, fen4) in (1..).zip(perft::suite("middlegames")?) {
        let perft = |path| Work::new(path, "perft 5 --fen").arg(&fen4);
        row(&format!("perft: middlegame {number}"), "quadrille", &perft)?;
        let reuse = |path| Work::new(path, "perft 5 --reuse --fen").arg(&fen4);
        row(&format!("replies reused: middlegame {number}"), "quadrille", &reuse)?;
        let leaves = |path| Work::new(path, "perft 4 --no-bulk --fen").arg(&fen4);
        row(&format!("every leaf made: middlegame {number}"), "quadrille", &leaves)?;
        let search = |path| Work::new(path, SEARCH).arg("--fen").arg(&fen4).counting(300_000);
        row(&format!("search: middlegame {number}"), "quadrille", &search)?;
        row(&format!("list: middlegame {number}"), "list", &|path| Work::new(path, "").arg(&fen4))?;
    }
    plain_row("every leaf made: Modern start", "quadrille", "perft 6 --no-bulk")?;
    plain_row("replies reused: Teams", "quadrille", "perft 7 --reuse")?;
    plain_row("replies reused: FFA", "quadrille", "perft 7 --reuse --mode ffa")?;
    plain_row("perft: a crate outside that makes moves", "making", "6")?;
    plain_row("back end: portable", "quadrille", "perft 6 --backend portable")?;
    plain_row("back end: ray", "quadrille", "perft 6 --backend ray")?;
    plain_row("back end: pext", "quadrille", "perft 6 --backend pext")?;
    row("search: from the start", "quadrille", &|path| Work::new(path, SEARCH).counting(300_000))?;
    plain_row("playouts: Teams", "playouts", "teams 1000")?;
    plain_row("playouts: FFA", "playouts", "ffa 400")?;
    for (game, depth) in BOARD_GAMES {
        let args = format!("board perft {depth} --game {game}");
        row(&format!("board perft: {game}"), "quadrille", &|path| Work::new(path, &args))?;
    }
    if table.wants(others::REPLAY) {
        let (file, turns) = others::random_games(2000, 200)?;
        let replay = |path| Work::new(path, "replay").arg(&file).counting(turns);
        row(others::REPLAY, "quadrille", &replay)?;
    }
    for format in ["jsonl", "shards"] {
        let name = format!("export: {format}");
        if table.wants(&name) {
            let (file, turns) = others::random_games(500, 200)?;
            row(&name, "quadrille", &|path| {
                others::exporting(&path, format, &file).counting(turns)
            })?;
        }
    }
    Ok(())
}
