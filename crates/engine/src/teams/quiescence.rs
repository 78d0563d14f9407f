//! Quiescence: captures, promotions and answers to check, until the position can be evaluated.

use super::Search;
use super::candidate::Candidate;
use super::kings::Checks;
use super::move_picker::{MovePicker, Wanted};
use crate::table::{Bound, Entry, best_move_of};
use crate::window::Window;
use quadrille_attacks::Backend;
use quadrille_position::CheckInfo;
use quadrille_search::value::{DRAW, INFINITE, Value, is_loss};

/// The margin of delta pruning: the most that a capture is assumed to gain besides the piece.
const POSITIONAL_GAIN: Value = 290;
/// Quiescence stops after this many plies, because four armies can trade for a very long time.
const LONGEST_EXCHANGE: i32 = 12;
/// After this many moves, a node tries only captures that give check, and no more quiet evasions.
const ENOUGH_MOVES: usize = 4;

impl<B: Backend> Search<'_, B> {
    /// `beyond` counts the plies since the main search ended.
    pub(super) fn quiesce(&mut self, beyond: i32, window: Window) -> Value {
        self.backend.enter(
            #[inline(always)]
            || self.quiescence_node(beyond, window),
        )
    }

    #[inline(always)]
    fn quiescence_node(&mut self, beyond: i32, window: Window) -> Value {
        self.pv.clear(self.ply);
        let checks = self.frames[self.ply].checks;
        if let Some(value) = self.ending(checks) {
            return value;
        }
        let (entry, early_eval) = self.probe(checks);
        if let Some(entry) = entry
            && self.table_cuts_off(entry, window)
        {
            return entry.value;
        }
        if beyond >= LONGEST_EXCHANGE {
            return early_eval.unwrap_or_else(|| self.evaluate());
        }

        // The mover need not capture, but must answer a check.
        let eval = self.static_value(checks, entry, early_eval);
        let corrected = self.corrected(eval);
        let value = match entry {
            _ if checks.must_respond => -INFINITE,
            Some(entry) => entry.estimate(corrected),
            None => corrected,
        };
        let mv = entry.map_or(0, |entry| entry.mv);
        let mut best = Entry { mv, value, eval, depth: 0, bound: Bound::Upper };
        if best.value < window.beta {
            self.try_captures(beyond, window, checks, &mut best);
        }
        if self.counter.is_stopped() {
            return DRAW;
        }
        if best.value == -INFINITE {
            return self.without_moves(checks);
        }
        if best.value >= window.beta {
            best.bound = Bound::Lower;
        }
        self.table.store(self.position.hash(), self.ply, best);
        best.value
    }

    /// Tries to improve `best` by captures, or by any evasion in check. `best`'s move is tried first.
    #[inline(always)]
    fn try_captures(&mut self, beyond: i32, window: Window, checks: Checks, best: &mut Entry) {
        let wanted = if checks.must_respond { Wanted::All } else { Wanted::Winning };
        let mut picker = MovePicker::new(self, best_move_of(*best), checks.checked, wanted);
        if !picker.start(self) {
            return picker.release(self);
        }
        let (check_info, mut tried) = (CheckInfo::new(self.backend, &self.position), 0);
        while let Some(candidate) = picker.next(self, &check_info) {
            let Candidate { mv, gain, noisy, loses, .. } = candidate;
            let alpha = window.alpha.max(best.value);
            tried += 1;
            if !is_loss(best.value) {
                if tried >= ENOUGH_MOVES && !noisy {
                    break;
                }
                let futile = tried > ENOUGH_MOVES || best.eval + gain + POSITIONAL_GAIN <= alpha;
                if loses == Some(true) || futile && checks.are_absent() && !candidate.checks {
                    continue;
                }
            }
            let undo = self.do_move(&check_info, &candidate);
            let value = -self.quiesce(beyond + 1, Window { alpha, ..window }.flipped());
            self.undo_move(undo);
            best.value = best.value.max(value);
            if value > alpha {
                best.mv = mv.pack();
                if window.is_open() {
                    self.pv.extend(self.ply, mv);
                }
            }
            if value >= window.beta || self.counter.is_stopped() {
                break;
            }
        }
        picker.release(self);
    }
}
