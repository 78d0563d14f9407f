//! Sets whose operators use a chosen instruction set.

use crate::Bitboard256;
use crate::cpu::Cpu;
use crate::cpu::internal::Tally;
use core::ops;

/// A set that is kept in vector registers, using the instruction set `C`. [`Cpu::wide`] makes one.
///
/// It has the operators of a [`Bitboard256`], and their right side may be either kind of set. Each
/// is a few vector instructions, but only inside [`on_best_cpu!`](crate::on_best_cpu) or
/// [`Cpu::enter`]. A shift is fastest by a constant distance.
///
/// ```
/// use bitboard256::{Bitboard256, cpu::Cpu, on_best_cpu};
///
/// let (a, b) = (Bitboard256::bit(63), Bitboard256::bit(7));
/// let both = on_best_cpu!(|cpu| (cpu.wide(a) << 1 | b).get());
/// assert!(both.iter().eq([7, 64]));
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Wide256<C> {
    pub(crate) set: Bitboard256,
    pub(crate) cpu: C,
}

impl<C: Cpu> Wide256<C> {
    /// These bits as a plain [`Bitboard256`].
    ///
    /// ```
    /// # use bitboard256::{cpu::*, *};
    /// assert_eq!((!Baseline.wide(Bitboard256::EMPTY)).get(), Bitboard256::FULL);
    /// ```
    #[inline(always)]
    pub fn get(self) -> Bitboard256 {
        self.set
    }

    /// How many bits are set.
    ///
    /// ```
    /// # use bitboard256::{cpu::*, *};
    /// assert_eq!((Baseline.wide(Bitboard256::FULL) >> 6).count(), 250);
    /// ```
    #[inline(always)]
    pub fn count(self) -> u32 {
        self.cpu.total(self.cpu.tally(Tally::default(), self.set)) as u32
    }

    /// Whether no bit is set.
    ///
    /// ```
    /// # use bitboard256::{cpu::*, *};
    /// assert!((Baseline.wide(Bitboard256::bit(255)) << 1).is_empty());
    /// ```
    #[inline(always)]
    pub fn is_empty(self) -> bool {
        !self.intersects(self)
    }

    /// Whether the set shares a bit with `other`.
    ///
    /// ```
    /// # use bitboard256::{cpu::*, *};
    /// assert!(Baseline.wide(Bitboard256::FULL).intersects(Bitboard256::bit(9)));
    /// ```
    #[inline(always)]
    pub fn intersects(self, other: impl Into<Bitboard256>) -> bool {
        self.cpu.intersects(self.set, other.into())
    }

    /// Every bit raised by one within its group of 16 bits. The highest bit of each group is lost.
    /// On a board that gives a row 16 bits, that is one step along the row, with no wrapping.
    ///
    /// ```
    /// # use bitboard256::{cpu::*, *};
    /// let set = Baseline.wide(Bitboard256::bit(15).with(16));
    /// assert!(set.step_up_in_rows().get().iter().eq([17]));
    /// ```
    #[inline(always)]
    #[must_use]
    pub fn step_up_in_rows(self) -> Self {
        Self { set: self.cpu.step_up_in_lanes(self.set), ..self }
    }

    /// Every bit lowered by one within its group of 16 bits. The lowest bit of each group is lost.
    ///
    /// ```
    /// # use bitboard256::{cpu::*, *};
    /// let set = Baseline.wide(Bitboard256::bit(15).with(16));
    /// assert!(set.step_down_in_rows().get().iter().eq([14]));
    /// ```
    #[inline(always)]
    #[must_use]
    pub fn step_down_in_rows(self) -> Self {
        Self { set: self.cpu.step_down_in_lanes(self.set), ..self }
    }
}

impl<C: Cpu> From<Wide256<C>> for Bitboard256 {
    #[inline(always)]
    fn from(wide: Wide256<C>) -> Self {
        wide.set
    }
}

impl<C: Cpu> PartialEq for Wide256<C> {
    #[inline(always)]
    fn eq(&self, other: &Self) -> bool {
        (*self ^ *other).is_empty()
    }
}

impl<C: Cpu> Eq for Wide256<C> {}

impl<C: Cpu> ops::Not for Wide256<C> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        self ^ Bitboard256::FULL
    }
}

macro_rules! operators {
    ($($Op:ident::$op:ident, $Assign:ident::$assign:ident $(, $S:ident)?: $Rhs:ty => $primitive:ident;)*) => {$(
        impl<C: Cpu $(, $S: Into<Bitboard256>)?> ops::$Op<$Rhs> for Wide256<C> {
            type Output = Self;

            #[inline(always)]
            fn $op(self, other: $Rhs) -> Self {
                Self { set: self.cpu.$primitive(self.set, other.into()), ..self }
            }
        }

        impl<C: Cpu $(, $S: Into<Bitboard256>)?> ops::$Assign<$Rhs> for Wide256<C> {
            #[inline(always)]
            fn $assign(&mut self, other: $Rhs) {
                *self = ops::$Op::$op(*self, other);
            }
        }
    )*};
}

operators! {
    BitAnd::bitand, BitAndAssign::bitand_assign, S: S => and;
    BitOr::bitor, BitOrAssign::bitor_assign, S: S => or;
    BitXor::bitxor, BitXorAssign::bitxor_assign, S: S => xor;
    Sub::sub, SubAssign::sub_assign, S: S => minus;
    Shl::shl, ShlAssign::shl_assign: u32 => shift_up;
    Shr::shr, ShrAssign::shr_assign: u32 => shift_down;
}
