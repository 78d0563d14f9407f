//! The commands. This thread never waits for a search, so `stop` and `isready` are always heard.

use super::board::Board;
use super::go::Go;
use super::options::{self, Choice};
use super::output::Output;
use super::quoted;
use super::worker::{Job, Request};
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::Sender;
use std::sync::{Arc, Weak};
use std::thread::Thread;

pub(super) struct Session<'a, 'b> {
    /// `None` after the end of the input.
    jobs: Option<Sender<Job>>,
    worker: Thread,
    output: &'a Output<'b>,
    board: Board,
    searches: Vec<Search>,
}

/// A search that has been asked for.
struct Search {
    /// Dead once the search is over.
    stop: Weak<AtomicBool>,
    endless: bool,
}

impl<'a, 'b> Session<'a, 'b> {
    pub(super) fn new(jobs: Sender<Job>, worker: Thread, output: &'a Output<'b>) -> Self {
        Self { jobs: Some(jobs), worker, output, board: Board::default(), searches: Vec::new() }
    }

    /// Breaks on `quit`.
    pub(super) fn obey(&mut self, line: &str) -> ControlFlow<()> {
        self.searches.retain(|search| search.stop.strong_count() > 0);
        match line.split_whitespace().collect::<Vec<_>>()[..] {
            [] => {}
            ["quit", ..] => return ControlFlow::Break(()),
            [command, ref words @ ..] => {
                if let Err(message) = self.run(command, words) {
                    self.output.note(message);
                }
            }
        }
        ControlFlow::Continue(())
    }

    fn run(&mut self, command: &str, words: &[&str]) -> Result<(), String> {
        match command {
            "uci" => {
                self.output.say(concat!("id name Quadrille ", env!("CARGO_PKG_VERSION")));
                self.output.say("id author the Quadrille project");
                options::declare(self.output);
                self.output.say("uciok");
            }
            "isready" if self.searches.is_empty() => self.send(Job::Ready),
            "isready" => self.output.say("readyok"),
            "setoption" => match Choice::parse(words)? {
                Choice::Mode(mode) => self.board.set_mode(mode),
                Choice::Engine(setting) => self.supersede(Job::Set(setting)),
            },
            "ucinewgame" => {
                self.board.reset();
                self.supersede(Job::Clear);
            }
            "position" => {
                self.board.set(words)?;
                self.stop(|search| search.endless);
            }
            "go" => self.go(words)?,
            "stop" | "ponderhit" => self.stop(|_| true),
            "get_num_legal_moves" => {
                self.output.note(format_args!("n_legal {}", self.board.game().legal_moves().len()));
            }
            "debug" | "register" => {}
            _ => return Err(format!("Invalid command: {} is unknown", quoted(command))),
        }
        Ok(())
    }

    fn go(&mut self, words: &[&str]) -> Result<(), String> {
        let game = self.board.game().clone();
        let Go { limits, holds, endless } = Go::parse(words, &game)?;
        let stop = Arc::new(AtomicBool::new(false));
        let search = Search { stop: Arc::downgrade(&stop), endless };
        self.supersede(Job::Search(Box::new(Request { game, limits, holds, stop })));
        self.searches.push(search);
        Ok(())
    }

    fn send(&self, job: Job) {
        if let Some(jobs) = &self.jobs {
            // The worker leaves early only by a panic, which the scope passes on.
            jobs.send(job).ok();
        }
    }

    /// A job waits for the searches before it, so those that would never end are stopped.
    fn supersede(&self, job: Job) {
        self.stop(|search| search.endless);
        self.send(job);
    }

    fn stop(&self, which: impl Fn(&Search) -> bool) {
        for stop in self.searches.iter().filter(|s| which(s)).filter_map(|s| s.stop.upgrade()) {
            stop.store(true, Relaxed);
        }
        self.worker.unpark();
    }

    /// Lets the worker finish what has an end, and leave.
    pub(super) fn end_input(&mut self) {
        self.stop(|search| search.endless);
        self.jobs = None;
    }
}

impl Drop for Session<'_, '_> {
    fn drop(&mut self) {
        self.stop(|_| true);
    }
}
