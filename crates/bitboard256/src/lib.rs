#![doc = include_str!("../README.md")]
#![no_std]
#![cfg_attr(docsrs, feature(doc_cfg))]

#[cfg(feature = "std")]
extern crate std;

#[cfg(all(feature = "bitvec", target_pointer_width = "64"))]
mod bit_array;
mod bitboard;
pub mod cpu;
mod iter;
mod operators;
mod wide;

pub use bitboard::Bitboard256;
pub use iter::Iter;
pub use wide::Wide256;
