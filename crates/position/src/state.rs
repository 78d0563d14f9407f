//! The turn, the fifty-move clock, and the rights to castle and to take en passant, in one 64-bit
//! word.
//!
//! An undo restores the whole word with one store. A move drops rights by masking the word with a
//! table entry for each square that the move touches.

use crate::PieceKind;
use bitboard256::operator;
use quadrille_geometry::{Color, Square};

/// An open en passant slot: a pawn has made a double push, and its player has not moved since. Each
/// player has one slot, so up to four are open at once.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct EnPassant {
    skipped: Square,
    pawn: Square,
}

impl EnPassant {
    /// The slot of a `color` pawn that skipped `skipped`, if a double push can skip that square.
    #[inline]
    pub(crate) fn new(color: Color, skipped: Square) -> Option<Self> {
        let pawn = skipped.step(color.forward())?;
        let starts_on_board = (3..11).contains(&column(color, skipped));
        (skipped.row(color) == 2 && starts_on_board).then_some(Self { skipped, pawn })
    }

    /// The square that the pawn crossed. A pawn that takes en passant lands there.
    ///
    /// ```
    /// # use quadrille_position::{geometry::*, *};
    /// let mut position = Position::default();
    /// position.do_move("h2h4".parse()?);
    /// assert_eq!(position.en_passant(Color::Red).unwrap().skipped(), Square::H3);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub const fn skipped(self) -> Square {
        self.skipped
    }

    /// The square on which the pawn stands.
    ///
    /// ```
    /// # use quadrille_position::{geometry::*, *};
    /// let mut position = Position::default();
    /// position.do_move("h2h4".parse()?);
    /// assert_eq!(position.en_passant(Color::Red).unwrap().pawn(), Square::H4);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub const fn pawn(self) -> Square {
        self.pawn
    }
}

/// The coordinate that changes along `color`'s rows: the file for Red and Yellow, and the rank for
/// Blue and Green.
#[inline]
const fn column(color: Color, square: Square) -> u8 {
    match color {
        Color::Red | Color::Yellow => square.file(),
        Color::Blue | Color::Green => square.rank(),
    }
}

/// A set of rights. Bits 0 to 31 are en passant slots, one for each of a colour's eight pawns. Bits
/// 32 to 39 are castling rights, one for each of a colour's two rooks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Rights(pub(crate) u64);

const FIRST_ROOK: usize = 32;

/// The rights that depend on one square.
#[derive(Clone, Copy)]
pub(crate) struct SquareRights {
    /// The rights that are lost when the piece on the square moves or is taken.
    pub(crate) held: u64,
    /// The slot of the pawn that starts on the square.
    pub(crate) started: u32,
    /// The slot that skips the square.
    pub(crate) skipped: u32,
    /// The bits of the state that keep a move from or to the square off the fastest path: the
    /// castling right of its rook, the slot that skips it, and the clock's top bit.
    pub(crate) concerned: u64,
}

impl SquareRights {
    pub(crate) const fn new(square: Square) -> Self {
        let (mut rights, mut seat) = (Self { held: 0, started: 0, skipped: 0, concerned: 0 }, 0);
        while seat < 4 {
            let color = Color::ALL[seat];
            if let place @ 3..11 = column(color, square) as usize {
                let slot = 1 << (8 * seat + place - 3);
                match (square.row(color), place) {
                    (0, 3) => rights.held |= Rights::rook(color, 0).0,
                    (0, 10) => rights.held |= Rights::rook(color, 1).0,
                    (1, _) => rights.started = slot,
                    (2, _) => rights.skipped = slot,
                    (3, _) => rights.held |= slot as u64,
                    _ => {}
                }
            }
            seat += 1;
        }
        rights.concerned = rights.held & !Rights::SLOTS.0 | rights.skipped as u64 | 1 << 63;
        rights
    }
}

/// The square that each slot skips.
static SKIPPED: [Square; 32] = {
    let (mut squares, mut index) = ([Square::D3; 32], 0);
    while let Some(square) = Square::from_index(index) {
        if let slot @ 1.. = SquareRights::new(square).skipped {
            squares[slot.trailing_zeros() as usize] = square;
        }
        index += 1;
    }
    squares
};

impl Rights {
    pub(crate) const NONE: Self = Self(0);
    const SLOTS: Self = Self(u32::MAX as u64);
    pub(crate) const ALL: Self = Self((1 << 40) - 1);

    /// The right to castle with `color`'s lower (0) or higher (1) rook.
    #[inline(always)]
    pub(crate) const fn rook(color: Color, end: usize) -> Self {
        Self(1 << (FIRST_ROOK + 2 * color.index() + end))
    }

    #[inline(always)]
    pub(crate) const fn rooks(color: Color) -> Self {
        Self(0b11 << (FIRST_ROOK + 2 * color.index()))
    }

    #[inline(always)]
    pub(crate) const fn slots(color: Color) -> Self {
        Self(0xff << (8 * color.index()))
    }

