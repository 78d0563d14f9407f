//! The primitives in AVX-512, as Ice Lake, Zen 4 and later CPUs have it. One set still uses a
//! 256-bit register; a 512-bit register holds a pair of sets.
//!
//! Earlier CPUs with AVX-512 lack the vector population count and byte permutes, so they use AVX2.
#![allow(unsafe_code)]

use super::avx2::{bitboard, vector};
use super::gather::GatherIndices;
use super::primitives::{Primitives, Tally};
use super::rotations::Rotations;
use super::{Avx512, Cpu, PackedMask};
use crate::Bitboard256;
use core::arch::x86_64::*;
use core::mem::transmute;

/// Calls intrinsics that work on registers alone, given the proof that the CPU has them.
macro_rules! proven {
    ($proof:ident, $intrinsics:expr) => {{
        let _: Avx512 = $proof;
        // SAFETY: only `Avx512::detect` makes the proof, after it has seen every feature used here.
        unsafe { $intrinsics }
    }};
}

#[inline(always)]
const fn bytes(bytes: [u8; 64]) -> __m512i {
    // SAFETY: both types are 64 bytes of plain integers, valid with any bits.
    unsafe { transmute(bytes) }
}

#[inline(always)]
fn pairs(rotations: Rotations) -> [__m512i; 4] {
    // SAFETY: both types are 256 bytes of plain integers, valid with any bits.
    unsafe { transmute(rotations) }
}

#[inline(always)]
fn from_pairs(pairs: [__m512i; 4]) -> Rotations {
    // SAFETY: both types are 256 bytes of plain integers, valid with any bits.
    unsafe { transmute(pairs) }
}

/// Builds a 64-byte constant from an expression for each byte. The expression sees which set of the
/// pair (0 or 1), which lane (0 to 15) and which byte of the lane (0 or 1) it is for.
macro_rules! table {
    (|$half:pat_param, $lane:pat_param, $byte:pat_param| $value:expr) => {{
        let (mut table, mut index) = ([0; 64], 0u8);
        while index < 64 {
            let ($half, $lane, $byte) = (index / 32, index / 2 % 16, index % 2);
            table[index as usize] = $value;
            index += 1;
        }
        bytes(table)
    }};
}

/// The bit numbers of limb `index`, one in each byte.
const fn bits_of_limb(index: u8) -> __m512i {
    table!(|half, lane, byte| 64 * index + 32 * half + 2 * lane + byte)
}

static BITS: [__m512i; 4] = [bits_of_limb(0), bits_of_limb(1), bits_of_limb(2), bits_of_limb(3)];

const LANES_UP: __m512i = table!(|_, lane, byte| (lane + 15) % 16 * 2 + byte);
const LANES_DOWN: __m512i = table!(|_, lane, byte| (lane + 1) % 16 * 2 + byte);
/// How far to rotate each lane so that diagonals become columns: the rising diagonals in the low
/// set of a pair, and the falling diagonals in the high set.
const SHEAR: __m512i = table!(|half, lane, _| if half == 0 { 16 - lane } else { lane });
const UNSHEAR: __m512i = table!(|half, lane, _| if half == 0 { lane } else { 16 - lane });

// GFNI multiplies each byte by an 8x8 bit matrix. As the matrix, `REVERSE` reverses the bits of
// each byte. As the bytes, it transposes the 8x8 blocks that are given as the matrices.
const REVERSE: __m512i = table!(|_, lane, byte| 1 << (lane % 4 * 2 + byte));
const REVERSE_HIGH: __m512i =
    table!(|half, lane, byte| 1 << ((lane % 4 * 2 + byte) ^ (7 - 7 * half)));
/// Copies the low set into both halves, and swaps the two bytes of each lane in the high copy.
const AND_SWAPPED: __m512i = table!(|half, lane, byte| 2 * lane + (byte ^ half));
const SWAP_HIGH: __m512i = table!(|half, lane, byte| 32 * half + 2 * lane + (byte ^ half));

/// The source byte for a permute that puts one 8x8 block of the grid in each limb, last row first.
const fn block_byte(lane: u8, byte: u8) -> u8 {
    lane / 8 * 16 + (7 - lane % 4 * 2 - byte) * 2 + lane / 4 % 2
}

const BLOCKS: __m512i = table!(|half, lane, byte| 32 * half + block_byte(lane, byte));
/// The 8x8 blocks of the low set, followed by the blocks of that set turned upside down.
const AND_FLIPPED: __m512i = table!(|half, lane, byte| block_byte(lane, byte) ^ (30 * half));
/// Joins transposed blocks into lanes again.
const LANES: __m512i = table!(|half, lane, byte| 32 * half + 16 * byte + lane);
const FLIP_HIGH: __m512i = table!(|half, lane, byte| 32 * half + 16 * byte + (lane ^ (15 * half)));

