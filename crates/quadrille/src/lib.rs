#![doc = include_str!("../README.md")]
#![cfg_attr(docsrs, feature(doc_cfg))]

pub use bitboard256;
#[cfg(feature = "arena")]
pub use quadrille_arena as arena;
pub use quadrille_attacks as attacks;
pub use quadrille_engine as engine;
pub use quadrille_game as game;
pub use quadrille_geometry as geometry;
pub use quadrille_hyperboard as hyperboard;
pub use quadrille_hyperengine as hyperengine;
pub use quadrille_hypergames as hypergames;
pub use quadrille_learning as learning;
pub use quadrille_movegen as movegen;
pub use quadrille_pgn4 as pgn4;
pub use quadrille_picture as picture;
pub use quadrille_play as play;
pub use quadrille_position as position;
pub use quadrille_review as review;
#[cfg(feature = "shards")]
pub use quadrille_shards as shards;
pub use quadrille_uci as uci;

/// The names that most programs need: `use quadrille::prelude::*`.
pub mod prelude {
    pub use crate::game::Game;
    pub use crate::geometry::{ByColor, Color, ColorSet, Square, SquareSet};
    pub use crate::movegen::{MoveGen, MoveList, perft};
    pub use crate::position::{Mode, Move, Piece, PieceKind, Position, Rules, Setup, Start};
}
