//! The mailbox's one-byte form of a piece.

use crate::{Piece, PieceKind};
use quadrille_geometry::Color;

/// A piece, or an empty square, in one byte.
///
/// Bits 0 and 1 hold the [`PieceStatus`], bits 2 to 4 the kind's code, and bits 5 and 6 the owner.
/// With this layout, one mask turns the kind or the owner into the offset of its bitboard.
#[derive(Clone, Copy, Debug, Eq)]
pub(crate) struct PieceCode(u8);

/// Whether a piece is active. A piece of any other status is inert: it blocks lines and can be
/// taken, but it never moves or attacks.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum PieceStatus {
    Active,
    /// A resigned king that does not walk. It keeps its colour, and taking it scores.
    ResignedKing,
    /// The piece turned grey when its owner left the game, so an undo may bring it back.
    TurnedGrey,
    /// The piece was already grey when the position was set up.
    GreyAtSetup,
}

/// Marks a grey piece whose owner is not known.
const OWNERLESS: u8 = 1 << 7;

/// Inert pieces count as a fifth side, whose index follows those of the four colours.
pub(crate) const INERT: usize = 4;

impl PieceCode {
    pub(crate) const EMPTY: Self = Self(0);

    #[inline(always)]
    pub(crate) const fn active(color: Color, kind: PieceKind) -> Self {
        Self(kind.code() << 2 | (color as u8) << 5)
    }

    #[inline]
    pub(crate) const fn from_piece(piece: Piece) -> Self {
        let status = if piece.is_grey() { PieceStatus::GreyAtSetup } else { PieceStatus::Active };
        match piece.owner() {
            Some(owner) => Self::active(owner, piece.kind()).with(status),
            None => Self(Self::active(Color::Red, piece.kind()).with(status).0 | OWNERLESS),
        }
    }

    /// The code that [`from_piece`](Self::from_piece) gives for this piece.
    #[inline(always)]
    pub(crate) const fn as_set_up(self) -> Self {
        // The status's higher bit tells grey pieces, and becomes both of its bits.
        Self(self.0 & !1 | self.0 >> 1 & 1)
    }

    /// The piece with its owner [seen by](Color::seen_by) `seat`.
    #[inline(always)]
    pub(crate) const fn seen_by(self, seat: Color) -> Self {
        if self.0 & OWNERLESS != 0 {
            return self;
        }
        Self(self.0.wrapping_sub((seat as u8) << 5) & !OWNERLESS)
    }

    #[inline(always)]
    pub(crate) const fn with(self, status: PieceStatus) -> Self {
        Self(self.0 & !0b11 | status as u8)
    }

    #[inline(always)]
    pub(crate) const fn has(self, status: PieceStatus) -> bool {
        self.0 & 0b11 == status as u8
    }

    /// The code with this [number](Self::bits).
    pub(crate) const fn from_bits(bits: u8) -> Self {
        Self(bits)
    }

    /// The code as a number, which is 0 only for an empty square.
    #[inline(always)]
    pub(crate) const fn bits(self) -> u32 {
        self.0 as u32
    }

    #[inline(always)]
    pub(crate) const fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline(always)]
    pub(crate) const fn is(self, kind: PieceKind) -> bool {
        self.0 & 0b111 << 2 == kind.code() << 2
    }

    #[inline(always)]
    pub(crate) const fn kind_code(self) -> usize {
        self.0 as usize >> 2 & 0b111
    }

    /// The kind of an active piece. A caller that matches on it takes one jump.
    #[inline(always)]
    pub(crate) const fn active_kind(self) -> Option<PieceKind> {
        Some(match self.0 & 0b1_1111 {
            0b0_0100 => PieceKind::Pawn,
            0b0_1000 => PieceKind::Knight,
            0b0_1100 => PieceKind::Bishop,
            0b1_0000 => PieceKind::Rook,
            0b1_0100 => PieceKind::Queen,
            0b1_1000 => PieceKind::OnePointQueen,
            0b1_1100 => PieceKind::King,
            _ => return None,
        })
    }

    #[inline(always)]
    pub(crate) const fn owner(self) -> Color {
        Color::Red.after(self.0 as usize >> 5)
    }

    /// The owner's index for an active piece, and [`INERT`] for any other.
    #[inline(always)]
    pub(crate) const fn side(self) -> usize {
        if self.has(PieceStatus::Active) { self.owner().index() } else { INERT }
    }

    /// Whether the piece still has its colour, as opposed to being grey.
    #[inline(always)]
    pub(crate) const fn is_in_play(self) -> bool {
        self.has(PieceStatus::Active) || self.has(PieceStatus::ResignedKing)
    }

    /// The player who is out if this piece is taken.
    #[inline(always)]
    pub(crate) const fn king_in_play(self) -> Option<Color> {
        if self.is(PieceKind::King) && self.is_in_play() { Some(self.owner()) } else { None }
    }

    #[inline(always)]
    pub(crate) const fn piece(self) -> Option<Piece> {
        let Some(kind) = PieceKind::from_code(self.0 >> 2) else { return None };
        // With no branch between whole pieces, a caller who wants only the kind pays for nothing else.
        let owner = if self.0 & OWNERLESS == 0 { Some(self.owner()) } else { None };
        Some(Piece::from_parts(kind, owner, !self.is_in_play()))
    }
}

/// Codes are equal if their pieces are. So it does not matter whether a grey piece turned grey in
/// play or was set up so.
impl PartialEq for PieceCode {
    #[inline(always)]
    fn eq(&self, other: &Self) -> bool {
        self.as_set_up().0 == other.as_set_up().0
    }
}
