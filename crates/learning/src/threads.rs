//! Sharing short work among threads.

use std::sync::Mutex;

const MAX_THREADS: usize = 1024;

/// The calling thread and its helpers.
///
/// A step of many games takes well under a millisecond, and waking a thread takes a good part of
/// that time. So the caller starts at once, and the helpers take what is left as they wake.
#[derive(Debug)]
pub struct Threads {
    /// The pool, and the id of the process that started it. A forked process has none of its threads.
    #[cfg(feature = "parallel")]
    helpers: Option<(rayon::ThreadPool, u32)>,
}

/// The threads that were asked for could not be started.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("cannot start {0} threads; the most is {MAX_THREADS}")]
pub struct ThreadsError(usize);

impl Threads {
    /// The calling thread alone.
    pub const ONE: Self = Self {
        #[cfg(feature = "parallel")]
        helpers: None,
    };

    /// `count` threads, the caller included. 0 means one for each core. More than one thread needs the
    /// feature `parallel`.
    ///
    /// # Errors
    ///
    /// If `count` is over 1,024, or the system will not start the threads.
    pub fn new(count: usize) -> Result<Self, ThreadsError> {
        let cores = || std::thread::available_parallelism().map_or(1, usize::from);
        match if count == 0 { cores().min(MAX_THREADS) } else { count } {
            1 => Ok(Self::ONE),
            #[cfg(feature = "parallel")]
            count @ ..=MAX_THREADS => {
                let pool = rayon::ThreadPoolBuilder::new().num_threads(count - 1).build();
                let pool = pool.map_err(|_| ThreadsError(count))?;
                Ok(Self { helpers: Some((pool, std::process::id())) })
            }
            count => Err(ThreadsError(count)),
        }
    }

    /// How many threads there are, the caller included.
    pub fn count(&self) -> usize {
        #[cfg(feature = "parallel")]
        if let Some((pool, _)) = &self.helpers {
            return 1 + pool.current_num_threads();
        }
        1
    }

    /// Calls `work` on each item, in no set order.
    pub fn for_each<T>(&self, items: impl Iterator<Item = T> + Send, work: impl Fn(T) + Sync) {
        let items = Mutex::new(items);
        let next = || items.lock().ok()?.next();
        let drain = || std::iter::from_fn(next).for_each(&work);
        #[cfg(feature = "parallel")]
        if let Some((pool, process)) = &self.helpers
            && *process == std::process::id()
        {
            return pool.in_place_scope(|scope| {
                (0..pool.current_num_threads()).for_each(|_| scope.spawn(|_| drain()));
                drain();
            });
        }
        drain();
    }
}
