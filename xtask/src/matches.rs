//! `cargo xtask match` and `melee`: the two matches that a change to the engine must pass, played by
//! `quadrille match` as it is in the working tree.

use crate::cargo::{cargo, run, target_dir};
use anyhow::Result;
use std::ffi::OsString;
use std::process::{Command, exit};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The command of the player called `new`. `quadrille` is the engine in the working tree
    new: String,
    /// The command of its rival, called `old`
    old: String,
    /// Any options of `quadrille match`
    #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
    options: Vec<OsString>,
}

/// Plays a gauntlet in `mode`, so that in free-for-all `new` meets three copies of `old`.
pub(crate) fn play(mode: &str, Args { new, old, options }: &Args) -> Result<()> {
    run(&mut cargo("build --quiet --release --package quadrille-cli"))?;
    let mut command = Command::new(target_dir().join("release/quadrille"));
    command.args(["match", "--gauntlet", "--mode", mode]);
    command.args([format!("--engine=new={new}"), format!("--engine=old={old}")]);
    exit(command.args(options).status()?.code().unwrap_or(1))
}
