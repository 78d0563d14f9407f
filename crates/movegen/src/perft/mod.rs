//! Perft: the number of move sequences of a given length.

mod walk;

use crate::MoveGen;
use core::fmt;
use quadrille_attacks::{Backend, BackendKind, Job};
use quadrille_position::{Move, Position};

/// The greatest depth that is counted. No position has 1,500 moves, and `1500^12` fits in a `u128`,
/// so a count cannot wrap.
pub const MAX_PERFT_DEPTH: u32 = 12;

/// Counts the sequences of `depth` legal moves from `position`, on one thread.
///
/// A sequence that ends the game early counts nothing. King captures apply, but in free-for-all no
/// mate or stalemate is judged: a player with no move ends that line.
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
}

impl Default for Perft {
    fn default() -> Self {
        Self::new()
    }
}

impl Perft {
    /// Bulk counting on the best back end.
    pub fn new() -> Self {
        Self { backend: BackendKind::best(), bulk: true }
    }

    /// Counts on `backend`, or on what it [resolves](BackendKind::resolve) to.
    pub fn with_backend(self, backend: BackendKind) -> Self {
        Self { backend, ..self }
    }

    /// With bulk counting, the last ply's moves are only counted. Without it, each is listed, made
    /// and unmade.
    pub fn with_bulk_counting(self, bulk: bool) -> Self {
        Self { bulk, ..self }
    }

    /// Counts the sequences of `depth` legal moves from `position`.
    pub fn count(&self, position: &Position, depth: u32) -> Result<u128, PerftError> {
        self.divide(position, depth, |_, _| {})
    }

    /// Counts, and tells `report` each first move's share as it becomes known.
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
            let count = self.backend.run(Subtree { perft: self, position: &mut position, depth });
            position.undo_move(undo);
            report(mv, count);
            total += count;
        }
        Ok(total)
    }
}

struct Subtree<'a> {
    perft: &'a Perft,
    position: &'a mut Position,
    depth: u32,
}

impl Job for Subtree<'_> {
    type Output = u128;

    fn run<B: Backend>(self, backend: B) -> u128 {
        walk::count(backend, self.position, self.depth, self.perft.bulk)
    }
}

/// Why perft did not run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PerftError {
    /// The depth is over [`MAX_PERFT_DEPTH`].
    TooDeep(u32),
}

impl fmt::Display for PerftError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::TooDeep(depth) => {
                write!(f, "depth {depth} could overflow the count; the most is {MAX_PERFT_DEPTH}")
            }
        }
    }
}

impl core::error::Error for PerftError {}
