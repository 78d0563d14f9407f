//! Directions, and the sets of them that riders use.

use crate::{Cell, MAX_AXES, Offset, Shape};
use std::ops;

/// A set of directions for a rider, named by how many axes they move along at once. A direction along
/// exactly n axes is called n-agonal: a rook's directions are 1-agonal, and a bishop's are 2-agonal.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Agonals(pub(crate) u8);

impl Agonals {
    /// No direction.
    pub const NONE: Self = Self(0);
    /// Every direction, as a queen has.
    pub const ALL: Self = Self((1 << MAX_AXES) - 1);

    /// The n-agonal directions: 1 for a rook, 2 for a bishop. The set is empty unless `n` is from 1
    /// to 6.
    #[inline]
    pub const fn of(n: usize) -> Self {
        if let 1..=MAX_AXES = n { Self(1 << (n - 1)) } else { Self::NONE }
    }

    /// Whether the n-agonals are in the set.
    #[inline]
    pub const fn contains(self, n: usize) -> bool {
        self.0 & Self::of(n).0 != 0
    }

    /// Each `n` in the set.
    #[inline]
    pub fn iter(self) -> impl Iterator<Item = usize> {
        let mut left = self.0;
        std::iter::from_fn(move || {
            let n = (left != 0).then_some(left.trailing_zeros() as usize + 1);
            left &= left.wrapping_sub(1);
            n
        })
    }

    /// The set as ranges of consecutive values of `n - 1`. A queen's set is a single range.
    #[inline(always)]
    pub(crate) fn runs(self) -> impl Iterator<Item = ops::Range<usize>> {
        let mut edges = u32::from(self.0 ^ self.0 << 1);
        std::iter::from_fn(move || {
            let mut next = || {
                let edge = (edges != 0).then_some(edges.trailing_zeros() as usize);
                edges &= edges.wrapping_sub(1);
                edge
            };
            Some(next()?..next()?)
        })
    }
}

impl ops::BitOr for Agonals {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

/// The direction with this `code`. Each base-3 digit of the code is the step along one axis, plus 1.
pub(crate) fn decode(mut code: usize, axes: usize) -> Offset {
    std::array::from_fn(|axis| {
        let digit = code % 3;
        code /= 3;
        if axis < axes { digit as i32 - 1 } else { 0 }
    })
}

/// How many axes a direction moves along.
pub(crate) fn agonal(direction: &Offset) -> usize {
    direction.iter().filter(|&&step| step != 0).count()
}

pub(crate) fn reversed(direction: &Offset) -> Offset {
    direction.map(|step| -step)
}

/// Sorts directions with the 1-agonal ones first. Also returns, for each n, the index at which the
/// n-agonal directions end.
pub(crate) fn by_agonal(all: impl Iterator<Item = Offset>) -> (Vec<Offset>, [usize; MAX_AXES + 1]) {
    let mut directions: Vec<Offset> = all.collect();
    directions.sort_by_key(agonal);
    let ends = std::array::from_fn(|n| directions.partition_point(|it| agonal(it) <= n));
    (directions, ends)
}

impl Shape {
    /// The directions among `agonals`, each as one step.
    pub fn directions(&self, agonals: Agonals) -> impl Iterator<Item = Offset> + use<> {
        let axes = self.axes();
        (0..3usize.pow(axes as u32))
            .map(move |code| decode(code, axes))
            .filter(move |step| agonals.contains(agonal(step)))
    }

    /// One direction for each line through a cell, which leaves out the opposite of each direction.
    pub(crate) fn line_directions(&self, agonals: Agonals) -> impl Iterator<Item = Offset> + use<> {
        self.directions(agonals).filter(|direction| *direction > reversed(direction))
    }

    /// How many lines of two cells or more run along `agonals`. A hole ends a line.
    pub fn line_count(&self, agonals: Agonals) -> usize {
        let lines = self.line_directions(agonals).flat_map(|direction| self.lines(direction));
        lines.filter(|(line, _)| line.len() > 1).count()
    }

    /// The cells of each line along `direction`, and whether the line is a ring.
    pub(crate) fn lines(&self, direction: Offset) -> impl Iterator<Item = (Vec<Cell>, bool)> {
        // Lines with two ends come first. Any cell that is then left over lies on a ring.
        let ends = self.cells().filter(move |&it| self.step(it, &reversed(&direction)).is_none());
        let starts = ends.map(|it| (it, false)).chain(self.cells().map(|it| (it, true)));
        let mut seen = vec![false; self.cell_count()];
        starts.filter_map(move |(start, is_ring)| {
            let start = Some(start).filter(|start| !seen[start.index()])?;
            let line: Vec<Cell> = [start].into_iter().chain(self.ray(start, direction)).collect();
            line.iter().for_each(|cell| seen[cell.index()] = true);
            Some((line, is_ring))
        })
    }
}
