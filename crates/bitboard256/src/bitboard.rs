//! The set and its `const` operations.

use crate::Iter;

/// Applies an operator to each pair of limbs. It is a macro because an unoptimised build copies both
/// sets for every call, even one that it inlines.
macro_rules! limbwise {
    ($a:ident & !$b:ident) => { $crate::bitboard::limbwise!($a, [& !], $b) };
    ($a:ident $op:tt $b:ident) => { $crate::bitboard::limbwise!($a, [$op], $b) };
    ($a:ident, [$($op:tt)+], $b:ident) => {
        $crate::Bitboard256([
            $a.0[0] $($op)+ $b.0[0],
            $a.0[1] $($op)+ $b.0[1],
            $a.0[2] $($op)+ $b.0[2],
            $a.0[3] $($op)+ $b.0[3],
        ])
    };
}
pub(crate) use limbwise;

/// A set of the numbers 0 to 255, stored in four 64-bit words called limbs. The number `i` is bit
/// `i % 64` of limb `i / 64`.
///
/// Sets compare as unsigned 256-bit integers do.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
#[repr(C, align(32))]
pub struct Bitboard256(pub(crate) [u64; 4]);

impl Bitboard256 {
    /// The set with no bits.
    pub const EMPTY: Self = Self([0; 4]);
    /// The set with all 256 bits.
    pub const FULL: Self = Self([u64::MAX; 4]);

    /// The set with these limbs, lowest first.
    ///
    /// ```
    /// # use bitboard256::{cpu::*, *};
    /// let set = Bitboard256::from_limbs([0b101, 1, 0, 0]);
    /// assert!(set.iter().eq([0, 2, 64]));
    /// ```
    #[inline(always)]
    pub const fn from_limbs(limbs: [u64; 4]) -> Self {
        Self(limbs)
    }

    /// The four limbs, lowest first.
    ///
    /// ```
    /// # use bitboard256::{cpu::*, *};
    /// assert_eq!(Bitboard256::bit(129).limbs(), [0, 0, 0b10, 0]);
    /// ```
    #[inline(always)]
    pub const fn limbs(self) -> [u64; 4] {
        self.0
    }

    /// The set that holds `index` alone.
    ///
    /// ```
    /// # use bitboard256::{cpu::*, *};
    /// assert!(Bitboard256::bit(200).iter().eq([200]));
    /// ```
    #[inline]
    pub const fn bit(index: u8) -> Self {
        Self::EMPTY.with(index)
    }

    /// This set with `index` added.
    ///
    /// ```
    /// # use bitboard256::{cpu::*, *};
    /// const CORNERS: Bitboard256 = Bitboard256::bit(0).with(255);
    /// assert_eq!(CORNERS.count(), 2);
    /// ```
    #[inline]
    #[must_use]
    pub const fn with(mut self, index: u8) -> Self {
        self.insert(index);
        self
    }

    /// This set with `index` taken out.
    ///
    /// ```
    /// # use bitboard256::{cpu::*, *};
    /// assert_eq!(Bitboard256::FULL.without(0).first(), Some(1));
    /// ```
    #[inline]
    #[must_use]
    pub const fn without(mut self, index: u8) -> Self {
        self.remove(index);
        self
    }

    /// Adds `index` to the set.
    ///
    /// ```
    /// # use bitboard256::{cpu::*, *};
    /// let mut set = Bitboard256::EMPTY;
    /// set.insert(70);
    /// assert_eq!(set, Bitboard256::bit(70));
    /// ```
    #[inline]
    pub const fn insert(&mut self, index: u8) {
        self.0[index as usize / 64] |= 1 << (index % 64);
    }

    /// Takes `index` out of the set, if it is there.
    ///
    /// ```
    /// # use bitboard256::{cpu::*, *};
    /// let mut set = Bitboard256::bit(3).with(70);
    /// set.remove(3);
    /// assert_eq!(set, Bitboard256::bit(70));
    /// ```
    #[inline]
    pub const fn remove(&mut self, index: u8) {
        self.0[index as usize / 64] &= !(1 << (index % 64));
    }

    /// Whether `index` is in the set.
    ///
    /// ```
    /// # use bitboard256::{cpu::*, *};
    /// let set = Bitboard256::bit(70);
    /// assert!(set.contains(70) && !set.contains(6));
    /// ```
    #[inline(always)]
    pub const fn contains(&self, index: u8) -> bool {
        self.0[index as usize / 64] >> (index % 64) & 1 != 0
    }

