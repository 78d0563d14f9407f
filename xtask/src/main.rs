//! Development commands: `cargo xtask --help`.

mod backends;
mod bench;
mod call_budgets;
mod cargo;
mod cross;
mod matches;
mod site;
mod tables;
mod targets;
mod vector_path;

use anyhow::Result;
use cargo::{cargo, run, target_dir, workspace};
use clap::Parser;
use std::ffi::OsString;
use std::process::{Command, exit};

/// Quadrille's development commands.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Write the lookup tables that are committed under crates/*/src/generated
    GenTables {
        /// Write nothing, and fail if a committed table is stale
        #[arg(long)]
        check: bool,
    },
    /// Compare every back end with a naive reference, and check the deep perft counts
    CheckBackends,
    /// Test the NEON and SIMD128 paths under QEMU and Node, and count NEON's instructions
    CheckTargets,
    /// Fail if hot code has fallen off the vector path (needs Valgrind)
    CheckVector,
    /// Run the benchmarks, and give rates as ratios from interleaved runs
    Bench(bench::Args),
    /// Build the page as static files, with the engine as WebAssembly
    Site(site::Args),
    /// Play two UCI engines against each other in Teams
    Match(matches::Args),
    /// Play free-for-all games: one player against three copies of another
    Melee(matches::Args),
    /// Play won free-for-all endings against the engine's own defence
    Endings(Passed),
    /// Compare the engine's chances of first place with how real games ended
    Calibrate(Passed),
    /// Count how often the engine walks into the mates that caught people in real games
    Ambushes(Passed),
    /// Time the review, and compare its marks with those of a review with more nodes
    Agree(Passed),
    /// Train a network on games that the engine plays against itself
    Train(Passed),
    /// Fit the policy of the free-for-all search to games that the engine plays against itself
    Policy(Passed),
    /// Tune the evaluation on games that the engine plays against itself
    Tune(Passed),
}

/// The arguments of a command that `xtask/lab` reads itself, `--help` included.
#[derive(clap::Args)]
#[command(disable_help_flag = true)]
struct Passed {
    #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
    words: Vec<OsString>,
}

fn main() -> Result<()> {
    match Task::parse() {
        Task::GenTables { check } => tables::generate(workspace(), check),
        Task::CheckBackends => backends::check(),
        Task::CheckTargets => targets::check(),
        Task::CheckVector => vector_path::check(),
        Task::Bench(args) => bench::run(&args),
        Task::Site(args) => site::build(&args),
        Task::Match(args) => matches::play("teams", &args),
        Task::Melee(args) => matches::play("ffa", &args),
        Task::Endings(passed) => lab("endings", &passed),
        Task::Calibrate(passed) => lab("calibrate", &passed),
        Task::Ambushes(passed) => lab("ambushes", &passed),
        Task::Agree(passed) => lab("agree", &passed),
        Task::Train(passed) => lab("train", &passed),
        Task::Policy(passed) => lab("policy", &passed),
        Task::Tune(passed) => lab("tune", &passed),
    }
}

fn lab(command: &str, passed: &Passed) -> Result<()> {
    run(&mut cargo("build --quiet --release --package quadrille-lab"))?;
    let mut lab = Command::new(target_dir().join("release/lab"));
    let status = lab.arg(command).args(&passed.words).status()?;
    exit(status.code().unwrap_or(1))
}