impl Avx512 {
    #[inline(always)]
    fn pair(self, low: Bitboard256, high: Bitboard256) -> __m512i {
        proven!(self, _mm512_inserti64x4::<1>(_mm512_castsi256_si512(vector(low)), vector(high)))
    }

    #[inline(always)]
    fn halves(self, pair: __m512i) -> [__m256i; 2] {
        proven!(self, [_mm512_castsi512_si256(pair), _mm512_extracti64x4_epi64::<1>(pair)])
    }

    #[inline(always)]
    fn permute(self, pair: __m512i, sources: __m512i) -> __m512i {
        proven!(self, _mm512_permutexvar_epi8(sources, pair))
    }

    #[inline(always)]
    fn permute_set(self, set: Bitboard256, sources: __m512i) -> Bitboard256 {
        bitboard(proven!(self, _mm256_permutexvar_epi8(self.halves(sources)[0], vector(set))))
    }

    #[inline(always)]
    fn multiply(self, bytes: __m512i, matrices: __m512i) -> __m512i {
        proven!(self, _mm512_gf2p8affine_epi64_epi8::<0>(bytes, matrices))
    }

    /// Turns rows into columns: permutes the bytes into 8x8 blocks by `blocks`, transposes each
    /// block, and permutes the bytes back by `lanes`.
    #[inline(always)]
    fn transpose(self, pair: __m512i, blocks: __m512i, lanes: __m512i) -> __m512i {
        self.permute(self.multiply(REVERSE, self.permute(pair, blocks)), lanes)
    }

    /// Reverses the bits of each lane.
    #[inline(always)]
    fn mirror(self, pair: __m512i) -> __m512i {
        let reversed = self.multiply(pair, REVERSE);
        proven!(self, _mm512_shldi_epi16::<8>(reversed, reversed))
    }

    #[inline(always)]
    fn rotate(self, pair: __m512i, counts: __m512i) -> __m512i {
        proven!(self, _mm512_shldv_epi16(pair, pair, counts))
    }
}

#[inline]
#[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt,gfni")]
#[target_feature(enable = "avx512f,avx512bw,avx512dq,avx512vl")]
#[target_feature(enable = "avx512vbmi,avx512vbmi2,avx512vpopcntdq")]
fn with_avx512<R>(work: impl FnOnce() -> R) -> R {
    work()
}

/// Forwards to AVX2 the methods that AVX-512 does no faster.
macro_rules! as_avx2 {
    ($($name:ident($($argument:ident: $Type:ty),*) -> $Result:ty;)*) => {$(
        #[inline(always)]
        fn $name(self, $($argument: $Type),*) -> $Result {
            self.avx2().$name($($argument),*)
        }
    )*};
}

macro_rules! pairwise {
    ($($name:ident => $intrinsic:ident;)*) => {$(
        #[inline(always)]
        fn $name(self, one: Rotations, other: Rotations) -> Rotations {
            let ([a, b, c, d], [e, f, g, h]) = (pairs(one), pairs(other));
            from_pairs(proven!(self, [$intrinsic(a, e), $intrinsic(b, f), $intrinsic(c, g), $intrinsic(d, h)]))
        }
    )*};
}

impl Cpu for Avx512 {
    #[inline(always)]
    fn enter<R>(self, work: impl FnOnce() -> R) -> R {
        proven!(self, with_avx512(work))
    }

    as_avx2! {
        pext(word: u64, mask: u64) -> u64;
        pdep(word: u64, mask: u64) -> u64;
        add_scaled(sums: &mut [i16; 16], row: &[i16; 16], times: i16) -> ();
    }

    #[inline(always)]
    fn dot_products<const N: usize, const M: usize>(
        self,
        inputs: &[i16; N],
        rows: &[[i16; N]; M],
    ) -> [i32; M] {
        self.avx2().dot_products(inputs, rows)
    }
}

impl Primitives for Avx512 {
    const NAME: &str = "avx512";
    const PERMUTES: bool = true;
    const HAS_PDEP: bool = true;
    type Mask = PackedMask<u32, 1>;

