//! The rows on four-player perft.

use super::{Table, Work};
use crate::cargo;
use anyhow::Result;
use std::path::PathBuf;

pub(super) struct Programs {
    pub(super) quadrille: PathBuf,
    yardstick: PathBuf,
}

impl Programs {
    pub(super) fn build() -> Result<Self> {
        let yardstick = cargo::build_apart("yardstick", |command| {
            command.env("RUSTFLAGS", "-C target-cpu=native");
            #[cfg(target_arch = "x86_64")]
            if is_x86_feature_detected!("bmi2") {
                command.args(["--features", "pext"]);
            }
        })?;
        Ok(Self { quadrille: cargo::build_program()?, yardstick })
    }
}

pub(super) fn rows(table: &Table<'_>, programs: &Programs) -> Result<()> {
    let ours = |args: &str| Work::new(&programs.quadrille, args);
    let cozy = ("cozy-chess, bulk", &Work::new(&programs.yardstick, "6"));
    table.row("perft: Modern start, Teams", &ours("perft 6"), cozy)?;

    let mut ranking = Vec::new();
    for name in ["portable", "ray", "pext", "vector"] {
        let work = ours("perft 6 --backend").arg(name);
        ranking.extend(
            table.row(&format!("back end: {name}"), &work, cozy)?.map(|ratio| (ratio, name)),
        );
    }
    if let Some((_, name)) = ranking.iter().max_by(|a, b| a.0.total_cmp(&b.0)) {
        println!("Fastest back end on this CPU: {name}");
    }
    Ok(())
}
