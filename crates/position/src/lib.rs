#![doc = include_str!("../README.md")]
#![no_std]
#![cfg_attr(docsrs, feature(doc_cfg))]

mod advance;
mod attack_view;
mod board;
mod book;
mod captures;
mod castling;
mod changes;
mod check_info;
mod checks;
mod children;
mod departure;
mod diagram;
mod fen4;
mod foresight;
mod legality;
mod make;
mod movegen_access;
mod moves;
mod names;
mod packed;
mod piece;
mod piece_code;
mod player_status;
mod position;
mod rotation;
mod rules;
#[cfg(feature = "serde")]
mod serialize;
mod setup;
mod start;
mod state;
mod tables;
pub mod text;
mod threats;
mod turn_change;
mod validate;
mod zobrist;

#[rustfmt::skip]
#[expect(clippy::large_const_arrays, reason = "only read at compile time, to lay out statics")]
mod generated {
    pub(crate) mod keys;
}

pub use attack_view::AttackView;
pub use changes::Change;
pub use check_info::CheckInfo;
pub use departure::{Departure, DepartureUndo};
pub use diagram::Diagram;
pub use fen4::{Fen4Error, Fen4ErrorKind, MAX_FEN4_BYTES};
pub use make::{NullUndo, Undo};
pub use moves::{Move, ParseMoveError};
pub use packed::{PackedPosition, UnpackError};
pub use piece::{Piece, PieceKind};
pub use position::Position;
pub use quadrille_attacks as attacks;
pub use quadrille_geometry as geometry;
pub use quadrille_geometry::ParseNameError;
pub use rules::{Mode, Rules, RulesError};
pub use setup::Setup;
pub use start::Start;
pub use state::EnPassant;
pub use validate::SetupError;

/// What the move generator needs from this crate. Not public API.
#[doc(hidden)]
pub mod internal {
    pub use crate::check_info::check_squares;
    pub use crate::children::{Children, moves_plainly};
    pub use crate::legality::{is_legal, is_legal_now};
    pub use crate::threats::{Checks, Threats};

    /// The bytes of static tables in this crate.
    pub const TABLE_BYTES: usize = size_of::<crate::tables::Tables>()
        + crate::threats::TABLE_BYTES
        + crate::foresight::TABLE_BYTES;
}
