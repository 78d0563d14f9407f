//! The ways to find a rider's attacks, and which suits a shape.

use crate::Shape;
use std::{fmt, str::FromStr};

/// A way to find riders' attacks. All give the same answers, and where one cannot serve a shape
/// or a CPU, the best of the others stands in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Method {
    /// Look-ups in 64-bit slices of the board, indexed by PEXT. On plain 8x8, and where PEXT is
    /// missing or slow, it is [`MagicSlices`](Self::MagicSlices).
    Slices,
    /// The same, indexed by multiplication with magic numbers.
    MagicSlices,
    /// All rays advance together, a step at a time. It needs fast PEXT, and its table may take
    /// 16 MiB.
    Shells,
    /// Each ray is scanned a word at a time.
    Rays,
    /// PEXT gathers each line's pieces, and tables give the span that the rider sees. It needs fast
    /// PEXT, two axes, and lines of 16 cells at most that pass no rank twice.
    Spans,
    /// Each line is a mask, and a subtraction finds its attacks. The board must have 128 cells and
    /// four axes at most, and no line that passes a rank twice.
    Lines,
    /// Each line is a slice that gives its rays' lengths, and stored rays are rotated into place. A line
    /// may have 64 cells and a ring 32. With wraps, the number of cells must be a power of two from 64.
    Strips,
    /// Every cell of every ray is visited, with no branch. Its table may take 16 MiB.
    Sweep,
}

impl Method {
    /// Every method.
    pub const ALL: &[Self] = &[
        Self::Slices,
        Self::MagicSlices,
        Self::Shells,
        Self::Rays,
        Self::Spans,
        Self::Lines,
        Self::Strips,
        Self::Sweep,
    ];

    /// `slices`, `magic`, `shells`, `rays`, `spans`, `lines`, `strips` or `sweep`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Slices => "slices",
            Self::MagicSlices => "magic",
            Self::Shells => "shells",
            Self::Rays => "rays",
            Self::Spans => "spans",
            Self::Lines => "lines",
            Self::Strips => "strips",
            Self::Sweep => "sweep",
        }
    }

    /// The methods that suit shapes like this one, the fastest first; see docs/board-methods.md.
    /// The last serves every shape on every CPU.
    pub(crate) fn ranking(shape: &Shape, fast_pext: bool) -> impl Iterator<Item = Self> + use<> {
        let longest = shape.lengths().iter().copied().max().unwrap_or(1);
        let (axes, has_wraps) = (shape.axes(), shape.has_wraps());
        let has_short_rays = longest <= 8 && !has_wraps;
        let ranking = [
            (Self::MagicSlices, is_chessboard(shape)),
            (Self::Slices, fast_pext && fits_a_plane(shape)),
            (Self::Shells, axes > 2 && longest <= 64 && !has_wraps),
            (Self::Spans, true),
            (Self::Sweep, axes > 3 && has_short_rays),
            (Self::Lines, true),
            (Self::Strips, axes <= 2 || shape.words() <= 16),
            (Self::Shells, longest <= 16 && shape.words() <= 16),
            (Self::Sweep, has_short_rays),
            (Self::Slices, has_wraps),
            (Self::Rays, true),
        ];
        let suits =
            move |&(method, suits): &(Self, bool)| suits && (fast_pext || method != Self::Shells);
        ranking.into_iter().filter(suits).map(|(method, _)| method)
    }
}

/// Whether the whole board lies in one 8x8 slice.
pub(crate) fn fits_a_plane(shape: &Shape) -> bool {
    matches!(shape.lengths(), [..=8, ..=8]) && !shape.has_wraps()
}

/// Whether the board is its own one slice.
pub(crate) fn is_chessboard(shape: &Shape) -> bool {
    shape.lengths() == [8, 8] && !shape.has_wraps()
}

impl fmt::Display for Method {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A name that belongs to no method.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the methods are slices, magic, shells, rays, spans, lines, strips and sweep")]
#[non_exhaustive]
pub struct ParseMethodError;

impl FromStr for Method {
    type Err = ParseMethodError;

    fn from_str(name: &str) -> Result<Self, ParseMethodError> {
        Self::ALL
            .iter()
            .copied()
            .find(|method| method.name().eq_ignore_ascii_case(name))
            .ok_or(ParseMethodError)
    }
}
