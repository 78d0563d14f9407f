//! Alpha-beta for one player against the rest: paranoid search, and best-reply search.
//!
//! Plain best-reply search lets two rivals pass, which the rules do not. Here they make the move
//! that ordering puts first, and such a move costs no depth.

use super::{Search, Strategy};
use crate::position::Move;
use crate::score::{DRAW, INFINITE, Value};
use crate::table::{Bound, Entry, best_move_of, packed};
use crate::window::Window;

/// So many moves are searched to the full depth before quiet ones are reduced.
const EARLY_MOVES: usize = 4;

impl Search<'_> {
    /// Our value. `replied` tells whether a rival has made the one free move of this round.
    pub(super) fn against_coalition(&mut self, depth: i32, window: Window, replied: bool) -> Value {
        let position = self.game.position();
        let finishing_round = replied && position.turn() != self.us;
        if self.is_at_end() || depth <= 0 && !finishing_round {
            return self.evaluate()[self.us];
        }
        // A walking king has no choice either.
        if !finishing_round && position.live().contains(position.turn()) {
            return self.choose(depth, window);
        }
        let mv = self.obvious_move();
        self.do_move(mv);
        let value = self.against_coalition(depth, window, replied);
        self.undo_move();
        self.pv.extend(self.ply, mv);
        value
    }

    /// Tries every move. Within it, values are the mover's side's.
    fn choose(&mut self, depth: i32, ours: Window) -> Value {
        let sign = if self.game.position().turn() == self.us { 1 } else { -1 };
        let turned = |window: Window| if sign > 0 { window } else { window.flipped() };
        let (asked, key) = (turned(ours), self.key());
        let entry = self.table.probe(key, 0);
        if let Some(entry) = entry
            && !asked.is_open()
            && entry.depth >= depth
            && entry.settles(asked.beta)
        {
            return sign * entry.value;
        }

        let one_reply = sign < 0 && self.strategy == Strategy::BestReply;
        let obvious = (one_reply && !self.is_last_to_reply()).then(|| self.obvious_move());
        let (mut window, mut best, mut best_move) = (asked, -INFINITE, None);
        for (tried, mv) in self.ordered_moves(entry.and_then(best_move_of)).enumerate() {
            let quiet = self.is_quiet(mv);
            // The obvious move leaves the reply to a later rival.
            let (depth, replied) =
                if Some(mv) == obvious { (depth, false) } else { (depth - 1, one_reply) };
            self.do_move(mv);
            let mut search =
                |depth, window| sign * self.against_coalition(depth, turned(window), replied);
            let reduction = i32::from(quiet && tried >= EARLY_MOVES && depth >= 2);
            let mut value = INFINITE;
            if tried > 0 && (window.is_open() || reduction > 0) {
                value = search(depth - reduction, Window::above(window.alpha));
            }
            if value > window.alpha {
                value = search(depth, window);
            }
            self.undo_move();
            if self.counter.is_stopped() {
                return DRAW;
            }
            best = best.max(value);
            if value > window.alpha {
                (window.alpha, best_move) = (value, Some(mv));
                self.pv.extend(self.ply, mv);
                if value >= window.beta {
                    self.history.reward(self.game.position().turn(), mv, depth);
                    break;
                }
            }
        }
        let bound = Bound::of(best, asked.alpha, asked.beta);
        self.table.store(
            key,
            0,
            Entry { mv: packed(best_move), value: best, eval: 0, depth, bound },
        );
        sign * best
    }

    /// Whether no live rival moves between the mover and us.
    fn is_last_to_reply(&self) -> bool {
        let position = self.game.position();
        let mut later = (1..4).map(|seats| position.turn().after(seats));
        later.find(|&player| position.live().contains(player)) == Some(self.us)
    }

    fn is_quiet(&self, mv: Move) -> bool {
        let position = self.game.position();
        !position.is_capture(mv) && mv.promotion().is_none() && !position.gives_check(mv)
    }

    /// A value depends on the points and on whose it is, which the position's hash leaves out.
    fn key(&self) -> u64 {
        let mix =
            |key: u64, word: u64| (key ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29);
        let position = self.game.position();
        let points = position.points().into_array().map(u64::from);
        position.hash() ^ points.into_iter().fold(mix(0, 1 + self.us.index() as u64), mix)
    }
}
