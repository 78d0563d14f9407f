//! Two-player games on other boards. A saved game is one line of moves, with no comments.

mod edit;
mod search;
mod study;

pub(crate) use edit::{edit, fault, look, picture, read, replaces_moves, try_out};
pub(crate) use search::{analyse, play, think};
pub(crate) use study::{document, study};
