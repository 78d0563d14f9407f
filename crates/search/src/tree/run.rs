//! A whole search: its iterations, threads and limits.

use super::growth::Growth;
use super::{Forecast, Tree, Walk, lines};
use crate::{Control, Limits, NodeCounter, Report};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread;

/// The first iteration tries each root move once. The second adds this many visits, and each later one
/// twice as many as the one before.
const FIRST_VISITS: u32 = 100;
/// One more iteration would overflow the count of visits.
const LAST_DEPTH: u32 = 25;
/// The clock is read, and a helper asks whether to go on, after this many visits. An iteration of
/// fewer is over before a thread has started.
const SLICE: u32 = 512;

/// Searches the `moves` of a position, which must be legal and not empty, until `control` or the depth
/// of `limits` ends the search. `progress` is called after each iteration.
///
/// Each of `threads` is a tree and a walk that stands at the position. The first runs on the caller's
/// thread. Each grows a tree of its own, and a report gives their mean. Together the trees take about
/// `bytes` of memory at most.
///
/// A tree has no one depth. So `depth` counts iterations, each of which doubles the visits: depth 1
/// tries each move once, and depth 10 has about 50,000.
///
/// # Panics
///
/// If `threads` or `moves` is empty.
pub fn search<M: Copy + Eq, F: Forecast, W: Walk<Move = M, Forecast = F>>(
    threads: &mut [(&mut Tree<M, F>, W)],
    moves: &[M],
    limits: &Limits<M>,
    control: &Control<'_>,
    bytes: usize,
    progress: &mut dyn FnMut(&Report<M, F>),
) -> Report<M, F> {
    let (lines, bytes) = (limits.line_count().min(moves.len()), bytes / threads.len());
    let mut threads = Vec::from_iter(threads.iter_mut().map(|(tree, walk)| {
        let counter = NodeCounter::new(control);
        let mut growth = Growth { tree, walk, counter, root_moves: moves, lines };
        growth.plant(bytes);
        growth
    }));
    let report = |threads: &mut [Growth<'_, W>], depth| {
        threads.iter_mut().for_each(|it| it.counter.check_limits());
        Report::new(lines::best(threads, lines), depth, &mut threads[0].counter)
    };

    let (mut best, mut stable) = (None, 0);
    let last = limits.max_depth().unwrap_or(LAST_DEPTH).min(LAST_DEPTH);
    for depth in 1.. {
        let goal = 1 + moves.len() as u32 + FIRST_VISITS * ((1 << (depth - 1)) - 1);
        if !iterate(&mut threads, goal, || control.is_time_to_move(stable, moves.len())) {
            return report(&mut threads, depth - 1);
        }
        let report = report(&mut threads, depth);
        progress(&report);
        // The callback may have asked for a stop, or used up the time.
        threads[0].counter.check_limits();
        if depth == last || threads[0].is_done() || control.is_time_to_move(stable, moves.len()) {
            return report;
        }
        // The first iterations are too small to say how stable a move is.
        stable = if report.best_move() == best && depth > 4 { stable + 1 } else { 0 };
        best = report.best_move();
    }
    unreachable!("the last depth returns")
}

/// Grows the first tree to `goal` visits, and the others meanwhile. Returns `false` if the search was
/// stopped before that.
fn iterate<W: Walk>(threads: &mut [Growth<'_, W>], goal: u32, is_late: impl Fn() -> bool) -> bool {
    let (main, helpers) = threads.split_first_mut().expect("there is a thread");
    let is_over = &AtomicBool::new(false);
    thread::scope(|scope| {
        let _over = Raise(is_over);
        for helper in helpers.iter_mut().filter(|_| goal > SLICE) {
            let help = move || {
                while !is_over.load(Relaxed) && !helper.is_done() {
                    helper.grow(SLICE / 4);
                }
            };
            // Where the system can start no thread, as on WebAssembly, the first tree is enough.
            thread::Builder::new().spawn_scoped(scope, help).ok();
        }
        loop {
            main.grow(SLICE.min(goal.saturating_sub(main.tree.nodes[0].visits)));
            if main.tree.nodes[0].visits >= goal || main.is_solved() {
                return true;
            }
            if main.is_done() || is_late() {
                return false;
            }
        }
    })
}

/// Stops the helpers when an iteration ends, even if a caller's code has panicked.
struct Raise<'a>(&'a AtomicBool);

impl Drop for Raise<'_> {
    fn drop(&mut self) {
        self.0.store(true, Relaxed);
    }
}
