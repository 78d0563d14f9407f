//! Development commands: `cargo xtask --help`.

mod tables;

use clap::Parser;
use std::path::Path;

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
}

fn main() -> anyhow::Result<()> {
    match Task::parse() {
        Task::GenTables { check } => tables::generate(workspace(), check),
    }
}

fn workspace() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("xtask is inside the workspace")
}
