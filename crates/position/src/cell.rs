//! The mailbox's one-byte form of a piece.

use crate::{Piece, PieceKind};
use quadrille_geometry::Color;

/// The kind's code in bits 0 to 2, the owner in bits 3 and 4, and a [`Condition`] above them.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Cell(u8);

/// Whether a piece is active. All the others are inert: they block and attack nothing.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Condition {
    Active,
    /// A resigned king that does not walk. It keeps its colour, and taking it scores.
    Standing,
    /// Turned grey in play, so that an undo may bring it back.
    Fallen,
    /// Grey in the setup.
    Grey,
    /// Grey in the setup, with no owner given.
    Ownerless,
}

/// The side of the inert pieces, after the four colours.
pub(crate) const INERT: usize = 4;

impl Cell {
    pub(crate) const EMPTY: Self = Self(0);

    #[inline(always)]
    pub(crate) const fn active(color: Color, kind: PieceKind) -> Self {
        Self(kind.code() | (color as u8) << 3)
    }

    pub(crate) fn of(piece: Piece) -> Self {
        let condition = match (piece.is_grey(), piece.owner()) {
            (false, _) => Condition::Active,
            (true, Some(_)) => Condition::Grey,
            (true, None) => Condition::Ownerless,
        };
        Self::active(piece.owner().unwrap_or(Color::Red), piece.kind()).with(condition)
    }

    #[inline(always)]
    pub(crate) const fn with(self, condition: Condition) -> Self {
        Self((self.0 % 32) | (condition as u8) << 5)
    }

    #[inline(always)]
    pub(crate) const fn has(self, condition: Condition) -> bool {
        self.0 >> 5 == condition as u8
    }

    #[inline(always)]
    pub(crate) const fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline(always)]
    pub(crate) const fn is(self, kind: PieceKind) -> bool {
        self.kind_code() == kind.code() as usize
    }

    #[inline(always)]
    pub(crate) const fn kind_code(self) -> usize {
        self.0 as usize % 8
    }

    #[inline(always)]
    pub(crate) const fn owner(self) -> Color {
        Color::Red.after(self.0 as usize >> 3)
    }

    /// The owner's index for an active piece, and [`INERT`] for any other.
    #[inline(always)]
    pub(crate) const fn side(self) -> usize {
        if self.has(Condition::Active) { self.0 as usize >> 3 } else { INERT }
    }

    /// The player who is out if this piece is taken.
    #[inline(always)]
    pub(crate) const fn king_in_play(self) -> Option<Color> {
        let in_play = self.has(Condition::Active) || self.has(Condition::Standing);
        if self.is(PieceKind::King) && in_play { Some(self.owner()) } else { None }
    }

    #[inline(always)]
    pub(crate) const fn piece(self) -> Option<Piece> {
        let Some(kind) = PieceKind::from_code(self.0) else { return None };
        Some(if self.has(Condition::Active) || self.has(Condition::Standing) {
            Piece::new(self.owner(), kind)
        } else if self.has(Condition::Ownerless) {
            Piece::grey(None, kind)
        } else {
            Piece::grey(Some(self.owner()), kind)
        })
    }
}

/// When a piece turned grey is history, not part of the position.
impl PartialEq for Cell {
    fn eq(&self, other: &Self) -> bool {
        self.piece() == other.piece()
    }
}

impl Eq for Cell {}
