//! What the searches of both engines share: their clock, their limits, and their reports.

use crate::messages::{Analysis, Clock, Line};
use quadrille_search::{Host, Limits, Report};
use std::time::Duration;

/// The most moves of a line that fit in a row of the page.
pub(crate) const LINE_PLIES: usize = 8;

/// The clock that a search reads. With no function, it is the system's.
#[derive(Clone, Copy)]
pub(crate) struct HostClock(pub(crate) Option<fn() -> Duration>);

impl Host for HostClock {
    fn now(&self) -> Option<Duration> {
        self.0.map(|now| now())
    }
}

impl From<Clock> for quadrille_play::Clock {
    fn from(Clock { left, increment }: Clock) -> Self {
        Self::new(Duration::from_millis(left.into()), Duration::from_millis(increment.into()))
    }
}

/// The limits for analysing one position.
pub(crate) fn analysis_limits<M>() -> Limits<M> {
    Limits::new().time(Duration::from_secs(60)).lines(3)
}

/// A report in the page's terms, with each line written by `describe`.
pub(crate) fn analysis<M: Copy, P: Copy>(
    report: &Report<M, P>,
    describe: impl Fn(&quadrille_search::Line<M, P>) -> Line,
) -> Analysis {
    Analysis {
        depth: report.depth(),
        nodes_per_second: report.nodes_per_second() as f64,
        lines: report.lines().iter().map(describe).collect(),
        chances: None,
    }
}
