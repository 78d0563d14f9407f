//! Operators, each in terms of its `const` method.

use crate::Bitboard256;
use core::ops;

macro_rules! operator {
    ($Op:ident::$op:ident, $Assign:ident::$assign:ident, $Rhs:ty, $method:ident) => {
        impl ops::$Op<$Rhs> for Bitboard256 {
            type Output = Self;

            #[inline(always)]
            fn $op(self, rhs: $Rhs) -> Self {
                self.$method(rhs)
            }
        }

        impl ops::$Assign<$Rhs> for Bitboard256 {
            #[inline(always)]
            fn $assign(&mut self, rhs: $Rhs) {
                *self = self.$method(rhs);
            }
        }
    };
}

operator!(BitAnd::bitand, BitAndAssign::bitand_assign, Bitboard256, intersection);
operator!(BitOr::bitor, BitOrAssign::bitor_assign, Bitboard256, union);
operator!(BitXor::bitxor, BitXorAssign::bitxor_assign, Bitboard256, symmetric_difference);
operator!(Sub::sub, SubAssign::sub_assign, Bitboard256, difference);
operator!(Shl::shl, ShlAssign::shl_assign, u32, shift_up);
operator!(Shr::shr, ShrAssign::shr_assign, u32, shift_down);

impl ops::Not for Bitboard256 {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        self.complement()
    }
}

impl Ord for Bitboard256 {
    #[inline]
    fn cmp(&self, other: &Self) -> core::cmp::Ordering {
        self.0.iter().rev().cmp(other.0.iter().rev())
    }
}

impl PartialOrd for Bitboard256 {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<core::cmp::Ordering> {
        Some(self.cmp(other))
    }
}
