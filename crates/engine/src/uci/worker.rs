//! The thread that owns the engine, and does the slow commands in the order that they came.

use super::options::Setting;
use super::output::{Output, dashed};
use crate::game::Game;
use crate::{Engine, Limits};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::Receiver;

pub(super) enum Job {
    Search(Box<Request>),
    Set(Setting),
    Clear,
    Ready,
}

pub(super) struct Request {
    pub(super) game: Game,
    pub(super) limits: Limits,
    /// Whether the move must be held back until `stop`.
    pub(super) holds: bool,
    /// Dropping it tells the session that the search is over.
    pub(super) stop: Arc<AtomicBool>,
}

pub(super) fn work(mut engine: Engine, jobs: Receiver<Job>, output: &Output) {
    for job in jobs {
        match job {
            Job::Search(request) => search(&mut engine, &request, output),
            Job::Set(setting) => {
                if let Err(error) = setting.apply(&mut engine) {
                    output.note(format_args!("Invalid option: {error}"));
                }
            }
            Job::Clear => engine.clear(),
            Job::Ready => output.say("readyok"),
        }
    }
}

fn search(engine: &mut Engine, Request { game, limits, holds, stop }: &Request, output: &Output) {
    if let Some(outcome) = game.outcome() {
        return output.completed(game, outcome);
    }
    let mut reported = None;
    let report = engine.search_with(game, limits, stop, |report| {
        output.report(report);
        reported = Some(report.nodes());
        if output.has_failed() {
            stop.store(true, Relaxed);
        }
    });
    if reported != Some(report.nodes()) {
        output.report(&report);
    }
    while *holds && !stop.load(Relaxed) {
        std::thread::park();
    }
    if let Some(mv) = report.best_move() {
        output.say(format_args!("bestmove {}", dashed(mv)));
    }
}
