#![doc = include_str!("../README.md")]

mod engine;
mod eval;
mod limits;
mod mobility;
mod ordering;
mod report;
mod search;
mod self_play;
mod summary;
mod values;

pub use engine::Engine;
pub use limits::Limits;
pub use quadrille_hypergames as hypergames;
pub use quadrille_search::Host;
pub use report::{Line, Report, Score};
pub use self_play::SelfPlay;
pub use summary::Summary;
