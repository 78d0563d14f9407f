//! Principal-variation search between two players. A walking king makes one move, which costs no
//! depth.
//!
//! There is no quiescence search, since the evaluation prices what hangs.

use super::Search;
use super::exchange::{gain, prize};
use super::ordering::{Candidate, TACTICAL, late_move_reduction};
use crate::table::{Bound, Entry, best_move_of, packed};
use crate::window::Window;
use arrayvec::ArrayVec;
use quadrille_attacks::Backend;
use quadrille_movegen::MoveGen;
use quadrille_position::Move;
use quadrille_search::tree::{PLACE, Walk};
use quadrille_search::value::{DRAW, INFINITE, Value, is_decisive};

/// How far one ply of search may be expected to move a value.
const SWING: Value = PLACE as Value / 8;
/// The greatest depth for reverse futility pruning. Further from the leaves, no margin is safe.
const SHALLOW: i32 = 5;
/// Within this many plies of the fifty-move limit, the table's values are not trusted, since its keys
/// leave out the clock.
const LAST_PLIES: usize = 20;

/// Past the last ply, this many answers to a check are tried, for up to this many checks in a row.
const EVASIONS: i32 = 3;

/// The best move that a node's player has found so far. Its values are from that player's side.
struct BestSoFar {
    window: Window,
    value: Value,
    mv: Option<Move>,
}

