//! How well each move has done elsewhere in the tree.
//!
//! With four players, most moves do not affect each other. So a move that proves good in one branch is
//! tried early in the others.

use super::PLACE;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

const BITS: u32 = 11;
/// A mean gain of this much multiplies a move's odds by e.
const GAIN_PER_E: f32 = 0.05 * PLACE;
/// The share of the latest gain in a move's mean.
const PACE: f32 = 0.2;
/// A move that loses only this much counts as no worse than one that has never been tried.
const USUAL_LOSS: f32 = 0.005 * PLACE;

/// For each seat and move, a running mean of what the move has gained its player.
#[derive(Debug)]
pub(super) struct History {
    gains: Box<[[f32; 1 << BITS]]>,
    /// What the thread adds to each move's logarithm of odds.
    whims: Box<[f32]>,
}

impl History {
    pub(super) fn new(thread: usize) -> Self {
        let mut rng = ChaCha8Rng::seed_from_u64(thread as u64);
        let whim = |_| if thread == 0 { 0.0 } else { rng.random_range(-0.7..0.7) };
        Self { gains: vec![[0.0; _]; 4].into(), whims: (0..1 << BITS).map(whim).collect() }
    }

    /// What to add to the move's logarithm of odds.
    #[inline(always)]
    pub(super) fn bias(&self, seat: usize, key: u32) -> f32 {
        self.gains[seat][slot(key)] / GAIN_PER_E + self.whims[slot(key)]
    }

    #[inline]
    pub(super) fn record(&mut self, seat: usize, key: u32, gain: f32) {
        let mean = &mut self.gains[seat][slot(key)];
        *mean += PACE * ((gain + USUAL_LOSS).clamp(-0.06 * PLACE, 0.1 * PLACE) - *mean);
    }
}

#[inline(always)]
fn slot(key: u32) -> usize {
    (key.wrapping_mul(0x9e37_79b1) >> (32 - BITS)) as usize
}
