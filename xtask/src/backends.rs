//! `check-backends`: the tests that are too slow for every day.

use crate::cargo::{self, NO_AVX512, cargo};
use anyhow::Result;

/// Each instruction set, and where else it is tested.
const VECTORS: [(&str, &str); 4] = [
    ("avx512", "an x86-64 CPU from Ice Lake or Zen 4 on"),
    ("avx2", "an x86-64 CPU with it"),
    ("neon", "`cargo xtask check-targets`"),
    ("simd128", "`cargo xtask check-targets`"),
];

pub(crate) fn check() -> Result<()> {
    // With `--workspace`, they share the build of the everyday tests.
    cargo::run(&mut cargo(
        "test --workspace --test backends --test movegen --test methods --test counts --test strength -- --ignored --show-output",
    ))?;
    let mut info = cargo::info(&cargo::build_program_to_check()?)?;
    if info.contains("Vectors: avx512\n") {
        println!("Testing again on AVX2, which AVX-512 hides on this CPU.");
        let tests = "test --workspace --test model --test backends --test movegen --test methods --test counts";
        cargo::run(cargo(tests).env(NO_AVX512, "1"))?;
        let slow =
            "test --workspace --test backends --test movegen -- --ignored --skip other_back_ends";
        cargo::run(cargo(slow).env(NO_AVX512, "1"))?;
        info += "Vectors: avx2\n";
    }
    println!("All that this CPU can run agrees. It could not run:");
    for path in not_run(&info) {
        println!("  {path}");
    }
    Ok(())
}

/// The paths that `quadrille info` shows this CPU to lack.
fn not_run(info: &str) -> Vec<String> {
    let fallen = info.lines().filter(|line| line.contains("falls back"));
    let backends = fallen.filter_map(|line| line.split_whitespace().next());
    let vectors = VECTORS.iter().filter(|(name, _)| !info.contains(&format!("Vectors: {name}\n")));
    backends
        .map(|name| format!("the {name} back end"))
        .chain(vectors.map(|(name, place)| format!("{name} vectors, which need {place}")))
        .collect()
}

#[test]
fn paths_that_fell_back_are_named() {
    let info = "Vectors: avx2\n  ray      9 KiB\n  pext     9 KiB, falls back to ray on this CPU\n";
    let names: Vec<_> = not_run(info).iter().map(|path| path[..8].to_string()).collect();
    assert_eq!(names, ["the pext", "avx512 v", "neon vec", "simd128 "]);
}
