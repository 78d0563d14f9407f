//! The engine as UCI drives it, and its options.

use super::board::Cross;
use crate::{Engine, Host, Limits, Network, Prospects, Report};
use quadrille_game::Game;
use quadrille_search::Control;
use quadrille_uci::{Memory, UciOption};
use std::fs::File;
use std::sync::Arc;

/// 4pchess evaluates for a chosen team. This engine accepts the option and ignores it, because its
/// evaluation is the same for both teams.
const TEAMS: [&str; 4] = ["current_team", "red_yellow", "blue_green", "no_team"];

pub(super) struct Driver(pub(super) Engine);

impl Driver {
    fn load_network(&mut self, path: &str) -> Result<(), String> {
        if path.is_empty() {
            self.0.reset_networks();
        } else {
            let network = File::open(path).map_err(Into::into).and_then(Network::read);
            self.0.set_network(&network.map_err(|error| format!("EvalFile {path:?}: {error}"))?);
        }
        Ok(())
    }
}

impl Memory for Driver {
    fn set_hash(&mut self, megabytes: usize) -> Result<(), String> {
        self.0.set_hash_lazily(megabytes).map_err(|error| error.to_string())
    }

    fn clear(&mut self) {
        self.0.clear_lazily();
    }

    fn prepare(&mut self) -> bool {
        self.0.table.prepare()
    }
}

impl quadrille_uci::Engine for Driver {
    type Board = Cross;
    type Prospects = Prospects;

    fn options() -> Vec<UciOption<Self>> {
        vec![
            UciOption::spin("Threads", 1, Engine::THREADS, |it, threads| {
                it.0.set_threads(threads).map_err(|error| error.to_string())
            }),
            UciOption::check("UseNNUE", true, |it, on| it.0.use_networks(on)),
            UciOption::text("EvalFile", Self::load_network),
            UciOption::check("ClaimWins", false, |it, on| it.0.set_claims(on)),
            UciOption::combo("engine_team", &TEAMS, |_, _| Ok(())),
        ]
    }

    fn host(&self) -> Option<Arc<dyn Host>> {
        self.0.host.clone()
    }

    fn search(
        &mut self,
        game: &Game,
        limits: &Limits,
        control: &Control<'_>,
        progress: &mut (dyn FnMut(&Report) + Send),
    ) -> Report {
        self.0.run(game, limits, control, progress)
    }

    fn claims_wins(&self) -> bool {
        self.0.claims
    }
}
