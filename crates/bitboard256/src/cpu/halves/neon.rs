//! The primitives in NEON instructions. docs/performance.md gives the instructions that NEON saves.

use super::{Halves, bitboard, from_numbers, halves, numbers};
use crate::Bitboard256;
use crate::cpu::primitives::{Primitives, Tally};
use crate::cpu::{Cpu, PackedMask};
use core::arch::aarch64::*;

/// Calls intrinsics that work on registers alone.
macro_rules! neon {
    ($intrinsics:expr) => {
        // SAFETY: this module is compiled only where the target has NEON.
        unsafe { $intrinsics }
    };
}

impl Cpu for Halves {
    #[inline(always)]
    fn add_scaled(self, sums: &mut [i16; 16], row: &[i16; 16], times: i16) {
        let ([low, high], [row_low, row_high]) = (from_numbers(*sums), from_numbers(*row));
        let times = times.cast_unsigned();
        *sums =
            numbers(neon!([vmlaq_n_u16(low, row_low, times), vmlaq_n_u16(high, row_high, times)]));
    }
}

impl Primitives for Halves {
    const NAME: &str = "neon";
    type Mask = PackedMask<u64, 4>;

    common_primitives!(and => vandq_u16, or => vorrq_u16, xor => veorq_u16, minus => vbicq_u16);

    #[inline(always)]
    fn intersects(self, a: Bitboard256, b: Bitboard256) -> bool {
        let [low, high] = halves(self.and(a, b));
        // Narrowing with saturation turns each non-zero lane into a non-zero byte.
        neon!(vget_lane_u64::<0>(vreinterpret_u64_u8(vqmovn_u16(vorrq_u16(low, high))))) != 0
    }

    #[inline(always)]
    fn lanes_up(self, set: Bitboard256) -> Bitboard256 {
        let [low, high] = halves(set);
        bitboard(neon!([vextq_u16::<7>(vdupq_n_u16(0), low), vextq_u16::<7>(low, high)]))
    }

    #[inline(always)]
    fn lanes_down(self, set: Bitboard256) -> Bitboard256 {
        let [low, high] = halves(set);
        bitboard(neon!([vextq_u16::<1>(low, high), vextq_u16::<1>(high, vdupq_n_u16(0))]))
    }

    #[inline(always)]
    fn bits_up(self, set: Bitboard256) -> Bitboard256 {
        by_halves!(vaddq_u16, set, set)
    }

    #[inline(always)]
    fn bits_down(self, set: Bitboard256) -> Bitboard256 {
        let [low, high] = halves(set);
        bitboard(neon!([vshrq_n_u16::<1>(low), vshrq_n_u16::<1>(high)]))
    }

    #[inline(always)]
    fn splat(self, lane: u16) -> Bitboard256 {
        bitboard([neon!(vdupq_n_u16(lane)); 2])
    }

    #[inline(always)]
    fn greater_lanes(self, a: Bitboard256, b: Bitboard256) -> Self::Mask {
        let ([a0, a1], [b0, b1]) = (halves(a), halves(b));
        PackedMask(neon!({
            let low = vcgtq_s16(vreinterpretq_s16_u16(a0), vreinterpretq_s16_u16(b0));
            let high = vcgtq_s16(vreinterpretq_s16_u16(a1), vreinterpretq_s16_u16(b1));
            let bytes = vuzp1q_u8(vreinterpretq_u8_u16(low), vreinterpretq_u8_u16(high));
            vget_lane_u64::<0>(vreinterpret_u64_u8(vshrn_n_u16::<4>(vreinterpretq_u16_u8(bytes))))
        }))
    }

    #[inline(always)]
    fn nonzero_limbs(self, set: Bitboard256) -> u32 {
        const PLACES: Bitboard256 = Bitboard256([1 | 2 << 32, 4 | 8 << 32, 0, 0]);
        let ([low, high], [places, _]) = (halves(set), halves(PLACES));
        neon!({
            let limbs = vpmaxq_u32(vreinterpretq_u32_u16(low), vreinterpretq_u32_u16(high));
            vaddvq_u32(vandq_u32(vtstq_u32(limbs, limbs), vreinterpretq_u32_u16(places)))
        })
    }

    #[inline(always)]
    fn tally(self, Tally(sums): Tally, set: Bitboard256) -> Tally {
        let ([sums, unused], [low, high]) = (halves(sums), halves(set));
        let sums = neon!({
            let (low, high) = (vreinterpretq_u8_u16(low), vreinterpretq_u8_u16(high));
            vpadalq_u8(sums, vaddq_u8(vcntq_u8(low), vcntq_u8(high)))
        });
        Tally(bitboard([sums, unused]))
    }

    #[inline(always)]
    fn total(self, Tally(sums): Tally) -> u64 {
        neon!(vaddlvq_u16(halves(sums)[0])).into()
    }
}
