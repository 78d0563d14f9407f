//! The engine: its settings, and what it remembers between searches.

use crate::ffa::Strategy;
use crate::game::Game;
use crate::limits::Control;
use crate::position::Rules;
use crate::table::Table;
use crate::teams::{Continuations, History};
use crate::threads::{Progress, Task, Worker};
use crate::{Classical, Evaluator, Limits, Report};
use std::fmt;
use std::ops::RangeInclusive;
use std::sync::atomic::AtomicBool;

/// Searches games in Teams and free-for-all.
///
/// It remembers what it has learnt from one search to the next, until [`clear`](Self::clear).
pub struct Engine {
    table: Table,
    continuations: Continuations,
    /// One for each thread.
    workers: Vec<Worker>,
    new_evaluator: Box<dyn Fn() -> Box<dyn Evaluator> + Send>,
    lines: usize,
    strategy: Strategy,
    /// Of the last search. A hash leaves them out.
    rules: Option<Rules>,
}

/// Why a setting was refused. The engine is as it was.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SettingError {
    /// The value is outside what the setting allows.
    #[error("{setting} must be from {} to {}, not {value}", allowed.start(), allowed.end())]
    #[non_exhaustive]
    OutOfRange {
        /// What was being set.
        setting: &'static str,
        /// What was asked for.
        value: usize,
        /// What could have been.
        allowed: RangeInclusive<usize>,
    },
    /// The system would not give this many megabytes.
    #[error("there is no room for a hash table of {0} MB")]
    OutOfMemory(usize),
}

impl Engine {
    pub(crate) const DEFAULT_HASH: usize = 16;
    pub(crate) const HASH: RangeInclusive<usize> = 1..=1 << 20;
    pub(crate) const THREADS: RangeInclusive<usize> = 1..=64;
    pub(crate) const LINES: RangeInclusive<usize> = 1..=256;

    /// An engine with the [`Classical`] evaluation, 16 MB of hash, one thread and one line.
    pub fn new() -> Self {
        Self::with_evaluator(Classical::new())
    }

    /// An engine that judges Teams positions with `evaluator`, of which each thread gets a clone.
    pub fn with_evaluator(evaluator: impl Evaluator + Clone + 'static) -> Self {
        // With no room for the default, the smallest table still gives right answers.
        let table = Table::with_megabytes(Self::DEFAULT_HASH).unwrap_or_default();
        let mut engine = Self {
            table,
            continuations: Continuations::new(),
            workers: Vec::new(),
            new_evaluator: Box::new(move || Box::new(evaluator.clone())),
            lines: 1,
            strategy: Strategy::default(),
            rules: None,
        };
        engine.resize_workers(1);
        engine
    }

    /// Replaces the hash table with an empty one of this many megabytes (of 2^20 bytes).
    ///
    /// # Errors
    ///
    /// If that is not from 1 to 2^20, or the system has no room for it.
    pub fn set_hash(&mut self, megabytes: usize) -> Result<(), SettingError> {
        // The old table goes before the new one is touched, so that both are never resident.
        self.table = new_table(megabytes)?;
        while self.prepare() {}
        Ok(())
    }

    /// The same at once, with the work left to [`prepare`](Self::prepare) or to the searches.
    pub(crate) fn set_hash_lazily(&mut self, megabytes: usize) -> Result<(), SettingError> {
        new_table(megabytes).map(|table| self.table.replace(table))
    }

    /// Does a little of the work that a new hash table leaves. False once none is left.
    pub(crate) fn prepare(&mut self) -> bool {
        self.table.prepare()
    }

    /// Searches on this many threads, up to 64.
    ///
    /// # Errors
    ///
    /// If the number is 0, or more than that.
    pub fn set_threads(&mut self, threads: usize) -> Result<(), SettingError> {
        self.resize_workers(within("the number of threads", threads, Self::THREADS)?);
        Ok(())
    }

    /// Reports the best `lines` moves, up to 256, each with its own line and score (MultiPV).
    ///
    /// # Errors
    ///
    /// If the number is 0, or more than that.
    pub fn set_lines(&mut self, lines: usize) -> Result<(), SettingError> {
        self.lines = within("the number of lines", lines, Self::LINES)?;
        Ok(())
    }

    /// Chooses what the free-for-all search expects of the other three.
    pub fn set_strategy(&mut self, strategy: Strategy) {
        self.strategy = strategy;
    }

    /// Forgets all earlier searches, as for a new game. The settings stay.
    pub fn clear(&mut self) {
        self.table.clear();
        self.clear_lazily();
    }

    /// The same at once, as [`set_hash_lazily`](Self::set_hash_lazily) is.
    pub(crate) fn clear_lazily(&mut self) {
        self.rules = None;
        self.table.renew();
        self.continuations.clear();
        for worker in &mut self.workers {
            worker.history = History::new();
        }
    }

    fn resize_workers(&mut self, threads: usize) {
        let worker = || Worker { history: History::new(), evaluator: (self.new_evaluator)() };
        self.workers.resize_with(threads, worker);
    }

    /// Searches the current position of `game` until one of the `limits` is reached.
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

    /// The same, but it also ends soon after another thread sets `stop`, and it calls `progress`
    /// after each iteration. The search waits for that call.
    pub fn search_with(
        &mut self,
        game: &Game,
        limits: &Limits,
        stop: &AtomicBool,
        mut progress: impl FnMut(&Report) + Send,
    ) -> Report {
        self.run(game, &Control::new(limits, stop, None), &mut progress)
    }

    pub(crate) fn run(&mut self, game: &Game, control: &Control, progress: Progress) -> Report {
        let mut moves = game.legal_moves();
        if moves.iter().any(|mv| control.limits.moves.contains(mv)) {
            moves.retain(|mv| control.limits.moves.contains(&mv));
        }
        if moves.is_empty() {
            return Report::default();
        }
        // A search that is stopped before its first move is searched then still takes what hangs.
        moves.sort_by_cached_key(|&mv| -crate::see::material_gain(game.position(), mv));
        let rules = game.position().rules();
        if self.rules.is_some_and(|last| last != rules) {
            self.clear_lazily();
        }
        self.rules = Some(rules);
        self.table.new_search();
        let task = Task {
            game,
            moves: &moves,
            control,
            table: &self.table,
            continuations: &self.continuations,
            strategy: self.strategy,
        };
        task.run(&mut self.workers, self.lines, progress)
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
        f.debug_struct("Engine")
            .field("threads", &self.workers.len())
            .field("lines", &self.lines)
            .finish_non_exhaustive()
    }
}
