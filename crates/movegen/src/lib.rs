#![doc = include_str!("../README.md")]
#![no_std]
#![cfg_attr(docsrs, feature(doc_cfg))]

#[cfg(feature = "std")]
extern crate std;

mod children;
mod filter;
mod forcing;
mod generate;
mod generator;
mod group;
mod list;
mod movegen;
mod perft;
mod pick;
mod replies;
mod selection;
mod sieve;
mod sift;
mod sink;

pub use generator::Generator;
pub use group::MoveGroup;
pub use list::{MoveList, Moves};
pub use movegen::{IllegalMove, MoveGen};
#[cfg(feature = "std")]
pub use perft::perft_split;
pub use perft::{MAX_PERFT_DEPTH, Perft, PerftError, perft};
pub use quadrille_attacks as attacks;
pub use quadrille_geometry as geometry;
pub use quadrille_position as position;
pub use replies::Replies;
pub use selection::Selection;

/// The size in bytes of all the tables that generating and making moves can read on `backend`.
///
/// ```
/// # use quadrille_movegen::{attacks::*, geometry::*, position::*, *};
/// assert!(table_bytes(BackendKind::best()) < 512 * 1024);
/// ```
pub const fn table_bytes(backend: quadrille_attacks::BackendKind) -> usize {
    backend.table_bytes() + quadrille_position::internal::TABLE_BYTES
}
