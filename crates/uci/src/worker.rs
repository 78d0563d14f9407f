//! The thread that works the engines, and does the slow commands in the order that they came.

use crate::Memory;
use crate::options::invalid;
use crate::output::Output;
use std::sync::mpsc::{Receiver, TryRecvError};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// The default of the option `Hash`, in megabytes.
pub(crate) const DEFAULT_HASH: usize = 16;

/// A command's work, and its answer.
pub(crate) type Job = Box<dyn FnOnce(&mut Worker) + Send>;

/// Only the worker locks an engine. The session holds one just to hand it on with a job.
pub(crate) fn lock<E: ?Sized>(engine: &Mutex<E>) -> MutexGuard<'_, E> {
    engine.lock().unwrap_or_else(PoisonError::into_inner)
}

pub(crate) struct Worker<'a, 'b> {
    pub(crate) output: &'a Output<'b>,
    /// The engine of the present variant.
    engine: Arc<Mutex<dyn Memory>>,
    hash: usize,
}

impl<'a, 'b> Worker<'a, 'b> {
    pub(crate) fn new(engine: Arc<Mutex<dyn Memory>>, output: &'a Output<'b>) -> Self {
        Self { output, engine, hash: DEFAULT_HASH }
    }

    /// Does the jobs until the session hangs up. Idle time goes to preparing a new hash table, so that
    /// no clock pays for it.
    pub(crate) fn work(mut self, jobs: Receiver<Job>) {
        loop {
            match jobs.try_recv() {
                Err(TryRecvError::Empty) if lock(&self.engine).prepare() => {}
                received => match received.or_else(|_| jobs.recv()) {
                    Ok(job) => job(&mut self),
                    Err(_) => return,
                },
            }
        }
    }

    pub(crate) fn prepare(&self) {
        while lock(&self.engine).prepare() {}
    }

    pub(crate) fn clear(&self) {
        lock(&self.engine).clear();
    }

    pub(crate) fn set_hash(&mut self, megabytes: usize) {
        match lock(&self.engine).set_hash(megabytes) {
            Ok(()) => self.hash = megabytes,
            Err(cause) => self.output.note(invalid(cause)),
        }
    }

    /// Goes on with another engine, which takes over the memory that `Hash` allows.
    pub(crate) fn switch_to(&mut self, engine: Arc<Mutex<dyn Memory>>) {
        lock(&self.engine).set_hash(1).ok();
        self.prepare();
        self.engine = engine;
        self.set_hash(self.hash);
    }
}
