#![doc = include_str!("../README.md")]
#![cfg_attr(docsrs, feature(doc_cfg))]

pub mod actions;
mod env;
pub mod mcts;
pub mod planes;
mod reward;
#[cfg(feature = "serde")]
mod serialize;
mod threads;
mod vector;

pub use env::{Env, EnvError, EnvSettings, Episode, Transition};
pub use quadrille_game as game;
pub use reward::{ParseRewardError, Reward};
pub use threads::{Threads, ThreadsError};
pub use vector::{Arrays, MAX_GAMES, VectorEnv, VectorError};

use rand::SeedableRng;

/// The random number generator of environments and searches. A seed gives the same numbers on every machine.
pub type Random = rand_chacha::ChaCha8Rng;

/// The generator for game number `game` of a run. Each game has a stream of its own, so its moves do
/// not depend on the other games, or on which thread or machine plays it.
pub fn random(seed: u64, game: u64) -> Random {
    let mut random = Random::seed_from_u64(seed);
    random.set_stream(game);
    random
}
