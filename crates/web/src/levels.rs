//! How well the engine plays when it takes a seat.

use crate::messages::Result;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use std::time::Duration;

/// The longest that any level thinks about a move.
pub(crate) const MOVE_TIME: Duration = Duration::from_secs(2);

pub(crate) struct Level {
    pub(crate) name: &'static str,
    pub(crate) nodes: u64,
    /// The share of its moves that are made at random.
    slips: f64,
}

pub(crate) const LEVELS: [Level; 5] = [
    Level { name: "Beginner", nodes: 100, slips: 0.8 },
    Level { name: "Casual", nodes: 500, slips: 0.25 },
    Level { name: "Club", nodes: 3_000, slips: 0.03 },
    Level { name: "Strong", nodes: 50_000, slips: 0.0 },
    Level { name: "Full strength", nodes: u64::MAX, slips: 0.0 },
];

impl Level {
    pub(crate) fn numbered(number: usize) -> Result<&'static Self> {
        Ok(LEVELS.get(number).ok_or_else(|| format!("there is no level {number}"))?)
    }

    /// One of `moves`, if this is a turn that the level plays without thought.
    pub(crate) fn slip<M: Copy>(&self, moves: &[M], seed: u32) -> Option<M> {
        let mut rng = ChaCha8Rng::seed_from_u64(seed.into());
        rng.random_bool(self.slips).then(|| any_of(moves, rng.random())).flatten()
    }
}

pub(crate) fn any_of<M: Copy>(moves: &[M], seed: u32) -> Option<M> {
    let mut rng = ChaCha8Rng::seed_from_u64(seed.into());
    (!moves.is_empty()).then(|| moves[rng.random_range(..moves.len())])
}
