//! What the root's player weighs besides the values: mates that take several rivals, and a mate in hand.
//!
//! The tree expects each rival to play well for themselves. But people also play the check that only
//! helps another to mate. So the root's player gives up a little to stay out of reach of any such mate.

use super::growth::Growth;
use super::node::Node;
use super::{PLACE, Tree, Walk};

/// What a root move loses by risking a mate within the round.
const CAUTION: f32 = 0.25 * PLACE;
/// What any other move loses against a mate in one. To the tree, a mate that can wait is worth as much
/// later, and so it could be put off for ever.
const DELAY: f32 = 0.05 * PLACE;

impl<W: Walk> Growth<'_, W> {
    /// Finds out whether the best root move risks a mate, and if so, whether the next best does. Each
    /// answer takes as long as a hundred visits, so only the first `most` are asked for.
    pub(super) fn look_for_risks(&mut self, most: usize) {
        for _ in 0..most {
            let Some(best) = self.tree.best_child(0) else { return };
            let mv = self.tree.nodes[best].edge.mv;
            if self.tree.risks.iter().any(|&(known, _)| known == mv) {
                return;
            }
            self.tree.risks.push((mv, self.walk.risks_mate(mv)));
        }
    }
}

impl<M: Copy + Eq, F> Tree<M, F> {
    /// What to take from the value of this `child` of the node `at`, when choosing among moves.
    #[inline(always)]
    pub(super) fn caution(&self, at: usize, child: &Node<M>) -> f32 {
        if at != 0 {
            return 0.0;
        }
        let is_risky = self.risks.contains(&(child.edge.mv, true));
        let delays = self.mate.is_some_and(|mate| mate != child.edge.mv);
        CAUTION * f32::from(is_risky) + DELAY * f32::from(delays)
    }
}
