//! Giving up on nodes and moves that are too far from the window to matter.

use super::Search;
use super::alpha_beta::{Attempt, Node};
use crate::exchange::wins_at_least;
use crate::knob;
use crate::movegen::attacks::Backend;
use crate::score::{Value, is_decisive};

impl<B: Backend> Search<'_, B> {
    /// A value that cuts off without trying a move, if the mover is that far ahead.
    #[inline(always)]
    pub(super) fn prune_node(&mut self, node: &Node) -> Option<Value> {
        let beta = node.window.beta;
        let partner_checked = node.checks.checked.contains(self.position.turn().opposite());
        if node.window.is_open() || node.checks.must_respond || partner_checked || is_decisive(beta)
        {
            return None;
        }
        let estimate = node.estimate();
        let margin = knob(0, 110) * (node.depth - i32::from(node.improving)) + knob(1, 40);
        if node.depth <= 7 && estimate - margin >= beta {
            return Some(estimate.midpoint(beta));
        }
        self.try_passing(node)
    }

    /// Whether a move loses more material than the depth that is left could win back.
    #[inline(always)]
    pub(super) fn is_hopeless(&self, node: &Node, attempt: &Attempt) -> bool {
        if node.depth > 7 || attempt.loses == Some(false) {
            return false;
        }
        let tactical = attempt.noisy || !attempt.victims.is_empty();
        let allowed =
            if tactical { knob(2, 140) * node.depth } else { 25 * node.depth * node.depth };
        !wins_at_least(self.backend, &self.position, attempt.mv, node.checks.checked, -allowed)
    }
}

impl Node {
    /// Whether the quiet moves from this one on are too late, or too far below `alpha`, to try.
    #[inline(always)]
    pub(super) fn is_done_with_quiets(&self, attempt: &Attempt, alpha: Value) -> bool {
        let enough = (knob(3, 5) + self.depth * self.depth * knob(4, 4) / 4)
            / if self.improving { 1 } else { 2 };
        let futile =
            self.depth <= 6 && self.eval + knob(5, 120) + knob(6, 110) * self.depth <= alpha;
        attempt.tried as i32 >= enough || futile && self.checks.are_absent()
    }
}
