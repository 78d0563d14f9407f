//! The rows on game records and on other boards.

use super::Table;
use super::timing::{Spread, Work};
use crate::cargo::{self, cargo};
use anyhow::Result;
use std::path::{Path, PathBuf};

pub(super) fn build_benchmark(name: &str) -> Result<PathBuf> {
    cargo::run(&mut cargo(&format!(
        "build --quiet --release --package quadrille-benches --bin {name}"
    )))?;
    Ok(cargo::target_dir().join("release").join(name))
}

pub(super) const REPLAY: &str = "replay: turns read, checked and scored";

/// Writes a file of seeded games, and gives its path and how many turns it holds.
pub(super) fn random_games(count: u32, length: u32) -> Result<(PathBuf, u128)> {
    let file = cargo::target_dir().join(format!("random-games-{count}-{length}.pgn4"));
    let writer = Work::new(build_benchmark("random_games")?, &format!("{count} {length}"));
    let turns = writer.arg(&file).sample()?.count;
    Ok((file, turns))
}

pub(super) fn replay(table: &Table<'_>, quadrille: &Path) -> Result<()> {
    if table.wants(REPLAY) {
        let (file, turns) = random_games(2000, 200)?;
        let replay = Work::new(quadrille, "replay").arg(&file).counting(turns);
        if let Some(ratio) =
            table.row(REPLAY, &replay, ("our perft", &Work::new(quadrille, "perft 6")))?
        {
            println!("One turn costs as much as {:.0} perft nodes.", ratio.recip());
        }
    }
    Ok(())
}

/// Gives `work` an empty folder for its shards.
pub(super) fn into_a_folder(work: Work) -> Work {
    let folder = cargo::target_dir().join("bench-shards");
    work.arg("--out").arg(&folder).without_earlier(&folder)
}

pub(super) fn exporting(quadrille: &Path, format: &str, file: &Path) -> Work {
    let export = Work::new(quadrille, "export --format").arg(format).arg(file);
    if format == "shards" { into_a_folder(export) } else { export }
}

/// Each format of `export`, against `replay` of the same games.
pub(super) fn export(table: &Table<'_>, quadrille: &Path) -> Result<()> {
    for format in ["jsonl", "pgn4", "shards"] {
        for games in [200, 2000] {
            let name = format!("export: {format}, {games} games");
            if !table.wants(&name) {
                continue;
            }
            let (file, turns) = random_games(games, 200)?;
            let export = exporting(quadrille, format, &file);
            let replay = Work::new(quadrille, "replay").arg(&file).counting(turns);
            table.row(&name, &export.counting(turns), ("our replay", &replay))?;
        }
    }
    Ok(())
}

/// The built-in games that Fairy-Stockfish has too, each with a perft depth.
const SHARED_GAMES: [(&str, u32); 11] = [
    ("chess", 6),
    ("capablanca", 5),
    ("losalamos", 7),
    ("gardner", 8),
    ("shatranj", 6),
    ("makruk", 6),
    ("nightrider", 5),
    ("grasshopper", 5),
    ("berolina", 5),
    ("xiangqi", 5),
    ("chess960", 6),
];

pub(super) fn boards(table: &Table<'_>, quadrille: &Path) -> Result<()> {
    for (game, depth) in SHARED_GAMES {
        let name = format!("board perft: {game}");
        if !table.wants(&name) {
            continue;
        }
        let fairy = |depth| {
            let variant = if game == "chess960" { "fischerandom" } else { game };
            let commands = format!(
                "setoption name UCI_Variant value {variant}\nposition startpos\ngo perft {depth}\nquit"
            );
            Work::new("sh", "-c")
                .arg(format!("echo '{commands}' | PATH=$PATH:/usr/games fairy-stockfish"))
        };
        // Fairy-Stockfish starts slowly, and that time is left out of its rate.
        let Ok(start_ups) =
            (0..5).map(|_| Ok(fairy(1).sample()?.seconds)).collect::<Result<Vec<f64>>>()
        else {
            println!("{name}: fairy-stockfish is not installed");
            continue;
        };
        let ours = |depth| Work::new(quadrille, &format!("board perft {depth} --game {game}"));
        // Fairy-Stockfish plays chess in place of a game that it was built without.
        if fairy(3).sample()?.count != ours(3).sample()?.count {
            println!("{name}: this build of fairy-stockfish lacks the game");
            continue;
        }
        table.row(
            &name,
            &ours(depth),
            ("Fairy-Stockfish", &fairy(depth).without(Spread::of(start_ups).high)),
        )?;
    }
    if table.wants("board methods and set-up") {
        cargo::run(&mut std::process::Command::new(build_benchmark("boards")?))?;
    }
    Ok(())
}
