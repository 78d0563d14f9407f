//! Max-n search, which the others are measured against.

use super::Search;
use crate::geometry::ByColor;
use crate::score::{INFINITE, Value};

impl Search<'_> {
    /// Every player's value, when each makes the move that is best for itself.
    pub(super) fn max_n(&mut self, depth: i32) -> ByColor<Value> {
        if depth <= 0 || self.is_at_end() || self.counter.is_stopped() {
            return self.evaluate();
        }
        let (mover, mut best) = (self.game.position().turn(), ByColor::new([-INFINITE; 4]));
        for &mv in &self.game.legal_moves() {
            self.do_move(mv);
            let values = self.max_n(depth - 1);
            self.undo_move();
            if values[mover] > best[mover] {
                best = values;
                self.pv.extend(self.ply, mv);
            }
        }
        best
    }
}
