//! Pieces.

use core::fmt;
use quadrille_geometry::{
    Color, Square, SquareSet, bishop_rays, king_attacks, knight_attacks, pawn_attacks, rook_rays,
};

/// What a piece is, whoever owns it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
pub enum PieceKind {
    /// A pawn, `P`.
    Pawn,
    /// A knight, `N`.
    Knight,
    /// A bishop, `B`.
    Bishop,
    /// A rook, `R`.
    Rook,
    /// A queen, `Q`.
    Queen,
    /// A 1-point queen, `D`: what a pawn promotes to in free-for-all. It moves as a queen, but
    /// taking it scores only 1 point.
    OnePointQueen,
    /// A king, `K`.
    King,
}

impl PieceKind {
    /// All seven, in the order of [`index`](Self::index).
    pub const ALL: [Self; 7] = {
        use PieceKind::*;
        [Pawn, Knight, Bishop, Rook, Queen, OnePointQueen, King]
    };

    /// The kind's place in [`ALL`](Self::ALL), from 0 to 6, for indexing tables.
    ///
    /// ```
    /// # use quadrille_position::{geometry::*, *};
    /// let values = [1, 3, 5, 5, 9, 1, 20];
    /// assert_eq!(values[PieceKind::Queen.index()], 9);
    /// ```
    #[inline(always)]
    pub const fn index(self) -> usize {
        self as usize
    }

    /// The capital letter that FEN4 uses.
    ///
    /// ```
    /// # use quadrille_position::{geometry::*, *};
    /// assert_eq!(PieceKind::OnePointQueen.letter(), 'D');
    /// ```
    #[inline]
    pub const fn letter(self) -> char {
        b"PNBRQDK"[self.index()] as char
    }

    /// The kind with this capital [`letter`](Self::letter).
    ///
    /// ```
    /// # use quadrille_position::{geometry::*, *};
    /// assert_eq!(PieceKind::from_letter('N'), Some(PieceKind::Knight));
    /// assert_eq!(PieceKind::from_letter('n'), None);
    /// ```
    #[inline]
    pub fn from_letter(letter: char) -> Option<Self> {
        Some(match letter {
            'P' => Self::Pawn,
            'N' => Self::Knight,
            'B' => Self::Bishop,
            'R' => Self::Rook,
            'Q' => Self::Queen,
            'D' => Self::OnePointQueen,
            'K' => Self::King,
            _ => return None,
        })
    }

    /// The English name, in lower case.
    ///
    /// ```
    /// # use quadrille_position::{geometry::*, *};
    /// assert_eq!(PieceKind::OnePointQueen.name(), "1-point queen");
    /// ```
    pub const fn name(self) -> &'static str {
        ["pawn", "knight", "bishop", "rook", "queen", "1-point queen", "king"][self.index()]
    }

    /// What a piece of this kind on `square` attacks on an empty board. Only a pawn needs `color`.
    ///
    /// ```
    /// # use quadrille_position::{geometry::*, *};
    /// let attacked = PieceKind::Pawn.empty_board_attacks(Color::Red, Square::H2);
    /// assert!(attacked.iter().eq([Square::G3, Square::I3]));
    /// ```
    #[inline(always)]
    pub fn empty_board_attacks(self, color: Color, square: Square) -> SquareSet {
        match self {
            Self::Pawn => pawn_attacks(color, square),
            Self::Knight => knight_attacks(square),
            Self::Bishop => bishop_rays(square),
            Self::Rook => rook_rays(square),
            Self::Queen | Self::OnePointQueen => rook_rays(square) | bishop_rays(square),
            Self::King => king_attacks(square),
        }
    }

    /// Whether some setting of the rules lets a pawn promote to this kind.
    #[inline]
    pub(crate) const fn is_promotion(self) -> bool {
        !matches!(self, Self::Pawn | Self::King)
    }

    /// The kind as a number from 1 to 7, which leaves 0 for "no piece".
    #[inline(always)]
    pub(crate) const fn code(self) -> u8 {
        self as u8 + 1
    }

    #[inline(always)]
    pub(crate) const fn from_code(code: u8) -> Option<Self> {
        use PieceKind::*;
        // The compiler would turn a `match` into a jump on the kind of piece, in each caller.
        const KINDS: &[Option<PieceKind>; 8] = &[
            None,
            Some(Pawn),
            Some(Knight),
            Some(Bishop),
            Some(Rook),
            Some(Queen),
            Some(OnePointQueen),
            Some(King),
        ];
        KINDS[code as usize % 8]
    }
}

