//! The rows on single calls of the core crates, against their likes in cozy-chess.

use super::Table;
use super::perft::Programs;
use super::timing::Work;
use anyhow::{Context, Result};
use std::process::Command;

pub(super) fn rows(table: &Table<'_>, programs: &Programs) -> Result<()> {
    let [ours, theirs] =
        [&programs.outside, &programs.yardstick].map(|it| it.with_file_name("calls"));
    let listing = Command::new(&theirs).output().context("cannot start cozy-chess's calls")?;
    for line in String::from_utf8(listing.stdout)?.lines() {
        let name = line.split('\t').next().unwrap_or_default();
        for size in ["small", "large"] {
            let [ours, theirs] = [&ours, &theirs].map(|it| Work::new(it, "").arg(name).arg(size));
            table.row(&format!("call: {name}, {size}"), &ours, ("cozy-chess", &theirs))?;
        }
    }
    Ok(())
}
