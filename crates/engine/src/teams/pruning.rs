//! Reverse futility, futility, late-move, history and SEE pruning.

use super::Search;
use super::alpha_beta::{MoveInfo, Node};
use quadrille_attacks::Backend;
use quadrille_search::value::{Value, is_decisive};

/// Most pruning applies only up to about this depth. Further from the leaves, no margin is safe.
const SHALLOW: i32 = 4;
/// Futility pruning applies below this depth. It drops only quiet moves, so it is safe for longer.
const FUTILITY_DEPTH: i32 = 7;

impl<B: Backend> Search<'_, B> {
    /// Tries reverse futility and then a null move. Returns a value if either cuts the node off.
    #[inline(always)]
    pub(super) fn prune_node(&mut self, node: &Node) -> Option<Value> {
        let beta = node.window.beta;
        let partner_checked = node.checks.checked.contains(self.position.turn().opposite());
        if node.window.is_open() || node.checks.must_respond || partner_checked || is_decisive(beta)
        {
            return None;
        }
        let margin = 105 * node.depth + if node.improving { 5 } else { 30 };
        if node.depth <= SHALLOW + 1 && node.estimate - margin >= beta {
            return Some(node.estimate.midpoint(beta));
        }
        self.null_move_search(node)
    }

    /// Whether a move loses more material than the depth that is left could win back.
    #[inline(always)]
    pub(super) fn see_prunes(&self, node: &Node, info: &MoveInfo) -> bool {
        if node.depth > SHALLOW || info.candidate.loses == Some(false) {
            return false;
        }
        // Two attackers make a sacrifice sound far more often than on 8x8.
        let tactical = info.candidate.noisy || info.candidate.checks;
        let allowed = node.depth * if tactical { 700 } else { 95 * node.depth };
        !info.candidate.wins(self.backend, &self.position, node.checks.checked, -allowed)
    }
}

impl Node {
    /// Whether a quiet move has failed too often to be tried again.
    #[inline(always)]
    pub(super) fn history_prunes(&self, info: &MoveInfo) -> bool {
        self.depth <= SHALLOW && !info.candidate.checks && info.history < -3500 * self.depth
    }

    /// Whether the quiet moves from this one on are too late, or too far below `alpha`, to try.
    #[inline(always)]
    pub(super) fn skips_quiets(&self, info: &MoveInfo, alpha: Value) -> bool {
        let enough = (8 + 2 * self.depth * self.depth) / if self.improving { 1 } else { 2 };
        let futile = self.depth < FUTILITY_DEPTH && self.eval + 50 * self.depth + 55 <= alpha;
        info.tried as i32 >= enough || futile && self.checks.are_absent()
    }
}
