//! The ways to find a rider's attacks, and which suits a shape.

use crate::Shape;
use std::{fmt, str::FromStr};

/// A way to find riders' attacks. All give the same answers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Method {
    /// Look-ups in 64-bit slices of the board, indexed by PEXT. On plain 8x8, and where PEXT is
    /// missing or slow, it is [`MagicSlices`](Self::MagicSlices).
    Slices,
    /// The same, indexed by multiplication with magic numbers.
    MagicSlices,
    /// All rays advance together, a step at a time. Without fast PEXT, or if its table would pass
    /// 16 MiB, the best of the others stands in.
    Shells,
    /// Each ray is scanned a word at a time.
    Rays,
}

impl Method {
    /// Every method.
    pub const ALL: &[Self] = &[Self::Slices, Self::MagicSlices, Self::Shells, Self::Rays];

    /// `slices`, `magic`, `shells` or `rays`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Slices => "slices",
            Self::MagicSlices => "magic",
            Self::Shells => "shells",
            Self::Rays => "rays",
        }
    }

    /// The method that measures fastest on shapes like this one; see docs/board-methods.md.
    /// Without `fast_pext` it is never shells.
    pub(crate) fn best(shape: &Shape, fast_pext: bool) -> Self {
        let longest = shape.lengths().iter().copied().max().unwrap_or(1);
        let suits_shells = match (shape.has_wraps(), shape.axes()) {
            (true, _) => longest <= 16 && shape.words() <= 16,
            (false, ..=2) => longest <= 16,
            (false, _) => longest <= 64,
        };
        if is_chessboard(shape) {
            Self::MagicSlices
        } else if fast_pext && fits_a_plane(shape) {
            Self::Slices
        } else if fast_pext && suits_shells {
            Self::Shells
        } else if shape.has_wraps() || shape.axes() > 2 {
            Self::Slices
        } else {
            Self::Rays
        }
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
#[error("the methods are slices, magic, shells and rays")]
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
