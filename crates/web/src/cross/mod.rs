//! Four-player games, on the cross-shaped board.

mod board;
mod clocks;
mod edit;
mod node;
mod position_text;
mod review;
mod search;
mod setup;
mod study;

pub(crate) use board::board;
pub(crate) use edit::{edit, start};
pub(crate) use node::{game_at_node, look, picture};
pub(crate) use position_text::{in_ffa_too, is_ambiguous};
pub(crate) use review::review;
pub(crate) use search::{analyse, play, think, walk};
pub(crate) use setup::{draft, retype, starts, validate};
pub(crate) use study::{document, mode_name, study, title};
