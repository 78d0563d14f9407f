//! The primitives in AVX2 and BMI2 instructions.
//!
//! A build without target flags can call these instructions only through `unsafe`. The gain is the
//! gap between the `vector` and `portable` back ends in docs/performance.md.
#![allow(unsafe_code)]

use super::primitives::{Primitives, Tally};
use super::{Avx2, Cpu, PackedMask};
use crate::Bitboard256;
use core::arch::x86_64::*;
use core::mem::transmute;

/// Calls intrinsics that work on registers alone, given the proof that the CPU has them.
macro_rules! proven {
    ($proof:ident, $intrinsics:expr) => {{
        let _: Avx2 = $proof;
        // SAFETY: only `Avx2::detect` makes the proof, after it has seen every feature used here.
        unsafe { $intrinsics }
    }};
}

#[inline(always)]
pub(super) fn vector(set: Bitboard256) -> __m256i {
    // SAFETY: both types are 32 bytes of plain integers, valid with any bits.
    unsafe { transmute(set) }
}

#[inline(always)]
pub(super) fn bitboard(vector: __m256i) -> Bitboard256 {
    // SAFETY: both types are 32 bytes of plain integers, valid with any bits.
    unsafe { transmute(vector) }
}

#[inline]
#[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
fn with_avx2<R>(work: impl FnOnce() -> R) -> R {
    work()
}

impl Cpu for Avx2 {
    #[inline(always)]
    fn enter<R>(self, work: impl FnOnce() -> R) -> R {
        proven!(self, with_avx2(work))
    }

    #[inline(always)]
    fn pext(self, word: u64, mask: u64) -> u64 {
        proven!(self, _pext_u64(word, mask))
    }

    #[inline(always)]
    fn pdep(self, word: u64, mask: u64) -> u64 {
        proven!(self, _pdep_u64(word, mask))
    }

    #[inline(always)]
    fn add_scaled(self, sums: &mut [i16; 16], row: &[i16; 16], times: i16) {
        super::rows::add_scaled_avx2(self, sums, row, times);
    }

    #[inline(always)]
    fn dot_products<const N: usize, const M: usize>(
        self,
        inputs: &[i16; N],
        rows: &[[i16; N]; M],
    ) -> [i32; M] {
        super::rows::dot_products_avx2(self, inputs, rows)
    }
}

impl Primitives for Avx2 {
    const NAME: &str = "avx2";
    const HAS_PDEP: bool = true;
    type Mask = PackedMask<u32, 2>;

    #[inline(always)]
    fn and(self, a: Bitboard256, b: Bitboard256) -> Bitboard256 {
        bitboard(proven!(self, _mm256_and_si256(vector(a), vector(b))))
    }

    #[inline(always)]
    fn or(self, a: Bitboard256, b: Bitboard256) -> Bitboard256 {
        bitboard(proven!(self, _mm256_or_si256(vector(a), vector(b))))
    }

    #[inline(always)]
    fn xor(self, a: Bitboard256, b: Bitboard256) -> Bitboard256 {
        bitboard(proven!(self, _mm256_xor_si256(vector(a), vector(b))))
    }

    #[inline(always)]
    fn minus(self, a: Bitboard256, b: Bitboard256) -> Bitboard256 {
        bitboard(proven!(self, _mm256_andnot_si256(vector(b), vector(a))))
    }

    #[inline(always)]
    fn intersects(self, a: Bitboard256, b: Bitboard256) -> bool {
        proven!(self, _mm256_testz_si256(vector(a), vector(b))) == 0
    }

    #[inline(always)]
    fn shift_up(self, set: Bitboard256, distance: u32) -> Bitboard256 {
        let (limbs, bits) = (distance / 64, distance % 64);
        self.join(self.limbs_up(set, limbs), self.limbs_up(set, limbs + 1), bits)
    }

    #[inline(always)]
    fn shift_down(self, set: Bitboard256, distance: u32) -> Bitboard256 {
        let (limbs, bits) = (distance / 64, distance % 64);
        self.join(self.limbs_down(set, limbs + 1), self.limbs_down(set, limbs), 64 - bits)
    }

    #[inline(always)]
    fn step_up_in_lanes(self, set: Bitboard256) -> Bitboard256 {
        bitboard(proven!(self, _mm256_slli_epi16::<1>(vector(set))))
    }

    #[inline(always)]
    fn step_down_in_lanes(self, set: Bitboard256) -> Bitboard256 {
        bitboard(proven!(self, _mm256_srli_epi16::<1>(vector(set))))
    }

    #[inline(always)]
    fn lanes_up(self, set: Bitboard256) -> Bitboard256 {
        let set = vector(set);
        let low_half_raised =
            proven!(self, _mm256_inserti128_si256::<1>(set, _mm256_castsi256_si128(set)));
        bitboard(proven!(self, _mm256_alignr_epi8::<14>(set, low_half_raised)))
    }

    #[inline(always)]
    fn lanes_down(self, set: Bitboard256) -> Bitboard256 {
        let set = vector(set);
        let high_half_lowered = proven!(self, _mm256_permute2x128_si256::<0x81>(set, set));
        bitboard(proven!(self, _mm256_alignr_epi8::<2>(high_half_lowered, set)))
    }

