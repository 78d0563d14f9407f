//! Vector instructions chosen at run time.
//!
//! A value of a [`Cpu`] type proves that the machine has its instructions, and [`Cpu::enter`] runs a
//! closure that is compiled for them. [`with_best_cpu!`](crate::with_best_cpu) chooses one, and
//! [`on_best_cpu!`](crate::on_best_cpu) does both.
//!
//! | Target | Vectors |
//! |---|---|
//! | x86-64 | AVX-512 from Ice Lake and Zen 4 on, and otherwise [`Avx2`], where the CPU has it |
//! | AArch64 | NEON |
//! | wasm32 | SIMD128, unless the build is for the first WebAssembly (`-C target-cpu=mvp`) |
//!
//! Setting the environment variable `BITBOARD256_NO_AVX512` to `1` turns AVX-512 off, which is how to
//! test and time AVX2 on a CPU that has both. It is read once, and only with the feature `std`.
//!
//! ```
//! use bitboard256::{Bitboard256, cpu::Cpu, with_best_cpu};
//!
//! fn total(cpu: impl Cpu, sets: &[Bitboard256]) -> u32 {
//!     cpu.enter(
//!         #[inline(always)]
//!         || {
//!             let mut total = 0;
//!             for set in sets {
//!                 total += set.count(); // POPCNT under `Avx2`.
//!             }
//!             total
//!         },
//!     )
//! }
//!
//! let sets = [Bitboard256::FULL, Bitboard256::bit(7)];
//! assert_eq!(with_best_cpu!(|cpu| total(cpu, &sets)), 257);
//! ```

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod choice;
mod detect;
mod gather;
// WebAssembly cannot detect features at run time. `reference-types` stands in for SIMD128: it is on
// by default, and runtimes gained the two at about the same time.
#[cfg(any(
    all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"),
    all(target_arch = "wasm32", target_feature = "reference-types"),
))]
mod halves;
mod lanes;
mod primitives;
mod rotations;
mod rows;

use crate::{Bitboard256, Wide256};
#[cfg(target_arch = "x86_64")]
use detect::Avx512;
pub use detect::{Avx2, Features};
use lanes::PackedMask;
use primitives::Primitives;

/// What the other core crates and the macros need. Not public API.
#[doc(hidden)]
pub mod internal {
    pub use super::choice::{Native, PREFERS_VECTORS, detect_avx512, out_of_line};
    pub use super::gather::GatherIndices;
    pub use super::lanes::LaneMask;
    pub use super::primitives::{Primitives, Tally};
    pub use super::rotations::Rotations;
}

