//! `site`: the page as static files, with its back end as WebAssembly.

use crate::cargo::{self, cargo, target_dir, workspace};
use crate::cross::{WASM, cross};
use anyhow::{Context, Result};
use std::fs;
use std::path::{Path, PathBuf};

#[derive(Default, clap::Args)]
pub(crate) struct Args {
    /// Write the files into this folder [default: target/site]
    #[arg(long, value_name = "FOLDER")]
    out: Option<PathBuf>,
}

pub(crate) const MANIFEST: &str = "--manifest-path xtask/site/Cargo.toml";

pub(crate) fn build(args: &Args) -> Result<()> {
    let out = std::path::absolute(args.out.clone().unwrap_or_else(|| target_dir().join("site")))?;
    let mut module = cross(WASM, &format!("build --quiet --release --locked --lib {MANIFEST}"));
    cargo::run(module.env("RUSTFLAGS", "-Ctarget-feature=+simd128"))
        .with_context(|| format!("the site needs `rustup target add {WASM}`"))?;
    let module = target_dir().join("cross").join(WASM).join("release/site.wasm");
    let mut bind = cargo(&format!("run --quiet --locked --bin bind {MANIFEST}"));
    cargo::run(bind.arg(module).arg(out.join("wasm")))?;

    let crates = workspace().join("crates");
    copy(&crates.join("web/page"), &out)?;
    // The site's transport.js and database.js replace the two that talk to a server.
    copy(&crates.join("web/site"), &out)?;
    copy(&crates.join("engine/networks"), &out.join("networks"))?;
    println!("{}", out.display());
    Ok(())
}

/// Copies a folder without its `.ts` files, which only the type checker reads.
fn copy(from: &Path, to: &Path) -> Result<()> {
    fs::create_dir_all(to).with_context(|| format!("cannot make {}", to.display()))?;
    for entry in fs::read_dir(from)? {
        let entry = entry?;
        let (source, target) = (entry.path(), to.join(entry.file_name()));
        if source.is_dir() {
            copy(&source, &target)?;
        } else if source.extension().is_none_or(|it| it != "ts") {
            fs::copy(source, &target)
                .with_context(|| format!("cannot write {}", target.display()))?;
        }
    }
    Ok(())
}
