//! The back end, for a worker to call.

#![cfg(target_family = "wasm")]

use quadrille_web::Backend;
use quadrille_web::engine::position::Mode;
use quadrille_web::engine::{Engine, Network};
use std::sync::LazyLock;
use std::time::Duration;
use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen(raw_module = "../host.js")]
extern "C" {
    fn reply(line: &str);
    fn now() -> f64;
    fn network(mode: &str) -> Option<Vec<u8>>;
}

fn engine(mode: Mode) -> Result<Engine, String> {
    let file = network(&mode.to_string()).ok_or("the engine's network could not be fetched")?;
    let mut engine = Engine::without_networks();
    engine.set_network(&Network::read(&file[..]).map_err(|error| error.to_string())?);
    Ok(engine)
}

/// Posts each reply to `message`. To stop a search, the page ends the worker.
#[wasm_bindgen]
pub fn answer(message: &[u8]) {
    static BACKEND: LazyLock<Backend> =
        LazyLock::new(|| Backend::new(engine).with_clock(|| Duration::from_secs_f64(now() / 1e3)));
    BACKEND.answer(message, &false.into(), |line| reply(&line));
}
