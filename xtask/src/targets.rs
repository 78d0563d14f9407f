//! `check-targets`: the NEON and SIMD128 paths, under QEMU and Node.

use crate::cargo;
use crate::cross::{ARM, QEMU, WASM, cross};
use anyhow::{Context, Result, ensure};
use std::path::{Path, PathBuf};
use std::process::Command;

/// Lints the code that only `target` compiles. The driver must be of the compiler's own version.
fn clippy(target: &str, package: &str) -> Command {
    let mut command = cross(target, &format!("check --quiet {package}"));
    let driver = std::env::var_os("QUADRILLE_CROSS_RUSTC")
        .map_or("clippy-driver".into(), |rustc| Path::new(&rustc).with_file_name("clippy-driver"));
    command.env("RUSTC_WORKSPACE_WRAPPER", driver).env("CLIPPY_ARGS", "-Dwarnings");
    command
}

fn release_folder(target: &str) -> PathBuf {
    cargo::target_dir().join("cross").join(target).join("release")
}

/// Builds `benches/targets`, as a program for Arm or a module for WebAssembly.
fn build_perft(target: &str, part: &str) -> Result<PathBuf> {
    let args = format!("build --quiet --release --manifest-path benches/targets/Cargo.toml {part}");
    cargo::run(&mut cross(target, &args))?;
    Ok(release_folder(target))
}

pub(crate) fn build_wasm_perft() -> Result<PathBuf> {
    Ok(build_perft(WASM, "--lib")?.join("targets.wasm"))
}

pub(crate) fn check() -> Result<()> {
    // Emulation is slow, so Arm's tests are fully optimised, and skip the longest comparisons of one
    // perft with another, and the counts of allocations. WebAssembly's run quickly, so they are built
    // at a level that compiles sooner.
    let arm = "-- --skip sharing_sets_and_reusing_counts --skip the_parts_of_a_split_add_up --skip allocation::";
    for (target, level, more) in [(ARM, "3", arm), (WASM, "s", "-p quadrille-engine --test hosted")]
    {
        println!("Testing {target}");
        cargo::run(&mut clippy(target, "--package bitboard256"))?;
        let packages = "-p bitboard256 -p quadrille-attacks -p quadrille-movegen";
        let tests = "--test model --test backends --test movegen";
        let mut test = cross(target, &format!("test --release {packages} {tests}"));
        test.args(more.split(' '));
        test.env("CARGO_PROFILE_RELEASE_OPT_LEVEL", level);
        cargo::run(test.env("CARGO_PROFILE_RELEASE_CODEGEN_UNITS", "1"))?;
    }
    cargo::run(&mut clippy(WASM, &format!("--lib {}", crate::site::MANIFEST)))?;
    let program = build_perft(ARM, "--bins")?.join("perft");
    let [vector, portable] = ["vector", "portable"].map(|name| arm_cost(&program, name));
    let (vector, portable) = (vector?, portable?);
    println!("Arm instructions a node: {vector:.1} with NEON, {portable:.1} portable");
    // About 10% over what the compiler gives.
    const BUDGET: f64 = 21.0;
    ensure!(vector <= BUDGET, "NEON is over its budget of {BUDGET}");
    Ok(())
}

/// Instructions a node of perft 4, less those of start-up.
fn arm_cost(program: &Path, backend: &str) -> Result<f64> {
    let run = |depth: &str| -> Result<[f64; 2]> {
        let mut qemu = Command::new(QEMU[0]);
        // One instruction a block, and a line for each block that is run.
        qemu.args(&QEMU[1..]).args(["-singlestep", "-d", "exec,nochain"]);
        let output =
            qemu.arg(program).args([backend, depth]).output().context("cannot start QEMU")?;
        ensure!(output.status.success(), "{qemu:?} failed");
        let instructions = output.stderr.iter().filter(|&&byte| byte == b'\n').count();
        Ok([instructions as f64, String::from_utf8(output.stdout)?.trim().parse()?])
    };
    let ([instructions, nodes], [start_up, _]) = (run("4")?, run("0")?);
    Ok((instructions - start_up) / nodes)
}
