//! The four players, and a value for each.

use crate::{Direction, ParseNameError};
use core::{fmt, ops, str::FromStr};

/// A player, in the order of play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
pub enum Color {
    /// Starts on rank 1 and moves first.
    Red,
    /// Starts on file `a`.
    Blue,
    /// Starts on rank 14.
    Yellow,
    /// Starts on file `n`.
    Green,
}

impl Color {
    /// All four, in the order of play.
    pub const ALL: [Self; 4] = [Self::Red, Self::Blue, Self::Yellow, Self::Green];

    /// The place in the order of play, from 0 for Red.
    ///
    /// ```
    /// # use quadrille_geometry::*;
    /// assert_eq!(Color::ALL.map(Color::index), [0, 1, 2, 3]);
    /// ```
    #[inline(always)]
    pub const fn index(self) -> usize {
        self as usize
    }

    /// The colour `seats` places later in the order of play.
    ///
    /// ```
    /// # use quadrille_geometry::*;
    /// assert_eq!(Color::Yellow.after(3), Color::Blue);
    /// ```
    #[inline(always)]
    #[must_use]
    pub const fn after(self, seats: usize) -> Self {
        match self.index().wrapping_add(seats) % 4 {
            0 => Self::Red,
            1 => Self::Blue,
            2 => Self::Yellow,
            _ => Self::Green,
        }
    }

    /// The colour that plays next when all four are in play.
    ///
    /// ```
    /// # use quadrille_geometry::*;
    /// assert_eq!(Color::Green.next(), Color::Red);
    /// ```
    #[inline(always)]
    #[must_use]
    pub const fn next(self) -> Self {
        self.after(1)
    }

    /// The colour across the board: the partner in Teams.
    ///
    /// ```
    /// # use quadrille_geometry::*;
    /// assert_eq!(Color::Blue.opposite(), Color::Green);
    /// ```
    #[inline(always)]
    #[must_use]
    pub const fn opposite(self) -> Self {
        self.after(2)
    }

    /// The direction in which this colour's pawns move.
    ///
    /// ```
    /// # use quadrille_geometry::*;
    /// assert_eq!(Square::B7.step(Color::Blue.forward()), Some(Square::C7));
    /// ```
    #[inline(always)]
    pub const fn forward(self) -> Direction {
        match self {
            Self::Red => Direction::North,
            Self::Blue => Direction::East,
            Self::Yellow => Direction::South,
            Self::Green => Direction::West,
        }
    }

    /// The colour's letter in FEN4: `r`, `b`, `y` or `g`.
    ///
    /// ```
    /// # use quadrille_geometry::*;
    /// assert_eq!(Color::Yellow.letter(), 'y');
    /// ```
    pub const fn letter(self) -> char {
        b"rbyg"[self.index()] as char
    }

    /// The colour with this [`letter`](Self::letter), in either case.
    ///
    /// ```
    /// # use quadrille_geometry::*;
    /// assert_eq!(Color::from_letter('G'), Some(Color::Green));
    /// assert_eq!(Color::from_letter('w'), None);
    /// ```
    #[inline]
    pub fn from_letter(letter: char) -> Option<Self> {
        Self::ALL.into_iter().find(|color| color.letter() == letter.to_ascii_lowercase())
    }

    /// The colour's English name, with a capital.
    ///
    /// ```
    /// # use quadrille_geometry::*;
    /// assert_eq!(Color::Blue.name(), "Blue");
    /// ```
    pub const fn name(self) -> &'static str {
        ["Red", "Blue", "Yellow", "Green"][self.index()]
    }
}

impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Reads a [name](Color::name) or a [letter](Color::letter), in any case.
impl FromStr for Color {
    type Err = ParseNameError;

    fn from_str(text: &str) -> Result<Self, ParseNameError> {
        let is_named = |color: &Self| {
            [color.name(), &color.name()[..1]].iter().any(|name| name.eq_ignore_ascii_case(text))
        };
        Self::ALL.into_iter().find(is_named).ok_or(ParseNameError("red, blue, yellow or green"))
    }
}

/// One value for each colour, indexed by [`Color`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(transparent))]
pub struct ByColor<T>([T; 4]);

impl<T> ByColor<T> {
    /// Takes the values for Red, Blue, Yellow and Green, in that order.
    ///
    /// ```
    /// # use quadrille_geometry::*;
    /// let points = ByColor::new([0, 20, 3, 9]);
    /// assert_eq!(points[Color::Blue], 20);
    /// ```
    #[inline]
    pub const fn new(values: [T; 4]) -> Self {
        Self(values)
    }

    /// Calls `value` for each colour, in the order of play.
    ///
    /// ```
    /// # use quadrille_geometry::*;
    /// let partners = ByColor::from_fn(Color::opposite);
    /// assert_eq!(partners[Color::Red], Color::Yellow);
    /// ```
    #[inline]
    pub fn from_fn(value: impl FnMut(Color) -> T) -> Self {
        Self(Color::ALL.map(value))
    }

    /// The values for Red, Blue, Yellow and Green.
    ///
    /// ```
    /// # use quadrille_geometry::*;
    /// assert_eq!(ByColor::from_fn(Color::letter).into_array(), ['r', 'b', 'y', 'g']);
    /// ```
    #[inline]
    pub fn into_array(self) -> [T; 4] {
        self.0
    }

    /// Each colour with its value, in the order of play.
    ///
    /// ```
    /// # use quadrille_geometry::*;
    /// let points = ByColor::new([0, 20, 3, 9]);
    /// assert_eq!(points.iter().max_by_key(|&(_, points)| points), Some((Color::Blue, &20)));
    /// ```
    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = (Color, &T)> {
        Color::ALL.into_iter().zip(&self.0)
    }
}

impl<T> ops::Index<Color> for ByColor<T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, color: Color) -> &T {
        &self.0[color.index()]
    }
}

impl<T> ops::IndexMut<Color> for ByColor<T> {
    #[inline(always)]
    fn index_mut(&mut self, color: Color) -> &mut T {
        &mut self.0[color.index()]
    }
}
