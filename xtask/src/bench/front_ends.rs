//! The benchmarks of the Python package and of the page, which print tables of their own.

use super::Table;
use crate::cargo::{self, target_dir, workspace};
use crate::site;
use anyhow::Result;
use std::path::Path;
use std::process::Command;

pub(super) fn python(table: &Table<'_>) -> Result<()> {
    if !table.wants("python") {
        return Ok(());
    }
    cargo::run(Command::new(workspace().join(".ci/python")).arg("build"))?;
    for script in ["calls.py", "speed.py"] {
        let mut python = Command::new(workspace().join("target/python/bin/python"));
        python.arg(workspace().join("crates/python/benchmarks").join(script));
        cargo::run(python.arg(table.0.rounds.max(2).to_string()))?;
    }
    Ok(())
}

pub(super) fn page(table: &Table<'_>, quadrille: &Path) -> Result<()> {
    if !table.wants("the page") {
        return Ok(());
    }
    cargo::run(Command::new(workspace().join(".ci/browser")).arg("install"))?;
    site::build(&site::Args::default())?;
    let mut npm = Command::new("npm");
    npm.args(["run", "--silent", "bench"]).current_dir(workspace().join("crates/web"));
    cargo::run(npm.env("QUADRILLE", quadrille).env("QUADRILLE_SITE", target_dir().join("site")))
}
