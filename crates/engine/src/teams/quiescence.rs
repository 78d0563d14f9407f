//! Quiescence: captures, promotions and answers to check, until the position can be evaluated.

use super::Search;
use super::checks::CheckSquares;
use super::picker::{Candidate, Picker, Wanted, is_noisy};
use crate::deepening::Window;
use crate::exchange::booty;
use crate::knob;
use crate::movegen::attacks::Backend;
use crate::score::{DRAW, INFINITE, Value, is_decisive, is_loss};
use crate::table::{Bound, Entry};

/// The most that a capture is thought to gain besides the piece.
const POSITIONAL_GAIN: Value = 250;
/// Four armies can trade for a very long time.
const LONGEST_EXCHANGE: i32 = 12;

impl<B: Backend> Search<'_, B> {
    /// `beyond` counts the plies since the main search ended.
    pub(super) fn quiesce(&mut self, beyond: i32, window: Window) -> Value {
        self.backend.enter(
            #[inline(always)]
            || self.visit_quietly(beyond, window),
        )
    }

    #[inline(always)]
    fn visit_quietly(&mut self, beyond: i32, asked: Window) -> Value {
        self.variations.clear(self.ply);
        let entry = self.memory.table.probe(self.position.hash(), self.ply);
        let checks = self.find_checks();
        if let Some(value) = self.ending(checks) {
            return value;
        }
        if let Some(entry) = entry
            && self.may_trust(entry, asked)
        {
            return entry.value;
        }
        if beyond >= LONGEST_EXCHANGE {
            return self.evaluate();
        }

        let eval = self.static_value(checks, entry);
        let (mut window, mut best, mut best_move) = (asked, -INFINITE, None);
        if !checks.must_respond {
            best = match entry {
                Some(entry) if entry.settles(eval) && !is_decisive(entry.value) => entry.value,
                _ => eval,
            };
            window.alpha = window.alpha.max(best);
        }
        if best < window.beta {
            let squares = CheckSquares::new(self.backend, &self.position);
            let wanted = if checks.must_respond {
                Wanted::All
            } else if beyond < knob(11, 0) {
                Wanted::Tactical
            } else {
                Wanted::Winning
            };
            let mut picker = Picker::new(self, entry.and_then(|entry| entry.mv), checks, wanted);
            let mut tried = 0;
            while let Some(Candidate { mv, loses, .. }) = picker.next(self, &squares) {
                tried += 1;
                if !is_loss(best) {
                    if loses == Some(true) {
                        continue;
                    }
                    if checks.must_respond && !is_noisy(&self.position, mv) && tried > knob(12, 2) {
                        break;
                    }
                    let hope = eval + booty(&self.position, mv) + POSITIONAL_GAIN;
                    if checks.are_absent()
                        && (tried > 3 || hope <= window.alpha)
                        && squares.given_by(&self.position, mv).is_empty()
                    {
                        continue;
                    }
                }
                let undo = self.do_move(mv);
                let value = -self.quiesce(beyond + 1, window.flipped());
                self.undo_move(undo);
                if self.watch.is_stopped() {
                    picker.release(self);
                    return DRAW;
                }
                best = best.max(value);
                if value > window.alpha {
                    (window.alpha, best_move) = (value, Some(mv));
                    if asked.is_open() {
                        self.variations.extend(self.ply, mv);
                    }
                    if value >= window.beta {
                        break;
                    }
                }
            }
            picker.release(self);
            if best == -INFINITE {
                return self.without_moves(checks);
            }
        }
        let bound = if best >= asked.beta { Bound::Lower } else { Bound::Upper };
        let entry = Entry { mv: best_move, value: best, eval, depth: 0, bound };
        self.memory.table.store(self.position.hash(), self.ply, entry);
        best
    }
}
