//! The engine: its settings, and what it remembers between searches.

use crate::deepening::deepen;
use crate::evaluators::Evaluators;
use crate::ffa::{Walker, duel};
use crate::table::Table;
use crate::teams::{self, Continuations, History};
use crate::threads::{Progress, Task};
use crate::{Evaluator, Host, Limits, Network, Prospects, Report};
use quadrille_attacks::with_best_backend;
use quadrille_game::Game;
use quadrille_position::{Mode, Move, Rules};
use quadrille_search::Control;
use quadrille_search::tree::{self, Tree};
use std::fmt;
use std::ops::RangeInclusive;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

/// Searches games in Teams and free-for-all.
///
/// An engine keeps its hash table and move ordering from one search to the next, until
/// [`clear`](Self::clear) is called.
pub struct Engine {
    pub(crate) table: Table,
    continuations: Continuations,
    /// A worker for each thread.
    workers: Vec<Worker>,
    evaluators: Evaluators,
    /// Whether the free-for-all search expects claims.
    pub(crate) claims: bool,
    pub(crate) host: Option<Arc<dyn Host>>,
    /// The rules of the last search. Hash keys ignore rules, so a change must clear the table.
    rules: Option<Rules>,
}

/// One thread's own move ordering and evaluators, which last from one search to the next.
struct Worker {
    history: History,
    evaluator: Box<dyn Evaluator>,
    tree: Tree<Move, Prospects>,
    duel_history: duel::History,
    ffa_evaluator: Box<dyn Evaluator>,
}

/// Why a setting was refused. The engine is left unchanged.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SettingError {
    /// The value is outside what the setting allows.
    #[error("{setting} must be from {} to {}, not {value}", allowed.start(), allowed.end())]
    #[non_exhaustive]
    OutOfRange {
        /// The name of the setting.
        setting: &'static str,
        /// The value that was given.
        value: usize,
        /// The values that are allowed.
        allowed: RangeInclusive<usize>,
    },
    /// The system has too little memory for a hash table of this many megabytes.
    #[error("there is no room for a hash table of {0} MB")]
    OutOfMemory(usize),
}

impl Engine {
    const DEFAULT_HASH: usize = 16;
    const HASH: RangeInclusive<usize> = 1..=1 << 20;
    pub(crate) const THREADS: RangeInclusive<usize> = 1..=64;

    /// An engine with the built-in networks, a hash table of 16 MB, and one thread.
    pub fn new() -> Self {
        Self::from_evaluators(
            Evaluators::new(|mode| Some(Network::built_in(mode))),
            Self::DEFAULT_HASH,
        )
    }

    /// An engine without the built-in networks. It evaluates with [`Classical`](crate::Classical) until
    /// a network is [set](Self::set_network). A program that makes only such engines is 850 KiB smaller.
    pub fn without_networks() -> Self {
        Self::from_evaluators(Evaluators::new(|_| None), Self::DEFAULT_HASH)
    }

    fn from_evaluators(evaluators: Evaluators, megabytes: usize) -> Self {
        // If memory is short, the smallest table still gives right answers.
        let table = Table::with_megabytes(megabytes).unwrap_or_default();
        let mut engine = Self {
            table,
            continuations: Continuations::new(),
            workers: Vec::new(),
            evaluators,
            claims: false,
            host: None,
            rules: None,
        };
        engine.resize_workers(1);
        engine
    }

    /// An engine that evaluates with `evaluator`. Each thread gets a clone of it.
    pub fn with_evaluator(evaluator: impl Evaluator + Clone + 'static) -> Self {
        let mut engine = Self::new();
        engine.set_evaluator(evaluator);
        engine
    }

    /// Replaces the hash table with an empty one of this many megabytes (of 2^20 bytes).
    ///
    /// # Errors
    ///
    /// If `megabytes` is not from 1 to 1,048,576, or the system has too little memory.
    pub fn set_hash(&mut self, megabytes: usize) -> Result<(), SettingError> {
        // The old table is freed before the new one is mapped, so that memory never holds both.
        self.table = new_table(megabytes)?;
        while self.table.prepare() {}
        Ok(())
    }

    /// Replaces the hash table without delay. [`Table::prepare`] or later searches free the old
    /// memory and map the new.
    pub(crate) fn set_hash_lazily(&mut self, megabytes: usize) -> Result<(), SettingError> {
        new_table(megabytes).map(|table| self.table.replace(table))
    }

