//! Playing below full strength.

use crate::Limits;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

/// For the levels 0, 5, 10, 15 and 20: the nodes of a search, and the share of random moves. The
/// levels between are interpolated. Level 20 itself has no limit on nodes.
const STEPS: [(f64, f64); 5] =
    [(100.0, 0.8), (500.0, 0.25), (3_000.0, 0.03), (50_000.0, 0.0), (1_500_000.0, 0.0)];
const LEVELS_PER_STEP: u8 = 5;

/// How well an engine plays, from level 0 to level 20. A lower level searches fewer nodes, and the
/// levels below 15 also make some moves at random.
///
/// ```
/// use quadrille_search::{Limits, Skill};
///
/// let weakened = Skill::new(15).weaken(Limits::new().depth(9), &['a', 'b'], 0);
/// assert_eq!(weakened, Limits::new().depth(9).nodes(50_000));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Skill(u8);

impl Skill {
    /// Full strength.
    pub const FULL: Self = Self(20);

    /// The skill of `level`. A level above 20 counts as 20.
    pub const fn new(level: u8) -> Self {
        if level < Self::FULL.0 { Self(level) } else { Self::FULL }
    }

    /// The level, from 0 to 20.
    pub const fn level(self) -> u8 {
        self.0
    }

    /// `limits` for one search among the `legal` moves at this skill. If `seed` makes it a turn for a
    /// random move, they allow only that move.
    pub fn weaken<M>(self, limits: Limits<M>, legal: &[M], seed: u64) -> Limits<M>
    where
        M: Copy + PartialEq,
    {
        let step = usize::from(self.0 / LEVELS_PER_STEP);
        let Some(&[low, high]) = STEPS[step..].first_chunk() else { return limits };
        let part = f64::from(self.0 % LEVELS_PER_STEP) / f64::from(LEVELS_PER_STEP);
        let nodes = (low.0 * (high.0 / low.0).powf(part)) as u64;
        let (mut rng, moves) = (ChaCha8Rng::seed_from_u64(seed), limits.root_moves(legal));
        if rng.random_bool(low.1 + (high.1 - low.1) * part) && !moves.is_empty() {
            return limits.depth(1).moves([moves[rng.random_range(..moves.len())]]);
        }
        let asked = limits.nodes.unwrap_or(u64::MAX);
        limits.nodes(nodes.min(asked))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_level_searches_more_and_gambles_less_than_the_one_below() {
        let measure = |level| {
            let weaken = |seed| Skill::new(level).weaken(Limits::new(), &[1, 2, 3], seed);
            let all = Vec::from_iter((0..1000).map(weaken));
            let random = all.iter().filter(|it| it.root_moves(&[1, 2, 3]).len() == 1).count();
            (all.iter().find_map(|it| it.nodes).unwrap_or(u64::MAX), random)
        };
        let levels = Vec::from_iter((0..=20).map(measure));
        assert!(levels.is_sorted_by(|low, high| low.0 < high.0 && low.1 >= high.1));
        assert!((760..840).contains(&levels[0].1) && levels[15] == (50_000, 0));
    }

    #[test]
    fn the_limits_that_were_asked_for_still_hold() {
        let asked = Limits::new().nodes(7).moves([2]);
        for seed in 0..20 {
            let limits = Skill::new(3).weaken(asked.clone(), &[1, 2, 3], seed);
            assert_eq!((limits.nodes, limits.root_moves(&[1, 2, 3])), (Some(7), vec![2]));
        }
    }
}
