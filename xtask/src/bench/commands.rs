//! The rows on the program's commands: as their input grows, and against its start-up.

use super::Table;
use super::others::{into_a_folder, random_games};
use super::timing::Work;
use anyhow::Result;
use std::path::Path;

/// The commands that go through every turn of a file, each with the number of long games that it gets.
const ON_GAMES: [(&str, u32); 8] = [
    ("replay", 200),
    ("replay --json", 200),
    ("export --format jsonl", 100),
    ("export --format pgn4", 200),
    ("export --format shards", 64),
    ("analyze --nodes 50", 4),
    ("review --nodes 50", 4),
    ("review --nodes 50 --json", 4),
];

/// The commands that play as many games as the number after them says, and a small such number.
const PLAYING: [(&str, u32); 4] = [
    ("selfplay --seed 1 --threads 1 --max-steps 100 --player random --games", 32),
    ("selfplay --seed 1 --threads 1 --max-steps 100 --nodes 100 --games", 4),
    ("board match --seed 1 --game gardner --nodes 100 --games", 16),
    ("match --engine greedy --engine random --mode ffa --games", 64),
];

/// The commands that should answer at once.
const QUICK: [&str; 12] = [
    "moves",
    "show",
    "show --format svg",
    "analyze --nodes 100",
    "analyze --nodes 100 --mode ffa",
    "uci",
    "board moves --game chess",
    "board moves --game tiger",
    "board show --game chess --format svg",
    "board show --game tiger --format svg",
    "board analyze --game chess --nodes 100",
    "board analyze --game tiger --nodes 100",
];

pub(super) fn rows(table: &Table<'_>, quadrille: &Path) -> Result<()> {
    let command = |args: &str, last: &dyn AsRef<std::ffi::OsStr>| {
        let work = Work::new(quadrille, args).arg(last);
        let has_folder = args.contains("shards") || args.contains("selfplay");
        if has_folder { into_a_folder(work) } else { work }
    };
    for (args, games) in ON_GAMES {
        let on = |games, turns| -> Result<Work> {
            let (file, turns) = random_games(games, turns)?;
            Ok(command(args, &file).counting(turns))
        };
        let name = format!("growth: {args}");
        if table.wants(&name) {
            table.row(&name, &on(games, 400)?, ("short games", &on(16 * games, 25)?))?;
            table.row(&name, &on(16 * games, 25)?, ("fewer games", &on(2 * games, 25)?))?;
        }
    }
    for (args, few) in PLAYING {
        let [many, few] =
            [8 * few, few].map(|it| command(args, &it.to_string()).counting(it.into()));
        table.row(&format!("growth: {args}"), &many, ("fewer games", &few))?;
    }
    let idle = Work::new(quadrille, "--version").counting(1);
    for args in QUICK {
        let work = Work::new(quadrille, args).counting(1);
        table.row(&format!("command: {args}"), &work, ("--version", &idle))?;
    }
    Ok(())
}
