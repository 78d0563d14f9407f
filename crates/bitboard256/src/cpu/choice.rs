//! The one place that chooses an instruction set.

// Where the target has no vectors, detecting AVX2 fails.
#[cfg(not(any(
    all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"),
    all(target_arch = "wasm32", target_feature = "reference-types"),
)))]
use super::Avx2 as Native;
#[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
use super::neon::Neon as Native;
#[cfg(all(target_arch = "wasm32", target_feature = "reference-types"))]
use super::simd128::Simd128 as Native;

/// The best instruction set of this machine.
#[derive(Clone, Copy, Debug)]
#[allow(missing_docs)]
pub enum Best {
    #[cfg(target_arch = "x86_64")]
    Avx512(super::Avx512),
    Native(Native),
    Baseline,
}

impl Best {
    /// Asks the CPU, the first time.
    #[inline(always)]
    pub fn detect() -> Self {
        #[cfg(target_arch = "x86_64")]
        if let Some(cpu) = super::Avx512::detect() {
            return Self::Avx512(cpu);
        }
        Native::detect().map_or(Self::Baseline, Self::Native)
    }
}

/// Keeps the fallback out of its caller, whose usual path is then only a test and a call.
#[cfg_attr(target_arch = "x86_64", inline(never))]
#[cfg_attr(not(target_arch = "x86_64"), inline(always))]
pub fn apart<R>(work: impl FnOnce() -> R) -> R {
    work()
}

/// Evaluates an expression with the best [`Cpu`](crate::cpu::Cpu) of this machine: AVX-512, AVX2,
/// NEON, SIMD128 or [`Baseline`](crate::cpu::Baseline).
///
/// The expression is compiled once for each that the target may have, like the body of a `move`
/// closure with a type parameter. A second expression takes its place where there are no vectors.
///
/// ```
/// use bitboard256::{Bitboard256, cpu::Cpu, with_best_cpu};
///
/// let set = Bitboard256::FULL;
/// assert_eq!(with_best_cpu!(|cpu| cpu.enter(|| set.count())), 256);
/// println!("{}", with_best_cpu!(|cpu| cpu.name(), "no vectors"));
/// ```
#[macro_export]
macro_rules! with_best_cpu {
    (|$cpu:ident| $work:expr) => {
        $crate::with_best_cpu!(|$cpu| $work, {
            let $cpu = $crate::cpu::Baseline;
            $work
        })
    };
    (|$cpu:ident| $vector:expr, $baseline:expr) => {
        match $crate::cpu::internal::Best::detect() {
            #[cfg(target_arch = "x86_64")]
            $crate::cpu::internal::Best::Avx512($cpu) => $vector,
            $crate::cpu::internal::Best::Native($cpu) => $vector,
            $crate::cpu::internal::Best::Baseline => $crate::cpu::internal::apart(
                #[inline(always)]
                move || $baseline,
            ),
        }
    };
}
