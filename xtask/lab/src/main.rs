//! The commands that test and tune the engine. `cargo xtask` runs them, but they are a crate of their
//! own, because `xtask` must still build while the crates that they need do not.

mod agreement;
mod calibration;
mod endings;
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
    /// Time the review, and compare its blunders with those of a deeper review
    Agree(agreement::Args),
    /// Train a network on games that the engine plays against itself
    Train(train::Args),
    /// Tune the evaluation on games that the engine plays against itself
    Tune(tune::Args),
}

fn main() -> ExitCode {
    let result = match Task::parse() {
        Task::Endings(args) => endings::run(&args),
        Task::Calibrate(args) => calibration::run(&args),
        Task::Agree(args) => agreement::run(&args),
        Task::Train(args) => train::run(&args),
        Task::Tune(args) => tune::run(&args),
    };
    let Err(error) = result else { return ExitCode::SUCCESS };
    eprintln!("error: {error:#}");
    ExitCode::FAILURE
}
