//! Iterative deepening at the root, with aspiration windows and several lines.

use crate::threads::Task;
use crate::window::Window;
use crate::{Limits, Line, Report, Score};
use quadrille_position::Move;
use quadrille_search::NodeCounter;
use quadrille_search::value::{INFINITE, MAX_PLY, Value, is_decisive, is_win, plies_to_end};
use std::cmp::Reverse;

const MAX_DEPTH: u32 = MAX_PLY as u32 - 20;
/// Aspiration windows begin at this depth. Shallower values change too much between iterations.
const ASPIRATION_DEPTH: u32 = 4;
/// A search to a fixed depth finds every mate up to this depth. Going 2 plies further would take minutes.
const PROVEN_DEPTH: u32 = 7;

/// The search below the root. Teams and free-for-all each implement it.
pub(crate) trait Tree<'a> {
    /// The first aspiration window reaches this far to either side of the last iteration's value.
    const FIRST_MARGIN: Value;

    fn counter(&mut self) -> &mut NodeCounter<'a>;

    /// The static evaluation of the root.
    fn guess(&mut self) -> Value;

    /// The value of the root move `mv`, which comes after `tried` others.
    fn search(&mut self, mv: Move, tried: usize, depth: i32, window: Window) -> Value;

    /// The play expected after the move last searched.
    fn continuation(&self) -> &[Move];

    /// Turns a root move and its continuation into a line for the report.
    fn line(&mut self, value: Value, moves: &[Move]) -> Line {
        Line::new(Score::from_value(value), moves.to_vec())
    }

    /// The value and line of `mv`, if it ends the game by force in exactly `plies` plies.
    fn prove(&mut self, _mv: Move, _plies: u32) -> Option<(Value, Vec<Move>)> {
        None
    }
}

/// The depth of full-width mate search that adds only a few percent to a search of `nodes` nodes.
fn affordable_proof(nodes: u64) -> u32 {
    match nodes {
        ..4_000 => 0,
        4_000..250_000 => 3,
        250_000..15_000_000 => 5,
        _ => 7,
    }
}

#[derive(Clone)]
struct RootMove {
    /// The move and its continuation.
    moves: Vec<Move>,
    /// The value from the last search in which this move raised alpha.
    value: Value,
    /// Whether the mate search has proved the value, so that the move needs no more searching.
    proven: bool,
}

struct Deepening<T> {
    tree: T,
    /// The root moves, best first.
    roots: Vec<RootMove>,
    lines: usize,
    /// The depth of the last completed iteration.
    depth: u32,
    /// The depth up to which the mate search has tried every move.
    proven_depth: u32,
}

/// Searches the task's root moves, which must not be empty, on the thread of this `number`. Only the main
/// thread, number 0, has anything to report.
pub(crate) fn deepen<'a>(
    mut tree: impl Tree<'a>,
    &Task { moves, limits, .. }: &Task,
    number: usize,
    progress: &mut dyn FnMut(&Report),
) -> Report {
    let value = tree.guess();
    let roots =
        moves.iter().map(|&mv| RootMove { moves: vec![mv], value, proven: false }).collect();
    let lines = if number == 0 { limits.line_count().min(moves.len()) } else { 1 };
    let search = Deepening { tree, roots, lines, depth: 0, proven_depth: 0 };
    if number == 0 { search.run_main(limits, progress) } else { search.run_helper(number) }
}

impl<'a, T: Tree<'a>> Deepening<T> {
    /// Runs the main thread: deepens until a limit is reached, and reports each iteration.
    fn run_main(mut self, limits: &Limits, progress: &mut dyn FnMut(&Report)) -> Report {
        let control = self.tree.counter().control;
        let last = limits.max_depth().unwrap_or(MAX_DEPTH).min(MAX_DEPTH);
        let fixed_depth = limits.max_depth().unwrap_or(0);
        let promised = limits.mate_plies().unwrap_or(fixed_depth.min(PROVEN_DEPTH));
        let mut stable = 0;
        for depth in 1..=last {
            let previous_best = self.roots[0].moves[0];
            self.prove(depth.min(promised.max(affordable_proof(control.nodes()))));
            if !self.iterate(depth) {
                break;
            }
            progress(&self.report());
            // The callback may have asked for a stop, or used up the time.
            self.tree.counter().check_limits();
            stable = if self.roots[0].moves[0] == previous_best { stable + 1 } else { 0 };
            if self.is_solved(limits.mate_plies())
                || control.is_time_to_move(stable, self.roots.len())
            {
                break;
            }
        }
        self.report()
    }

