//! Free-for-all. While three or four players are live, the tree search of `quadrille-search` plays it.
//! The last two play a duel, where alpha-beta is stronger.

pub(crate) mod duel;
mod value;
mod walk;

pub(crate) use walk::Walker;
