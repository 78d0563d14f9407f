//! Rotating the board, so that any player can be treated as Red.
//!
//! Quarter turns are the game's only symmetries, since a mirror would reverse the order of play.

use crate::{ByColor, Color, ColorSet, Square, SquareSet};

impl Color {
    /// The colour that this one has once the board is turned to put `seat` in Red's place.
    ///
    /// ```
    /// use quadrille_geometry::Color;
    ///
    /// assert_eq!(Color::Yellow.seen_by(Color::Blue), Color::Blue); // The next to play.
    /// ```
    #[inline]
    #[must_use]
    pub const fn seen_by(self, seat: Self) -> Self {
        self.after(4 - seat.index())
    }
}

impl ColorSet {
    /// The set with every colour [seen by](Color::seen_by) `seat`.
    ///
    /// ```
    /// # use quadrille_geometry::*;
    /// assert_eq!(ColorSet::from(Color::Blue).seen_by(Color::Blue), Color::Red.into());
    /// ```
    #[inline]
    #[must_use]
    pub fn seen_by(self, seat: Color) -> Self {
        self.iter().map(|color| color.seen_by(seat)).collect()
    }
}

impl<T> ByColor<T> {
    /// The values with `seat`'s in Red's place, and the others in the order of play after it.
    ///
    /// ```
    /// # use quadrille_geometry::*;
    /// let points = ByColor::new([0, 20, 3, 9]);
    /// assert_eq!(points.seen_by(Color::Blue).into_array(), [20, 3, 9, 0]);
    /// ```
    #[inline]
    #[must_use]
    pub fn seen_by(self, seat: Color) -> Self {
        let mut values = self.into_array();
        values.rotate_left(seat.index());
        Self::new(values)
    }
}

impl Square {
    /// Where this square lies once the board is turned to put `seat` in Red's place.
    ///
    /// ```
    /// use quadrille_geometry::{Color, Square};
    ///
    /// let king = Square::A7.seen_by(Color::Blue);
    /// assert_eq!(king, Square::H1);
    /// assert_eq!(king.rotated_to(Color::Blue), Square::A7);
    /// ```
    #[inline]
    #[must_use]
    pub const fn seen_by(self, seat: Color) -> Self {
        // The border is as wide on every side, so a bit's two nibbles turn as the coordinates do.
        let swapped = self.bit().rotate_left(4 * seat as u32);
        Self::from_bit(swapped ^ [0x00, 0x0f, 0xff, 0xf0][seat.index()])
    }

    /// Takes a square as `seat` sees it, and gives the square on the real board. This undoes
    /// [`seen_by`](Self::seen_by).
    ///
    /// ```
    /// # use quadrille_geometry::*;
    /// // Red's left rook starts on d1, and Blue's on a11.
    /// assert_eq!(Square::D1.rotated_to(Color::Blue), Square::A11);
    /// ```
    #[inline]
    #[must_use]
    pub const fn rotated_to(self, seat: Color) -> Self {
        self.seen_by(Color::Red.seen_by(seat))
    }
}

impl SquareSet {
    /// The set with every square [seen by](Square::seen_by) `seat`.
    ///
    /// ```
    /// # use quadrille_geometry::*;
    /// // Blue's back row is file a.
    /// assert_eq!(SquareSet::file(0).seen_by(Color::Blue), SquareSet::rank(0));
    /// ```
    #[must_use]
    pub fn seen_by(self, seat: Color) -> Self {
        self.iter().map(|square| square.seen_by(seat)).collect()
    }

    /// The set with every square [rotated to](Square::rotated_to) `seat`.
    ///
    /// ```
    /// # use quadrille_geometry::*;
    /// assert_eq!(SquareSet::rank(0).rotated_to(Color::Yellow), SquareSet::rank(13));
    /// ```
    #[must_use]
    pub fn rotated_to(self, seat: Color) -> Self {
        self.iter().map(|square| square.rotated_to(seat)).collect()
    }
}