    /// Runs a helper thread, which fills the table until the main thread finishes. Odd-numbered helpers
    /// start a ply deeper, so that the threads do not all search the same nodes.
    fn run_helper(mut self, helper: usize) -> Report {
        for depth in 1 + helper as u32 % 2..=MAX_DEPTH {
            if !self.iterate(depth) {
                break;
            }
        }
        self.tree.counter().check_limits();
        Report::default()
    }

    /// Whether every line ends in a mate that a deeper search need not improve on.
    fn is_solved(&self, mate_limit: Option<u32>) -> bool {
        self.roots[..self.lines].iter().all(|root| {
            let plies = plies_to_end(root.value);
            root.proven
                || is_win(root.value) && mate_limit.is_some_and(|limit| plies <= limit)
                || is_decisive(root.value) && self.depth >= 2 * plies + 6
        })
    }

    /// Extends the full-width search for mates to `depth`, unless every line is a proven win already.
    fn prove(&mut self, depth: u32) {
        let wins = |root: &RootMove| root.proven && is_win(root.value);
        while self.proven_depth < depth && !wins(&self.roots[self.lines - 1]) {
            self.proven_depth += 1;
            for root in self.roots.iter_mut().filter(|root| !root.proven) {
                if let Some((value, moves)) = self.tree.prove(root.moves[0], self.proven_depth) {
                    *root = RootMove { moves, value, proven: true };
                }
            }
            self.roots.sort_by_key(|root| Reverse(wins(root).then_some(root.value)));
        }
    }

    /// Searches every line to `depth`, and returns `false` if the search was stopped first.
    fn iterate(&mut self, depth: u32) -> bool {
        // Lines of different depths cannot be ranked, so an unfinished MultiPV iteration is dropped.
        let before = (self.lines > 1 && self.depth > 0).then(|| self.roots.clone());
        for line in 0..self.lines {
            self.aspiration_search(line, depth);
            self.roots[..=line].sort_by_key(|root| Reverse(root.value));
            if self.tree.counter().is_stopped() {
                if let Some(before) = before {
                    self.roots = before;
                }
                return false;
            }
        }
        self.depth = depth;
        true
    }

    /// Finds the best of the moves from `first` on, in a narrow window that widens when it fails.
    fn aspiration_search(&mut self, first: usize, depth: u32) {
        let (guess, mut margin) = (self.roots[first].value, T::FIRST_MARGIN);
        let mut window = Window::FULL;
        if depth >= ASPIRATION_DEPTH && !is_decisive(guess) {
            window = Window { alpha: guess - margin, beta: guess + margin };
        }
        loop {
            let Some(value) = self.search_moves(first, depth, window) else { return };
            margin *= 2;
            if value <= window.alpha {
                window.alpha = (value - margin).max(-INFINITE);
            } else if value >= window.beta {
                window.beta = (value + margin).min(INFINITE);
            } else {
                return;
            }
        }
    }

    /// Each move that beats the best so far goes to the front at once, so an unfinished iteration
    /// still counts. `None` if the search was stopped.
    fn search_moves(&mut self, first: usize, depth: u32, mut window: Window) -> Option<Value> {
        let mut best = -INFINITE;
        for index in first..self.roots.len() {
            if self.tree.counter().is_stopped() {
                return None;
            }
            let root = &mut self.roots[index];
            let value = match root.proven {
                true => root.value,
                false => self.tree.search(root.moves[0], index - first, depth as i32, window),
            };
            if self.tree.counter().is_stopped() {
                return None;
            }
            best = best.max(value);
            if value > window.alpha {
                if !root.proven {
                    root.value = value;
                    // A move that fails high brings back no line, so it keeps its earlier one.
                    if value < window.beta {
                        root.moves.splice(1.., self.tree.continuation().iter().copied());
                    }
                }
                self.roots[first..=index].rotate_right(1);
                if value >= window.beta {
                    break;
                }
                window.alpha = value;
            }
        }
        Some(best)
    }

    fn report(&mut self) -> Report {
        let roots = self.roots[..self.lines].iter();
        let lines = roots.map(|root| self.tree.line(root.value, &root.moves)).collect();
        Report::new(lines, self.depth, self.tree.counter())
    }
}
