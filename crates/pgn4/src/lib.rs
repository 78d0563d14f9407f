#![doc = include_str!("../README.md")]

mod error;
mod escape;
mod notation;
mod play;
mod read;
mod record;
mod settings;
mod token;
mod turn;
mod write;

pub use error::{MoveError, ReadError, TagError, Warning};
pub use notation::{Style, move_text, parse_move};
pub use quadrille_game as game;
pub use read::{MAX_GAME_BYTES, MAX_VARIATION_DEPTH, Reader, Text};
pub use record::Record;
pub use turn::{Line, Turn};
pub use write::teams_result;

use game::{geometry, position};
