#![doc = include_str!("../README.md")]
#![cfg_attr(docsrs, feature(doc_cfg))]

mod ambush;
mod draws;
mod game;
mod illegal;
pub mod notation;
mod outcome;
mod play;
pub mod points;
mod preview;
mod result;
pub mod rule_list;
#[cfg(feature = "serde")]
mod serialize;
mod state;
mod step;
mod walking;

pub use draws::{fifty_moves_passed, too_little_material};
pub use game::Game;
pub use illegal::Illegal;
pub use notation::{MoveError, parse_move};
pub use outcome::{Outcome, Reason};
pub use preview::Preview;
pub use quadrille_geometry as geometry;
pub use quadrille_movegen as movegen;
pub use quadrille_play::{Draws, Play};
pub use quadrille_position as position;
pub use state::State;
pub use step::{Action, Step};
