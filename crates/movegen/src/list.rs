//! The list of moves.

use arrayvec::ArrayVec;
use core::{fmt, iter::FusedIterator, ops, slice};
use quadrille_position::Move;

/// Moves on the stack, with room for those of any position. It dereferences to a slice.
///
/// The order of generated moves is the same on every back end, but may change between releases.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct MoveList(ArrayVec<Move, CAPACITY>);

/// No position has more moves, however many pieces it holds.
///
/// Say that the mover has `n` pieces. A move that is no knight's comes along one of eight rays,
/// from the first piece on that ray, so each of the other `160 - n` squares receives at most 8.
/// Each piece may instead be a knight, with at most 8 moves. That makes `8 * 160`. Promotions
/// repeat a move: 14 pawns on one row, 3 squares each, and 4 more kinds than the one counted.
const CAPACITY: usize = 8 * 160 + 14 * 3 * 4;

impl MoveList {
    /// An empty list.
    #[inline(always)]
    pub fn new() -> Self {
        Self(ArrayVec::new())
    }

    /// Removes every move.
    #[inline(always)]
    pub fn clear(&mut self) {
        self.0.clear();
    }

    /// Keeps the moves that pass `test`, in their order.
    #[inline]
    pub fn retain(&mut self, mut test: impl FnMut(Move) -> bool) {
        self.0.retain(|&mut mv| test(mv));
    }

    #[inline(always)]
    pub(crate) fn push(&mut self, mv: Move) {
        self.0.push(mv);
    }
}

impl ops::Deref for MoveList {
    type Target = [Move];

    #[inline(always)]
    fn deref(&self) -> &[Move] {
        &self.0
    }
}

impl ops::DerefMut for MoveList {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [Move] {
        &mut self.0
    }
}

impl fmt::Debug for MoveList {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl<'a> IntoIterator for &'a MoveList {
    type Item = &'a Move;
    type IntoIter = slice::Iter<'a, Move>;

    #[inline(always)]
    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

impl IntoIterator for MoveList {
    type Item = Move;
    type IntoIter = Moves;

    #[inline(always)]
    fn into_iter(self) -> Moves {
        Moves { list: self, next: 0 }
    }
}

/// The moves of a [`MoveList`], by value.
#[derive(Clone, Debug)]
pub struct Moves {
    list: MoveList,
    next: usize,
}

impl Iterator for Moves {
    type Item = Move;

    #[inline(always)]
    fn next(&mut self) -> Option<Move> {
        let mv = *self.list.get(self.next)?;
        self.next += 1;
        Some(mv)
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        let left = self.list.len() - self.next;
        (left, Some(left))
    }
}

impl ExactSizeIterator for Moves {}
impl FusedIterator for Moves {}
