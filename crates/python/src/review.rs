//! A game's review, which `review` wraps.

use crate::convert::within;
use crate::errors::setting;
use crate::interrupt::with_progress;
use crate::records::Record;
use pyo3::prelude::*;
use quadrille::engine::Engine;
use quadrille::geometry::ColorSet;
use quadrille::review::{Page, Reviewer, players_named};
use std::ops::Range;
use std::sync::atomic::Ordering::Relaxed;

/// Reviews a game, and returns the review as JSON, as text and as an HTML page.
#[pyfunction]
pub(crate) fn review(
    py: Python<'_>,
    record: &Record,
    nodes: Option<i128>,
    threads: Option<i128>,
    player: Option<&str>,
    progress: Option<Py<PyAny>>,
) -> PyResult<(String, String, String)> {
    let nodes = nodes.map(|it| within("nodes", it, 1..=u64::MAX)).transpose()?;
    let mut engine = Engine::new();
    match threads {
        Some(threads) => {
            engine.set_threads(within("threads", threads, 1..=64)?).map_err(setting)?;
        }
        None => engine.use_all_cores(),
    }
    let (record, turns) = (&*record.0, record.0.turns().len());
    let players = player.map_or(ColorSet::ALL, |name| players_named(record, name));
    if let Some(name) = player.filter(|_| players.is_empty()) {
        return Err(setting(format!("the game has no player named {name:?}")));
    }
    let tell = |py: Python<'_>, mut fresh: Range<u64>| match &progress {
        Some(progress) => {
            fresh.try_for_each(|turn| progress.call1(py, (turn + 1, turns)).map(drop))
        }
        None => Ok(()),
    };
    let review = with_progress(py, tell, |stop, done| {
        let mut reviewer =
            nodes.into_iter().fold(Reviewer::with_engine(engine), Reviewer::with_nodes);
        reviewer.set_players(players);
        reviewer.review_with(record, stop, |turn| done.store(turn.turn as u64, Relaxed))
    })?;
    let json = serde_json::to_string(&review).expect("a review has no maps");
    Ok((json, review.to_string(), Page::new(&[review]).to_string()))
}
