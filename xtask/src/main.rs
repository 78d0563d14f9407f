//! Development commands: `cargo xtask --help`.

mod bench;
mod cargo;
mod tables;
mod vector_path;

use anyhow::Result;
use cargo::{cargo, run, workspace};
use clap::Parser;

/// Quadrille's development commands.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Write the generated tables
    GenTables {
        /// Write nothing, and fail if a committed table is stale
        #[arg(long)]
        check: bool,
    },
    /// Hold every back end against a naive walk, and against the deep perft counts
    CheckBackends,
    /// Fail if hot code has fallen off the vector path (needs Valgrind)
    CheckVector,
    /// Run the benchmarks, and give rates as ratios from interleaved runs
    Bench(bench::Args),
}

fn main() -> Result<()> {
    match Task::parse() {
        Task::GenTables { check } => tables::generate(workspace(), check),
        Task::CheckBackends => check_backends(),
        Task::CheckVector => vector_path::check(),
        Task::Bench(args) => bench::run(&args),
    }
}

/// The tests that are too slow for every day, built once with the everyday ones.
fn check_backends() -> Result<()> {
    run(&mut cargo(
        "test --workspace --test backends --test suites --test methods --test counts -- --ignored --show-output",
    ))
}
