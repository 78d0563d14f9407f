//! Arithmetic on rows of 16-bit numbers, for the layers of a quantised network.
//!
//! Left to itself, the compiler uses only half of an AVX2 register for a dot product, and may cut a
//! row into odd pieces to add it. Either takes three times the instructions.

#[cfg(target_arch = "x86_64")]
use core::{arch::x86_64::*, mem::transmute};

#[inline(always)]
pub(super) fn add_scaled(sums: &mut [i16], row: &[i16], times: i16) {
    for (sum, &weight) in sums.iter_mut().zip(row) {
        *sum = sum.wrapping_add(weight.wrapping_mul(times));
    }
}

#[cfg(target_arch = "x86_64")]
#[expect(
    unsafe_code,
    reason = "a build without target flags has no other way to these instructions"
)]
#[inline(always)]
pub(super) fn add_scaled_avx2(_: super::Avx2, sums: &mut [i16; 16], row: &[i16; 16], times: i16) {
    // SAFETY: the first argument proves AVX2. Each transmute is between 32 bytes of plain integers.
    unsafe {
        let scaled =
            _mm256_mullo_epi16(transmute::<[i16; 16], __m256i>(*row), _mm256_set1_epi16(times));
        let total = _mm256_add_epi16(transmute::<[i16; 16], __m256i>(*sums), scaled);
        *sums = transmute::<__m256i, [i16; 16]>(total);
    }
}

#[inline(always)]
pub(super) fn dot_products<const N: usize, const M: usize>(
    inputs: &[i16; N],
    rows: &[[i16; N]; M],
) -> [i32; M] {
    let mut sums = [0; M];
    for (sum, row) in sums.iter_mut().zip(rows) {
        *sum = dot(inputs, row);
    }
    sums
}

#[inline(always)]
pub(super) fn dot(inputs: &[i16], row: &[i16]) -> i32 {
    let mut sum = 0_i32;
    for (&input, &weight) in inputs.iter().zip(row) {
        sum = sum.wrapping_add(i32::from(input) * i32::from(weight));
    }
    sum
}

/// Sums eight rows at a time, each in a register of its own.
#[cfg(target_arch = "x86_64")]
#[expect(
    unsafe_code,
    reason = "a build without target flags has no other way to these instructions"
)]
#[inline(always)]
pub(super) fn dot_products_avx2<const N: usize, const M: usize>(
    _: super::Avx2,
    inputs: &[i16; N],
    rows: &[[i16; N]; M],
) -> [i32; M] {
    let ((chunks, rest), mut sums) = (inputs.as_chunks::<16>(), [0; M]);
    for group in 0..M.div_ceil(8) {
        let rows = &rows[8 * group..M.min(8 * group + 8)];
        // SAFETY: the first argument proves AVX2. Each transmute is between 32 bytes of plain integers.
        let totals: [i32; 8] = unsafe {
            let mut lanes = [_mm256_setzero_si256(); 8];
            for (index, &chunk) in chunks.iter().enumerate() {
                for (lanes, row) in lanes.iter_mut().zip(rows) {
                    let weights = transmute::<[i16; 16], __m256i>(row.as_chunks().0[index]);
                    let inputs = transmute::<[i16; 16], __m256i>(chunk);
                    *lanes = _mm256_add_epi32(*lanes, _mm256_madd_epi16(inputs, weights));
                }
            }
            // Each half of these holds a part of the sums of four rows.
            let [a, b, c, d, e, f, g, h] = lanes;
            let first = _mm256_hadd_epi32(_mm256_hadd_epi32(a, b), _mm256_hadd_epi32(c, d));
            let second = _mm256_hadd_epi32(_mm256_hadd_epi32(e, f), _mm256_hadd_epi32(g, h));
            transmute(_mm256_add_epi32(
                _mm256_blend_epi32::<0xf0>(first, second),
                _mm256_permute2x128_si256::<0x21>(first, second),
            ))
        };
        for (index, row) in rows.iter().enumerate() {
            sums[8 * group + index] = totals[index].wrapping_add(dot(rest, &row[N - rest.len()..]));
        }
    }
    sums
}
