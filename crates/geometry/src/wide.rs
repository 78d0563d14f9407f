//! Square sets whose operators use a chosen instruction set.

use crate::{Color, Direction, Square, SquareSet};
use bitboard256::Bitboard256;
use bitboard256::cpu::internal::Tally;
use bitboard256::cpu::{Baseline, Cpu};
use core::ops;

/// A square set that is kept in vector registers, using the instruction set `C`.
///
/// The compiler vectorises [`SquareSet`]'s own operators only when it sees fit. In a long function
/// such as an evaluation, that is about half the time. The operators of a `Wide` set always use
/// vector instructions, but are fast only inside [`Cpu::enter`]. Their right side may be a
/// [`Square`], a [`SquareSet`] or another `Wide` set.
///
/// ```
/// use quadrille_geometry::cpu::Baseline;
/// use quadrille_geometry::{Square, Wide, king_attacks, knight_attacks};
///
/// let near = Wide::new(Baseline, king_attacks(Square::G7)) | Square::G7;
/// assert_eq!(near.len(), 9);
/// assert!(!near.intersects(knight_attacks(Square::G7)));
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Wide<C> {
    bits: Bitboard256,
    cpu: C,
}

impl<C: Cpu> Wide<C> {
    /// Wraps `set` so that its operators use the instructions of `cpu`.
    ///
    /// ```
    /// # use quadrille_geometry::*;
    /// let count = with_best_cpu!(|cpu| Wide::new(cpu, SquareSet::ALL).len());
    /// assert_eq!(count, 160);
    /// ```
    #[inline(always)]
    pub fn new(cpu: C, set: SquareSet) -> Self {
        Self { bits: *set.bits(), cpu }
    }

    /// These squares as a plain [`SquareSet`].
    ///
    /// ```
    /// # use quadrille_geometry::*;
    /// let crossing = Wide::new(cpu::Baseline, SquareSet::file(7)) & SquareSet::rank(0);
    /// assert_eq!(crossing.get(), SquareSet::single(Square::H1));
    /// ```
    #[inline(always)]
    pub fn get(self) -> SquareSet {
        SquareSet::from_bits(self.bits)
    }

    /// The instruction set that this set uses, for making more sets like it.
    ///
    /// ```
    /// # use quadrille_geometry::*;
    /// let rank = Wide::new(cpu::Baseline, SquareSet::rank(0));
    /// assert!(rank.intersects(Wide::new(rank.cpu(), SquareSet::file(7))));
    /// ```
    #[inline(always)]
    pub fn cpu(self) -> C {
        self.cpu
    }

    /// How many squares the set holds.
    ///
    /// ```
    /// # use quadrille_geometry::*;
    /// assert_eq!(Wide::new(cpu::Baseline, king_attacks(Square::G7)).len(), 8);
    /// ```
    #[inline(always)]
    pub fn len(self) -> usize {
        self.cpu.total(self.cpu.tally(Tally::default(), self.bits)) as usize
    }

    /// Whether the set holds no square.
    ///
    /// ```
    /// # use quadrille_geometry::*;
    /// assert!((Wide::new(cpu::Baseline, SquareSet::rank(0)) & Square::H2).is_empty());
    /// ```
    #[inline(always)]
    pub fn is_empty(self) -> bool {
        !self.intersects(self)
    }

    /// Whether the set shares a square with `other`, which may be a set or a single square.
    ///
    /// ```
    /// # use quadrille_geometry::*;
    /// assert!(Wide::new(cpu::Baseline, SquareSet::rank(0)).intersects(Square::H1));
    /// ```
    #[inline(always)]
    pub fn intersects(self, other: impl Into<SquareSet>) -> bool {
        self.cpu.intersects(self.bits, *other.into().bits())
    }

    /// The set with every square moved one step. Squares that leave the board are dropped.
    ///
    /// ```
    /// # use quadrille_geometry::*;
    /// let pawns = Wide::new(cpu::Baseline, SquareSet::rank(1));
    /// assert_eq!(pawns.shift(Direction::North).get(), SquareSet::rank(2));
    /// ```
    #[inline(always)]
    #[must_use]
    pub fn shift(self, direction: Direction) -> Self {
        self.shift_unmasked(direction) & SquareSet::ALL
    }

    /// What pawns of `color` on these squares attack.
    ///
    /// ```
    /// # use quadrille_geometry::*;
    /// let pawns = Wide::new(cpu::Baseline, SquareSet::rank(1));
    /// assert_eq!(pawns.pawn_attacks(Color::Red).get(), SquareSet::rank(2));
    /// ```
    #[inline(always)]
    #[must_use]
    pub fn pawn_attacks(self, color: Color) -> Self {
        use Direction::{East, North, South, West};
        let shift = Self::shift_unmasked;
        let attacked = match color {
            Color::Red | Color::Yellow => {
                let ahead =
                    if color == Color::Red { shift(self, North) } else { shift(self, South) };
                shift(ahead, East) | shift(ahead, West)
            }
            Color::Blue | Color::Green => {
                let beside = shift(self, North) | shift(self, South);
                if color == Color::Blue { shift(beside, East) } else { shift(beside, West) }
            }
        };
        attacked & SquareSet::ALL
    }

