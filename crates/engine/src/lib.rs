#![doc = include_str!("../README.md")]
#![cfg_attr(docsrs, feature(doc_cfg))]

mod deepening;
mod engine;
// Only the `tuning` module exports the sizes and scales of the evaluations.
#[cfg_attr(not(feature = "tuning"), allow(unreachable_pub))]
mod eval;
mod evaluators;
mod ffa;
mod ordering;
mod prospects;
mod pv;
mod see;
mod table;
mod teams;
mod threads;
pub mod uci;
mod window;

pub use engine::{Engine, SettingError};
#[cfg(feature = "tuning")]
pub use eval::tuning;
pub use eval::{Classical, Evaluator, Network, NetworkError};
pub use prospects::Prospects;
pub use quadrille_game as game;
pub use quadrille_geometry as geometry;
pub use quadrille_play::Clock;
pub use quadrille_position as position;
pub use quadrille_search::{Host, Score};

/// What a search is asked for, and when it stops. See [`quadrille_search::Limits`] for the methods.
pub type Limits = quadrille_search::Limits<position::Move>;
/// A move, the play that is expected after it, and its score. See [`quadrille_search::Line`].
pub type Line = quadrille_search::Line<position::Move, Prospects>;
/// What a search has found. See [`quadrille_search::Report`] for the methods.
pub type Report = quadrille_search::Report<position::Move, Prospects>;
