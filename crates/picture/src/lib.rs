#![doc = include_str!("../README.md")]

mod board;
mod last_moves;
mod layout;
mod palette;
mod picture;
mod pieces;
mod players;
mod text;

pub use picture::Picture;
