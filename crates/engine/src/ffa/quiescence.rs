//! Quiescence: our captures and answers to check, until the position can be evaluated. Between
//! them, the rivals take what hangs.

use super::Search;
use super::exchange::{for_each_noisy, gain, prize};
use super::ordering::Candidate;
use crate::movegen::attacks::Backend;
use crate::score::{INFINITE, Value};
use crate::window::Window;

/// The evaluation knows what hangs, so a long exchange is left to it.
const ROUNDS: i32 = 3;
const ENOUGH_MOVES: usize = 3;

impl<B: Backend> Search<'_, B> {
    /// It is our turn, and `depth` has gone down from 0 by one for each round.
    #[inline(always)]
    pub(super) fn quiesce(&mut self, depth: i32, window: Window) -> Value {
        if depth <= -ROUNDS {
            return self.evaluate();
        }
        let (base, mut best) = (self.candidates.len(), -INFINITE);
        if self.state.is_checked(self.us) {
            self.rank_moves(None);
        } else {
            best = self.evaluate();
            if best >= window.beta {
                return best;
            }
            let (position, candidates) = (self.state.position(), &mut self.candidates);
            for_each_noisy(
                position,
                &mut self.generated,
                #[inline(always)]
                |mv| {
                    if prize(position, mv) > 0 && gain(position, mv) >= 0 {
                        candidates.push(Candidate { mv, rank: prize(position, mv) });
                    }
                },
            );
        }
        for next in base..base + ENOUGH_MOVES {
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
}
