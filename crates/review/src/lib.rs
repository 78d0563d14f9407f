#![doc = include_str!("../README.md")]

mod annotation;
mod course;
mod crew;
mod game;
mod graph;
mod line;
mod page;
mod reason;
mod reviewer;
mod survey;
mod text;
mod turn;
mod verdict;

pub use game::{GameReview, PlayerReview};
pub use page::Page;
pub use quadrille_engine as engine;
pub use quadrille_pgn4 as pgn4;
pub use reason::{Reason, ReasonKind};
pub use reviewer::{Reviewer, players_named};
pub use turn::{Mark, Missed, Standing, TurnReview};

/// Serialises a value as the text that `Display` gives.
fn as_text<S: serde::Serializer>(
    value: impl std::fmt::Display,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    serializer.collect_str(&value)
}
