//! How well the engine plays when it takes a seat.

use crate::messages::Result;
use quadrille_search::{Limits, Skill};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use std::time::Duration;

/// The longest that any level thinks about a move.
pub(crate) const MOVE_TIME: Duration = Duration::from_secs(2);

pub(crate) struct Level {
    pub(crate) name: &'static str,
    skill: Skill,
}

pub(crate) const LEVELS: [Level; 5] = [
    Level { name: "Beginner", skill: Skill::new(0) },
    Level { name: "Casual", skill: Skill::new(5) },
    Level { name: "Club", skill: Skill::new(10) },
    Level { name: "Strong", skill: Skill::new(15) },
    Level { name: "Full strength", skill: Skill::FULL },
];

impl Level {
    pub(crate) fn numbered(number: usize) -> Result<&'static Self> {
        Ok(LEVELS.get(number).ok_or_else(|| format!("there is no level {number}"))?)
    }

    /// The limits of one search among the `legal` moves.
    pub(crate) fn limits<M: Copy + PartialEq>(&self, legal: &[M], seed: u32) -> Limits<M> {
        self.skill.weaken(Limits::new().time(MOVE_TIME), legal, seed.into())
    }
}

pub(crate) fn any_of<M: Copy>(moves: &[M], seed: u32) -> Option<M> {
    let mut rng = ChaCha8Rng::seed_from_u64(seed.into());
    (!moves.is_empty()).then(|| moves[rng.random_range(..moves.len())])
}
