#![doc = include_str!("../README.md")]

mod error;
mod fen;
mod file;
mod game;
mod history;
mod moves;
mod notation;
mod outcome;
mod perft;
mod piece;
mod position;
mod record;
mod rules;
mod saved;
mod state;

pub use error::{GameError, GameErrorKind, IllegalMove, PerftError};
pub use file::MAX_FILE_BYTES;
pub use game::Game;
pub use history::History;
pub use moves::Move;
pub use outcome::{Ending, Outcome};
pub use perft::MAX_PERFT_DEPTH;
pub use piece::PieceRules;
pub use position::Position;
pub use quadrille_hyperboard as hyperboard;
pub use quadrille_hyperboard::classic::Side;
pub use record::Record;
pub use saved::{MAX_SAVED_BYTES, SavedGame};
pub use state::Undo;