    /// Searches on this many threads.
    ///
    /// # Errors
    ///
    /// If `threads` is not from 1 to 64.
    pub fn set_threads(&mut self, threads: usize) -> Result<(), SettingError> {
        self.resize_workers(within("the number of threads", threads, Self::THREADS)?);
        Ok(())
    }

    /// Searches on as many threads as the system has cores, up to 64.
    pub fn use_all_cores(&mut self) {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        self.resize_workers(cores.min(*Self::THREADS.end()));
    }

    /// Turns the engine into one engine for each of its threads, to search that many positions at once.
    /// They have the same settings, and each has a hash table of the same size. So there are fewer if
    /// memory is short.
    pub fn split(mut self) -> Vec<Self> {
        let twin = |_| Self {
            claims: self.claims,
            host: self.host.clone(),
            ..Self::from_evaluators(self.evaluators.clone(), self.table.bytes() >> 20)
        };
        let is_alike = |twin: &Self| twin.table.bytes() == self.table.bytes();
        let twins = Vec::from_iter((1..self.workers.len()).map(twin).take_while(is_alike));
        self.resize_workers(1);
        [self].into_iter().chain(twins).collect()
    }

    /// Chooses whether the free-for-all search expects a player who
    /// [can claim the win](Game::can_claim) to do so. The engine then tries to reach a claim of its own,
    /// and to prevent its rivals'. The default is `false`, which suits a caller who plays moves and
    /// never claims.
    pub fn set_claims(&mut self, claims: bool) {
        self.claims = claims;
    }

    /// Takes the time from `host`, and lets it stop a search.
    pub fn set_host(&mut self, host: impl Host + 'static) {
        self.host = Some(Arc::new(host));
    }

    /// Evaluates with `evaluator` in both modes from now on, and [clears](Self::clear) the engine.
    pub fn set_evaluator(&mut self, evaluator: impl Evaluator + Clone + 'static) {
        self.evaluators.set_own(evaluator);
        self.replace_workers();
    }

    /// Evaluates with `network` in the mode that it was trained for, in place of any earlier network or
    /// evaluator for that mode, and [clears](Self::clear) the engine.
    pub fn set_network(&mut self, network: &Network) {
        self.evaluators.set_network(network);
        self.replace_workers();
    }

    /// With `false`, [`Classical`](crate::Classical) is used in place of the networks.
    pub fn use_networks(&mut self, on: bool) {
        self.evaluators.use_networks = on;
        self.replace_workers();
    }

    /// Goes back to the built-in networks.
    pub(crate) fn reset_networks(&mut self) {
        self.evaluators.networks.clear();
        self.replace_workers();
    }

    fn replace_workers(&mut self) {
        let threads = std::mem::take(&mut self.workers).len();
        self.resize_workers(threads);
        self.clear_lazily();
    }

    /// Forgets all earlier searches, as for a new game. The settings stay.
    pub fn clear(&mut self) {
        self.table.clear();
        self.clear_lazily();
    }

    /// Forgets all earlier searches without delay. A large table's memory is left to
    /// [`Table::prepare`].
    pub(crate) fn clear_lazily(&mut self) {
        self.rules = None;
        self.table.renew();
        self.continuations.clear();
        for (number, worker) in self.workers.iter_mut().enumerate() {
            (worker.history, worker.duel_history) = (History::new(), duel::History::new());
            worker.tree = Tree::new(number);
        }
    }

    fn resize_workers(&mut self, threads: usize) {
        let worker = |number| Worker {
            history: History::new(),
            evaluator: self.evaluators.for_mode(Mode::Teams),
            tree: Tree::new(number),
            duel_history: duel::History::new(),
            ffa_evaluator: self.evaluators.for_mode(Mode::FreeForAll),
        };
        self.workers.truncate(threads);
        self.workers.extend((self.workers.len()..threads).map(worker));
    }