/// An instruction set that this CPU is known to have. Other crates cannot implement this trait.
pub trait Cpu: Primitives + core::fmt::Debug + Send + Sync + 'static {
    /// Runs `work` in a function that is compiled for this instruction set.
    ///
    /// Only code that is inlined into `work` gets the faster instructions. So mark the closure and
    /// its helpers `#[inline(always)]`, and let a recursive function call `enter` again each time.
    /// Code that is not inlined still gives the right answer, on baseline instructions.
    ///
    /// ```
    /// # use bitboard256::{cpu::*, *};
    /// let set = Bitboard256::bit(3).with(200);
    /// assert_eq!(with_best_cpu!(|cpu| cpu.enter(#[inline(always)] || set.count())), 2);
    /// ```
    #[inline(always)]
    fn enter<R>(self, work: impl FnOnce() -> R) -> R {
        work()
    }

    /// Wraps `set` so that its operators use this instruction set.
    ///
    /// ```
    /// # use bitboard256::{cpu::*, *};
    /// assert_eq!(on_best_cpu!(|cpu| (cpu.wide(Bitboard256::FULL) << 56).count()), 200);
    /// ```
    #[inline(always)]
    fn wide(self, set: Bitboard256) -> Wide256<Self> {
        Wide256 { set, cpu: self }
    }

    /// The instruction set's name: `baseline`, `avx2`, `avx512`, `neon` or `simd128`.
    ///
    /// ```
    /// # use bitboard256::{cpu::*, *};
    /// assert_eq!(Baseline.name(), "baseline");
    /// ```
    fn name(self) -> &'static str {
        Self::NAME
    }

    /// Parallel bit extract: the bits of `word` that `mask` selects, packed at the low end.
    ///
    /// ```
    /// # use bitboard256::{cpu::*, *};
    /// assert_eq!(Baseline.pext(0b1010_0110, 0b1111_0000), 0b1010);
    /// ```
    #[inline(always)]
    fn pext(self, word: u64, mask: u64) -> u64 {
        let places = (0..64).filter(|place| mask >> place & 1 != 0);
        places.enumerate().map(|(packed, place)| (word >> place & 1) << packed).sum()
    }

    /// Parallel bit deposit: the low bits of `word`, spread over the set bits of `mask`.
    ///
    /// ```
    /// # use bitboard256::{cpu::*, *};
    /// assert_eq!(Baseline.pdep(0b1010, 0b1111_0000), 0b1010_0000);
    /// ```
    #[inline(always)]
    fn pdep(self, word: u64, mask: u64) -> u64 {
        let places = (0..64).filter(|place| mask >> place & 1 != 0);
        places.enumerate().map(|(packed, place)| (word >> packed & 1) << place).sum()
    }

    /// Adds `row * times` to `sums`, as in the accumulator of a quantised network. A sum that
    /// overflows wraps.
    ///
    /// ```
    /// # use bitboard256::{cpu::*, *};
    /// let mut sums = [100; 16];
    /// Baseline.add_scaled(&mut sums, &[7; 16], -2);
    /// assert_eq!(sums, [86; 16]);
    /// ```
    #[inline(always)]
    fn add_scaled(self, sums: &mut [i16; 16], row: &[i16; 16], times: i16) {
        rows::add_scaled(sums, row, times);
    }

    /// The dot product of `inputs` with each of `rows`, as in a layer of a quantised network. A sum
    /// that overflows wraps. It is fastest when `N` is a multiple of 16.
    ///
    /// ```
    /// # use bitboard256::{cpu::*, *};
    /// assert_eq!(Baseline.dot_products(&[1, 2, 3], &[[1, 1, 1], [0, 10, -1]]), [6, 17]);
    /// ```
    #[inline(always)]
    fn dot_products<const N: usize, const M: usize>(
        self,
        inputs: &[i16; N],
        rows: &[[i16; N]; M],
    ) -> [i32; M] {
        rows::dot_products(inputs, rows)
    }
}

/// Starts to load the cache line that `value` begins in, so that a later read need not wait for
/// memory. It does nothing on targets other than x86-64.
///
/// ```
/// let table = vec![7_u64; 1 << 20];
/// bitboard256::cpu::prefetch(&table[654_321]);
/// assert_eq!(table[654_321], 7);
/// ```
#[inline(always)]
pub fn prefetch<T>(value: &T) {
    #[cfg(target_arch = "x86_64")]
    #[expect(unsafe_code, reason = "a plain load would stall the CPU until the memory answers")]
    // SAFETY: every x86-64 CPU has SSE, and a prefetch has no effect that a program can see.
    unsafe {
        use core::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(core::ptr::from_ref(value).cast());
    }
    let _ = value;
}

/// The instructions that the build's target always has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Baseline;

macro_rules! portable {
    ($Cpu:ty, $name:literal) => {
        impl Cpu for $Cpu {}

        impl Primitives for $Cpu {
            const NAME: &str = $name;
            type Mask = PackedMask<u32, 1>;

            #[inline(always)]
            fn greater_lanes(self, a: Bitboard256, b: Bitboard256) -> Self::Mask {
                let greater = |&lane: &u8| self.lane(&a, lane) as i16 > self.lane(&b, lane) as i16;
                PackedMask((0..16).filter(greater).map(|lane| 1 << lane).sum())
            }
        }
    };
}

portable!(Baseline, "baseline");
// On other targets `Avx2::detect` gives `None`, but code that names the type must still build.
#[cfg(not(target_arch = "x86_64"))]
portable!(Avx2, "avx2");

mod sealed {
    pub trait Sealed: Copy {}
    impl Sealed for super::Baseline {}
    impl Sealed for super::Avx2 {}
    #[cfg(target_arch = "x86_64")]
    impl Sealed for super::Avx512 {}
}
