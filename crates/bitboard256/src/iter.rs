//! Iteration over the set bits.

use crate::Bitboard256;
use core::iter::FusedIterator;

/// The bits of a [`Bitboard256`], lowest first.
#[derive(Clone, Debug)]
pub struct Iter {
    /// The bits not yet visited. The limbs move down as they empty, since indexing them at run time
    /// would keep them out of registers.
    limbs: [u64; 4],
    base: u8,
}

impl Iter {
    #[inline(always)]
    pub(crate) const fn new(set: Bitboard256) -> Self {
        Self { limbs: set.0, base: 0 }
    }
}

impl Iterator for Iter {
    type Item = u8;

    #[inline(always)]
    fn next(&mut self) -> Option<u8> {
        while let [0, b, c, d] = self.limbs {
            if b | c | d == 0 {
                return None;
            }
            self.limbs = [b, c, d, 0];
            self.base += 64;
        }
        let limb = self.limbs[0];
        self.limbs[0] = limb & (limb - 1);
        Some(self.base + limb.trailing_zeros() as u8)
    }

    /// A loop for each limb, which is faster than calling `next`.
    #[inline(always)]
    fn fold<T, F: FnMut(T, u8) -> T>(self, mut value: T, mut visit: F) -> T {
        let mut base = self.base;
        for mut limb in self.limbs {
            while limb != 0 {
                value = visit(value, base + limb.trailing_zeros() as u8);
                limb &= limb - 1;
            }
            base = base.wrapping_add(64);
        }
        value
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        let left = Bitboard256(self.limbs).count() as usize;
        (left, Some(left))
    }
}

impl DoubleEndedIterator for Iter {
    #[inline]
    fn next_back(&mut self) -> Option<u8> {
        let left = Bitboard256(self.limbs);
        let last = left.last()?;
        self.limbs = left.without(last).0;
        Some(self.base + last)
    }
}

impl ExactSizeIterator for Iter {}
impl FusedIterator for Iter {}
