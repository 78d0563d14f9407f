#![doc = include_str!("../README.md")]

mod board;
mod engine;
mod go;
mod options;
mod output;
mod position;
mod search;
mod server;
mod service;
mod session;
mod worker;

pub use board::Board;
pub use engine::{Engine, GameOf, Memory, MoveOf, ReportOf};
pub use options::UciOption;
pub use output::Dialect;
pub use server::serve;
pub use service::Service;
