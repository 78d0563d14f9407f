//! Perft: the number of move sequences of a given length.
//!
//! The walk is generic, and every function that leads to it is `#[inline]`. So it is compiled only
//! in a crate that calls perft, and other dependants do not wait for it.

#[cfg(feature = "std")]
mod fingerprint;
mod reuse;
#[cfg(feature = "std")]
mod split;
#[cfg(feature = "std")]
mod table;
mod upper;
mod walk;

use crate::MoveGen;
use core::fmt;
use core::sync::atomic::{AtomicBool, Ordering::Relaxed};
use quadrille_attacks::BackendKind;
use quadrille_position::{Move, Position};
#[cfg(feature = "std")]
pub use split::perft_split;
use upper::PerftRun;

/// The greatest depth that is counted. No position has 1,500 moves, and `1500^12` fits in a `u128`,
/// so a count cannot wrap.
pub const MAX_PERFT_DEPTH: u32 = 12;

const MAX_THREADS: usize = 1024;

/// Counts the sequences of `depth` legal moves from `position`, on one thread. Comparing this count
/// with another program's is the usual test of a move generator.
///
/// A sequence that ends the game before `depth` moves is not counted. Taking a king puts its owner
/// out. But in free-for-all, checkmates and stalemates put nobody out: a player with no move just
/// ends that sequence.
///
/// ```
/// use quadrille_movegen::{perft, position::Position};
///
/// assert_eq!(perft(&Position::default(), 3), Ok(7800));
/// ```
///
/// # Errors
///
/// If `depth` is over [`MAX_PERFT_DEPTH`].
#[inline]
pub fn perft(position: &Position, depth: u32) -> Result<u128, PerftError> {
    Perft::new().count(position, depth)
}

/// [`perft`] with options.
///
/// ```
/// use quadrille_movegen::Perft;
/// use quadrille_movegen::attacks::BackendKind;
/// use quadrille_movegen::position::Position;
///
/// let mut lines = Vec::new();
/// let perft = Perft::new().with_backend(BackendKind::Portable);
/// let total = perft.divide(&Position::default(), 2, |mv, count| lines.push((mv, count)))?;
/// assert_eq!((lines.len(), total), (20, 395));
/// # Ok::<(), quadrille_movegen::PerftError>(())
/// ```
#[derive(Debug)]
#[must_use]
pub struct Perft {
    backend: BackendKind,
    bulk: bool,
    reuse: bool,
    #[cfg(feature = "std")]
    table: Option<table::Table>,
    #[cfg(feature = "parallel")]
    pool: Option<rayon::ThreadPool>,
}

impl Default for Perft {
    fn default() -> Self {
        Self::new()
    }
}

impl Perft {
    /// The defaults: bulk counting on the best back end, with one thread and no hash table.
    ///
    /// ```
    /// # use quadrille_movegen::{attacks::*, geometry::*, position::*, *};
    /// assert_eq!(Perft::new().count(&Position::default(), 2), Ok(395));
    /// ```
    pub fn new() -> Self {
        Self {
            backend: BackendKind::best(),
            bulk: true,
            reuse: false,
            #[cfg(feature = "std")]
            table: None,
            #[cfg(feature = "parallel")]
            pool: None,
        }
    }

    /// Counts on `backend`, or on what it [resolves](BackendKind::resolve) to.
    ///
    /// ```
    /// # use quadrille_movegen::{attacks::*, geometry::*, position::*, *};
    /// let perft = Perft::new().with_backend(BackendKind::Portable);
    /// assert_eq!(perft.count(&Position::default(), 3), Ok(7800));
    /// ```
    pub fn with_backend(self, backend: BackendKind) -> Self {
        Self { backend, ..self }
    }

    /// Turns bulk counting on or off. With it, which is the default, the last ply's moves are only
    /// counted. Without it, each of them is made, as `for_each_child` makes it.
    ///
    /// ```
    /// # use quadrille_movegen::{attacks::*, geometry::*, position::*, *};
    /// let perft = Perft::new().with_bulk_counting(false);
    /// assert_eq!(perft.count(&Position::default(), 3), Ok(7800));
    /// ```
    pub fn with_bulk_counting(self, bulk: bool) -> Self {
        Self { bulk, ..self }
    }

    /// Turns on or off a shortcut for bulk counting. Many moves leave the next players' moves
    /// unchanged. With reuse those are counted once for all such moves, and that count is corrected
    /// for most others. The total is the same, but its speed no longer measures the move generator.
    ///
    /// ```
    /// # use quadrille_movegen::{attacks::*, geometry::*, position::*, *};
    /// let perft = Perft::new().with_reuse(true);
    /// assert_eq!(perft.count(&Position::default(), 3), Ok(7800));
    /// ```
    pub fn with_reuse(self, reuse: bool) -> Self {
        Self { reuse, ..self }
    }

    /// Keeps the counts of subtrees in a hash table of `megabytes` MiB, which lasts from one count
    /// to the next. 0 means no table.
    ///
    /// A look-up gives another position's count about once in 2^82 times.
    ///
    /// ```
    /// # use quadrille_movegen::{attacks::*, geometry::*, position::*, *};
    /// let perft = Perft::new().with_hash(1)?;
    /// assert_eq!(perft.count(&Position::default(), 4), Ok(152_050));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the system will not give that much memory.
    #[cfg(feature = "std")]
    pub fn with_hash(self, megabytes: usize) -> Result<Self, PerftError> {
        let table = || table::Table::new(megabytes).ok_or(PerftError::Memory(megabytes));
        Ok(Self { table: (megabytes > 0).then(table).transpose()?, ..self })
    }

