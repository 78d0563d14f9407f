//! The commands that test and tune the engine. `cargo xtask` runs them, but they are a crate of their
//! own, because `xtask` must still build while the crates that they need do not.

mod agreement;
mod ambushes;
mod calibration;
mod endings;
mod policy;
mod random;
mod records;
mod self_play;
mod train;
mod tune;

use clap::Parser;
use std::process::ExitCode;

#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Play won free-for-all endings against the engine's own defence
    Endings(endings::Args),
    /// Compare the engine's chances of first place with how real games ended
    Calibrate(calibration::Args),
    /// Count how often the engine walks into the mates that caught people in real games
    Ambushes(ambushes::Args),
    /// Time the review, and compare its marks with those of a review with more nodes
    Agree(agreement::Args),
    /// Train a network on games that the engine plays against itself
    Train(train::Args),
    /// Fit the policy of the free-for-all search to games that the engine plays against itself
    Policy(policy::Args),
    /// Tune the evaluation on games that the engine plays against itself
    Tune(tune::Args),
}

fn main() -> ExitCode {
    let result = match Task::parse() {
        Task::Endings(args) => endings::run(&args),
        Task::Calibrate(args) => calibration::run(&args),
        Task::Ambushes(args) => ambushes::run(&args),
        Task::Agree(args) => agreement::run(&args),
        Task::Train(args) => train::run(&args),
        Task::Policy(args) => policy::run(&args),
        Task::Tune(args) => tune::run(&args),
    };
    let Err(error) = result else { return ExitCode::SUCCESS };
    eprintln!("error: {error:#}");
    ExitCode::FAILURE
}