    /// Whether no bit is set.
    ///
    /// ```
    /// # use bitboard256::{cpu::*, *};
    /// assert!((Bitboard256::bit(1) & Bitboard256::bit(2)).is_empty());
    /// ```
    #[inline(always)]
    pub const fn is_empty(self) -> bool {
        let [a, b, c, d] = self.0;
        a | b | c | d == 0
    }

    /// Whether two or more bits are set. This is faster than [`count`](Self::count).
    ///
    /// ```
    /// # use bitboard256::{cpu::*, *};
    /// assert!(Bitboard256::bit(1).with(200).more_than_one());
    /// assert!(!Bitboard256::bit(1).more_than_one());
    /// ```
    #[inline(always)]
    pub const fn more_than_one(self) -> bool {
        let [a, b, c, d] = self.0;
        // Two bits either differ in their place within a limb, or share it.
        let any = a | b | c | d;
        any & any.wrapping_sub(1) | a & b | c & d | (a | b) & (c | d) != 0
    }

    /// Whether every bit of this set is also in `other`.
    ///
    /// ```
    /// # use bitboard256::{cpu::*, *};
    /// assert!(Bitboard256::bit(1).is_subset(Bitboard256::bit(1).with(200)));
    /// ```
    #[inline(always)]
    pub const fn is_subset(self, other: Self) -> bool {
        self.difference(other).is_empty()
    }

    /// Takes the lowest number out of the set, and gives it. To visit them all, [`iter`](Self::iter)
    /// is faster.
    ///
    /// ```
    /// # use bitboard256::{cpu::*, *};
    /// let mut set = Bitboard256::bit(200).with(70);
    /// assert_eq!([set.pop_first(), set.pop_first(), set.pop_first()], [Some(70), Some(200), None]);
    /// ```
    #[inline(always)]
    pub const fn pop_first(&mut self) -> Option<u8> {
        let Some(first) = self.first() else { return None };
        self.remove(first);
        Some(first)
    }

    /// How many bits are set.
    ///
    /// ```
    /// # use bitboard256::{cpu::*, *};
    /// assert_eq!(Bitboard256::FULL.count(), 256);
    /// ```
    #[inline(always)]
    pub const fn count(self) -> u32 {
        let [a, b, c, d] = self.0;
        a.count_ones() + b.count_ones() + c.count_ones() + d.count_ones()
    }

    /// The lowest number in the set, or `None` if the set is empty.
    ///
    /// ```
    /// # use bitboard256::{cpu::*, *};
    /// assert_eq!(Bitboard256::bit(200).with(70).first(), Some(70));
    /// assert_eq!(Bitboard256::EMPTY.first(), None);
    /// ```
    #[inline(always)]
    pub const fn first(self) -> Option<u8> {
        match self.0 {
            [0, 0, 0, 0] => None,
            [0, 0, 0, limb] => Some(192 + limb.trailing_zeros() as u8),
            [0, 0, limb, _] => Some(128 + limb.trailing_zeros() as u8),
            [0, limb, _, _] => Some(64 + limb.trailing_zeros() as u8),
            [limb, _, _, _] => Some(limb.trailing_zeros() as u8),
        }
    }

    /// The highest number in the set, or `None` if the set is empty.
    ///
    /// ```
    /// # use bitboard256::{cpu::*, *};
    /// assert_eq!(Bitboard256::bit(200).with(70).last(), Some(200));
    /// ```
    #[inline(always)]
    pub const fn last(self) -> Option<u8> {
        match self.0 {
            [0, 0, 0, 0] => None,
            [limb, 0, 0, 0] => Some(63 - limb.leading_zeros() as u8),
            [_, limb, 0, 0] => Some(127 - limb.leading_zeros() as u8),
            [_, _, limb, 0] => Some(191 - limb.leading_zeros() as u8),
            [_, _, _, limb] => Some(255 - limb.leading_zeros() as u8),
        }
    }

    /// The bits in either set: `|` for `const` code.
    ///
    /// ```
    /// # use bitboard256::{cpu::*, *};
    /// const BOTH: Bitboard256 = Bitboard256::bit(1).union(Bitboard256::bit(200));
    /// assert!(BOTH.iter().eq([1, 200]));
    /// ```
    #[inline(always)]
    #[must_use]
    pub const fn union(self, other: Self) -> Self {
        limbwise!(self | other)
    }