    #[inline(always)]
    pub(crate) const fn any(self) -> bool {
        self.0 != 0
    }

    /// Removes the lowest right and gives its bit number.
    #[inline(always)]
    pub(crate) fn pop(&mut self) -> Option<usize> {
        let lowest = self.any().then_some(self.0.trailing_zeros() as usize);
        self.0 &= self.0.wrapping_sub(1);
        lowest
    }

    /// The lowest en passant slot among these rights, and whose it is.
    #[inline]
    pub(crate) fn slot(self) -> Option<(Color, EnPassant)> {
        let bit = (self & Self::SLOTS).pop()?;
        let (color, skipped) = (Color::Red.after(bit / 8), SKIPPED[bit % 32]);
        Some((color, EnPassant { skipped, pawn: skipped.step(color.forward())? }))
    }

    /// The skipped squares of the slots that do not belong to `a` or `b`.
    #[inline(always)]
    pub(crate) fn skipped_squares_but(self, a: Color, b: Color) -> impl Iterator<Item = Square> {
        let mut slots = Self(self.0 & Self::SLOTS.0 & !(Self::slots(a) | Self::slots(b)).0);
        core::iter::from_fn(
            #[inline(always)]
            move || Some(SKIPPED[slots.pop()? % 32]),
        )
    }
}

operator!(Rights, BitAnd::bitand, BitAndAssign::bitand_assign, Self, |a, b| Self(a.0 & b.0));
operator!(Rights, BitOr::bitor, BitOrAssign::bitor_assign, Self, |a, b| Self(a.0 | b.0));
operator!(Rights, Sub::sub, SubAssign::sub_assign, Self, |a, b| Self(a.0 & !b.0));

/// What every move of one kind of piece does to the [`State`].
#[derive(Clone, Copy)]
pub(crate) struct StateChange {
    /// The bits that the move keeps: all but the clock for a pawn, and all for any other piece.
    kept: u64,
    /// What the move adds to the clock, shifted into place.
    tick: u64,
    /// Which of its player's rights the move may open.
    pub(crate) opens: Rights,
    /// Which of its player's castling rights the move ends, wherever it starts.
    pub(crate) ends: Rights,
}

impl StateChange {
    pub(crate) const fn new(kind: PieceKind) -> Self {
        let (all, none) = (Rights::ALL, Rights::NONE);
        let piece = Self { kept: !0, tick: 1 << CLOCK_SHIFT, opens: none, ends: none };
        match kind {
            PieceKind::Pawn => Self { kept: (1 << CLOCK_SHIFT) - 1, tick: 0, opens: all, ..piece },
            PieceKind::King => Self { ends: all, ..piece },
            _ => piece,
        }
    }
}

/// [`Rights`] in bits 0 to 39, the turn in bits 40 and 41, and the clock in bits 48 to 63.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct State(u64);

const TURN_SHIFT: u32 = 40;
const CLOCK_SHIFT: u32 = 48;

impl State {
    pub(crate) const fn new(rights: Rights, turn: Color, clock: u16) -> Self {
        Self(rights.0 | (turn as u64) << TURN_SHIFT | (clock as u64) << CLOCK_SHIFT)
    }

    #[inline(always)]
    pub(crate) const fn bits(self) -> u64 {
        self.0
    }

    /// The rights among `rights` that this state holds.
    #[inline(always)]
    pub(crate) const fn held(self, rights: Rights) -> Rights {
        Rights(self.0 & rights.0)
    }

    #[inline(always)]
    pub(crate) fn toggle(&mut self, rights: Rights) {
        self.0 ^= rights.0;
    }

    #[inline(always)]
    pub(crate) const fn turn(self) -> Color {
        Color::Red.after((self.0 >> TURN_SHIFT) as usize)
    }

    /// What [`apply`](Self::apply) needs to hand the turn from one colour to another.
    pub(crate) const fn turn_change(from: Color, to: Color) -> Self {
        Self((from as u64 ^ to as u64) << TURN_SHIFT)
    }

    #[inline(always)]
    pub(crate) fn apply(&mut self, change: Self) {
        self.0 ^= change.0;
    }

    #[inline(always)]
    pub(crate) const fn clock(self) -> u16 {
        (self.0 >> CLOCK_SHIFT) as u16
    }

    /// Resets the clock or adds a ply to it. A full clock wraps round to 0.
    #[inline(always)]
    pub(crate) fn tick(&mut self, change: &StateChange) {
        self.0 = (self.0 & change.kept).wrapping_add(change.tick);
    }

    #[inline(always)]
    pub(crate) fn copy_clock(&mut self, other: Self) {
        self.reset_clock();
        self.0 |= u64::from(other.clock()) << CLOCK_SHIFT;
    }

    #[inline(always)]
    pub(crate) fn reset_clock(&mut self) {
        self.0 &= (1 << CLOCK_SHIFT) - 1;
    }
}
