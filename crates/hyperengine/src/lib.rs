#![doc = include_str!("../README.md")]

mod engine;
mod eval;
mod mobility;
mod opening;
mod ordering;
mod search;
mod self_play;
mod summary;
pub mod uci;
mod values;

pub use engine::Engine;
pub use quadrille_hypergames as hypergames;
pub use quadrille_search::{Host, Score};
pub use self_play::SelfPlay;
pub use summary::Summary;

/// What a search is asked for, and when it stops. See [`quadrille_search::Limits`] for the methods.
pub type Limits = quadrille_search::Limits<quadrille_hypergames::Move>;
/// What a search has found. See [`quadrille_search::Report`] for the methods.
pub type Report = quadrille_search::Report<quadrille_hypergames::Move>;
/// A move and the play that is expected after it. See [`quadrille_search::Line`] for the methods.
pub type Line = quadrille_search::Line<quadrille_hypergames::Move>;
