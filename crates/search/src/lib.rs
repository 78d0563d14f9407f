#![doc = include_str!("../README.md")]
#![cfg_attr(docsrs, feature(doc_cfg))]

mod budget;
mod control;
mod host;
mod limits;
mod openings;
mod report;
mod score;
mod skill;
mod table;
pub mod tree;
pub mod value;

pub use control::{Control, NodeCounter};
pub use host::Host;
pub use limits::Limits;
pub use openings::Openings;
pub use report::{Line, Report};
pub use score::Score;
pub use skill::Skill;
pub use table::{Bound, Entry, Table};
