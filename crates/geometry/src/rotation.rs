//! Turning the board. It looks the same from every seat, but a mirror would reverse the order of
//! play, so quarter turns are its only symmetries.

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
    /// Every colour [seen by](Color::seen_by) `seat`.
    #[inline]
    #[must_use]
    pub fn seen_by(self, seat: Color) -> Self {
        self.iter().map(|color| color.seen_by(seat)).collect()
    }
}

impl<T> ByColor<T> {
    /// The values with `seat`'s in Red's place, and the others in the order of play after it.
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
        // The next player's rows run from this one's left to right.
        match Self::new(self.row(seat.next()), self.row(seat)) {
            Some(square) => square,
            None => unreachable!(),
        }
    }

    /// The square that is to `seat` what this one is to Red. It undoes [`seen_by`](Self::seen_by).
    #[inline]
    #[must_use]
    pub const fn rotated_to(self, seat: Color) -> Self {
        self.seen_by(Color::Red.seen_by(seat))
    }
}

impl SquareSet {
    /// Every square [seen by](Square::seen_by) `seat`.
    #[must_use]
    pub fn seen_by(self, seat: Color) -> Self {
        self.iter().map(|square| square.seen_by(seat)).collect()
    }

    /// Every square [rotated to](Square::rotated_to) `seat`.
    #[must_use]
    pub fn rotated_to(self, seat: Color) -> Self {
        self.iter().map(|square| square.rotated_to(seat)).collect()
    }
}
