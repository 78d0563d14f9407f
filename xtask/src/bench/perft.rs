//! The rows on four-player perft.

use super::Table;
use super::timing::{self, Spread, Work};
use crate::{cargo, cross, targets};
use anyhow::Result;
use std::path::PathBuf;

const WASM: &str = "wasm: SIMD128 under Node";

pub(super) struct Programs {
    pub(super) quadrille: PathBuf,
    pub(super) yardstick: PathBuf,
    pub(super) outside: PathBuf,
}

impl Programs {
    pub(super) fn build() -> Result<Self> {
        let quadrille = cargo::build_program()?;
        // Where PEXT is microcoded, cozy-chess is faster with its magics.
        let has_fast_pext = cargo::info(&quadrille)?.contains("fast-pext");
        let yardstick = cargo::build_apart("yardstick", |command| {
            command.env("RUSTFLAGS", "-C target-cpu=native");
            if has_fast_pext {
                command.args(["--features", "pext"]);
            }
        })?;
        Ok(Self { quadrille, yardstick, outside: cargo::build_apart("outside", |_| {})? })
    }
}

pub(super) fn rows(table: &Table<'_>, programs: &Programs) -> Result<()> {
    let ours = |args: &str| Work::new(&programs.quadrille, args);
    let cozy = ("cozy-chess, bulk", &Work::new(&programs.yardstick, "6"));
    let start = ours("perft 6");
    table.row("perft: Modern start, Teams", &start, cozy)?;
    table.row("perft: Modern start, FFA", &ours("perft 6 --mode ffa"), cozy)?;
    for (number, fen4) in (1..).zip(suite("middlegames")?) {
        table.row(
            &format!("perft: middlegame {number}"),
            &ours("perft 5 --fen").arg(fen4),
            cozy,
        )?;
    }
    let every_leaf = ("cozy-chess, every leaf", &Work::new(&programs.yardstick, "6 --no-bulk"));
    table.row("perft: every leaf made", &ours("perft 6 --no-bulk"), every_leaf)?;
    table.row(
        "perft: a crate outside",
        &Work::new(&programs.outside, "6"),
        ("our program", &start),
    )?;
    let making = Work::new(programs.outside.with_file_name("making"), "6");
    table.row("perft: a crate outside that makes moves", &making, ("our program", &start))?;
    let plain = ("plain perft", &ours("perft 7"));
    table.row("perft: replies reused", &ours("perft 7 --reuse"), plain)?;
    if !table.0.one_core {
        table.row("perft: two threads", &ours("perft 6 --threads 2"), ("one thread", &start))?;
    }
    if cargo::info(&programs.quadrille)?.contains("Vectors: avx512") {
        avx512_rows(table, programs)?;
    }
    if let Some(command) = &table.0.peer {
        peer_rows(table, programs, command)?;
    }
    if table.wants("start-up") {
        let pairs = timing::interleave(&ours("perft 1"), &ours("--version"), 20 * table.0.rounds)?;
        let extra =
            Spread::of(pairs.iter().map(|[perft, version]| perft.seconds - version.seconds));
        println!("start-up: `perft 1` takes {:.2} ms more than `--version`", extra.median * 1e3);
    }

    if table.wants(WASM) {
        wasm_row(table)?;
    }

    let mut ranking = Vec::new();
    for name in ["portable", "ray", "pext", "vector"] {
        let work = ours("perft 6 --backend").arg(name);
        ranking.extend(
            table.row(&format!("back end: {name}"), &work, cozy)?.map(|ratio| (ratio, name)),
        );
    }
    if let (4, Some((_, name))) = (ranking.len(), ranking.iter().max_by(|a, b| a.0.total_cmp(&b.0)))
    {
        println!("Fastest back end on this CPU: {name}");
    }
    Ok(())
}

fn avx512_rows(table: &Table<'_>, programs: &Programs) -> Result<()> {
    let ours = |args: &str| Work::new(&programs.quadrille, args);
    for (name, work) in [
        ("AVX-512: Modern start", ours("perft 6")),
        ("AVX-512: middlegame 2", ours("perft 5 --fen").arg(&suite("middlegames")?[1])),
        ("AVX-512: a crate outside", Work::new(&programs.outside, "6")),
        ("AVX-512: search", ours("analyze --nodes 300000 --lines 1").counting(300_000)),
    ] {
        table.row(name, &work, ("AVX2", &work.clone().with_variable(cargo::NO_AVX512)))?;
    }
    Ok(())
}

fn wasm_row(table: &Table<'_>) -> Result<()> {
    let Ok(module) = targets::build_wasm_perft() else {
        println!("{WASM}: the module does not build; is its target installed?");
        return Ok(());
    };
    let call = |vector, depth| {
        let node = Work::new("node", "-e").arg(cross::CALL_EXPORT).arg(&module);
        node.arg("perft").arg(vector).arg(depth)
    };
    let start_ups = (0..5).map(|_| Ok(call("1", "1").sample()?.seconds));
    let start_up = Spread::of(start_ups.collect::<Result<Vec<f64>>>()?).median;
    let [vector, portable] = ["1", "0"].map(|vector| call(vector, "6").without(start_up));
    table.row(WASM, &vector, ("the portable path", &portable)).map(drop)
}

/// The positions of a perft suite, as Quadrille's tests hold it.
pub(super) fn suite(name: &str) -> Result<Vec<String>> {
    let text = std::fs::read_to_string(
        cargo::workspace().join(format!("crates/movegen/tests/data/{name}.txt")),
    )?;
    Ok(text.lines().filter_map(|line| line.split(" ;").next()).map(Into::into).collect())
}

/// Compares with another program's perft: from the start, and from the middlegames too if its
/// command takes a position.
fn peer_rows(table: &Table<'_>, programs: &Programs, command: &str) -> Result<()> {
    let start = suite("setups")?.remove(0);
    let mut cases = vec![
        ("peer: Modern start".to_string(), "perft", "6", start.clone()),
        ("peer: replies reused".to_string(), "perft --reuse", "7", start),
    ];
    if command.contains("{fen}") {
        for (number, fen4) in (1..).zip(suite("middlegames")?) {
            cases.push((format!("peer: middlegame {number}"), "perft", "5", fen4));
        }
    }
    for (name, args, depth, fen4) in cases.into_iter().filter(|(name, ..)| table.wants(name)) {
        let ours = Work::new(&programs.quadrille, args).arg(depth).arg("--fen").arg(&fen4);
        let peer =
            Work::new("sh", "-c").arg(command.replace("{depth}", depth).replace("{fen}", &fen4));
        table.row(&name, &ours, ("the peer", &peer))?;
        let (right, found) = (ours.sample()?.count, peer.sample()?.count);
        if found != right {
            println!("  The peer counts {found}, where Quadrille counts {right}.");
        }
    }
    Ok(())
}
