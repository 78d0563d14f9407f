#![doc = include_str!("../README.md")]

mod bot;
mod contest;
mod error;
mod fault;
mod journal;
mod pace;
mod player;
mod program;
mod referee;
mod runner;
mod schedule;
mod settings;
mod stats;

pub use bot::{Bot, Effort};
pub use contest::Contest;
pub use error::Error;
pub use fault::{Fault, FaultKind, NoMove};
pub use pace::Pace;
pub use player::Player;
pub use referee::Played;
pub use runner::Event;
pub use schedule::Format;
pub use settings::{MAX_GAMES, Match};
pub use stats::{Estimate, Finish, Ratings, Sprt, Standings, Tally, Verdict};
