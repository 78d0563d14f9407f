//! The five starting arrangements.

use crate::piece_code::PieceCode;
use crate::{PieceKind, Position, Rules, Setup};
use quadrille_geometry::{CastlingSide, Color, ColorSet, Square, SquareSet};

/// A starting arrangement. The arrangements differ only in which players have their king and queen
/// swapped.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Start {
    /// `4PC`, the default since April 2022: kings on h1, a7, g14 and n8.
    #[default]
    Modern,
    /// `4PCo`: kings on h1, a8, g14 and n7.
    Classic,
    /// `4PCb`: kings on h1, a7, h14 and n7.
    By,
    /// `4PCn`: kings on h1, a7, h14 and n8.
    Byg,
    /// `4PCrg`: kings on g1, a8, g14 and n8.
    Rg,
}

impl Start {
    /// Every arrangement.
    pub const ALL: &[Self] = &[Self::Modern, Self::Classic, Self::By, Self::Byg, Self::Rg];

    /// The name that may stand in place of a whole FEN4.
    ///
    /// ```
    /// # use quadrille_position::{geometry::*, *};
    /// assert_eq!(Start::Classic.alias(), "4PCo");
    /// assert_eq!("4PCo".parse::<Position>()?, Position::start(Start::Classic, Rules::TEAMS));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub const fn alias(self) -> &'static str {
        match self {
            Self::Modern => "4PC",
            Self::Classic => "4PCo",
            Self::By => "4PCb",
            Self::Byg => "4PCn",
            Self::Rg => "4PCrg",
        }
    }

    const fn kings(self) -> [Square; 4] {
        match self {
            Self::Modern => [Square::H1, Square::A7, Square::G14, Square::N8],
            Self::Classic => [Square::H1, Square::A8, Square::G14, Square::N7],
            Self::By => [Square::H1, Square::A7, Square::H14, Square::N7],
            Self::Byg => [Square::H1, Square::A7, Square::H14, Square::N8],
            Self::Rg => [Square::G1, Square::A8, Square::G14, Square::N8],
        }
    }
}

/// Writes the [alias](Start::alias).
impl core::fmt::Display for Start {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.pad(self.alias())
    }
}

impl From<Start> for Setup {
    fn from(start: Start) -> Self {
        use PieceKind::*;
        const BACK_ROW: [PieceKind; 8] = [Rook, Knight, Bishop, Queen, Queen, Bishop, Knight, Rook];
        let mut setup = Setup::empty()
            .with_castling(CastlingSide::Kingside, ColorSet::ALL)
            .with_castling(CastlingSide::Queenside, ColorSet::ALL);
        for (color, king) in Color::ALL.into_iter().zip(start.kings()) {
            let back_row = SquareSet::row(color, 0).iter().zip(BACK_ROW);
            let pawns = SquareSet::row(color, 1).iter().zip([Pawn; 8]);
            for (square, kind) in back_row.chain(pawns).chain([(king, King)]) {
                setup.pieces.set(square, PieceCode::active(color, kind));
            }
        }
        setup
    }
}

impl Position {
    /// The position before the first move.
    ///
    /// ```
    /// # use quadrille_position::{geometry::*, *};
    /// let position = Position::start(Start::Classic, Rules::FREE_FOR_ALL);
    /// assert_eq!(position.king(Color::Blue), Some(Square::A8));
    /// ```
    pub fn start(start: Start, rules: Rules) -> Self {
        Setup::from(start).build(rules).expect("every start has four kings and Red to move")
    }
}

/// The Modern start, in Teams.
impl Default for Position {
    fn default() -> Self {
        Self::start(Start::Modern, Rules::TEAMS)
    }
}
