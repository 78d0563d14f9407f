//! Ray scans: cut each ray off behind its nearest blocker.

use crate::backend::sealed::Sealed;
use crate::{Backend, BackendKind};
#[cfg(feature = "ray")]
use quadrille_geometry::cpu::Avx2;
use quadrille_geometry::cpu::{Baseline, Cpu};
use quadrille_geometry::internal::{Axis, axis_line};
use quadrille_geometry::{Direction, Square, SquareSet, Wide, ray};

#[inline(always)]
fn scan<C: Cpu>(cpu: C, square: Square, axis: Axis, occupied: &SquareSet) -> Wide<C> {
    let rising = match axis {
        Axis::File => Direction::North,
        Axis::Diagonal => Direction::NorthEast,
        Axis::Rank => Direction::East,
        Axis::Antidiagonal => Direction::NorthWest,
    };
    let falling = rising.opposite();
    let mut attacked = Wide::new(cpu, axis_line(square, axis));
    if let Some(blocker) = (ray(square, rising) & *occupied).first() {
        attacked ^= ray(blocker, rising);
    }
    if let Some(blocker) = (ray(square, falling) & *occupied).last() {
        attacked ^= ray(blocker, falling);
    }
    attacked
}

/// Ray scans on the instructions that the build's target always has.
#[derive(Clone, Copy, Debug, Default)]
pub struct Portable;

impl Sealed for Portable {}

impl Backend for Portable {
    const KIND: BackendKind = BackendKind::Portable;
    type Cpu = Baseline;

    #[inline(always)]
    fn cpu(self) -> Baseline {
        Baseline
    }

    #[inline(always)]
    fn line_attacks(self, square: Square, axis: Axis, occupied: &SquareSet) -> Wide<Baseline> {
        scan(Baseline, square, axis, occupied)
    }
}

/// Ray scans with AVX2 and BMI instructions.
#[cfg(feature = "ray")]
#[derive(Clone, Copy, Debug)]
pub struct Ray(Avx2);

#[cfg(feature = "ray")]
impl Ray {
    /// The back end, if this CPU can run it.
    #[inline]
    pub fn detect() -> Option<Self> {
        Avx2::detect().map(Self)
    }
}

#[cfg(feature = "ray")]
impl Sealed for Ray {}

#[cfg(feature = "ray")]
impl Backend for Ray {
    const KIND: BackendKind = BackendKind::Ray;
    type Cpu = Avx2;

    #[inline(always)]
    fn cpu(self) -> Avx2 {
        self.0
    }

    #[inline(always)]
    fn line_attacks(self, square: Square, axis: Axis, occupied: &SquareSet) -> Wide<Avx2> {
        scan(self.0, square, axis, occupied)
    }
}