    /// Moves every square one step, and keeps the bits that land in a corner or the border. The
    /// caller must intersect the result with a set of playable squares.
    #[doc(hidden)]
    #[inline(always)]
    pub fn shift_unmasked(self, direction: Direction) -> Self {
        let (files, ranks) = direction.delta();
        let bits = match ranks {
            1 => self.cpu.lanes_up(self.bits),
            -1 => self.cpu.lanes_down(self.bits),
            _ => self.bits,
        };
        let bits = match files {
            1 => self.cpu.bits_up(bits),
            -1 => self.cpu.bits_down(bits),
            _ => bits,
        };
        Self { bits, ..self }
    }

    /// The four limbs, and a mask with one bit for each limb that is not zero.
    #[doc(hidden)]
    #[inline(always)]
    pub fn limbs(self) -> ([u64; 4], u32) {
        (self.bits.limbs(), self.cpu.nonzero_limbs(self.bits))
    }

    /// The squares, in the order of their [indexes](Square::index).
    ///
    /// ```
    /// # use quadrille_geometry::*;
    /// let steps = Wide::new(cpu::Baseline, king_attacks(Square::D1));
    /// assert!(steps.squares().eq([Square::E1, Square::D2, Square::E2]));
    /// ```
    #[inline(always)]
    pub fn squares(&self) -> impl Iterator<Item = Square> + '_ {
        self.cpu.bits(&self.bits).map(Square::from_bit)
    }
}

impl SquareSet {
    /// The set with every square moved one step. Squares that leave the board are dropped.
    ///
    /// ```
    /// # use quadrille_geometry::*;
    /// let pawns = SquareSet::rank(1);
    /// assert_eq!(pawns.shift(Direction::North), SquareSet::rank(2));
    /// assert_eq!(pawns.shift(Direction::NorthWest).len(), 7); // c3 is in a corner.
    /// ```
    #[inline(always)]
    #[must_use]
    pub fn shift(self, direction: Direction) -> Self {
        Wide::new(Baseline, self).shift(direction).get()
    }

    /// What pawns of `color` on these squares attack.
    ///
    /// ```
    /// # use quadrille_geometry::*;
    /// let pawns = SquareSet::from_iter([Square::B7, Square::B9]);
    /// assert!(pawns.pawn_attacks(Color::Blue).iter().eq([Square::C6, Square::C8, Square::C10]));
    /// ```
    #[inline]
    #[must_use]
    pub fn pawn_attacks(self, color: Color) -> Self {
        Wide::new(Baseline, self).pawn_attacks(color).get()
    }
}

/// A set as [`Wide::limbs`] gives it, stored for a later `for_squares!`. That loop then need not
/// wait for a vector. Not public API.
#[derive(Clone, Copy, Debug, Default)]
pub struct Limbs([u64; 4], u32);

impl Limbs {
    /// Stores `set`.
    #[inline(always)]
    pub fn new(set: Wide<impl Cpu>) -> Self {
        let (limbs, nonzero) = set.limbs();
        Self(limbs, nonzero)
    }

    /// The limbs, and a bit for each that is not zero.
    #[inline(always)]
    pub fn limbs(&self) -> (&[u64; 4], u32) {
        (&self.0, self.1)
    }
}

/// Loops over a [`Wide`] set like `for square in set.squares()`. The body must not use `break` or
/// `continue`. Not public API.
///
/// The macro nests a loop over bits in a loop over limbs. The compiler does not turn the iterator
/// into that form, and move generation would take about 10% more instructions.
#[doc(hidden)]
#[macro_export]
macro_rules! for_squares {
    ($square:ident in $set:expr => $body:block) => {{
        let (limbs, mut unvisited) = $set.limbs();
        while unvisited != 0 {
            let index = unvisited.trailing_zeros() % 4;
            let mut limb = limbs[index as usize];
            loop {
                let $square =
                    $crate::Square::from_bit((64 * index + limb.trailing_zeros() % 64) as u8);
                $body
                limb &= limb.wrapping_sub(1);
                if limb == 0 {
                    break;
                }
            }
            unvisited &= unvisited - 1;
        }
    }};
}

impl<C: Cpu> From<Wide<C>> for SquareSet {
    #[inline(always)]
    fn from(wide: Wide<C>) -> Self {
        wide.get()
    }
}

macro_rules! wide_operators {
    ($($Op:ident::$op:ident, $Assign:ident::$assign:ident => $primitive:ident;)*) => {$(
        impl<C: Cpu, S: Into<SquareSet>> ops::$Op<S> for Wide<C> {
            type Output = Self;

            #[inline(always)]
            fn $op(self, other: S) -> Self {
                Self { bits: self.cpu.$primitive(self.bits, *other.into().bits()), ..self }
            }
        }

        impl<C: Cpu, S: Into<SquareSet>> ops::$Assign<S> for Wide<C> {
            #[inline(always)]
            fn $assign(&mut self, other: S) {
                *self = ops::$Op::$op(*self, other);
            }
        }
    )*};
}

wide_operators! {
    BitAnd::bitand, BitAndAssign::bitand_assign => and;
    BitOr::bitor, BitOrAssign::bitor_assign => or;
    BitXor::bitxor, BitXorAssign::bitxor_assign => xor;
    Sub::sub, SubAssign::sub_assign => minus;
}
