#![doc = include_str!("../README.md")]
#![no_std]

#[cfg(feature = "pext")]
extern crate alloc;

mod backend;
mod choice;
#[cfg(feature = "pext")]
mod pext;
mod ray;
mod vector;

pub use backend::Backend;
pub use choice::{BackendKind, Job, ParseBackendError};
#[cfg(feature = "pext")]
pub use pext::Pext;
pub use quadrille_geometry as geometry;
pub use quadrille_geometry::cpu::Features as CpuFeatures;
pub use ray::Portable;
#[cfg(feature = "ray")]
pub use ray::Ray;
pub use vector::Vector;

use geometry::{Square, SquareSet};

/// Evaluates an expression inside [`BackendKind::best`]. Not public API: users have [`Job`].
#[doc(hidden)]
#[macro_export]
macro_rules! on_best_backend {
    (|$backend:ident| $work:expr) => {
        match $crate::Vector::detect() {
            Some($backend) => $crate::Backend::enter(
                $backend,
                #[inline(always)]
                move || $work,
            ),
            None => {
                let $backend = $crate::Portable;
                $crate::Portable::apart(
                    #[inline(always)]
                    move || $work,
                )
            }
        }
    };
}

/// What a rook on `square` attacks, first blockers included, on the best back end.
#[inline]
pub fn rook_attacks(square: Square, occupied: SquareSet) -> SquareSet {
    on_best_backend!(|backend| backend.rook_attacks(square, occupied))
}

/// What a bishop on `square` attacks, first blockers included, on the best back end.
#[inline]
pub fn bishop_attacks(square: Square, occupied: SquareSet) -> SquareSet {
    on_best_backend!(|backend| backend.bishop_attacks(square, occupied))
}

/// What a queen on `square` attacks, first blockers included, on the best back end.
#[inline]
pub fn queen_attacks(square: Square, occupied: SquareSet) -> SquareSet {
    on_best_backend!(|backend| backend.queen_attacks(square, occupied))
}
