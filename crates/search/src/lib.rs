#![doc = include_str!("../README.md")]

mod control;
mod table;
pub mod value;

pub use control::{Control, Limit, NodeCounter};
pub use table::{Bound, Entry, Table};
