//! One search, from `go` to `bestmove`.

use crate::go::Go;
use crate::output::Output;
use crate::{Board, Engine, GameOf, MoveOf};
use quadrille_play::Play;
use quadrille_search::Control;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Instant;

/// What the session shares with a search that has been asked for. The worker drops it when the search
/// is over.
pub(crate) struct Signals {
    /// Nothing but `stop` is sure to end the search, even after `ponderhit`.
    endless: bool,
    ponders: bool,
    pub(crate) stop: AtomicBool,
    pub(crate) ponder_hit: OnceLock<Instant>,
}

impl Signals {
    pub(crate) fn new<M>(go: &Go<M>) -> Self {
        let (endless, ponders) = (go.endless, go.ponders);
        Self { endless, ponders, stop: false.into(), ponder_hit: OnceLock::new() }
    }

    /// Whether the search gives no move until it gets `stop` or `ponderhit`.
    pub(crate) fn waits(&self) -> bool {
        self.endless || self.ponders && self.ponder_hit.get().is_none()
    }
}

/// Searches `game`, reports the progress, and returns the answer.
pub(crate) fn search<E: Engine>(
    engine: &mut E,
    game: &GameOf<E>,
    go: &Go<MoveOf<E>>,
    Signals { stop, ponder_hit, .. }: &Signals,
    output: &Output,
) -> String {
    if let Some(answer) = E::Board::final_answer(game) {
        return answer;
    }
    go.notes.iter().for_each(|it| output.note(it));
    let (host, text) = (engine.host(), |mv| E::Board::move_text(game, mv));
    let control =
        Control::new(&go.limits, stop, host.as_deref()).pondering(go.ponders.then_some(ponder_hit));
    let mut reported = None;
    let report = engine.search(game, &go.limits, &control, &mut |report| {
        output.report(report, text);
        reported = Some(report.nodes());
        if output.has_failed() {
            stop.store(true, Relaxed);
        }
    });
    if reported != Some(report.nodes()) {
        output.report(&report, text);
    }
    while (go.infinite || control.spent().is_none()) && !stop.load(Relaxed) {
        std::thread::park();
    }
    if engine.claims_wins() && report.claim() && !go.names_moves {
        return "bestmove resign".into();
    }
    let line = report.lines().first().expect("the game is not over").moves();
    match go.names_ponder_move.then(|| ponder_move(game, line)).flatten() {
        Some(reply) => format!("bestmove {} ponder {}", text(line[0]), text(reply)),
        None => format!("bestmove {}", text(line[0])),
    }
}

/// The reply that `line` expects, unless it ends the game and so leaves nothing to ponder on.
fn ponder_move<G: Play + Clone>(game: &G, line: &[G::Move]) -> Option<G::Move> {
    let (mut game, &[best, reply]) = (game.clone(), line.first_chunk()?);
    for mv in [best, reply] {
        game.legal_moves().contains(&mv).then(|| game.do_move(mv))?;
    }
    game.outcome().is_none().then_some(reply)
}
