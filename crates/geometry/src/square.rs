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

static NAMES: [&str; Square::COUNT] = {
    static LETTERS: [[u8; 3]; Square::COUNT] = {
        let (mut letters, mut index) = ([[0; 3]; _], 0);
        while index < Square::COUNT {
            let (file, rank) = (b'a' + ALL[index].file(), ALL[index].rank() + 1);
            letters[index] =
                if rank < 10 { [file, b'0' + rank, b' '] } else { [file, b'1', b'0' + rank - 10] };
            index += 1;
        }
        letters
    };
    let (mut names, mut index) = ([""; _], 0);
    while index < Square::COUNT {
        if let Ok(name) = str::from_utf8(LETTERS[index].trim_ascii_end()) {
            names[index] = name;
        }
        index += 1;
    }
    names
};

impl Square {
    /// How many squares are playable.
    pub const COUNT: usize = 160;
    /// How many squares the 14x14 grid has, corners included.
    pub const GRID_COUNT: usize = 196;
    /// Every playable square, in the order of [`index`](Self::index).
    pub const ALL: [Self; Self::COUNT] = ALL;

    /// The square on this file and rank, unless that is in a corner or off the board.
    ///
    /// ```
    /// # use quadrille_geometry::*;
    /// assert_eq!(Square::new(7, 0), Some(Square::H1));
    /// assert_eq!(Square::new(0, 0), None); // a1 is in a corner.
    /// ```
    #[inline]
    pub const fn new(file: u8, rank: u8) -> Option<Self> {
        match (file, rank) {
            (0..14, 3..11) | (3..11, 0..14) => Some(Self(16 * (rank + 1) + file + 1)),
            _ => None,
        }
    }

    /// The square with this [`index`](Self::index), or `None` from 160 up.
    ///
    /// ```
    /// # use quadrille_geometry::*;
    /// assert_eq!(Square::from_index(8), Some(Square::D2));
    /// assert_eq!(Square::from_index(160), None);
    /// ```
    #[inline]
    pub const fn from_index(index: usize) -> Option<Self> {
        let all: &[Self; Self::COUNT] = &ALL;
        if index < Self::COUNT { Some(all[index]) } else { None }
    }

    /// The square with this [`grid_index`](Self::grid_index), unless that is in a corner.
    ///
    /// ```
    /// # use quadrille_geometry::*;
    /// assert_eq!(Square::from_grid_index(3), Some(Square::D1));
    /// assert_eq!(Square::from_grid_index(0), None);
    /// ```
    #[inline]
    pub const fn from_grid_index(index: usize) -> Option<Self> {
        if index < Self::GRID_COUNT { Self::new(index as u8 % 14, index as u8 / 14) } else { None }
    }

    /// The file, from 0 for `a` to 13 for `n`.
    ///
    /// ```
    /// # use quadrille_geometry::*;
    /// assert_eq!((Square::A7.file(), Square::N8.file()), (0, 13));
    /// ```
    #[inline]
    pub const fn file(self) -> u8 {
        self.0 % 16 - 1
    }

    /// The rank, from 0 for the first to 13 for the fourteenth.
    ///
    /// ```
    /// # use quadrille_geometry::*;
    /// assert_eq!((Square::H1.rank(), Square::G14.rank()), (0, 13));
    /// ```
    #[inline]
    pub const fn rank(self) -> u8 {
        self.0 / 16 - 1
    }

    /// How many steps the square is from `color`'s back row. That player's pawns start on row 1.
    ///
    /// ```
    /// # use quadrille_geometry::*;
    /// assert_eq!(Square::B7.row(Color::Blue), 1);
    /// assert_eq!(Square::B7.row(Color::Green), 12);
    /// ```
    #[inline]
    pub const fn row(self, color: Color) -> u8 {
        match color {
            Color::Red => self.rank(),
            Color::Blue => self.file(),
            Color::Yellow => 13 - self.rank(),
            Color::Green => 13 - self.file(),
        }
    }

    /// The square's number among the 160 playable squares, counted from 0 along each rank in turn.
    ///
    /// ```
    /// # use quadrille_geometry::*;
    /// assert_eq!([Square::D1, Square::K1, Square::D2].map(Square::index), [0, 7, 8]);
    /// assert_eq!(Square::K14.index(), 159);
    /// ```
    #[inline]
    pub const fn index(self) -> usize {
        DENSE_INDEX[self.0 as usize] as usize
    }

    /// The square's number on the whole 14x14 grid, corners included: `14 * rank + file`.
    ///
    /// ```
    /// # use quadrille_geometry::*;
    /// assert_eq!(Square::D2.grid_index(), 14 + 3);
    /// ```
    #[inline]
    pub const fn grid_index(self) -> usize {
        14 * self.rank() as usize + self.file() as usize
    }

    /// The square `files` to the east and `ranks` to the north, if it is playable. Negative numbers
    /// go west and south.
    ///
    /// ```
    /// # use quadrille_geometry::*;
    /// assert_eq!(Square::E1.offset(-1, 2), Some(Square::D3));
    /// assert_eq!(Square::E1.offset(-2, 1), None); // c2 is in a corner.
    /// ```
    #[inline]
    pub const fn offset(self, files: i8, ranks: i8) -> Option<Self> {
        Self::new(self.file().wrapping_add_signed(files), self.rank().wrapping_add_signed(ranks))
    }

    /// The neighbour in `direction`, if it is playable.
    ///
    /// ```
    /// # use quadrille_geometry::*;
    /// assert_eq!(Square::D1.step(Direction::North), Some(Square::D2));
    /// assert_eq!(Square::D1.step(Direction::West), None);
    /// ```
    #[inline]
    pub const fn step(self, direction: Direction) -> Option<Self> {
        let (files, ranks) = direction.delta();
        self.offset(files, ranks)
    }

    /// The larger of the distances in files and in ranks.
    ///
    /// ```
    /// # use quadrille_geometry::*;
    /// assert_eq!(Square::E1.distance(Square::F3), 2);
    /// ```
    #[inline]
    pub const fn distance(self, other: Self) -> u8 {
        let files = self.file().abs_diff(other.file());
        let ranks = self.rank().abs_diff(other.rank());
        if files > ranks { files } else { ranks }
    }

    /// The square's name, as it is displayed.
    ///
    /// ```
    /// # use quadrille_geometry::*;
    /// assert_eq!([Square::H1, Square::K14].map(Square::name), ["h1", "k14"]);
    /// ```
    #[inline]
    pub const fn name(self) -> &'static str {
        NAMES[self.index()]
    }

    /// The square's bit in a set: 16 bits a rank, inside a border of unused bits.
    #[doc(hidden)]
    #[inline(always)]
    pub const fn bit(self) -> u8 {
        self.0
    }

    /// The square with this [`bit`](Self::bit). The caller must know that the square is playable.
    #[doc(hidden)]
    #[inline(always)]
    pub const fn from_bit(bit: u8) -> Self {
        Self(bit)
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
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
    /// The text is not a file from `a` to `n` followed by a rank from 1 to 14.
    Malformed,
    /// The square lies in one of the four corners that are cut from the board.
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
