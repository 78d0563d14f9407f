//! Vector instructions chosen at run time.
//!
//! A value of [`Avx2`] proves that the CPU has AVX2, BMI1, BMI2, LZCNT and POPCNT, and
//! [`Cpu::enter`] runs a closure that is compiled for them. [`Baseline`] runs everywhere.
//!
//! ```
//! use bitboard256::Bitboard256;
//! use bitboard256::cpu::{Avx2, Baseline, Cpu};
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
//! let bits = match Avx2::detect() {
//!     Some(cpu) => total(cpu, &sets),
//!     None => total(Baseline, &sets),
//! };
//! assert_eq!(bits, 257);
//! ```

#[cfg(target_arch = "x86_64")]
mod avx2;
mod detect;
mod primitives;

pub use detect::{Avx2, Features};
#[doc(hidden)]
pub use primitives::{Bits, Primitives, Tally};

/// An instruction set that this CPU is known to have. Sealed.
pub trait Cpu: Primitives + core::fmt::Debug + Send + Sync + 'static {
    /// Runs `work` in a function that is compiled for this instruction set.
    ///
    /// Only code that is inlined into `work` gains, so mark the closure and its helpers
    /// `#[inline(always)]`, and let a recursive function enter again on each call.
    /// Anything else still gives the right answer, on baseline instructions.
    #[inline(always)]
    fn enter<R>(self, work: impl FnOnce() -> R) -> R {
        work()
    }

    /// The bits of `word` under `mask`, packed at the low end.
    #[inline(always)]
    fn pext(self, word: u64, mask: u64) -> u64 {
        let places = (0..64).filter(|place| mask >> place & 1 != 0);
        places.enumerate().map(|(packed, place)| (word >> place & 1) << packed).sum()
    }

    /// The low bits of `word`, spread over the places in `mask`.
    #[inline(always)]
    fn pdep(self, word: u64, mask: u64) -> u64 {
        let places = (0..64).filter(|place| mask >> place & 1 != 0);
        places.enumerate().map(|(packed, place)| (word >> packed & 1) << place).sum()
    }
}

/// The instructions that the build's target always has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Baseline;

impl Primitives for Baseline {}
impl Cpu for Baseline {}

// `Avx2::detect` gives no value here, but code that names the type builds on every target.
#[cfg(not(target_arch = "x86_64"))]
impl Primitives for Avx2 {}
#[cfg(not(target_arch = "x86_64"))]
impl Cpu for Avx2 {}

mod sealed {
    pub trait Sealed: Copy {}
    impl Sealed for super::Baseline {}
    impl Sealed for super::Avx2 {}
}
