//! The squares that castling involves.

use crate::generated::castling;
use crate::{Color, Square, SquareSet};

/// Which rook a king castles with. The direction depends on the king's home square.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
pub enum CastlingSide {
    /// `O-O`: toward the rook three squares away.
    Kingside,
    /// `O-O-O`: toward the rook four squares away.
    Queenside,
}

impl CastlingSide {
    /// Kingside, then queenside.
    pub const ALL: [Self; 2] = [Self::Kingside, Self::Queenside];
}

/// One way to castle: the king goes two squares toward the rook, which lands on the square crossed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Castle {
    gap: SquareSet,
    king_from: Square,
    king_to: Square,
    rook_from: Square,
    rook_to: Square,
    side: CastlingSide,
}

static CASTLES: [[[Castle; 2]; 2]; 4] = castling::CASTLES;

impl Castle {
    pub(crate) const fn new(squares: [Square; 4], gap: SquareSet) -> Self {
        let [king_from, king_to, rook_from, rook_to] = squares;
        let side = match king_from.distance(rook_from) {
            3 => CastlingSide::Kingside,
            _ => CastlingSide::Queenside,
        };
        Self { gap, king_from, king_to, rook_from, rook_to, side }
    }

    /// How `color`'s king on `king` castles to `side`. `None` unless the king stands on one of the
    /// two middle squares of its back row.
    ///
    /// ```
    /// # use quadrille_geometry::*;
    /// let castle = Castle::find(Color::Red, Square::H1, CastlingSide::Kingside).unwrap();
    /// assert_eq!((castle.king_to(), castle.rook_to()), (Square::J1, Square::I1));
    /// assert_eq!(Castle::find(Color::Red, Square::H2, CastlingSide::Kingside), None);
    /// ```
    #[inline]
    pub fn find(color: Color, king: Square, side: CastlingSide) -> Option<&'static Self> {
        Self::both(color, king).iter().find(|way| way.king_from == king && way.side() == side)
    }

    /// The two castles of a king that is known to be on a home square: first toward the rook on the
    /// lower square, then toward the other rook.
    #[doc(hidden)]
    #[inline(always)]
    pub const fn both(color: Color, king: Square) -> &'static [Self; 2] {
        let homes = &CASTLES[color.index()];
        &homes[(homes[1][0].king_from.bit() == king.bit()) as usize]
    }

    /// Whether this is `O-O` or `O-O-O`.
    ///
    /// ```
    /// # use quadrille_geometry::*;
    /// let castle = Castle::find(Color::Blue, Square::A7, CastlingSide::Kingside).unwrap();
    /// assert_eq!((castle.side(), castle.rook_from()), (CastlingSide::Kingside, Square::A4));
    /// ```
    #[inline]
    pub const fn side(&self) -> CastlingSide {
        self.side
    }

    /// The king's home square.
    ///
    /// ```
    /// # use quadrille_geometry::*;
    /// let castle = Castle::find(Color::Red, Square::H1, CastlingSide::Queenside).unwrap();
    /// assert_eq!(castle.king_from(), Square::H1);
    /// ```
    #[inline(always)]
    pub const fn king_from(&self) -> Square {
        self.king_from
    }

    /// Where the king lands.
    ///
    /// ```
    /// # use quadrille_geometry::*;
    /// let castle = Castle::find(Color::Red, Square::H1, CastlingSide::Queenside).unwrap();
    /// assert_eq!(castle.king_to(), Square::F1);
    /// ```
    #[inline(always)]
    pub const fn king_to(&self) -> Square {
        self.king_to
    }

    /// The rook's home square.
    ///
    /// ```
    /// # use quadrille_geometry::*;
    /// let castle = Castle::find(Color::Red, Square::H1, CastlingSide::Queenside).unwrap();
    /// assert_eq!(castle.rook_from(), Square::D1);
    /// ```
    #[inline(always)]
    pub const fn rook_from(&self) -> Square {
        self.rook_from
    }

    /// Where the rook lands, which is the square that the king crosses.
    ///
    /// ```
    /// # use quadrille_geometry::*;
    /// let castle = Castle::find(Color::Red, Square::H1, CastlingSide::Queenside).unwrap();
    /// assert_eq!(castle.rook_to(), Square::G1);
    /// ```
    #[inline(always)]
    pub const fn rook_to(&self) -> Square {
        self.rook_to
    }

    /// The squares between king and rook, which must be empty.
    ///
    /// ```
    /// # use quadrille_geometry::*;
    /// let castle = Castle::find(Color::Red, Square::H1, CastlingSide::Queenside).unwrap();
    /// assert!(castle.gap().iter().eq([Square::E1, Square::F1, Square::G1]));
    /// ```
    #[inline(always)]
    pub const fn gap(&self) -> SquareSet {
        self.gap
    }
}
