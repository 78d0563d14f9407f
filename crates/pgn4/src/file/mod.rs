//! What is common to files of games and of positions, and the reader for positions.

mod contents;
mod decode;
mod fen4;
mod fen4_lines;
mod fen4_rules;
pub(crate) mod markup;
mod source;

pub use contents::{Contents, Format};
pub(crate) use decode::Undecodable;
pub use decode::{read_text, read_text_and_warning};
pub use fen4::{Fen4Entry, Fen4FileError, Fen4Reader};
pub use fen4_rules::{ModeSource, fen4_line};
pub(crate) use source::{Source, line_breaks};
