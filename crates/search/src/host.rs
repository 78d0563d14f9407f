//! Time and interruption, where the system gives neither.

use std::time::{Duration, Instant};

/// WebAssembly on its own has no clock, and asking for the time there panics.
const HAS_CLOCK: bool = !cfg!(all(target_family = "wasm", target_os = "unknown"));

/// What a search asks of the program around it, every few hundred nodes. A web page has no system
/// clock, and no second thread that could raise a flag.
pub trait Host: Send + Sync {
    /// The time since any fixed moment. With `None` the system's clock is read, and where there is
    /// none, a node counts as a microsecond.
    fn now(&self) -> Option<Duration> {
        None
    }

    /// Whether the search should end at once, with the best that it has found.
    fn should_stop(&self) -> bool {
        false
    }
}

/// When a search began, by the best clock that there is.
#[derive(Debug)]
pub(crate) enum Start {
    Host(Duration),
    System(Instant),
    Unknown,
}

impl Start {
    pub(crate) fn now(host: Option<&dyn Host>) -> Self {
        match host.and_then(Host::now) {
            Some(now) => Self::Host(now),
            None if HAS_CLOCK => Self::System(Instant::now()),
            None => Self::Unknown,
        }
    }

    pub(crate) fn elapsed(&self, host: Option<&dyn Host>, nodes: u64) -> Duration {
        match (self, host.and_then(Host::now)) {
            (Self::Host(start), Some(now)) => now.saturating_sub(*start),
            (Self::System(start), _) => start.elapsed(),
            _ => Duration::from_micros(nodes),
        }
    }
}

impl std::fmt::Debug for dyn Host + '_ {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("Host")
    }
}
