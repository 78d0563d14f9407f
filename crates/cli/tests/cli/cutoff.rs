//! Runs of the program whose writing to files stops part of the way.
//!
//! A limit on the size of files does the stopping, so a seed gives the same stop every time.

use crate::{Outcome, piped, talk};
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};
use std::process::Command;

/// The unit of `ulimit -f`.
const BLOCK: usize = 512;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Cutoff {
    /// No file can grow past this many blocks.
    blocks: usize,
    /// The program is killed there. Otherwise its write fails, as on a full disk.
    kills: bool,
}

/// `count` cutoffs that each stop a file short of `bytes`, with kills and failures in turn.
pub(crate) fn cutoffs(seed: u64, count: usize, bytes: usize) -> impl Iterator<Item = Cutoff> {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    (0..count).map(move |index| Cutoff {
        blocks: rng.next_u32() as usize % bytes.div_ceil(BLOCK),
        kills: index % 2 == 0,
    })
}

pub(crate) fn run_cut_off(args: &[&str], input: impl AsRef<[u8]>, cutoff: Cutoff) -> Outcome {
    let trap = if cutoff.kills { "" } else { "trap '' XFSZ;" };
    let script = format!("{trap} ulimit -c 0; ulimit -f {}; exec \"$@\"", cutoff.blocks);
    let mut shell = Command::new("sh");
    shell.args(["-c", &script, "sh", env!("CARGO_BIN_EXE_quadrille")]);
    talk(piped(shell, args), input)
}
