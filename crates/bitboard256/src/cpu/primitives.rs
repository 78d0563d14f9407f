//! The operations that Quadrille's hot paths are written in, with their portable definitions.
//!
//! Not public API. A "lane" is one of the sixteen 16-bit parts of a set, lowest first.

#![allow(missing_docs)]

use super::gather::GatherIndices;
use super::lanes::LaneMask;
use super::rotations::Rotations;
use super::sealed::Sealed;
use crate::Bitboard256;
use crate::bitboard::limbwise;

/// A running count of the bits of up to 2,000 sets. Each instruction set keeps the count in its own
/// form, and [`Primitives::total`] reads it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tally(pub(super) Bitboard256);

/// An iterator over the bits of a set that skips the empty limbs.
///
/// The limbs are borrowed because an array field that is indexed at run time would keep the other
/// fields out of registers.
#[derive(Debug)]
pub struct Bits<'a> {
    limbs: &'a [u64; 4],
    unvisited: u32,
    limb: u64,
    base: u32,
}

impl Iterator for Bits<'_> {
    type Item = u8;

    #[inline(always)]
    fn next(&mut self) -> Option<u8> {
        if self.limb == 0 {
            if self.unvisited == 0 {
                return None;
            }
            let index = self.unvisited.trailing_zeros() % 4;
            self.unvisited &= self.unvisited - 1;
            self.limb = self.limbs[index as usize];
            self.base = index * 64;
        }
        let bit = self.limb.trailing_zeros();
        self.limb &= self.limb.wrapping_sub(1);
        Some((self.base + bit) as u8)
    }
}

/// Set operations that an instruction set may do better than the compiler would by itself.
pub trait Primitives: Sealed {
    const NAME: &str;

    /// Whether the CPU has fast byte permutes. Without them `gather`, `rotations` and `lowest_bits`
    /// are slow, and callers take another way.
    const PERMUTES: bool = false;

    /// Whether `pdep` is one instruction. Zen 1 and 2 run it in microcode, at a cost that grows with
    /// the bits of the mask, so only sparse masks should rely on this.
    const HAS_PDEP: bool = false;

    type Mask: LaneMask;

    /// The lanes in which `a` is greater than `b`, as signed numbers.
    fn greater_lanes(self, a: Bitboard256, b: Bitboard256) -> Self::Mask;

    #[inline(always)]
    fn and(self, a: Bitboard256, b: Bitboard256) -> Bitboard256 {
        limbwise!(a & b)
    }

    #[inline(always)]
    fn or(self, a: Bitboard256, b: Bitboard256) -> Bitboard256 {
        limbwise!(a | b)
    }

    #[inline(always)]
    fn xor(self, a: Bitboard256, b: Bitboard256) -> Bitboard256 {
        limbwise!(a ^ b)
    }

    #[inline(always)]
    fn minus(self, a: Bitboard256, b: Bitboard256) -> Bitboard256 {
        limbwise!(a & !b)
    }

    #[inline(always)]
    fn intersects(self, a: Bitboard256, b: Bitboard256) -> bool {
        !limbwise!(a & b).is_empty()
    }

    #[inline(always)]
    fn shift_up(self, set: Bitboard256, distance: u32) -> Bitboard256 {
        set << distance
    }

    #[inline(always)]
    fn shift_down(self, set: Bitboard256, distance: u32) -> Bitboard256 {
        set >> distance
    }

    /// Every lane shifted up by one bit. Each lane's highest bit is lost.
    #[inline(always)]
    fn step_up_in_lanes(self, set: Bitboard256) -> Bitboard256 {
        self.bits_up(self.minus(set, self.splat(1 << 15)))
    }

    /// Every lane shifted down by one bit. Each lane's lowest bit is lost.
    #[inline(always)]
    fn step_down_in_lanes(self, set: Bitboard256) -> Bitboard256 {
        self.bits_down(self.minus(set, self.splat(1)))
    }

    /// Every lane moved into the next higher one. The lowest lane becomes zero or a copy of another.
    #[inline(always)]
    fn lanes_up(self, set: Bitboard256) -> Bitboard256 {
        set << 16
    }

    /// Every lane moved into the next lower one. The highest lane becomes zero or a copy of another.
    #[inline(always)]
    fn lanes_down(self, set: Bitboard256) -> Bitboard256 {
        set >> 16
    }

    /// Every lane shifted up by one bit. Each lane's highest bit must be clear.
    #[inline(always)]
    fn bits_up(self, set: Bitboard256) -> Bitboard256 {
        let [a, b, c, d] = set.0;
        Bitboard256([a << 1, b << 1, c << 1, d << 1])
    }

