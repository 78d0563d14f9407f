#![doc = include_str!("../README.md")]
#![no_std]

mod after_move;
mod board;
mod cell;
mod checks;
mod departure;
mod diagram;
mod fen4;
mod fingerprint;
mod make;
mod moves;
mod piece;
mod position;
mod roster;
mod rules;
mod setup;
mod start;
mod state;
mod threats;
mod validate;
mod zobrist;

#[rustfmt::skip]
#[expect(clippy::large_const_arrays, reason = "only read at compile time, to lay out statics")]
mod generated {
    pub(crate) mod keys;
}

pub use departure::{Departure, DepartureUndo};
pub use diagram::Diagram;
pub use fen4::{Fen4Error, MAX_FEN4_BYTES};
pub use make::{NullUndo, Undo};
pub use moves::{Move, ParseMoveError};
pub use piece::{Piece, PieceKind};
pub use position::Position;
pub use quadrille_geometry as geometry;
pub use rules::{Mode, Rules, RulesError};
pub use setup::Setup;
pub use start::Start;
pub use state::EnPassant;
pub use validate::SetupError;

/// What the other Quadrille crates share with this one. Not public API.
#[doc(hidden)]
pub mod internal {
    pub use crate::threats::{Checks, Threats};

    /// The bytes of static tables in this crate.
    pub const TABLE_BYTES: usize = crate::zobrist::TABLE_BYTES + crate::state::TABLE_BYTES;
}
