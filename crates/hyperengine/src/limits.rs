//! What ends a search, and how much it tells.

use std::time::Duration;

/// When a search stops: at the first limit that it reaches. With none, it runs until it is stopped
/// or has found a forced end.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct Limits {
    pub(crate) depth: Option<u32>,
    nodes: Option<u64>,
    time: Option<Duration>,
    pub(crate) lines: Option<usize>,
}

impl Limits {
    /// No limit, and one line.
    pub fn new() -> Self {
        Self::default()
    }

    /// Stops after this many plies, and at least one. From 3 on, no win in two moves is missed.
    pub fn depth(self, plies: u32) -> Self {
        Self { depth: Some(plies.max(1)), ..self }
    }

    /// Stops after this many positions. The result is the same every time.
    pub fn nodes(self, nodes: u64) -> Self {
        Self { nodes: Some(nodes), ..self }
    }

    /// Stops after this long.
    pub fn time(self, time: Duration) -> Self {
        Self { time: Some(time), ..self }
    }

    /// Gives the best lines for this many first moves, and at least one.
    pub fn lines(self, lines: usize) -> Self {
        Self { lines: Some(lines.max(1)), ..self }
    }
}

impl quadrille_search::Limit for Limits {
    fn most_nodes(&self) -> Option<u64> {
        self.nodes
    }

    fn most_time(&self) -> Option<Duration> {
        self.time
    }
}
