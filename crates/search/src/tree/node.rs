//! A position in the tree, and its value as a soft maximum of its moves' values.

use super::{Forecast, PLACE, Tree, Values};

/// Stands for no node in a link, since the root is nobody's child.
pub(super) const NONE: u32 = 0;

/// A move that is worse than the best by this much counts about e times less for each of its visits.
const SOFTNESS: f32 = 0.09 * PLACE;

/// A move that has not been tried, with its chance by the policy.
#[derive(Clone, Copy, Debug)]
pub(super) struct Edge<M> {
    pub(super) mv: M,
    pub(super) prior: f32,
}

/// With a move of four bytes, a node fills one cache line.
#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
pub(super) struct Node<M> {
    /// The static evaluation. After a pruning, the values of the subtree that was cut off.
    pub(super) own: Values,
    /// The values that the search has found.
    pub(super) values: Values,
    /// The move that leads here. The root has any.
    pub(super) edge: Edge<M>,
    pub(super) visits: u32,
    /// How many visits `own` counts for.
    pub(super) own_weight: f32,
    /// The newest child. The others follow it as its siblings.
    pub(super) child: u32,
    pub(super) sibling: u32,
    /// Where the next few untried moves are among the tree's edges, the likeliest first.
    pub(super) first_edge: u32,
    pub(super) edges: u16,
    pub(super) stage: Stage,
    pub(super) mover: Mover,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Stage {
    /// There are untried moves besides the node's edges.
    Open,
    /// The node's edges are all its untried moves.
    Listed,
    /// The result is certain.
    Solved,
}

/// Who moves at a node.
#[derive(Clone, Copy, Debug)]
pub(super) struct Mover(u8);

impl Mover {
    const RANDOM: u8 = 4;

    #[inline(always)]
    pub(super) fn new(seat: usize, is_random: bool) -> Self {
        Self(if is_random { Self::RANDOM } else { seat as u8 })
    }

    /// `None` for a move at random.
    #[inline(always)]
    pub(super) fn seat(self) -> Option<usize> {
        (self.0 < Self::RANDOM).then_some(self.0.into())
    }

    /// What `values` are worth to the mover.
    #[inline(always)]
    pub(super) fn liking(self, values: &Values) -> f32 {
        self.seat().map_or(0.0, |seat| values[seat])
    }
}

impl<M> Node<M> {
    pub(super) fn has_untried(&self) -> bool {
        self.edges > 0 || self.stage == Stage::Open
    }
}

impl<M, F> Tree<M, F> {
    #[inline(always)]
    pub(super) fn children(&self, at: usize) -> impl Iterator<Item = (usize, &Node<M>)> {
        let mut next = self.nodes[at].child;
        std::iter::from_fn(move || {
            let index = (next != NONE).then_some(next as usize)?;
            next = self.nodes[index].sibling;
            Some((index, &self.nodes[index]))
        })
    }

    /// Gives `add` the parts of a node's value with their weights: `None` for the node's own evaluation,
    /// and then each child.
    #[inline(always)]
    pub(super) fn weigh_parts(&self, at: usize, mut add: impl FnMut(Option<usize>, f32)) {
        let node = &self.nodes[at];
        let liking = |values: &Values| node.mover.liking(values);
        let mut best = liking(&node.own);
        for (_, child) in self.children(at) {
            best = if liking(&child.values) > best { liking(&child.values) } else { best };
        }
        // Unlike an exponential, this leaves some weight even to a move that seems much worse.
        let softly = |values: &Values| {
            let worse = 1.0 + (best - liking(values)) * (0.25 / SOFTNESS);
            1.0 / ((worse * worse) * (worse * worse))
        };
        if node.has_untried() {
            add(None, node.own_weight * softly(&node.own));
        }
        for (index, child) in self.children(at) {
            add(Some(index), child.visits as f32 * softly(&child.values));
        }
    }

    /// Finds a node's values again, after a child's have changed.
    #[inline(always)]
    pub(super) fn back_up(&mut self, at: usize) {
        let (mut sum, mut total) = ([0.0; 4], 0.0);
        self.weigh_parts(at, |child, weight| {
            let values = child.map_or(&self.nodes[at].own, |child| &self.nodes[child].values);
            sum = std::array::from_fn(|seat| sum[seat] + weight * values[seat]);
            total += weight;
        });
        self.nodes[at].values = sum.map(|sum| sum / total);
    }
}

impl<M, F: Forecast> Tree<M, F> {
    /// The forecast behind a node's values.
    pub(super) fn forecast(&self, at: usize) -> F {
        let (mut mean, mut total) = (self.forecasts[at], 0.0);
        if self.nodes[at].child != NONE && self.nodes[at].stage != Stage::Solved {
            self.weigh_parts(at, |child, weight| {
                let part = child.map_or(self.forecasts[at], |child| self.forecast(child));
                total += weight;
                mean = if weight < total { part.mix(weight / total, &mean) } else { part };
            });
        }
        mean
    }
}
