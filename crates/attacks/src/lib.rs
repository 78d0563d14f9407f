#![doc = include_str!("../README.md")]
#![no_std]
#![cfg_attr(docsrs, feature(doc_cfg))]

#[cfg(feature = "pext")]
extern crate alloc;

mod backend;
mod choice;
mod kind;
#[cfg(feature = "pext")]
mod pext;
mod portable;
#[cfg(feature = "ray")]
mod ray;
mod sliders;
mod vector;

pub use backend::Backend;
pub use choice::Job;
pub use kind::BackendKind;
pub use portable::Portable;
pub use quadrille_geometry as geometry;
#[doc(hidden)]
pub use sliders::Sliders;
pub use vector::Vector;

use quadrille_geometry::{Square, SquareSet};

/// Evaluates an expression with the [best](BackendKind::best) back end. The expression is compiled
/// once for each back end that may be the best, like the body of a generic `move` closure.
///
/// ```
/// use quadrille_attacks::geometry::{Square, SquareSet};
/// use quadrille_attacks::{Backend, with_best_backend};
///
/// fn mobility(backend: impl Backend, square: Square) -> usize {
///     backend.enter(
///         #[inline(always)]
///         || backend.rook_attacks(square, SquareSet::EMPTY).len(),
///     )
/// }
///
/// assert_eq!(with_best_backend!(|backend| mobility(backend, Square::G7)), 26);
/// ```
#[macro_export]
macro_rules! with_best_backend {
    (|$backend:ident| $work:expr) => {
        $crate::geometry::with_best_cpu!(
            |cpu| {
                let $backend = $crate::Vector::new(cpu);
                $work
            },
            {
                let $backend = $crate::Portable;
                $work
            }
        )
    };
}

/// Evaluates an expression with the best back end, inside [`Backend::enter`]. Functions that it calls
/// use the vector instructions only if they are `#[inline(always)]`.
///
/// ```
/// # use quadrille_attacks::{geometry::*, *};
/// let attacked = on_best_backend!(|backend| backend.rook_attacks(Square::G7, SquareSet::EMPTY));
/// assert_eq!(attacked.len(), 26);
/// ```
#[macro_export]
macro_rules! on_best_backend {
    (|$backend:ident| $work:expr) => {
        $crate::with_best_backend!(|$backend| $crate::Backend::enter(
            $backend,
            #[inline(always)]
            move || $work,
        ))
    };
}

/// What a rook on `square` attacks, first blockers included, on the best back end.
///
/// ```
/// # use quadrille_attacks::{geometry::*, *};
/// let attacked = rook_attacks(Square::D1, SquareSet::from_iter([Square::F1, Square::D2]));
/// assert!(attacked.iter().eq([Square::E1, Square::F1, Square::D2]));
/// ```
#[inline]
pub fn rook_attacks(square: Square, occupied: SquareSet) -> SquareSet {
    with_best_backend!(|backend| backend.rook_attacks(square, occupied))
}

/// What a bishop on `square` attacks, first blockers included, on the best back end.
///
/// ```
/// # use quadrille_attacks::{geometry::*, *};
/// let attacked = bishop_attacks(Square::D1, SquareSet::single(Square::F3));
/// assert!(attacked.iter().eq([Square::E2, Square::F3]));
/// ```
#[inline]
pub fn bishop_attacks(square: Square, occupied: SquareSet) -> SquareSet {
    with_best_backend!(|backend| backend.bishop_attacks(square, occupied))
}

/// What a queen on `square` attacks, first blockers included, on the best back end.
///
/// ```
/// # use quadrille_attacks::{geometry::*, *};
/// assert!(queen_attacks(Square::G1, SquareSet::EMPTY).contains(Square::N8));
/// assert!(!queen_attacks(Square::G1, SquareSet::single(Square::H2)).contains(Square::N8));
/// ```
#[inline]
pub fn queen_attacks(square: Square, occupied: SquareSet) -> SquareSet {
    with_best_backend!(|backend| backend.queen_attacks(square, occupied))
}
