//! `check-vector`: notices when hot code falls off the vector path.
//!
//! That happens silently, when one helper is no longer inlined, and the results stay right. But it
//! multiplies the instructions executed, and Valgrind counts those exactly on any machine.
//! It cannot run AVX-512, so only the search for stray intrinsics covers that path.

use crate::cargo;
use anyhow::{Context, Result, ensure};
use std::path::Path;
use std::process::Command;

/// Instructions a node, start-up included, for a program that prints its node count.
fn cost(program: &Path, args: &str) -> Result<f64> {
    let (instructions, printed) = instructions(program, args)?;
    Ok(instructions / printed.trim().parse::<f64>()?)
}

/// The instructions that a program executes, and what it prints.
fn instructions(program: &Path, args: &str) -> Result<(f64, String)> {
    let output = Command::new("valgrind")
        .args(["--tool=callgrind", "--callgrind-out-file=/dev/null"])
        .arg(program)
        .args(args.split(' '))
        .output()
        .context("cannot start valgrind")?;
    let log = String::from_utf8_lossy(&output.stderr);
    ensure!(output.status.success(), "{} {args} failed: {log}", program.display());
    let collected = log.split("Collected :").nth(1).and_then(|rest| rest.split_whitespace().next());
    let instructions: f64 = collected.context("valgrind gave no count")?.parse()?;
    Ok((instructions, String::from_utf8_lossy(&output.stdout).into()))
}

pub(crate) fn check() -> Result<()> {
    let program = cargo::build_program_to_check()?;
    #[cfg(target_arch = "x86_64")]
    let has_avx2 = is_x86_feature_detected!("avx2");
    #[cfg(not(target_arch = "x86_64"))]
    let has_avx2 = false;
    ensure!(has_avx2, "this CPU has no AVX2, so the vector path cannot be checked here");

    // Each budget is about 10% over what the pinned compiler gives.
    const BULK_BUDGET: f64 = 18.0;
    let outside = cargo::build_apart("outside", |_| {})?;
    for (name, program, args, budget) in [
        ("bulk perft", &program, "perft 5", BULK_BUDGET),
        ("bulk perft, FFA", &program, "perft 5 --mode ffa", BULK_BUDGET),
        ("perft reusing counts", &program, "perft 6 --reuse", 4.25),
        ("perft making every leaf", &program, "perft 5 --no-bulk", 96.0),
        ("a dependant's perft", &outside, "5", BULK_BUDGET),
    ] {
        let cost = cost(program, args)?;
        println!("{name}: {cost:.1} instructions a node, budget {budget}");
        ensure!(cost <= budget, "{name} is over budget; look for a helper that is not inlined");
    }
    const SEARCH_BUDGET: f64 = 6000.0;
    let search = instructions(&program, "analyze --nodes 100000 --lines 1")?.0 / 100_000.0;
    println!("search: {search:.0} instructions a node, budget {SEARCH_BUDGET}");
    ensure!(search <= SEARCH_BUDGET, "the search is over budget");
    crate::call_budgets::check(&outside.with_file_name("calls"))?;
    let portable = cost(&program, "perft 5 --backend portable")?;
    println!("bulk perft, portable: {portable:.1} instructions a node");
    ensure!(portable > BULK_BUDGET, "the budget no longer tells the vector path from the portable");

    // An intrinsic has a symbol only where some caller lacks its features, on any path at all.
    let symbols =
        Command::new("nm").arg("--demangle").arg(&program).output().context("cannot start nm")?;
    let symbols = String::from_utf8_lossy(&symbols.stdout);
    for entry in ["with_avx2", "with_avx512"] {
        ensure!(symbols.contains(entry), "the program has no entry `{entry}`");
    }
    let stray: Vec<&str> = symbols
        .lines()
        .filter(|line| line.contains("core_arch::x86") && line.contains("_mm"))
        .collect();
    ensure!(stray.is_empty(), "intrinsics are called out of line:\n{}", stray.join("\n"));
    println!("every vector intrinsic is inlined");
    Ok(())
}
