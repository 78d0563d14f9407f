//! Counting nodes, and noticing when to stop.

use crate::Limits;
use crate::time::Budget;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

/// A fraction of a millisecond of searching.
const POLL_INTERVAL: u64 = 256;

/// What the threads of one search share.
pub(crate) struct Control<'a> {
    pub(crate) limits: &'a Limits,
    pub(crate) budget: Budget,
    started: Instant,
    /// For a search on another player's time: when its own began.
    ponder_hit: Option<&'a OnceLock<Instant>>,
    stop: &'a AtomicBool,
    finished: AtomicBool,
    nodes: AtomicU64,
}

impl<'a> Control<'a> {
    pub(crate) fn new(
        limits: &'a Limits,
        stop: &'a AtomicBool,
        ponder_hit: Option<&'a OnceLock<Instant>>,
    ) -> Self {
        let (budget, started) = (Budget::new(limits), Instant::now());
        Self { limits, budget, started, ponder_hit, stop, finished: false.into(), nodes: 0.into() }
    }

    pub(crate) fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    /// The time that counts against the budget. `None` while the search ponders.
    pub(crate) fn spent(&self) -> Option<Duration> {
        Some(self.ponder_hit.map_or(Some(&self.started), OnceLock::get)?.elapsed())
    }

    pub(crate) fn nodes(&self) -> u64 {
        self.nodes.load(Relaxed)
    }

    pub(crate) fn finish(&self) {
        self.finished.store(true, Relaxed);
    }

    /// How many nodes a thread may search before it looks again.
    fn allowance(&self) -> u64 {
        let late = self.budget.most.is_some_and(|most| self.spent() >= Some(most));
        if late || self.stop.load(Relaxed) || self.finished.load(Relaxed) {
            return 0;
        }
        let left = self.limits.nodes.map_or(u64::MAX, |limit| limit.saturating_sub(self.nodes()));
        left.min(POLL_INTERVAL)
    }
}

/// One thread's view of the [`Control`].
pub(crate) struct NodeCounter<'a> {
    pub(crate) control: &'a Control<'a>,
    unreported: u64,
    allowance: u64,
    /// The furthest ply reached.
    pub(crate) deepest: usize,
}

impl<'a> NodeCounter<'a> {
    /// The first poll comes after a whole allowance, so that even a search that is stopped at once
    /// has usually tried every move.
    pub(crate) fn new(control: &'a Control<'a>) -> Self {
        let allowance = control.limits.nodes.unwrap_or(u64::MAX).min(POLL_INTERVAL);
        Self { control, unreported: 0, allowance, deepest: 0 }
    }

    /// Counts one move made, which leads to `ply`.
    #[inline(always)]
    pub(crate) fn count(&mut self, ply: usize) {
        self.deepest = self.deepest.max(ply);
        self.unreported += 1;
        if self.unreported >= self.allowance {
            self.check_limits();
        }
    }

    /// Once this is true, the values that a search returns mean nothing.
    #[inline(always)]
    pub(crate) fn is_stopped(&self) -> bool {
        self.allowance == 0
    }

    /// Adds this thread's nodes to the total, and checks the limits.
    #[cold]
    pub(crate) fn check_limits(&mut self) {
        self.control.nodes.fetch_add(std::mem::take(&mut self.unreported), Relaxed);
        // A stop is final, even if the caller lowers the flag again.
        if !self.is_stopped() {
            self.allowance = self.control.allowance();
        }
    }
}
