//! What this CPU can do.

use core::sync::atomic::{AtomicU8, Ordering::Relaxed};

/// The x86-64 features that matter to bitboards. All are false on other targets.
///
/// Without the `std` feature these are the features that the build enables.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Features {
    /// 256-bit integer vectors.
    pub avx2: bool,
    /// Trailing-zero count and lowest-bit operations.
    pub bmi1: bool,
    /// PEXT, PDEP and shifts without flags.
    pub bmi2: bool,
    /// Leading-zero count.
    pub lzcnt: bool,
    /// Population count.
    pub popcnt: bool,
    /// PEXT and PDEP are present and not microcoded, as they are on AMD before Zen 3.
    pub fast_pext: bool,
}

#[cfg(all(target_arch = "x86_64", feature = "std"))]
macro_rules! has {
    ($feature:tt) => {
        std::is_x86_feature_detected!($feature)
    };
}

#[cfg(not(all(target_arch = "x86_64", feature = "std")))]
macro_rules! has {
    ($feature:tt) => {
        cfg!(all(target_arch = "x86_64", target_feature = $feature))
    };
}

impl Features {
    /// Asks the CPU.
    pub fn detect() -> Self {
        Self {
            avx2: has!("avx2"),
            bmi1: has!("bmi1"),
            bmi2: has!("bmi2"),
            lzcnt: has!("lzcnt"),
            popcnt: has!("popcnt"),
            fast_pext: has!("bmi2") && !pext_is_microcoded(),
        }
    }
}

#[cfg(all(target_arch = "x86_64", not(target_env = "sgx"), not(miri)))]
fn pext_is_microcoded() -> bool {
    use core::arch::x86_64::__cpuid;
    const ZEN_3: u32 = 0x19;
    let vendor = __cpuid(0).ebx.to_le_bytes();
    let signature = __cpuid(1).eax;
    let family = (signature >> 8 & 0xf) + (signature >> 20 & 0xff);
    // "AuthenticAMD" and "HygonGenuine", whose chips are Zen 1.
    matches!(&vendor, b"Auth" | b"Hygo") && family < ZEN_3
}

#[cfg(not(all(target_arch = "x86_64", not(target_env = "sgx"), not(miri))))]
fn pext_is_microcoded() -> bool {
    false
}

/// A zero-sized proof that the CPU has AVX2, BMI1, BMI2, LZCNT and POPCNT.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Avx2(());

const UNKNOWN: u8 = 0;
const ABSENT: u8 = 1;
const PRESENT: u8 = 2;
static AVX2: AtomicU8 = AtomicU8::new(UNKNOWN);

impl Avx2 {
    /// The proof, if this CPU has the features. After the first call this is one load.
    #[inline(always)]
    pub fn detect() -> Option<Self> {
        if !cfg!(target_arch = "x86_64") {
            return None;
        }
        if AVX2.load(Relaxed) == PRESENT { Some(Self(())) } else { Self::detect_slowly() }
    }

    #[cold]
    fn detect_slowly() -> Option<Self> {
        if AVX2.load(Relaxed) == ABSENT {
            return None;
        }
        let all = [has!("avx2"), has!("bmi1"), has!("bmi2"), has!("lzcnt"), has!("popcnt")];
        let present = all == [true; 5];
        AVX2.store(if present { PRESENT } else { ABSENT }, Relaxed);
        present.then_some(Self(()))
    }
}
