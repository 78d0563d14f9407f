//! The playable squares.

use crate::generated::squares::ALL;
use crate::{Color, Direction};
use core::{fmt, str::FromStr};

/// One of the 160 playable squares. They are ordered by rank, then by file.
///
/// Files `a` to `n` are numbered 0 to 13 from Blue's side, and ranks 1 to 14 are numbered 0 to 13
/// from Red's.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square(u8);

static DENSE_INDEX: [u8; 256] = {
    let mut table = [0; 256];
    let mut index = 0;
    while index < Square::COUNT {
        table[ALL[index].0 as usize] = index as u8;
        index += 1;
    }
    table
};

impl Square {
    /// How many squares are playable.
    pub const COUNT: usize = 160;
    /// How many squares the 14x14 grid has, corners included.
    pub const GRID_COUNT: usize = 196;
    /// Every playable square, in the order of [`index`](Self::index).
    pub const ALL: [Self; Self::COUNT] = ALL;

    /// The square on this file and rank, unless that is in a corner or off the board.
    #[inline]
    pub const fn new(file: u8, rank: u8) -> Option<Self> {
        match (file, rank) {
            (0..14, 3..11) | (3..11, 0..14) => Some(Self(16 * (rank + 1) + file + 1)),
            _ => None,
        }
    }

    /// The square with this dense [`index`](Self::index).
    #[inline]
    pub const fn from_index(index: usize) -> Option<Self> {
        let all: &[Self; Self::COUNT] = &ALL;
        if index < Self::COUNT { Some(all[index]) } else { None }
    }

    /// The square with this [`grid_index`](Self::grid_index), unless that is in a corner.
    #[inline]
    pub const fn from_grid_index(index: usize) -> Option<Self> {
        if index < Self::GRID_COUNT { Self::new(index as u8 % 14, index as u8 / 14) } else { None }
    }

    /// The file, from 0 for `a` to 13 for `n`.
    #[inline]
    pub const fn file(self) -> u8 {
        self.0 % 16 - 1
    }

    /// The rank, from 0 for the first to 13 for the fourteenth.
    #[inline]
    pub const fn rank(self) -> u8 {
        self.0 / 16 - 1
    }

    /// How many steps the square is from `color`'s back row: 1 is where its pawns start.
    #[inline]
    pub const fn row(self, color: Color) -> u8 {
        match color {
            Color::Red => self.rank(),
            Color::Blue => self.file(),
            Color::Yellow => 13 - self.rank(),
            Color::Green => 13 - self.file(),
        }
    }

    /// The dense index in `0..160`: d1 is 0, k1 is 7, d2 is 8 and k14 is 159.
    #[inline]
    pub const fn index(self) -> usize {
        DENSE_INDEX[self.0 as usize] as usize
    }

    /// The index in `0..196` on the whole grid: `14 * rank + file`.
    #[inline]
    pub const fn grid_index(self) -> usize {
        14 * self.rank() as usize + self.file() as usize
    }

    /// The square so many files east and ranks north, if it is playable.
    #[inline]
    pub const fn offset(self, files: i8, ranks: i8) -> Option<Self> {
        Self::new(self.file().wrapping_add_signed(files), self.rank().wrapping_add_signed(ranks))
    }

    /// The neighbour in `direction`, if it is playable.
    #[inline]
    pub const fn step(self, direction: Direction) -> Option<Self> {
        let (files, ranks) = direction.delta();
        self.offset(files, ranks)
    }

    /// The larger of the distances in files and in ranks.
    #[inline]
    pub const fn distance(self, other: Self) -> u8 {
        let files = self.file().abs_diff(other.file());
        let ranks = self.rank().abs_diff(other.rank());
        if files > ranks { files } else { ranks }
    }

    /// The square's bit in a set: 16 bits a rank, inside a border of unused bits.
    #[doc(hidden)]
    #[inline(always)]
    pub const fn bit(self) -> u8 {
        self.0
    }

    /// The caller knows that `bit` is playable.
    #[doc(hidden)]
    #[inline(always)]
    pub const fn from_bit(bit: u8) -> Self {
        Self(bit)
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (file, rank) = (b'a' + self.file(), self.rank() + 1);
        let name: &[u8] =
            if rank < 10 { &[file, b'0' + rank] } else { &[file, b'1', b'0' + rank - 10] };
        f.pad(str::from_utf8(name).map_err(|_| fmt::Error)?)
    }
}

impl fmt::Debug for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// Why a text is not a square.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ParseSquareError {
    /// It is not a file from `a` to `n` and a rank from 1 to 14.
    Malformed,
    /// It lies in one of the cut corners.
    Corner,
}

impl fmt::Display for ParseSquareError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Malformed => "a square is a file from a to n and a rank from 1 to 14",
            Self::Corner => "the corners are not part of the board",
        })
    }
}

impl core::error::Error for ParseSquareError {}

impl FromStr for Square {
    type Err = ParseSquareError;

    #[inline]
    fn from_str(text: &str) -> Result<Self, ParseSquareError> {
        let (file, rank) = match *text.as_bytes() {
            [file @ b'a'..=b'n', rank @ b'1'..=b'9'] => (file, rank - b'1'),
            [file @ b'a'..=b'n', b'1', ones @ b'0'..=b'4'] => (file, ones - b'0' + 9),
            _ => return Err(ParseSquareError::Malformed),
        };
        Self::new(file - b'a', rank).ok_or(ParseSquareError::Corner)
    }
}
