//! Listing a node's moves, with their chances by the policy and the history.

use super::growth::Growth;
use super::node::{Edge, NONE, Stage};
use super::{Tree, Walk};

/// A node first lists this many moves. Few nodes ever try more.
const FIRST_EDGES: usize = 6;
/// The power to which the policy's odds are raised. The search is stronger for some doubt.
const TRUST: f32 = 0.75;
/// What a mate adds to a move's logarithm of odds.
const MATE_BIAS: f32 = 8.0;

impl<W: Walk> Growth<'_, W> {
    /// Asks the policy for the next untried moves of the node `at`.
    pub(super) fn list_moves(&mut self, at: usize) {
        let Tree { edges, history, .. } = &mut *self.tree;
        let (first, seat, mate) = (edges.len(), self.walk.mover(), self.walk.mate());
        let mut most = f32::MIN;
        self.walk.weigh_moves(
            #[inline(always)]
            |mv, log_odds| {
                let bias = if Some(mv) == mate { MATE_BIAS } else { 0.0 };
                let prior = TRUST * log_odds + history.bias(seat, W::key(mv)) + bias;
                most = if prior > most { prior } else { most };
                edges.push(Edge { mv, prior });
            },
        );
        let (is_random, mut sum) = (self.walk.is_random(), 0.0);
        for edge in &mut edges[first..] {
            edge.prior = if is_random { 1.0 } else { exp(edge.prior - most) };
            sum += edge.prior;
        }

        let mut end = edges.len();
        if at == 0 || self.tree.nodes[at].child != NONE {
            let listed = self.tree.edges.split_off(first);
            let is_new = |mv| self.tree.children(at).all(|(_, child)| child.edge.mv != mv);
            let is_wanted = |mv| is_new(mv) && (at != 0 || self.root_moves.contains(&mv));
            let mut wanted = Vec::from_iter(listed.into_iter().filter(|edge| is_wanted(edge.mv)));
            wanted.sort_by(|one, other| other.prior.total_cmp(&one.prior));
            self.tree.edges.extend(wanted);
            end = self.tree.edges.len();
        } else {
            keep_likeliest(&mut self.tree.edges, first);
        }
        let Tree { nodes, edges, .. } = &mut *self.tree;
        edges[first..].iter_mut().for_each(|edge| edge.prior /= sum);
        let node = &mut nodes[at];
        (node.first_edge, node.edges) = (first as u32, (edges.len() - first) as u16);
        node.stage = if edges.len() < end { Stage::Open } else { Stage::Listed };
    }
}

/// Of the edges from `first` on, keeps the likeliest few, in order.
#[inline(always)]
fn keep_likeliest<M: Copy>(edges: &mut Vec<Edge<M>>, first: usize) {
    let listed = &mut edges[first..];
    let kept = listed.len().min(FIRST_EDGES);
    for next in 1..listed.len() {
        let (edge, mut place) = (listed[next], next.min(kept));
        if place == kept {
            if edge.prior <= listed[kept - 1].prior {
                continue;
            }
            place -= 1;
        }
        while place > 0 && listed[place - 1].prior < edge.prior {
            listed[place] = listed[place - 1];
            place -= 1;
        }
        listed[place] = edge;
    }
    edges.truncate(first + kept);
}

/// Roughly e^x, for `x` up to 0. Unlike the system's `exp`, it gives the same bits on every platform.
#[inline(always)]
fn exp(x: f32) -> f32 {
    // The bits of a float, read as an integer, are nearly linear in its logarithm.
    let x = if x > -30.0 { x } else { -30.0 };
    f32::from_bits(((x * 12_102_203.0) as i32 + (127 << 23)) as u32)
}
