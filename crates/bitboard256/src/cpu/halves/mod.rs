//! What NEON and SIMD128 share: both keep a set in two 128-bit registers, one for each half.
//!
//! Rust requires `unsafe` to turn a set into vectors. It also requires `unsafe` around a NEON
//! intrinsic outside a `#[target_feature]` function, and such a function cannot be force-inlined.
#![allow(unsafe_code)]

use super::sealed::Sealed;
use crate::Bitboard256;
#[cfg(target_arch = "aarch64")]
use core::arch::aarch64::uint16x8_t as Half;
#[cfg(target_arch = "wasm32")]
use core::arch::wasm32::v128 as Half;
use core::mem::transmute;

/// The target's 128-bit vector instructions: NEON or SIMD128.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Halves;

impl Sealed for Halves {}

impl Halves {
    /// Always `Some`. This module is built for Arm only if the target has NEON, and a WebAssembly
    /// runtime that lacks SIMD128 refuses to load the program.
    #[inline(always)]
    pub fn detect() -> Option<Self> {
        Some(Self)
    }
}

#[inline(always)]
fn halves(set: Bitboard256) -> [Half; 2] {
    // SAFETY: both types are 32 bytes of plain integers, valid with any bits.
    unsafe { transmute(set) }
}

#[inline(always)]
fn bitboard(halves: [Half; 2]) -> Bitboard256 {
    // SAFETY: both types are 32 bytes of plain integers, valid with any bits.
    unsafe { transmute(halves) }
}

#[inline(always)]
fn from_numbers(numbers: [i16; 16]) -> [Half; 2] {
    // SAFETY: both types are 32 bytes of plain integers, valid with any bits.
    unsafe { transmute(numbers) }
}

#[inline(always)]
fn numbers(halves: [Half; 2]) -> [i16; 16] {
    // SAFETY: both types are 32 bytes of plain integers, valid with any bits.
    unsafe { transmute(halves) }
}

/// Applies an intrinsic to the lower halves of two sets, and to the upper ones.
macro_rules! by_halves {
    ($intrinsic:ident, $a:expr, $b:expr) => {{
        let ([a0, a1], [b0, b1]) = (halves($a), halves($b));
        #[allow(unused_unsafe, reason = "the intrinsics of SIMD128 are safe")]
        // SAFETY: the intrinsic works on registers alone, and the target has it.
        let joined = unsafe { [$intrinsic(a0, b0), $intrinsic(a1, b1)] };
        bitboard(joined)
    }};
}

/// Defines each primitive of two sets that is one intrinsic on each half, and also `lane`.
macro_rules! common_primitives {
    ($($name:ident => $intrinsic:ident),*) => {
        $(
            #[inline(always)]
            fn $name(self, a: Bitboard256, b: Bitboard256) -> Bitboard256 {
                by_halves!($intrinsic, a, b)
            }
        )*

        #[inline(always)]
        fn lane(self, set: &Bitboard256, index: u8) -> u16 {
            // SAFETY: a set is 32 aligned bytes of plain integers, and the target is little-endian.
            let lanes = unsafe { &*core::ptr::from_ref(set).cast::<[u16; 16]>() };
            lanes[usize::from(index % 16)]
        }
    };
}

// These modules come last, so that they see the macros above.
#[cfg(target_arch = "aarch64")]
mod neon;
#[cfg(target_arch = "wasm32")]
mod simd128;
