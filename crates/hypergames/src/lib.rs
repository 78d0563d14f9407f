#![doc = include_str!("../README.md")]
#![cfg_attr(docsrs, feature(doc_cfg))]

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
mod rules;
mod san;
mod saved;
mod state;
mod variant;

pub use error::{GameError, GameErrorKind, IllegalMove};
pub use file::MAX_FILE_BYTES;
pub use game::Game;
pub use history::History;
pub use moves::Move;
pub use outcome::{Ending, Outcome};
pub use perft::{MAX_PERFT_DEPTH, PerftError};
pub use piece::PieceRules;
pub use position::Position;
pub use quadrille_hyperboard as hyperboard;
pub use quadrille_hyperboard::classic::Side;
pub use quadrille_play::Draws;
pub use saved::MAX_SAVED_BYTES;
pub use state::Undo;
pub use variant::Variant;
