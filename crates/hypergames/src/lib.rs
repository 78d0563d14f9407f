#![doc = include_str!("../README.md")]

mod error;
mod fen;
mod file;
mod game;
mod moves;
mod perft;
mod position;
mod rules;
mod state;

pub use error::{GameError, GameErrorKind, IllegalMove, PerftError};
pub use file::MAX_FILE_BYTES;
pub use game::Game;
pub use moves::Move;
pub use perft::MAX_PERFT_DEPTH;
pub use position::Position;
pub use quadrille_hyperboard as hyperboard;
pub use quadrille_hyperboard::classic::Side;
pub use state::Undo;
