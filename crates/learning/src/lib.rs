#![doc = include_str!("../README.md")]

pub mod actions;
pub mod planes;

pub use quadrille_game as game;
