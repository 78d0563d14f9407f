//! Counting nodes, and noticing when to stop.

use crate::host::{Host, Start};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

/// A fraction of a millisecond of searching.
const POLL_INTERVAL: u64 = 256;

/// What ends a search from outside.
pub trait Limit {
    /// The most positions to search.
    fn most_nodes(&self) -> Option<u64>;

    /// The most time to take.
    fn most_time(&self) -> Option<Duration>;
}

/// What the threads of one search share.
#[derive(Debug)]
pub struct Control<'a, L> {
    /// What it was started with.
    pub limits: &'a L,
    most_time: Option<Duration>,
    host: Option<&'a dyn Host>,
    started: Start,
    /// For a search on another player's time: when its own began.
    ponder_hit: Option<&'a OnceLock<Instant>>,
    stop: &'a AtomicBool,
    finished: AtomicBool,
    nodes: AtomicU64,
}

impl<'a, L: Limit> Control<'a, L> {
    /// Starts the clock. The search ends when `stop` is raised. With `ponder_hit`, its time counts
    /// only from when that is set.
    pub fn new(
        limits: &'a L,
        stop: &'a AtomicBool,
        ponder_hit: Option<&'a OnceLock<Instant>>,
    ) -> Self {
        let (most_time, started) = (limits.most_time(), Start::now(None));
        Self {
            limits,
            most_time,
            host: None,
            started,
            ponder_hit,
            stop,
            finished: false.into(),
            nodes: 0.into(),
        }
    }

    /// Starts the clock again by `host`'s time, and lets it stop the search too.
    #[must_use]
    pub fn with_host(self, host: Option<&'a dyn Host>) -> Self {
        Self { host, started: Start::now(host), ..self }
    }

    /// The time since the search began.
    pub fn elapsed(&self) -> Duration {
        self.started.elapsed(self.host, self.nodes())
    }

    /// The time that counts against the budget. `None` while the search ponders.
    pub fn spent(&self) -> Option<Duration> {
        self.ponder_hit.map_or_else(|| Some(self.elapsed()), |hit| hit.get().map(Instant::elapsed))
    }

    /// The nodes that the threads have reported.
    pub fn nodes(&self) -> u64 {
        self.nodes.load(Relaxed)
    }

    /// Stops every thread.
    pub fn finish(&self) {
        self.finished.store(true, Relaxed);
    }

    /// How many nodes a thread may search before it looks again.
    fn allowance(&self) -> u64 {
        let late = self.most_time.is_some_and(|most| self.spent() >= Some(most));
        let asked = self.stop.load(Relaxed) || self.host.is_some_and(Host::should_stop);
        if late || asked || self.finished.load(Relaxed) {
            return 0;
        }
        let left =
            self.limits.most_nodes().map_or(u64::MAX, |limit| limit.saturating_sub(self.nodes()));
        left.min(POLL_INTERVAL)
    }
}

/// One thread's view of the [`Control`].
#[derive(Debug)]
pub struct NodeCounter<'a, L> {
    /// What it reports to.
    pub control: &'a Control<'a, L>,
    unreported: u64,
    allowance: u64,
    /// The furthest ply reached.
    pub deepest: usize,
}

impl<'a, L: Limit> NodeCounter<'a, L> {
    /// The first poll comes after a whole allowance, so that even a search that is stopped at once
    /// has usually tried every move.
    pub fn new(control: &'a Control<'a, L>) -> Self {
        let allowance = control.limits.most_nodes().unwrap_or(u64::MAX).min(POLL_INTERVAL);
        Self { control, unreported: 0, allowance, deepest: 0 }
    }

    /// Counts one move made, which leads to `ply`.
    #[inline(always)]
    pub fn count(&mut self, ply: usize) {
        self.deepest = self.deepest.max(ply);
        self.unreported += 1;
        if self.unreported >= self.allowance {
            self.check_limits();
        }
    }

    /// Once this is true, the values that a search returns mean nothing.
    #[inline(always)]
    pub fn is_stopped(&self) -> bool {
        self.allowance == 0
    }

    /// Adds this thread's nodes to the total, and checks the limits.
    #[cold]
    pub fn check_limits(&mut self) {
        self.control.nodes.fetch_add(std::mem::take(&mut self.unreported), Relaxed);
        // A stop is final, even if the caller lowers the flag again.
        if !self.is_stopped() {
            self.allowance = self.control.allowance();
        }
    }
}