    /// Every lane shifted down by one bit. Each lane's lowest bit must be clear.
    #[inline(always)]
    fn bits_down(self, set: Bitboard256) -> Bitboard256 {
        let [a, b, c, d] = set.0;
        Bitboard256([a >> 1, b >> 1, c >> 1, d >> 1])
    }

    /// `lane` in all sixteen lanes.
    #[inline(always)]
    fn splat(self, lane: u16) -> Bitboard256 {
        Bitboard256([u64::from(lane) * 0x0001_0001_0001_0001; 4])
    }

    /// The lane at `index % 16`.
    #[inline(always)]
    fn lane(self, set: &Bitboard256, index: u8) -> u16 {
        (set.0[usize::from(index / 4 % 4)] >> (index % 4 * 16)) as u16
    }

    /// The set whose limbs are these bytes, lowest first.
    #[inline(always)]
    fn load(self, bytes: &[u8; 32]) -> Bitboard256 {
        let (limbs, _) = bytes.as_chunks();
        Bitboard256(core::array::from_fn(|index| u64::from_le_bytes(limbs[index])))
    }

    /// One bit for each limb that is not zero.
    #[inline(always)]
    fn nonzero_limbs(self, set: Bitboard256) -> u32 {
        let [a, b, c, d] = set.0;
        u32::from(a != 0) | u32::from(b != 0) << 1 | u32::from(c != 0) << 2 | u32::from(d != 0) << 3
    }

    #[inline(always)]
    fn bits(self, set: &Bitboard256) -> Bits<'_> {
        Bits { limbs: &set.0, unvisited: self.nonzero_limbs(*set), limb: 0, base: 0 }
    }

    /// The bit numbers of the lowest 16 set bits of `limb`, padded with zeros. The numbers count
    /// from the start of a set in which `limb` is limb `index % 4`.
    #[inline(always)]
    fn lowest_bits(self, limb: u64, index: u8) -> [u8; 16] {
        let mut bits = (0..64).filter(|bit| limb >> bit & 1 != 0);
        core::array::from_fn(|_| bits.next().map_or(0, |bit| index % 4 * 64 + bit))
    }

    /// Copies the bits of `sets` that `indices` names into one word.
    #[inline(always)]
    fn gather(self, sets: [Bitboard256; 2], indices: &GatherIndices) -> u64 {
        let byte = |index: u8| {
            sets[usize::from(index / 32)].0[usize::from(index / 8 % 4)] >> (index % 8 * 8)
        };
        let is_set = |&place: &usize| byte(indices.bytes[place]) as u8 & indices.bits[place] != 0;
        (0..64).filter(is_set).map(|place| 1 << place).sum()
    }

    /// `straight` rotated for a rook's four directions, and `diagonal` for a bishop's four.
    #[inline(always)]
    fn rotations(self, straight: Bitboard256, diagonal: Bitboard256) -> Rotations {
        Rotations::new(straight, diagonal)
    }

    /// The union of the eight copies, each rotated back.
    #[inline(always)]
    fn merge_rotations(self, rotations: Rotations) -> Bitboard256 {
        rotations.union()
    }

    #[inline(always)]
    fn and_rotations(self, a: Rotations, b: Rotations) -> Rotations {
        a.zip(b, |a, b| a & b)
    }

    #[inline(always)]
    fn xor_rotations(self, a: Rotations, b: Rotations) -> Rotations {
        a.zip(b, |a, b| a ^ b)
    }

    /// Adds the copies limb by limb, with wrapping.
    #[inline(always)]
    fn add_rotations(self, a: Rotations, b: Rotations) -> Rotations {
        a.zip(b, u64::wrapping_add)
    }

    /// `tally` with the bits of all eight sets counted in.
    #[inline(always)]
    fn tally_rotations(self, tally: Tally, Rotations(sets): Rotations) -> Tally {
        sets.into_iter().fold(tally, |tally, set| self.tally(tally, set))
    }

    /// `tally` with the bits of `set` counted in.
    #[inline(always)]
    fn tally(self, Tally(Bitboard256(sums)): Tally, Bitboard256(limbs): Bitboard256) -> Tally {
        let sum = |index: usize| sums[index] + u64::from(limbs[index].count_ones());
        Tally(Bitboard256([sum(0), sum(1), sum(2), sum(3)]))
    }

    /// The number of bits that a tally has counted.
    #[inline(always)]
    fn total(self, Tally(Bitboard256([a, b, c, d])): Tally) -> u64 {
        a + b + c + d
    }
}
