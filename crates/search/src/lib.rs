#![doc = include_str!("../README.md")]

mod control;
mod host;
mod table;
pub mod value;

pub use control::{Control, Limit, NodeCounter};
pub use host::Host;
pub use table::{Bound, Entry, Table};