    #[inline(always)]
    fn bits_up(self, set: Bitboard256) -> Bitboard256 {
        bitboard(proven!(self, _mm256_slli_epi64::<1>(vector(set))))
    }

    #[inline(always)]
    fn bits_down(self, set: Bitboard256) -> Bitboard256 {
        bitboard(proven!(self, _mm256_srli_epi64::<1>(vector(set))))
    }

    #[inline(always)]
    fn splat(self, lane: u16) -> Bitboard256 {
        bitboard(proven!(self, _mm256_set1_epi16(lane as i16)))
    }

    #[inline(always)]
    fn lane(self, set: &Bitboard256, index: u8) -> u16 {
        // SAFETY: a set is 32 aligned bytes of plain integers, and x86-64 is little-endian.
        let lanes = unsafe { &*core::ptr::from_ref(set).cast::<[u16; 16]>() };
        lanes[usize::from(index % 16)]
    }

    #[inline(always)]
    fn load(self, bytes: &[u8; 32]) -> Bitboard256 {
        // SAFETY: `self` proves AVX, and the reference covers the 32 bytes of the unaligned load.
        bitboard(unsafe { _mm256_loadu_si256(bytes.as_ptr().cast()) })
    }

    #[inline(always)]
    fn greater_lanes(self, a: Bitboard256, b: Bitboard256) -> Self::Mask {
        PackedMask(
            proven!(self, _mm256_movemask_epi8(_mm256_cmpgt_epi16(vector(a), vector(b)))) as u32
        )
    }

    #[inline(always)]
    fn nonzero_limbs(self, set: Bitboard256) -> u32 {
        let zero_limbs = proven!(self, _mm256_cmpeq_epi64(vector(set), _mm256_setzero_si256()));
        proven!(self, _mm256_movemask_pd(_mm256_castsi256_pd(zero_limbs))) as u32 ^ 0b1111
    }

    #[inline(always)]
    fn tally(self, Tally(sums): Tally, set: Bitboard256) -> Tally {
        // The sum of absolute differences adds the two nibbles' counts as well as the bytes:
        // |(4 + low) - (4 - high)| = low + high.
        const FOUR_PLUS: Bitboard256 = nibble_table(0x0706_0605_0605_0504, 0x0807_0706_0706_0605);
        const FOUR_MINUS: Bitboard256 = nibble_table(0x0102_0203_0203_0304, 0x0001_0102_0102_0203);
        let set = vector(set);
        Tally(bitboard(proven!(self, {
            let nibble = _mm256_set1_epi8(0x0f);
            let low = _mm256_and_si256(set, nibble);
            let high = _mm256_and_si256(_mm256_srli_epi16::<4>(set), nibble);
            let counts = _mm256_sad_epu8(
                _mm256_shuffle_epi8(vector(FOUR_PLUS), low),
                _mm256_shuffle_epi8(vector(FOUR_MINUS), high),
            );
            _mm256_add_epi64(vector(sums), counts)
        })))
    }

    #[inline(always)]
    fn total(self, Tally(sums): Tally) -> u64 {
        let sums = vector(sums);
        proven!(self, {
            let high = _mm256_extracti128_si256::<1>(sums);
            let pair = _mm_add_epi64(_mm256_castsi256_si128(sums), high);
            _mm_cvtsi128_si64(_mm_add_epi64(pair, _mm_unpackhi_epi64(pair, pair))) as u64
        })
    }
}

/// The parts of a shift. With a constant distance, the compiler keeps one arm of each `match`.
impl Avx2 {
    #[inline(always)]
    fn limbs_up(self, set: Bitboard256, limbs: u32) -> __m256i {
        let set = vector(set);
        proven!(self, {
            let (two, none) = (_mm256_permute2x128_si256::<0x08>(set, set), _mm256_setzero_si256());
            match limbs {
                0 => set,
                1 => _mm256_alignr_epi8::<8>(set, two),
                2 => two,
                3 => _mm256_alignr_epi8::<8>(two, none),
                _ => none,
            }
        })
    }

    #[inline(always)]
    fn limbs_down(self, set: Bitboard256, limbs: u32) -> __m256i {
        let set = vector(set);
        proven!(self, {
            let (two, none) = (_mm256_permute2x128_si256::<0x81>(set, set), _mm256_setzero_si256());
            match limbs {
                0 => set,
                1 => _mm256_alignr_epi8::<8>(two, set),
                2 => two,
                3 => _mm256_alignr_epi8::<8>(none, two),
                _ => none,
            }
        })
    }

    /// Each limb of `high` raised by `bits`, from 0 to 64, and filled from the top of `low`'s.
    #[inline(always)]
    fn join(self, high: __m256i, low: __m256i, bits: u32) -> Bitboard256 {
        bitboard(proven!(self, {
            let raised = _mm256_sll_epi64(high, _mm_cvtsi32_si128(bits as i32));
            _mm256_or_si256(raised, _mm256_srl_epi64(low, _mm_cvtsi32_si128(64 - bits as i32)))
        }))
    }
}

/// A table of 16 bytes, repeated in both halves of a register because a byte shuffle works on each
/// half alone.
const fn nibble_table(low: u64, high: u64) -> Bitboard256 {
    Bitboard256([low, high, low, high])
}
