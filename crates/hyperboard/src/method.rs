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
    /// Each line is a mask, and a subtraction finds its attacks. The board must have 128 cells at
    /// most and four axes at most, and not wrap so that a line passes a rank twice.
    Lines,
    /// Each line is a slice, and its attacks are the difference of two stored sets. No line may pass
    /// 64 cells, nor the table about 2 MiB.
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
        Self::Lines,
        Self::Strips,
        Self::Sweep,
    ];

    /// `slices`, `magic`, `shells`, `rays`, `lines`, `strips` or `sweep`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Slices => "slices",
            Self::MagicSlices => "magic",
            Self::Shells => "shells",
            Self::Rays => "rays",
            Self::Lines => "lines",
            Self::Strips => "strips",
            Self::Sweep => "sweep",
        }
    }

    /// The methods that suit shapes like this one, the fastest first; see docs/board-methods.md.
    /// The last serves every shape on every CPU.
    pub(crate) fn ranking(shape: &Shape, fast_pext: bool) -> impl Iterator<Item = Self> + use<> {
        let longest = shape.lengths().iter().copied().max().unwrap_or(1);
        let suits_shells = match (shape.has_wraps(), shape.axes()) {
            (true, _) => longest <= 16 && shape.words() <= 16,
            (false, ..=2) => longest <= 16,
            (false, _) => longest <= 64,
        };
        let has_short_rays = shape.axes() > 2 && longest <= 8 && !shape.has_wraps();
        let ranking = [
            (Self::MagicSlices, is_chessboard(shape)),
            (Self::Slices, fast_pext && fits_a_plane(shape)),
            (Self::Shells, has_short_rays),
            (Self::Lines, true),
            (Self::Strips, true),
            (Self::Shells, suits_shells),
            (Self::Sweep, has_short_rays),
            (Self::Slices, shape.has_wraps() || shape.axes() > 2),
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
#[error("the methods are slices, magic, shells, rays, lines, strips and sweep")]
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
