//! A game's rules, in the tables that the move generator reads.

use crate::Side;
use crate::hyperboard::{Agonals, Attacks, Cell, CellSet, Leaps, Shape};
use std::num::NonZeroU8;

/// A piece as FEN writes it: a capital for White's, and a small letter for Black's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Man(pub(crate) NonZeroU8);

/// The royal piece's letter.
pub(crate) const KING: u8 = b'K';

impl Man {
    #[inline]
    pub(crate) fn new(side: Side, letter: NonZeroU8) -> Self {
        Self(if side == Side::White { letter } else { letter | 0x20 })
    }

    #[inline]
    pub(crate) fn side(self) -> Side {
        if self.0.get() & 0x20 == 0 { Side::White } else { Side::Black }
    }

    #[inline]
    pub(crate) fn letter(self) -> u8 {
        self.0.get() & !0x20
    }
}

/// Boards of up to this many words keep whole sets for each cell, which larger ones could not afford.
pub(crate) const SMALL_WORDS: usize = 2;
pub(crate) type SmallSet = CellSet<SMALL_WORDS>;

/// A small set at the width of its board.
#[inline(always)]
pub(crate) fn resized<const W: usize>(set: &SmallSet) -> CellSet<W> {
    CellSet::from_words(std::array::from_fn(|word| set.words().get(word).copied().unwrap_or(0)))
}

/// One way of attacking. The position keeps a set of the pieces that have it, so that attacks on
/// the king are found by looking outward from the king, once for each.
#[derive(Clone, Debug)]
pub(crate) enum Power {
    /// With its attacks on the empty board, if that is small: a quick way to rule it out.
    Ride(Agonals, Vec<SmallSet>),
    Leap(Leaps),
    Pawn,
}

/// What the pieces of one letter do.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Kind {
    pub(crate) defined: bool,
    pub(crate) is_pawn: bool,
    pub(crate) rides: Agonals,
    /// The index of its [`Power::Leap`].
    pub(crate) leaps: Option<u8>,
    /// One bit for the index of each of its powers.
    pub(crate) powers: u64,
}

/// A pawn's step along one forward axis.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Push {
    pub(crate) single: Option<Cell>,
    pub(crate) double: Option<Cell>,
}

/// One side's pawn tables.
#[derive(Clone, Debug)]
pub(crate) struct Pawns {
    /// By cell and forward axis.
    pub(crate) pushes: Vec<Push>,
    pub(crate) forward_axes: usize,
    pub(crate) captures: Leaps,
    pub(crate) promotion_zone: Vec<Cell>,
    /// On a small board with one forward axis, by cell: the captures, the push and the double push.
    pub(crate) small: Vec<[SmallSet; 3]>,
}

impl Pawns {
    #[inline]
    pub(crate) fn pushes(&self, from: Cell) -> &[Push] {
        &self.pushes[from.index() * self.forward_axes..][..self.forward_axes]
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Castle {
    /// Its letter in FEN, whose case gives the side.
    pub(crate) right: Man,
    /// From and to.
    pub(crate) king: [Cell; 2],
    pub(crate) rook: [Cell; 2],
    /// The cells that must be empty.
    pub(crate) gap: Vec<Cell>,
    /// The cells between the king's two, which must not be attacked.
    pub(crate) crossed: Vec<Cell>,
}

#[derive(Clone, Debug)]
pub(crate) struct Rules {
    pub(crate) attacks: Attacks,
    /// By the low five bits of a letter.
    pub(crate) kinds: [Kind; 32],
    pub(crate) powers: Vec<Power>,
    /// By side.
    pub(crate) pawns: [Pawns; 2],
    pub(crate) promotions: Vec<NonZeroU8>,
    pub(crate) en_passant: bool,
    /// Both sides'. Each has one bit in a position's rights.
    pub(crate) castles: Vec<Castle>,
}

impl Rules {
    #[inline]
    pub(crate) fn shape(&self) -> &Shape {
        self.attacks.shape()
    }

    #[inline]
    pub(crate) fn kind(&self, man: Man) -> &Kind {
        &self.kinds[usize::from(man.0.get() % 32)]
    }

    /// The piece that FEN writes as `letter`, if the game has it.
    pub(crate) fn man(&self, letter: char) -> Option<Man> {
        let man = Man(NonZeroU8::new(u8::try_from(letter).ok().filter(u8::is_ascii_alphabetic)?)?);
        self.kind(man).defined.then_some(man)
    }
}

/// A position as it is written down, not yet checked.
#[derive(Clone, Debug)]
pub(crate) struct Layout {
    pub(crate) men: Vec<Option<Man>>,
    pub(crate) turn: Side,
    /// One bit for each of [`Rules::castles`].
    pub(crate) rights: u32,
    /// The cell that a pawn has just skipped.
    pub(crate) skipped: Option<Cell>,
}
