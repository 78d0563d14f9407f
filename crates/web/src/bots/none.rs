//! Without the server no program can be started, so there are no bots.

use crate::messages::{Clock, Decision, Edit, Result};
use quadrille_play::Play;
use std::sync::atomic::AtomicBool;

#[derive(Default)]
pub(crate) struct Bots(());

impl Bots {
    pub(crate) fn names(&self) -> Vec<String> {
        Vec::new()
    }

    pub(crate) fn think<G: Play>(
        &self,
        name: &str,
        _: &G,
        _: impl Fn(G::Move) -> Edit,
        _: u32,
        _: Option<Clock>,
        _: &AtomicBool,
    ) -> Result<Decision> {
        Err(format!("{name} is a bot, and can play only under `quadrille serve --engine`").into())
    }
}