impl<B: Backend> Search<'_, B> {
    /// Our value of the current position.
    pub(super) fn alpha_beta(&mut self, depth: i32, window: Window) -> Value {
        self.walker.backend.enter(
            #[inline(always)]
            || {
                if let Some(value) = self.ending() {
                    return value;
                }
                let position = self.position();
                match () {
                    _ if self.walker.is_random() => self.follow(self.walk(), depth, window),
                    _ if depth > 0 => self.choose(depth, window),
                    _ if self.walker.state.is_checked(position.turn()) => self.evade(depth, window),
                    _ => self.evaluate(),
                }
            },
        )
    }

    /// The move that a walking king is expected to make: it takes our best piece if it can, and else
    /// nothing of the rival's.
    #[inline(never)]
    fn walk(&self) -> Move {
        let position = self.position();
        let harm = |&mv: &Move| match position.by_color(self.us).contains(mv.to()) {
            true => prize(position, mv),
            false => -prize(position, mv),
        };
        position.legal_moves().into_iter().max_by_key(harm).expect("the game is not over")
    }

    /// 1 on our turn, and -1 on the rival's.
    #[inline(always)]
    fn sign(&self) -> Value {
        if self.position().turn() == self.us { 1 } else { -1 }
    }

    /// Our value after `mv`, which is the only move that is tried.
    #[inline(always)]
    fn follow(&mut self, mv: Move, depth: i32, window: Window) -> Value {
        let undo = self.do_move(mv);
        let value = self.alpha_beta(depth, window);
        self.walker.undo_move(undo);
        if window.is_open() {
            self.pv.extend(self.walker.ply, mv);
        }
        value
    }

    /// Our value with the mover in check, past the last ply. `depth` goes down by one for each such check.
    #[inline(always)]
    fn evade(&mut self, depth: i32, window: Window) -> Value {
        if depth <= -EVASIONS {
            return self.evaluate();
        }
        let (sign, base) = (self.sign(), self.candidates.len());
        let mut best = BestSoFar { window: window.times(sign), value: -INFINITE, mv: None };
        self.rank_moves(None);
        for next in base..base + EVASIONS as usize {
            let Some(Candidate { mv, .. }) = self.take_best(next) else { break };
            let undo = self.do_move(mv);
            let value = sign * self.alpha_beta(depth - 1, best.window.times(sign));
            self.walker.undo_move(undo);
            if value > best.window.alpha && window.is_open() {
                self.pv.extend(self.walker.ply, mv);
            }
            if best.offer(value, Some(mv)) || self.counter.is_stopped() {
                break;
            }
        }
        self.candidates.truncate(base);
        sign * best.value
    }

    /// Our value at a node whose player may pick any move.
    #[inline(always)]
    fn choose(&mut self, depth: i32, ours: Window) -> Value {
        let sign = self.sign();
        let (asked, key) = (ours.times(sign), self.key());
        let entry = self.table.probe(key, self.walker.ply);
        if !asked.is_open() {
            if let Some(entry) = entry
                && entry.depth >= depth
                && entry.settles(asked.beta)
                && !self.is_near_fifty_moves()
            {
                return sign * entry.value;
            }
            if depth <= SHALLOW
                && !is_decisive(asked.beta)
                && !self.walker.state.is_checked(self.position().turn())
                && let eval = sign * self.evaluate()
                && eval - SWING * (depth - 1) >= asked.beta
            {
                return sign * eval;
            }
        }

        let mut best = BestSoFar { window: asked, value: -INFINITE, mv: None };
        let hashed = entry.and_then(best_move_of);
        let base = self.candidates.len();
        self.try_moves(depth, sign, hashed, &mut best);
        self.candidates.truncate(base);
        if self.counter.is_stopped() {
            return DRAW;
        }
        let bound = Bound::of(best.value, asked.alpha, asked.beta);
        let entry = Entry { mv: packed(best.mv), value: best.value, eval: 0, depth, bound };
        self.table.store(key, self.walker.ply, entry);
        sign * best.value
    }

    #[inline(always)]
    fn try_moves(&mut self, depth: i32, sign: Value, hashed: Option<Move>, best: &mut BestSoFar) {
        let position = self.position();
        let in_check = self.walker.state.is_checked(position.turn());
        let is_open = best.window.is_open();
        // With few pieces on, the move that matters is often a quiet one.
        let is_ending = (position.occupied() - position.inert()).len() <= 6;
        let enough = (3 + depth * depth).min(32) as usize;

        let (base, mut tried) = (self.candidates.len(), 0);
        let mut failures = ArrayVec::<Move, 32>::new();
        self.rank_moves(hashed);
        let mut next = base;
        while let Some(Candidate { mv, rank }) = self.take_best(next) {
            next += 1;
            let quiet = rank < TACTICAL;
            if quiet && best.value > -INFINITE {
                if failures.len() >= enough && !(is_open || in_check || is_ending) {
                    break;
                }
                if depth <= 2 && !is_ending && gain(self.position(), mv) < 0 {
                    continue;
                }
            }
            let reduction = match quiet && !in_check && depth >= 3 {
                true => late_move_reduction(depth, tried).min(depth - 2) >> i32::from(is_ending),
                false => 0,
            };
            let undo = self.do_move(mv);
            let window = best.window;
            let mut search =
                |depth, window: Window| sign * self.alpha_beta(depth, window.times(sign));
            let mut value = INFINITE;
            if best.value > -INFINITE && (is_open || reduction > 0) {
                value = search(depth - 1 - reduction, Window::above(window.alpha));
            }
            if value > window.alpha {
                value = search(depth - 1, window);
            }
            self.walker.undo_move(undo);
            tried += 1;
            if self.counter.is_stopped() {
                return;
            }
            if value > best.window.alpha && is_open {
                self.pv.extend(self.walker.ply, mv);
            }
            if best.offer(value, Some(mv)) {
                return self.update_histories(mv, &failures, depth);
            }
            if quiet {
                failures.try_push(mv).ok();
            }
        }
    }

    #[inline(always)]
    fn is_near_fifty_moves(&self) -> bool {
        let position = self.position();
        usize::from(position.clock()) + LAST_PLIES >= 50 * position.live().len()
    }
}

impl BestSoFar {
    /// Takes in the `value` of `mv`, and tells whether it causes a cutoff.
    #[inline(always)]
    fn offer(&mut self, value: Value, mv: Option<Move>) -> bool {
        self.value = self.value.max(value);
        if value > self.window.alpha {
            self.mv = mv;
            self.window.alpha = value.min(self.window.beta - 1);
        }
        value >= self.window.beta
    }
}
