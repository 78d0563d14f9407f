//! Sharing searches among threads.

use crate::survey::Surveyor;
use quadrille_engine::{Engine, Limits};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::thread;

/// An engine for each thread, and what their searches have in common.
pub(crate) struct Crew<'a> {
    pub(crate) engines: &'a mut [Engine],
    pub(crate) limits: Limits,
    pub(crate) stop: &'a AtomicBool,
}

impl Crew<'_> {
    /// The result of `work` for each of `items`, in their order.
    pub(crate) fn map<T: Sync, R: Send + Sync>(
        &mut self,
        items: &[T],
        work: impl Fn(&mut Surveyor<'_>, &T) -> R + Sync,
    ) -> Vec<R> {
        let (results, next) =
            (Vec::from_iter(items.iter().map(|_| OnceLock::new())), AtomicUsize::new(0));
        let (limits, stop) = (&self.limits, self.stop);
        let take_items = |engine: &mut Engine| {
            let surveyor = &mut Surveyor { engine, limits, stop };
            while let index = next.fetch_add(1, Relaxed)
                && let Some(item) = items.get(index)
            {
                results[index].get_or_init(|| work(surveyor, item));
            }
        };
        let (own, others) = self.engines.split_first_mut().expect("a reviewer has an engine");
        thread::scope(|scope| {
            for engine in others.iter_mut().take(items.len().saturating_sub(1)) {
                // Where the system can start no thread, as on WebAssembly, the caller's does it all.
                thread::Builder::new().spawn_scoped(scope, || take_items(engine)).ok();
            }
            take_items(own);
        });
        results.into_iter().map(|result| result.into_inner().expect("each was taken")).collect()
    }
}
