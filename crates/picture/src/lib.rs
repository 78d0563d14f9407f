#![doc = include_str!("../README.md")]
#![cfg_attr(docsrs, feature(doc_cfg))]

#[cfg(feature = "hyperboard")]
mod any_board;
mod board;
mod last_moves;
mod layout;
mod palette;
mod picture;
mod pieces;
mod players;
mod svg;
mod text;

#[cfg(feature = "hyperboard")]
pub use any_board::BoardPicture;
pub use picture::Picture;
pub use svg::PIECE_SHAPES;
