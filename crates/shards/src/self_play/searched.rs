//! Self-play by tree search, with the caller's network.

use super::{Playing, SelfPlay};
use crate::learning::game::Game;
use crate::learning::mcts::{Leaf, SearchError, TreeSearch};
use crate::trajectory::Choice;
use crate::{Folder, ShardError, shard};
use serde_json::json;
use std::ops::Range;
use std::path::Path;

impl SelfPlay<TreeSearch> {
    /// Begins the run in `path`, or takes it up there. It cannot tell if the network has changed.
    ///
    /// # Errors
    ///
    /// If the folder cannot be written, is in use, or holds another run.
    pub fn open(&self, path: &Path) -> Result<Folder, ShardError> {
        self.open_for(path, json!({ "search": self.player.to_string() }))
    }

    /// Plays `games` side by side, with the run's reward, and gives the bytes of their shard.
    ///
    /// # Errors
    ///
    /// As for [`TreeSearch::run`].
    pub fn shard<E: From<SearchError>>(
        &self,
        games: Range<u64>,
        mut evaluate: impl FnMut(&mut [Leaf]) -> Result<(), E>,
    ) -> Result<Vec<u8>, E> {
        let search = self.player.with_reward(self.settings.reward());
        let mut games: Vec<Playing> = games.map(|number| self.begin(number)).collect();
        while games.iter().any(Playing::goes_on) {
            let mut going: Vec<&mut Playing> = games.iter_mut().filter(|it| it.goes_on()).collect();
            let roots: Vec<Game> = going.iter().map(|it| it.env.episode().now().fork()).collect();
            let randoms = going.iter_mut().map(|it| it.env.random());
            let found = search.run(roots.iter().zip(randoms), &mut evaluate)?;
            for (playing, root) in going.into_iter().zip(found) {
                let action = if self.is_opening(playing) {
                    root.sample(playing.env.random())
                } else {
                    root.best()
                };
                let (score, policy) = (Some(root.values()[0]), root.policy().collect());
                playing.step(Some(action), Choice { is_skipped: false, score, policy });
            }
        }
        let games: Vec<_> = games.into_iter().map(Playing::finish).collect();
        Ok(shard::encode(&games, self.settings.reward()))
    }
}
