//! Long work that answers Ctrl-C.

use pyo3::prelude::*;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

const POLL: Duration = Duration::from_millis(50);
/// As much as a main thread has.
const STACK_BYTES: usize = 8 << 20;

/// Runs `work` without the GIL, and sets its flag if a signal handler raises.
pub(crate) fn interruptible<R: Send>(
    py: Python<'_>,
    work: impl FnOnce(&AtomicBool) -> R + Send,
) -> PyResult<R> {
    with_ticks(py, |_| Ok(()), work)
}

/// The same, with a call of `tick` many times a second, which may raise too.
///
/// Only the main thread runs signal handlers, so the caller waits, and another thread works.
pub(crate) fn with_ticks<R: Send>(
    py: Python<'_>,
    mut tick: impl FnMut(Python<'_>) -> PyResult<()> + Send,
    work: impl FnOnce(&AtomicBool) -> R + Send,
) -> PyResult<R> {
    let stop = &AtomicBool::new(false);
    py.detach(|| {
        thread::scope(|scope| {
            let (working, ended) = mpsc::channel::<()>();
            let worker =
                thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, move || {
                    let _working = working;
                    work(stop)
                })?;
            let mut raised = Ok(());
            while raised.is_ok() && ended.recv_timeout(POLL) == Err(RecvTimeoutError::Timeout) {
                raised = Python::attach(|py| py.check_signals().and_then(|()| tick(py)));
            }
            stop.store(true, Relaxed);
            let result = worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
            raised.map(|()| result)
        })
    })
}
