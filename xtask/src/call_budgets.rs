//! The instructions that each everyday call of the core crates may take.

use crate::cargo;
use anyhow::{Context, Result, ensure};
use std::path::Path;
use std::process::Command;

/// The calls of `benches/outside/src/bin/calls.rs`. Each budget is about 10% over what the pinned
/// compiler gives.
const BUDGETS: &[(&str, u32)] = &[
    ("count a set", 46),
    ("walk a set", 450),
    ("queen attacks", 95),
    ("flood fill", 220),
    ("mobility", 3500),
    ("mobility in a view", 2250),
    ("mobility by hand", 1850),
    ("attacked by", 415),
    ("attackers", 125),
    ("in check", 130),
    ("pinned", 140),
    ("list moves", 1400),
    ("count moves", 700),
    ("list captures", 715),
    ("list checks", 2200),
    ("list knight moves", 965),
    ("can mate", 1700),
    ("is legal", 265),
    ("gives check", 265),
    ("hash after", 120),
    ("make a move", 180),
    ("write a move", 265),
    ("read a move", 165),
    ("write SAN", 935),
    ("read SAN", 780),
    ("preview", 1850),
    ("compare", 305),
    ("copy", 140),
    ("with turn", 240),
    ("seen by", 6550),
    ("pack and unpack", 9000),
    ("write a position", 6200),
    ("read a position", 22000),
];

pub(crate) fn check(program: &Path) -> Result<()> {
    let costs = costs(program)?;
    let names = costs.iter().map(|(name, _)| name.as_str());
    let mut over = Vec::new();
    for (index, (name, cost)) in costs.iter().enumerate() {
        let budget = BUDGETS.get(index).map_or(0, |&(_, budget)| budget);
        println!("{name}: {cost:.0} instructions, budget {budget}");
        if *cost > budget.into() {
            over.push(name.as_str());
        }
    }
    ensure!(
        names.eq(BUDGETS.iter().map(|&(name, _)| name)),
        "the calls are not those with budgets"
    );
    ensure!(over.is_empty(), "over budget: {}", over.join(", "));
    Ok(())
}

/// Each call's name and instructions. Valgrind writes one file for each call.
fn costs(program: &Path) -> Result<Vec<(String, f64)>> {
    const MEASURED: &str = "calls::calls::measure";
    let dump = cargo::target_dir().join("calls.callgrind");
    let output = Command::new("valgrind")
        .args(["--tool=callgrind", &format!("--callgrind-out-file={}", dump.display())])
        .args([format!("--zero-before={MEASURED}"), format!("--dump-after={MEASURED}")])
        .arg(program)
        .output()
        .context("cannot start valgrind")?;
    ensure!(output.status.success(), "`calls` failed: {}", String::from_utf8_lossy(&output.stderr));
    let cost = |(number, line): (u32, &str)| {
        let (name, count) = line.split_once('\t').context("`calls` printed no count")?;
        let file = dump.with_extension(format!("callgrind.{number}"));
        let text = std::fs::read_to_string(&file).context("valgrind counted no call")?;
        std::fs::remove_file(file)?;
        let total = text.lines().find_map(|line| line.strip_prefix("totals: "));
        Ok((
            name.into(),
            total.context("valgrind gave no total")?.parse::<f64>()? / count.parse::<f64>()?,
        ))
    };
    (1..).zip(String::from_utf8(output.stdout)?.lines()).map(cost).collect()
}
