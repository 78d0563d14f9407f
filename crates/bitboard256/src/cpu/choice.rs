//! The one place that chooses an instruction set.

// `Native` is the target's usual vector instruction set. A target with no vectors gets `Avx2`,
// whose detection then always fails.
#[cfg(not(any(
    all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"),
    all(target_arch = "wasm32", target_feature = "reference-types"),
)))]
pub use super::Avx2 as Native;
#[cfg(any(
    all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"),
    all(target_arch = "wasm32", target_feature = "reference-types"),
))]
pub use super::halves::Halves as Native;

/// Without optimisation each intrinsic is a call, so plain integers are faster than vectors.
pub const PREFERS_VECTORS: bool = cfg!(optimized);

/// AVX-512, if the machine has it.
#[cfg(target_arch = "x86_64")]
#[inline(always)]
pub fn detect_avx512() -> Option<super::Avx512> {
    super::Avx512::detect()
}

/// Always `()`, since only x86-64 has AVX-512.
#[cfg(not(target_arch = "x86_64"))]
#[inline(always)]
pub fn detect_avx512() {}

/// Runs the fallback in a function of its own, so that the caller's vector path is only a test and
/// a call.
#[cfg_attr(target_arch = "x86_64", inline(never))]
#[cfg_attr(not(target_arch = "x86_64"), inline(always))]
pub fn out_of_line<R>(work: impl FnOnce() -> R) -> R {
    work()
}

/// Evaluates an expression with the best [`Cpu`](crate::cpu::Cpu) of this machine: AVX-512, AVX2,
/// NEON, SIMD128 or [`Baseline`](crate::cpu::Baseline).
///
/// The expression is compiled once for each instruction set that the target may have, like the body
/// of a generic `move` closure. If a second expression is given, a machine without vector
/// instructions evaluates that one instead. So does a build with `opt-level = 0`, where vectors are
/// slower than plain integers.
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
        match $crate::cpu::internal::detect_avx512() {
            #[cfg(target_arch = "x86_64")]
            Some($cpu) if $crate::cpu::internal::PREFERS_VECTORS => $vector,
            _ => $crate::with_narrow_cpu!(|$cpu| $vector, $baseline),
        }
    };
}

/// Evaluates an expression with the best [`Cpu`](crate::cpu::Cpu), inside
/// [`Cpu::enter`](crate::cpu::Cpu::enter). Functions that it calls use the vector instructions only
/// if they are `#[inline(always)]`.
///
/// ```
/// # use bitboard256::{cpu::*, *};
/// let set = Bitboard256::bit(3);
/// assert_eq!(on_best_cpu!(|cpu| (cpu.wide(set) << 100).get()), Bitboard256::bit(103));
/// ```
#[macro_export]
macro_rules! on_best_cpu {
    (|$cpu:ident| $work:expr) => {
        $crate::with_best_cpu!(|$cpu| $crate::cpu::Cpu::enter(
            $cpu,
            #[inline(always)]
            move || $work,
        ))
    };
}

/// Evaluates an expression as [`with_best_cpu!`] does, but never chooses AVX-512.
///
/// Use it for code that is mostly scalar. There the compiler's own use of 512-bit registers loses
/// more time than it gains.
///
/// ```
/// # use bitboard256::{cpu::*, *};
/// assert_ne!(with_narrow_cpu!(|cpu| cpu.name()), "avx512");
/// ```
#[macro_export]
macro_rules! with_narrow_cpu {
    (|$cpu:ident| $work:expr) => {
        $crate::with_narrow_cpu!(|$cpu| $work, {
            let $cpu = $crate::cpu::Baseline;
            $work
        })
    };
    (|$cpu:ident| $vector:expr, $baseline:expr) => {
        match $crate::cpu::internal::Native::detect() {
            Some($cpu) if $crate::cpu::internal::PREFERS_VECTORS => $vector,
            _ => $crate::cpu::internal::out_of_line(
                #[inline(always)]
                move || $baseline,
            ),
        }
    };
}
