//! Giving up on nodes and moves that are too far from the window to matter.

use super::Search;
use super::alpha_beta::{Attempt, Node};
use crate::exchange::wins_at_least;
use crate::movegen::attacks::Backend;
use crate::score::{Value, is_decisive};

/// Further from the leaves, no margin is safe.
const SHALLOW: i32 = 7;
/// How far one ply of search may be expected to move a value.
const SWING: Value = 110;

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
        let margin = SWING * (node.depth - i32::from(node.improving)) + 40;
        if node.depth <= SHALLOW && node.estimate - margin >= beta {
            return Some(node.estimate.midpoint(beta));
        }
        self.try_passing(node)
    }

    /// Whether a move loses more material than the depth that is left could win back.
    #[inline(always)]
    pub(super) fn is_hopeless(&self, node: &Node, attempt: &Attempt) -> bool {
        if node.depth > SHALLOW || attempt.loses == Some(false) {
            return false;
        }
        let tactical = attempt.noisy || attempt.gives_check;
        let allowed = node.depth * if tactical { 140 } else { 25 * node.depth };
        !wins_at_least(self.backend, &self.position, attempt.mv, node.checks.checked, -allowed)
    }
}

impl Node {
    /// Whether the quiet moves from this one on are too late, or too far below `alpha`, to try.
    #[inline(always)]
    pub(super) fn is_done_with_quiets(&self, attempt: &Attempt, alpha: Value) -> bool {
        let enough = (5 + self.depth * self.depth) / if self.improving { 1 } else { 2 };
        let futile = self.depth < SHALLOW && self.eval + SWING * (self.depth + 1) <= alpha;
        attempt.tried as i32 >= enough || futile && self.checks.are_absent()
    }
}
