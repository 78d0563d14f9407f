//! What is common to files of games and of positions, and the reader for positions.

mod contents;
mod decode;
mod fen4;
mod fen4_lines;
pub(crate) mod markup;
mod source;

pub use contents::{Contents, Format};
pub use decode::read_text;
pub use fen4::{Fen4Entry, Fen4FileError, Fen4Reader};
pub(crate) use source::{Source, line_breaks};