    /// The bits in both sets: `&` for `const` code.
    ///
    /// ```
    /// # use bitboard256::{cpu::*, *};
    /// let (a, b) = (Bitboard256::bit(1).with(2), Bitboard256::bit(2).with(3));
    /// assert!(a.intersection(b).iter().eq([2]));
    /// ```
    #[inline(always)]
    #[must_use]
    pub const fn intersection(self, other: Self) -> Self {
        limbwise!(self & other)
    }

    /// The bits in exactly one of the sets: `^` for `const` code.
    ///
    /// ```
    /// # use bitboard256::{cpu::*, *};
    /// let (a, b) = (Bitboard256::bit(1).with(2), Bitboard256::bit(2).with(3));
    /// assert!(a.symmetric_difference(b).iter().eq([1, 3]));
    /// ```
    #[inline(always)]
    #[must_use]
    pub const fn symmetric_difference(self, other: Self) -> Self {
        limbwise!(self ^ other)
    }

    /// The bits of this set that are not in `other`: `-` for `const` code.
    ///
    /// ```
    /// # use bitboard256::{cpu::*, *};
    /// let (a, b) = (Bitboard256::bit(1).with(2), Bitboard256::bit(2).with(3));
    /// assert!(a.difference(b).iter().eq([1]));
    /// ```
    #[inline(always)]
    #[must_use]
    pub const fn difference(self, other: Self) -> Self {
        limbwise!(self & !other)
    }

    /// The bits that are not in this set: `!` for `const` code.
    ///
    /// ```
    /// # use bitboard256::{cpu::*, *};
    /// assert_eq!(Bitboard256::bit(7).complement().count(), 255);
    /// ```
    #[inline(always)]
    #[must_use]
    pub const fn complement(self) -> Self {
        self.symmetric_difference(Self::FULL)
    }

    /// Every bit raised by `distance`: `<<` for `const` code. Bits that pass 255 are lost.
    ///
    /// ```
    /// # use bitboard256::{cpu::*, *};
    /// let set = Bitboard256::bit(60).with(250);
    /// assert!(set.shift_up(10).iter().eq([70]));
    /// ```
    #[inline(always)]
    #[must_use]
    pub const fn shift_up(self, distance: u32) -> Self {
        let [a, b, c, d] = self.0;
        let [a, b, c, d] = match distance / 64 {
            0 => [a, b, c, d],
            1 => [0, a, b, c],
            2 => [0, 0, a, b],
            3 => [0, 0, 0, a],
            _ => [0; 4],
        };
        let bits = distance % 64;
        Self([a << bits, carry_up(b, a, bits), carry_up(c, b, bits), carry_up(d, c, bits)])
    }

    /// Every bit lowered by `distance`: `>>` for `const` code. Bits that pass 0 are lost.
    ///
    /// ```
    /// # use bitboard256::{cpu::*, *};
    /// let set = Bitboard256::bit(5).with(70);
    /// assert!(set.shift_down(10).iter().eq([60]));
    /// ```
    #[inline(always)]
    #[must_use]
    pub const fn shift_down(self, distance: u32) -> Self {
        let [a, b, c, d] = self.0;
        let [a, b, c, d] = match distance / 64 {
            0 => [a, b, c, d],
            1 => [b, c, d, 0],
            2 => [c, d, 0, 0],
            3 => [d, 0, 0, 0],
            _ => [0; 4],
        };
        let bits = distance % 64;
        Self([carry_down(a, b, bits), carry_down(b, c, bits), carry_down(c, d, bits), d >> bits])
    }

    /// The set bits, lowest first.
    ///
    /// ```
    /// # use bitboard256::{cpu::*, *};
    /// let set = Bitboard256::bit(200).with(3);
    /// assert_eq!(set.iter().collect::<Vec<_>>(), [3, 200]);
    /// ```
    #[inline(always)]
    pub const fn iter(self) -> Iter {
        Iter::new(self)
    }
}

#[inline(always)]
const fn carry_up(limb: u64, below: u64, bits: u32) -> u64 {
    limb << bits | below.unbounded_shr(64 - bits)
}

#[inline(always)]
const fn carry_down(limb: u64, above: u64, bits: u32) -> u64 {
    limb >> bits | above.unbounded_shl(64 - bits)
}
