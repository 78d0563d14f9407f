#![doc = include_str!("../README.md")]
#![no_std]
#![cfg_attr(docsrs, feature(doc_cfg))]

mod castling;
mod color;
mod color_set;
mod direction;
mod leapers;
mod lines;
mod name_error;
mod ray_layout;
mod rotation;
#[cfg(feature = "serde")]
mod serialize;
mod square;
mod square_masks;
mod square_set;
mod table;
mod wide;

#[rustfmt::skip]
#[expect(clippy::large_const_arrays, reason = "only read at compile time, to lay out statics")]
mod generated {
    pub(crate) mod castling;
    pub(crate) mod leapers;
    pub(crate) mod masks;
    pub(crate) mod rays;
    pub(crate) mod squares;
}

pub use bitboard256::{Bitboard256, cpu, on_best_cpu, with_best_cpu};
pub use castling::{Castle, CastlingSide};
pub use color::{ByColor, Color};
pub use color_set::{ColorSet, Colors};
pub use direction::Direction;
pub use leapers::{king_attacks, knight_attacks, pawn_attacks, pawn_pushes};
pub use lines::{between, bishop_rays, direction_to, line, ray, rook_rays};
pub use name_error::ParseNameError;
pub use square::{ParseSquareError, Square};
pub use square_set::{SquareSet, Squares};
pub use wide::Wide;

/// What the other core crates share with this one. Not public API.
#[doc(hidden)]
pub mod internal {
    pub use crate::lines::{Axis, Slide, axis_line, lower_squares};
    pub use crate::ray_layout::RayLayout;
    pub use crate::table::SquareTable;
    pub use crate::wide::Limbs;

    /// Marks the branch that calls it as rarely taken.
    #[cold]
    #[inline(always)]
    pub const fn cold_path() {}

    /// The bytes of static tables in this crate.
    pub const TABLE_BYTES: usize = crate::leapers::TABLE_BYTES
        + crate::lines::TABLE_BYTES
        + crate::square_masks::TABLE_BYTES
        + crate::ray_layout::TABLE_BYTES
        + crate::square_set::TABLE_BYTES;
}