    /// Counts on `threads` threads, up to 1,024. 0 means one thread for each core.
    ///
    /// ```
    /// # use quadrille_movegen::{attacks::*, geometry::*, position::*, *};
    /// let perft = Perft::new().with_threads(2)?;
    /// assert_eq!(perft.count(&Position::default(), 4), Ok(152_050));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If that is too many, or the system will not start them.
    #[cfg(feature = "parallel")]
    pub fn with_threads(self, threads: usize) -> Result<Self, PerftError> {
        let start = || rayon::ThreadPoolBuilder::new().num_threads(threads).build().ok();
        let pool = match threads {
            1 => None,
            ..=MAX_THREADS => Some(start().ok_or(PerftError::Threads(threads))?),
            _ => return Err(PerftError::Threads(threads)),
        };
        Ok(Self { pool, ..self })
    }

    /// Counts the sequences of `depth` legal moves from `position`.
    ///
    /// ```
    /// # use quadrille_movegen::{attacks::*, geometry::*, position::*, *};
    /// assert_eq!(Perft::new().count(&Position::default(), 1), Ok(20));
    /// assert_eq!(Perft::new().count(&Position::default(), 13), Err(PerftError::TooDeep(13)));
    /// ```
    ///
    /// # Errors
    ///
    /// If `depth` is over [`MAX_PERFT_DEPTH`].
    #[inline]
    pub fn count(&self, position: &Position, depth: u32) -> Result<u128, PerftError> {
        self.count_until(position, depth, &AtomicBool::new(false))
    }

    /// Counts as [`count`](Self::count) does, but gives up soon after another thread sets `stop`.
    /// Once set, `stop` must stay set until this method returns.
    ///
    /// ```
    /// # use quadrille_movegen::{attacks::*, geometry::*, position::*, *};
    /// let stop = std::sync::atomic::AtomicBool::new(true);
    /// let count = Perft::new().count_until(&Position::default(), 12, &stop);
    /// assert_eq!(count, Err(PerftError::Stopped));
    /// ```
    ///
    /// # Errors
    ///
    /// If `depth` is over [`MAX_PERFT_DEPTH`], or `stop` was set.
    #[inline]
    pub fn count_until(
        &self,
        position: &Position,
        depth: u32,
        stop: &AtomicBool,
    ) -> Result<u128, PerftError> {
        if depth > MAX_PERFT_DEPTH {
            return Err(PerftError::TooDeep(depth));
        }
        let count = self.backend.run(PerftRun { perft: self, root: position, depth, stop });
        if stop.load(Relaxed) { Err(PerftError::Stopped) } else { Ok(count) }
    }

    /// Counts the sequences of `depth` legal moves, and calls `report` with each first move and the
    /// number of sequences that begin with it. This narrows down where two programs disagree.
    ///
    /// ```
    /// # use quadrille_movegen::{attacks::*, geometry::*, position::*, *};
    /// let mut counts = std::collections::HashMap::new();
    /// Perft::new().divide(&Position::default(), 2, |mv, count| _ = counts.insert(mv, count))?;
    /// assert_eq!(counts[&"f2f3".parse::<Move>()?], 18); // Red's queen pins a Blue pawn.
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If `depth` is over [`MAX_PERFT_DEPTH`].
    pub fn divide(
        &self,
        position: &Position,
        depth: u32,
        mut report: impl FnMut(Move, u128),
    ) -> Result<u128, PerftError> {
        if depth > MAX_PERFT_DEPTH {
            return Err(PerftError::TooDeep(depth));
        }
        let Some(depth) = depth.checked_sub(1) else { return Ok(1) };
        let (mut position, mut total) = (position.clone(), 0);
        for &mv in &position.legal_moves() {
            let undo = position.do_move(mv);
            let count = self.count(&position, depth)?;
            position.undo_move(undo);
            report(mv, count);
            total += count;
        }
        Ok(total)
    }
}

/// Why perft did not run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PerftError {
    /// The depth is over [`MAX_PERFT_DEPTH`].
    TooDeep(u32),
    /// A hash table of this many MiB could not be allocated.
    Memory(usize),
    /// This many threads could not be started.
    Threads(usize),
    /// `perft_split` was asked to split at a depth with over ten million sequences.
    TooManyParts(u32),
    /// The count was [stopped](Perft::count_until).
    Stopped,
}

impl fmt::Display for PerftError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::TooDeep(depth) => {
                write!(f, "depth {depth} could overflow the count; the most is {MAX_PERFT_DEPTH}")
            }
            Self::Memory(megabytes) => write!(f, "no memory for a hash table of {megabytes} MiB"),
            Self::TooManyParts(depth) => {
                write!(f, "depth {depth} has over ten million sequences; split at a lower one")
            }
            Self::Stopped => f.write_str("the count was stopped"),
            Self::Threads(threads) => {
                write!(f, "cannot start {threads} threads; the most is {MAX_THREADS}")
            }
        }
    }
}

impl core::error::Error for PerftError {}
