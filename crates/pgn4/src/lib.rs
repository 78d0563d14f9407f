#![doc = include_str!("../README.md")]
#![cfg_attr(docsrs, feature(doc_cfg))]

mod contents;
mod error;
mod fen4;
mod file;
mod limits;
mod notation;
mod read;
mod record;
mod replayer;
mod result;
mod rule_sets;
mod samples;
#[cfg(feature = "serde")]
mod serialize;
mod settings;
mod syntax;
mod transcribe;
mod tree;
mod turn;
mod warning;
mod write;

pub use contents::{Contents, Format};
pub use error::{EditError, ReadErrorKind, TagError};
pub use fen4::{Fen4Entry, Fen4FileError, Fen4Reader, ModeSource, fen4_line};
pub use file::read_text_and_warning;
pub use limits::{MAX_GAME_BYTES, MAX_VARIATION_DEPTH};
pub use notation::{Style, move_text};
pub use quadrille_game as game;
pub use quadrille_game::rule_list::{RuleError, parse_rule_variants, rule_variants};
pub use quadrille_game::{MoveError, parse_move};
pub use read::{ReadError, Reader};
pub use record::Record;
pub use result::{result_text, teams_result};
pub use samples::Sample;
pub use tree::{Node, Tree};
pub use turn::{Line, Turn};
pub use warning::{Warning, WarningKind};