    /// Searches the current position of `game` until one of the `limits` is reached.
    ///
    /// In Teams, a search to a [`depth`](Limits::depth) misses no forced mate or king capture within that
    /// many plies, up to 7. A [`mate`](Limits::mate) limit has no such cap, but every 2 plies more take
    /// about 50 times as long.
    ///
    /// ```
    /// use quadrille_engine::{Engine, Limits, game::Game};
    ///
    /// let mut game = Game::default();
    /// let report = Engine::new().search(&game, &Limits::new().depth(4));
    /// game.play(report.best_move().unwrap())?;
    /// # Ok::<(), quadrille_engine::game::Illegal>(())
    /// ```
    pub fn search(&mut self, game: &Game, limits: &Limits) -> Report {
        self.search_with(game, limits, &AtomicBool::new(false), |_| {})
    }

    /// Searches as [`search`](Self::search) does, but also ends soon after another thread sets `stop`.
    /// `progress` is called after each iteration, and the search waits for it to return.
    pub fn search_with(
        &mut self,
        game: &Game,
        limits: &Limits,
        stop: &AtomicBool,
        mut progress: impl FnMut(&Report) + Send,
    ) -> Report {
        let host = self.host.clone();
        self.run(game, limits, &Control::new(limits, stop, host.as_deref()), &mut progress)
    }

    pub(crate) fn run(
        &mut self,
        game: &Game,
        limits: &Limits,
        control: &Control,
        progress: Progress,
    ) -> Report {
        let mut moves = limits.root_moves(&game.legal_moves());
        if moves.is_empty() {
            return Report::default();
        }
        // Captures come first, so that even a search that is stopped at once takes a hanging piece.
        moves.sort_by_cached_key(|&mv| -crate::see::material_gain(game.position(), mv));
        let rules = game.position().rules();
        if self.rules.is_some_and(|last| last != rules) {
            self.clear_lazily();
        }
        self.rules = Some(rules);
        let claim = game.state().claim().map(Prospects::at_end);
        let progress = &mut |report: &Report| progress(&report.clone().with_claim(claim));
        let report = match rules.mode() == Mode::Teams || duel::suits(game.position()) {
            true => self.run_alpha_beta(game, &moves, limits, control, progress),
            false => self.run_tree(game, &moves, limits, control, progress),
        };
        report.with_claim(claim)
    }

    fn run_alpha_beta(
        &mut self,
        game: &Game,
        moves: &[Move],
        limits: &Limits,
        control: &Control,
        progress: Progress,
    ) -> Report {
        self.table.new_search();
        let task = &Task { game, moves, limits, control, table: &self.table };
        let (continuations, claims) = (&self.continuations, self.claims);
        let search = |worker: &mut Worker, number, progress: Progress| {
            let Worker { history, evaluator, duel_history, ffa_evaluator, .. } = worker;
            with_best_backend!(|backend| match game.position().mode() {
                Mode::Teams => {
                    let evaluator = &mut **evaluator;
                    let tree = teams::Search::new(backend, task, continuations, history, evaluator);
                    deepen(tree, task, number, progress)
                }
                Mode::FreeForAll => {
                    let walker = Walker::new(backend, game, claims, &mut **ffa_evaluator);
                    deepen(duel::Search::new(walker, task, duel_history), task, number, progress)
                }
            })
        };
        let mut progress = |report: &Report| {
            task.table.end_iteration(report.nodes());
            progress(report);
        };
        task.run(&mut self.workers, &mut progress, &search)
    }

    fn run_tree(
        &mut self,
        game: &Game,
        moves: &[Move],
        limits: &Limits,
        control: &Control,
        progress: Progress,
    ) -> Report {
        let (claims, bytes) = (self.claims, self.table.bytes());
        with_best_backend!(|backend| {
            let mut threads = Vec::from_iter(self.workers.iter_mut().map(|worker| {
                (&mut worker.tree, Walker::new(backend, game, claims, &mut *worker.ffa_evaluator))
            }));
            tree::search(&mut threads, moves, limits, control, bytes, progress)
        })
    }
}

fn new_table(megabytes: usize) -> Result<Table, SettingError> {
    within("the hash size", megabytes, Engine::HASH)?;
    Table::with_megabytes(megabytes).ok_or(SettingError::OutOfMemory(megabytes))
}

fn within(
    setting: &'static str,
    value: usize,
    allowed: RangeInclusive<usize>,
) -> Result<usize, SettingError> {
    match allowed.contains(&value) {
        true => Ok(value),
        false => Err(SettingError::OutOfRange { setting, value, allowed }),
    }
}

impl Default for Engine {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Engine").field("threads", &self.workers.len()).finish_non_exhaustive()
    }
}
