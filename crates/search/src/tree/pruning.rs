//! Making room in a full tree.

use super::node::{NONE, Stage};
use super::{Forecast, Tree};

impl<M: Copy, F: Forecast> Tree<M, F> {
    /// Cuts off the least visited subtrees, so that at most half the nodes are left. A node whose
    /// subtree is cut off keeps its values and its visits.
    pub(super) fn prune(&mut self) {
        let kept_with = |least: u32| {
            let parents = (0..self.nodes.len()).filter(|&at| self.nodes[at].visits >= least);
            parents.map(|at| self.children(at).count()).sum::<usize>()
        };
        // The root keeps its children in any case.
        let (mut least, most) = (8, self.nodes[0].visits);
        while least < most && kept_with(least) > self.capacity / 2 {
            least = least.saturating_mul(2).min(most);
        }

        // Each node's new index. Parents come first, so a node is marked before it is reached.
        let mut moved_to = vec![None; self.nodes.len()];
        moved_to[0] = Some(0);
        let mut kept = 0;
        for at in 0..self.nodes.len() {
            if moved_to[at].is_none() {
                continue;
            }
            (moved_to[at], kept) = (Some(kept), kept + 1);
            if at == 0 || self.nodes[at].visits >= least {
                self.children(at).for_each(|(child, _)| moved_to[child] = Some(NONE));
            } else if self.nodes[at].child != NONE {
                self.forecasts[at] = self.forecast(at);
                let node = &mut self.nodes[at];
                (node.own, node.own_weight, node.child) = (node.values, node.visits as f32, NONE);
                node.stage = if node.stage == Stage::Solved { node.stage } else { Stage::Open };
            }
        }

        let link = |old: u32| moved_to[old as usize].expect("a kept node's links are kept");
        for (at, new) in moved_to.iter().enumerate() {
            let Some(new) = new.map(|new| new as usize) else { continue };
            let mut node = self.nodes[at];
            (node.child, node.sibling) = (link(node.child), link(node.sibling));
            if std::mem::take(&mut node.edges) > 0 && node.stage == Stage::Listed {
                node.stage = Stage::Open;
            }
            (self.nodes[new], self.forecasts[new]) = (node, self.forecasts[at]);
        }
        self.nodes.truncate(kept as usize);
        self.forecasts.truncate(kept as usize);
        self.edges.clear();
    }
}
