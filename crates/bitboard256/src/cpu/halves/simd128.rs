//! The primitives in WebAssembly's SIMD128 instructions. docs/performance.md gives the speed that
//! SIMD128 gains.

use super::{Halves, bitboard, from_numbers, halves, numbers};
use crate::Bitboard256;
use crate::cpu::primitives::{Primitives, Tally};
use crate::cpu::rows::dot;
use crate::cpu::{Cpu, PackedMask};
use core::arch::wasm32::*;

#[inline]
#[target_feature(enable = "simd128")]
fn with_simd128<R>(work: impl FnOnce() -> R) -> R {
    work()
}

impl Cpu for Halves {
    #[inline(always)]
    fn enter<R>(self, work: impl FnOnce() -> R) -> R {
        with_simd128(work)
    }

    #[inline(always)]
    fn add_scaled(self, sums: &mut [i16; 16], row: &[i16; 16], times: i16) {
        let ([low, high], [row_low, row_high]) = (from_numbers(*sums), from_numbers(*row));
        let times = i16x8_splat(times);
        *sums = numbers([
            i16x8_add(low, i16x8_mul(row_low, times)),
            i16x8_add(high, i16x8_mul(row_high, times)),
        ]);
    }

    #[inline(always)]
    fn dot_products<const N: usize, const M: usize>(
        self,
        inputs: &[i16; N],
        rows: &[[i16; N]; M],
    ) -> [i32; M] {
        let ((chunks, rest), mut sums) = (inputs.as_chunks(), [0; M]);
        for (sum, row) in sums.iter_mut().zip(rows) {
            let mut lanes = i32x4_splat(0);
            for (&inputs, &weights) in chunks.iter().zip(row.as_chunks().0) {
                let ([a, b], [c, d]) = (from_numbers(inputs), from_numbers(weights));
                lanes = i32x4_add(lanes, i32x4_add(i32x4_dot_i16x8(a, c), i32x4_dot_i16x8(b, d)));
            }
            lanes = i32x4_add(lanes, i32x4_shuffle::<2, 3, 0, 1>(lanes, lanes));
            lanes = i32x4_add(lanes, i32x4_shuffle::<1, 0, 3, 2>(lanes, lanes));
            *sum = i32x4_extract_lane::<0>(lanes).wrapping_add(dot(rest, &row[N - rest.len()..]));
        }
        sums
    }
}

impl Primitives for Halves {
    const NAME: &str = "simd128";
    type Mask = PackedMask<u32, 1>;

    common_primitives!(and => v128_and, or => v128_or, xor => v128_xor, minus => v128_andnot);

    #[inline(always)]
    fn intersects(self, a: Bitboard256, b: Bitboard256) -> bool {
        let [low, high] = halves(self.and(a, b));
        v128_any_true(v128_or(low, high))
    }

    #[inline(always)]
    fn lanes_up(self, set: Bitboard256) -> Bitboard256 {
        let [low, high] = halves(set);
        let raise = i16x8_shuffle::<7, 8, 9, 10, 11, 12, 13, 14>;
        bitboard([raise(u16x8_splat(0), low), raise(low, high)])
    }

    #[inline(always)]
    fn lanes_down(self, set: Bitboard256) -> Bitboard256 {
        let [low, high] = halves(set);
        let lower = i16x8_shuffle::<1, 2, 3, 4, 5, 6, 7, 8>;
        bitboard([lower(low, high), lower(high, u16x8_splat(0))])
    }

    #[inline(always)]
    fn bits_up(self, set: Bitboard256) -> Bitboard256 {
        by_halves!(u16x8_add, set, set)
    }

    #[inline(always)]
    fn bits_down(self, set: Bitboard256) -> Bitboard256 {
        let [low, high] = halves(set);
        bitboard([u16x8_shr(low, 1), u16x8_shr(high, 1)])
    }

    #[inline(always)]
    fn splat(self, lane: u16) -> Bitboard256 {
        bitboard([u16x8_splat(lane); 2])
    }

    #[inline(always)]
    fn greater_lanes(self, a: Bitboard256, b: Bitboard256) -> Self::Mask {
        let [low, high] = halves(by_halves!(i16x8_gt, a, b));
        PackedMask(i8x16_bitmask(i8x16_narrow_i16x8(low, high)).into())
    }

    #[inline(always)]
    fn nonzero_limbs(self, set: Bitboard256) -> u32 {
        let [low, high] = halves(by_halves!(i64x2_eq, set, Bitboard256::EMPTY));
        u32::from(i32x4_bitmask(i32x4_shuffle::<0, 2, 4, 6>(low, high))) ^ 0b1111
    }

    /// Counts with scalar code: that is one instruction a limb on every host, while the vector
    /// count becomes a dozen on x86.
    #[inline(always)]
    fn tally(self, Tally(Bitboard256([sum, ..])): Tally, set: Bitboard256) -> Tally {
        Tally(Bitboard256([sum + u64::from(set.count()), 0, 0, 0]))
    }
}
