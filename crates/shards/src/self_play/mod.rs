//! Self-play into shards.

mod player;
mod searched;

pub use player::Player;

use crate::learning::{Env, EnvSettings, random};
use crate::trajectory::{Choice, Trajectory};
use crate::{Folder, ShardError};
use quadrille_engine::pgn4::rule_variants;
use serde_json::{Value, json};
use std::path::Path;

/// A run of self-play. Each game depends only on these settings and its number, so shards come out
/// the same on any thread or machine.
///
/// `P` is a [`Player`], or a [`TreeSearch`](crate::learning::mcts::TreeSearch).
#[derive(Clone, Debug)]
#[must_use]
pub struct SelfPlay<P = Player> {
    settings: EnvSettings,
    player: P,
    seed: u64,
    opening: u32,
}

impl<P> SelfPlay<P> {
    /// With the seed 0, and an opening of 8 moves.
    pub fn new(settings: EnvSettings, player: P) -> Self {
        Self { settings, player, seed: 0, opening: 8 }
    }

    /// Sets the seed.
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Varies so many first moves. The engine's are random, and are not stored. A tree search's are
    /// drawn by their visits, where later ones are the most visited.
    pub fn with_opening(self, opening: u32) -> Self {
        Self { opening, ..self }
    }

    fn open_for(&self, path: &Path, player: Value) -> Result<Folder, ShardError> {
        let starts = self.settings.starts().map(|start| {
            json!({ "mode": start.mode().to_string(), "rules": rule_variants(start.rules()), "fen4": start.to_string() })
        });
        let settings = json!({
            "source": "selfplay",
            "player": player,
            "seed": self.seed,
            "opening": self.opening,
            "reward": self.settings.reward().to_string(),
            "max_steps": self.settings.max_steps(),
            "starts": starts.collect::<Vec<_>>(),
        });
        Folder::open(path, settings)
    }

    fn begin(&self, number: u64) -> Playing {
        let env = Env::new(self.settings.clone(), random(self.seed, number));
        Playing { number, env, choices: Vec::new() }
    }

    fn is_opening(&self, playing: &Playing) -> bool {
        playing.choices.len() < self.opening as usize
    }
}

struct Playing {
    number: u64,
    env: Env,
    choices: Vec<Choice>,
}

impl Playing {
    fn goes_on(&self) -> bool {
        !self.env.legal_actions().is_empty()
    }

    fn step(&mut self, action: Option<u16>, choice: Choice) {
        action.and_then(|action| self.env.step(action).ok()).expect("players choose legal actions");
        self.choices.push(choice);
    }

    fn finish(self) -> Trajectory {
        Trajectory { number: self.number, game: self.env.episode().replay(), choices: self.choices }
    }
}
