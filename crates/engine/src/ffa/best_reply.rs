//! Best-reply search: alpha-beta for one player against the rest.
//!
//! One rival in each round picks any move. The others take or save what hangs, or else pass, and their
//! turns cost no depth.
//!
//! There is no quiescence: a capture is answered up to three plies later, and after a pass whatever
//! we attack would seem lost. The evaluation prices what hangs instead.

use super::Search;
use super::exchange::gain;
use super::ordering::{Candidate, TACTICAL, late_move_reduction};
use super::value::PLACE;
use crate::table::{Bound, Entry, best_move_of, packed};
use crate::window::Window;
use arrayvec::ArrayVec;
use quadrille_attacks::Backend;
use quadrille_position::Move;
use quadrille_search::value::{DRAW, INFINITE, Value, is_decisive};

/// How far one ply of search may be expected to move a value.
const SWING: Value = PLACE / 8;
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
    /// Our value of the current position. `replied` tells whether a rival has made the one free
    /// move of this round.
    pub(super) fn against_coalition(&mut self, depth: i32, window: Window, replied: bool) -> Value {
        self.backend.enter(
            #[inline(always)]
            || {
                if let Some(value) = self.ending() {
                    return value;
                }
                let mover = self.state.position().turn();
                match () {
                    _ if depth <= 0 && !self.state.is_checked(mover) => self.evaluate(),
                    _ if mover != self.us && (replied || depth <= 0) => {
                        let mv = self.obvious_move();
                        self.follow(mv, depth, window, replied)
                    }
                    _ if depth <= 0 => self.evade(depth, window),
                    _ => self.choose(depth, window),
                }
            },
        )
    }

    /// Our value after `mv`, which is the only move that is tried.
    #[inline(always)]
    fn follow(&mut self, mv: Move, depth: i32, window: Window, replied: bool) -> Value {
        let undo = self.do_move(mv);
        let value = self.against_coalition(depth, window, replied);
        self.undo_move(undo);
        if window.is_open() {
            self.pv.extend(self.ply, mv);
        }
        value
    }

    /// Our value in check, past the last ply. `depth` goes down by one for each such check.
    #[inline(always)]
    fn evade(&mut self, depth: i32, window: Window) -> Value {
        if depth <= -EVASIONS {
            return self.evaluate();
        }
        let (base, mut best) = (self.candidates.len(), -INFINITE);
        self.rank_moves(None);
        for next in base..base + EVASIONS as usize {
            let Some(Candidate { mv, .. }) = self.take_best(next) else { break };
            let alpha = window.alpha.max(best);
            let undo = self.do_move(mv);
            let value = self.against_coalition(depth - 1, Window { alpha, ..window }, true);
            self.undo_move(undo);
            if value > alpha && window.is_open() {
                self.pv.extend(self.ply, mv);
            }
            best = best.max(value);
            if best >= window.beta || self.counter.is_stopped() {
                break;
            }
        }
        self.candidates.truncate(base);
        best
    }

    /// Our value at a node whose player may pick any move.
    #[inline(always)]
    fn choose(&mut self, depth: i32, ours: Window) -> Value {
        let sign = if self.state.position().turn() == self.us { 1 } else { -1 };
        let (asked, key) = (ours.times(sign), self.key());
        let entry = self.table.probe(key, self.ply);
        if !asked.is_open() {
            if let Some(entry) = entry
                && entry.depth >= depth
                && entry.settles(asked.beta)
                && !self.is_near_fifty_moves()
            {
                return sign * entry.value;
            }
            if sign > 0
                && depth <= SHALLOW
                && !is_decisive(asked.beta)
                && !self.state.is_checked(self.us)
                && let eval = self.evaluate()
                && eval - SWING * (depth - 1) >= asked.beta
            {
                return eval;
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
        self.table.store(key, self.ply, entry);
        sign * best.value
    }

    #[inline(always)]
    fn try_moves(&mut self, depth: i32, sign: Value, hashed: Option<Move>, best: &mut BestSoFar) {
        let position = self.state.position();
        let is_reply = sign < 0;
        let in_check = self.state.is_checked(position.turn());
        // While a third player could profit, a rival gives up no material just to harm us.
        let avoids_sacrifices = is_reply && position.live().len() > 2;
        let is_open = best.window.is_open();
        // With few pieces on, the move that matters is often a quiet one.
        let is_ending = (position.occupied() - position.inert()).len() <= 6;
        let enough = (3 + depth * depth).min(32) as usize;

        let mut defers = is_reply && !self.is_last_to_reply();
        let (base, mut tried) = (self.candidates.len(), 0);
        let mut failures = ArrayVec::<Move, 32>::new();
        if defers && hashed.is_none() {
            defers = false;
            if self.defer(depth, best) {
                return;
            }
        }
        self.rank_moves(hashed);
        let mut next = base;
        while let Some(Candidate { mv, rank }) = self.take_best(next) {
            next += 1;
            let quiet = rank < TACTICAL;
            if quiet && best.value > -INFINITE {
                if failures.len() >= enough && !(is_open || in_check || is_ending) {
                    break;
                }
                if (avoids_sacrifices || depth <= 2 && !is_ending)
                    && gain(self.state.position(), mv) < 0
                {
                    continue;
                }
            }
            let reduction = match quiet && !in_check && depth >= 3 {
                true => late_move_reduction(depth, tried).min(depth - 2) >> i32::from(is_ending),
                false => 0,
            };
            let undo = self.do_move(mv);
            let window = best.window;
            let mut search = |depth, window: Window| {
                sign * self.against_coalition(depth, window.times(sign), is_reply)
            };
            let mut value = INFINITE;
            if best.value > -INFINITE && (is_open || reduction > 0) {
                value = search(depth - 1 - reduction, Window::above(window.alpha));
            }
            if value > window.alpha {
                value = search(depth - 1, window);
            }
            self.undo_move(undo);
            tried += 1;
            if self.counter.is_stopped() {
                return;
            }
            if value > best.window.alpha && is_open {
                self.pv.extend(self.ply, mv);
            }
            if best.offer(value, Some(mv)) {
                return self.update_histories(mv, &failures, depth);
            }
            if quiet {
                failures.try_push(mv).ok();
            }
            if std::mem::take(&mut defers) && self.defer(depth, best) {
                return;
            }
        }
    }

    /// Leaves the reply to a later rival. Tells whether that settles the node.
    #[inline(always)]
    fn defer(&mut self, depth: i32, best: &mut BestSoFar) -> bool {
        let mv = self.obvious_move();
        let undo = self.do_move(mv);
        let value = -self.against_coalition(depth, best.window.flipped(), false);
        self.undo_move(undo);
        if value > best.window.alpha && best.window.is_open() {
            self.pv.extend(self.ply, mv);
        }
        best.offer(value, None) || self.counter.is_stopped()
    }

    /// Whether nobody moves between the mover and us.
    #[inline(always)]
    fn is_last_to_reply(&self) -> bool {
        let position = self.state.position();
        let mut later = (1..4).map(|seats| position.turn().after(seats));
        later.find(|&player| position.movers().contains(player)) == Some(self.us)
    }

    #[inline(always)]
    fn is_near_fifty_moves(&self) -> bool {
        let position = self.state.position();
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