impl fmt::Display for PieceKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A player's piece, or a grey one. It is displayed as in FEN4: `rP`, `drP` or `dP`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Piece {
    kind: PieceKind,
    owner: Option<Color>,
    grey: bool,
}

impl Piece {
    /// A piece that is not grey must have an owner.
    #[inline(always)]
    pub(crate) const fn from_parts(kind: PieceKind, owner: Option<Color>, grey: bool) -> Self {
        Self { kind, owner, grey }
    }

    /// A piece in its player's colour.
    ///
    /// ```
    /// # use quadrille_position::{geometry::*, *};
    /// assert_eq!(Piece::new(Color::Red, PieceKind::Pawn).to_string(), "rP");
    /// ```
    #[inline(always)]
    pub const fn new(color: Color, kind: PieceKind) -> Self {
        Self { kind, owner: Some(color), grey: false }
    }

    /// A grey piece, with its former owner if that is known. Pieces turn grey when their owner
    /// leaves a free-for-all game. They block lines and anyone may take them, but they never move
    /// or attack.
    ///
    /// ```
    /// # use quadrille_position::{geometry::*, *};
    /// assert_eq!(Piece::grey(Some(Color::Red), PieceKind::Pawn).to_string(), "drP");
    /// assert_eq!(Piece::grey(None, PieceKind::Pawn).to_string(), "dP");
    /// ```
    #[inline(always)]
    pub const fn grey(owner: Option<Color>, kind: PieceKind) -> Self {
        Self { kind, owner, grey: true }
    }

    /// What the piece is.
    ///
    /// ```
    /// # use quadrille_position::{geometry::*, *};
    /// assert_eq!("bN".parse::<Piece>()?.kind(), PieceKind::Knight);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline(always)]
    pub const fn kind(self) -> PieceKind {
        self.kind
    }

    /// The piece's colour; `None` if it is grey.
    ///
    /// ```
    /// # use quadrille_position::{geometry::*, *};
    /// assert_eq!("bN".parse::<Piece>()?.color(), Some(Color::Blue));
    /// assert_eq!("dbN".parse::<Piece>()?.color(), None);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline(always)]
    pub const fn color(self) -> Option<Color> {
        if self.grey { None } else { self.owner }
    }

    /// The player who has the piece, or had it before it turned grey.
    ///
    /// ```
    /// # use quadrille_position::{geometry::*, *};
    /// assert_eq!("dbN".parse::<Piece>()?.owner(), Some(Color::Blue));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline(always)]
    pub const fn owner(self) -> Option<Color> {
        self.owner
    }

    /// Whether the piece is grey.
    ///
    /// ```
    /// # use quadrille_position::{geometry::*, *};
    /// assert!("dbN".parse::<Piece>()?.is_grey());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline(always)]
    pub const fn is_grey(self) -> bool {
        self.grey
    }
}

impl Piece {
    /// The piece's name in FEN4, padded with commas, and its length.
    pub(crate) const fn letters(self) -> ([u8; 4], u8) {
        let kind = self.kind.letter() as u8;
        match (self.grey, self.owner) {
            (true, Some(owner)) => ([b'd', owner.letter() as u8, kind, b','], 3),
            (false, Some(owner)) => ([owner.letter() as u8, kind, b',', b','], 2),
            (_, None) => ([b'd', kind, b',', b','], 2),
        }
    }
}

impl fmt::Display for Piece {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (letters, length) = self.letters();
        letters[..length.into()].iter().try_for_each(|&it| fmt::Write::write_char(f, it.into()))
    }
}
