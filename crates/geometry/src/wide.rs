//! Square sets whose operators use a chosen instruction set.
//!
//! The compiler vectorises [`SquareSet`]'s own operators only when it sees fit. The hot paths
//! cannot leave that to chance.

use crate::{Direction, Square, SquareSet};
use bitboard256::Bitboard256;
use bitboard256::cpu::{Bits, Cpu};
use core::ops;

/// A square set, with the proof that `C`'s instructions may work on it.
#[derive(Clone, Copy, Debug)]
#[doc(hidden)]
pub struct Wide<C> {
    bits: Bitboard256,
    cpu: C,
}

#[doc(hidden)]
impl<C: Cpu> Wide<C> {
    #[inline(always)]
    pub fn new(cpu: C, set: SquareSet) -> Self {
        Self { bits: *set.bits(), cpu }
    }

    #[inline(always)]
    pub fn get(self) -> SquareSet {
        SquareSet::from_bits(self.bits)
    }

    #[inline(always)]
    pub fn cpu(self) -> C {
        self.cpu
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        !self.intersects(self)
    }

    #[inline(always)]
    pub fn intersects(self, other: impl Into<SquareSet>) -> bool {
        self.cpu.intersects(self.bits, *other.into().bits())
    }

    /// Every square moved one step. The result spills into corners and the border, so it is a
    /// set of squares only after an intersection with one.
    #[inline(always)]
    pub fn spill(self, direction: Direction) -> Self {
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

    #[inline(always)]
    pub fn squares(&self) -> WideSquares<'_> {
        WideSquares(self.cpu.bits(&self.bits))
    }
}

#[derive(Debug)]
#[doc(hidden)]
pub struct WideSquares<'a>(Bits<'a>);

impl Iterator for WideSquares<'_> {
    type Item = Square;

    #[inline(always)]
    fn next(&mut self) -> Option<Square> {
        self.0.next().map(Square::from_bit)
    }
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
