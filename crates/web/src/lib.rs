#![doc = include_str!("../README.md")]
#![cfg_attr(docsrs, feature(doc_cfg))]

mod any_board;
mod backend;
#[cfg_attr(not(feature = "server"), path = "bots/none.rs")]
mod bots;
mod cross;
mod files;
mod levels;
mod messages;
mod search;
#[cfg(feature = "server")]
mod server;
#[cfg(feature = "server")]
mod store;
mod work;

pub use backend::Backend;
pub use files::MAX_FILE_BYTES;
#[cfg(feature = "server")]
pub use quadrille_arena as arena;
pub use quadrille_engine as engine;
#[cfg(feature = "server")]
pub use server::{Address, DataFolder, Server};