    as_avx2! {
        and(a: Bitboard256, b: Bitboard256) -> Bitboard256;
        or(a: Bitboard256, b: Bitboard256) -> Bitboard256;
        xor(a: Bitboard256, b: Bitboard256) -> Bitboard256;
        minus(a: Bitboard256, b: Bitboard256) -> Bitboard256;
        intersects(a: Bitboard256, b: Bitboard256) -> bool;
        shift_up(set: Bitboard256, distance: u32) -> Bitboard256;
        shift_down(set: Bitboard256, distance: u32) -> Bitboard256;
        step_up_in_lanes(set: Bitboard256) -> Bitboard256;
        step_down_in_lanes(set: Bitboard256) -> Bitboard256;
        bits_up(set: Bitboard256) -> Bitboard256;
        bits_down(set: Bitboard256) -> Bitboard256;
        splat(lane: u16) -> Bitboard256;
        lane(set: &Bitboard256, index: u8) -> u16;
        load(bytes: &[u8; 32]) -> Bitboard256;
        total(tally: Tally) -> u64;
    }

    pairwise! {
        and_rotations => _mm512_and_si512;
        xor_rotations => _mm512_xor_si512;
        add_rotations => _mm512_add_epi64;
    }

    #[inline(always)]
    fn lanes_up(self, set: Bitboard256) -> Bitboard256 {
        self.permute_set(set, LANES_UP)
    }

    #[inline(always)]
    fn lanes_down(self, set: Bitboard256) -> Bitboard256 {
        self.permute_set(set, LANES_DOWN)
    }

    #[inline(always)]
    fn greater_lanes(self, a: Bitboard256, b: Bitboard256) -> Self::Mask {
        PackedMask(proven!(self, _mm256_cmpgt_epi16_mask(vector(a), vector(b))).into())
    }

    #[inline(always)]
    fn nonzero_limbs(self, set: Bitboard256) -> u32 {
        proven!(self, _mm256_test_epi64_mask(vector(set), vector(set))).into()
    }

    #[inline(always)]
    fn lowest_bits(self, limb: u64, index: u8) -> [u8; 16] {
        let bits = BITS[usize::from(index % 4)];
        let lowest = proven!(self, _mm512_castsi512_si128(_mm512_maskz_compress_epi8(limb, bits)));
        // SAFETY: both types are 16 bytes of plain integers, valid with any bits.
        unsafe { transmute(lowest) }
    }

    #[inline(always)]
    fn gather(self, [low, high]: [Bitboard256; 2], indices: &GatherIndices) -> u64 {
        let gathered = self.permute(self.pair(low, high), bytes(indices.bytes));
        proven!(self, _mm512_test_epi8_mask(gathered, bytes(indices.bits)))
    }

    #[inline(always)]
    fn rotations(self, straight: Bitboard256, diagonal: Bitboard256) -> Rotations {
        let straight = self.pair(straight, straight);
        let along = self.multiply(self.permute(straight, AND_SWAPPED), REVERSE_HIGH);
        let across = self.transpose(straight, AND_FLIPPED, LANES);
        let up = self.transpose(self.rotate(self.pair(diagonal, diagonal), SHEAR), BLOCKS, LANES);
        from_pairs([along, across, up, self.mirror(up)])
    }

    #[inline(always)]
    fn merge_rotations(self, rotations: Rotations) -> Bitboard256 {
        let [along, across, up, down] = pairs(rotations);
        let along = self.permute(self.multiply(along, REVERSE_HIGH), SWAP_HIGH);
        let across = self.transpose(across, BLOCKS, FLIP_HIGH);
        bitboard(proven!(self, {
            let sheared = self.transpose(_mm512_or_si512(up, self.mirror(down)), BLOCKS, LANES);
            let all =
                _mm512_or_si512(_mm512_or_si512(along, across), self.rotate(sheared, UNSHEAR));
            let [low, high] = self.halves(all);
            _mm256_or_si256(low, high)
        }))
    }

    #[inline(always)]
    fn tally(self, Tally(sums): Tally, set: Bitboard256) -> Tally {
        let counts = proven!(self, _mm256_popcnt_epi64(vector(set)));
        Tally(bitboard(proven!(self, _mm256_add_epi64(vector(sums), counts))))
    }

    #[inline(always)]
    fn tally_rotations(self, Tally(sums): Tally, rotations: Rotations) -> Tally {
        let [a, b, c, d] = pairs(rotations);
        Tally(bitboard(proven!(self, {
            let straight = _mm512_add_epi64(_mm512_popcnt_epi64(a), _mm512_popcnt_epi64(b));
            let diagonal = _mm512_add_epi64(_mm512_popcnt_epi64(c), _mm512_popcnt_epi64(d));
            let [low, high] = self.halves(_mm512_add_epi64(straight, diagonal));
            _mm256_add_epi64(_mm256_add_epi64(vector(sums), low), high)
        })))
    }
}
