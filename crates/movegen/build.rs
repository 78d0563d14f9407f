//! Tells the crate whether it is optimised.
//!
//! The generator's parts must be inlined to use vector instructions. Without optimisation no two of
//! their values would share a stack slot, and one call would take half a megabyte of stack.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rustc-check-cfg=cfg(optimized)");
    if std::env::var("OPT_LEVEL").is_ok_and(|level| level != "0") {
        println!("cargo::rustc-cfg=optimized");
    }
}
