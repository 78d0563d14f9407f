//! Which move a visit follows: the PUCT rule.

use super::growth::Growth;
use super::node::Node;
use super::{PLACE, Walk};

/// How much a move's chance by the policy and its lack of visits count against its value.
const CURIOSITY: f32 = 0.4 * PLACE;
/// At the root, every move counts as at least this likely.
const LEAST_ROOT_PRIOR: f32 = 0.045;

impl<W: Walk> Growth<'_, W> {
    /// The child to visit, or `None` to try a new move.
    #[inline(always)]
    pub(super) fn select(&self, at: usize) -> Option<usize> {
        let (tree, node) = (&*self.tree, &self.tree.nodes[at]);
        let curiosity = CURIOSITY * (node.visits as f32).sqrt();
        if at == 0 {
            return self.select_at_root(curiosity);
        }
        let liking = |values| node.mover.liking(values);
        let (mut choice, mut most) = (None, f32::MIN);
        if node.edges > 0 {
            most = liking(&node.values) + curiosity * tree.edges[node.first_edge as usize].prior;
        }
        for (index, child) in tree.children(at) {
            let urge =
                liking(&child.values) + curiosity * child.edge.prior / (1 + child.visits) as f32;
            if urge > most {
                (choice, most) = (Some(index), urge);
            }
        }
        choice
    }

    /// The root tries every move, and doubts the policy. With several lines, it treats all the moves that
    /// are good enough to be among them as equals.
    fn select_at_root(&self, curiosity: f32) -> Option<usize> {
        let (tree, root) = (&*self.tree, &self.tree.nodes[0]);
        if root.has_untried() {
            return None;
        }
        let liking = |child: &Node<_>| root.mover.liking(&child.values) - tree.caution(0, child);
        let mut enough = f32::MAX;
        if self.lines > 1 {
            let mut likings = Vec::from_iter(tree.children(0).map(|(_, child)| liking(child)));
            enough = *likings.select_nth_unstable_by(self.lines - 1, |a, b| b.total_cmp(a)).1;
        }
        let (mut choice, mut most) = (None, f32::MIN);
        for (index, child) in tree.children(0) {
            let prior = child.edge.prior.max(LEAST_ROOT_PRIOR);
            let urge = liking(child).min(enough) + curiosity * prior / (1 + child.visits) as f32;
            if urge > most {
                (choice, most) = (Some(index), urge);
            }
        }
        choice
    }
}
