//! The plies near the root, which use the hash table and the threads, and check whether to stop.

use super::{Perft, reuse, walk};
use crate::Replies;
use core::sync::atomic::{AtomicBool, Ordering::Relaxed};
use quadrille_attacks::{Backend, Job};
use quadrille_position::Position;

/// One count in progress. Once `stop` is set, the numbers that it returns are meaningless.
pub(super) struct PerftRun<'a> {
    pub(super) perft: &'a Perft,
    pub(super) root: &'a Position,
    pub(super) depth: u32,
    pub(super) stop: &'a AtomicBool,
}

impl Job for PerftRun<'_> {
    type Output = u128;

    fn run<B: Backend>(self, backend: B) -> u128 {
        self.subtree(backend, &mut self.root.clone(), self.depth)
    }
}

impl PerftRun<'_> {
    fn subtree<B: Backend>(&self, backend: B, position: &mut Position, depth: u32) -> u128 {
        #[cfg(feature = "std")]
        if let (Some(table), 2..) = (&self.perft.table, depth) {
            let count = |here: &mut Position| {
                Some(self.expand(backend, here, depth)).filter(|_| !self.stop.load(Relaxed))
            };
            return table.get_or_count(position, depth, count).unwrap_or(0);
        }
        self.expand(backend, position, depth)
    }

    fn expand<B: Backend>(&self, backend: B, position: &mut Position, depth: u32) -> u128 {
        if depth > 2 && self.stop.load(Relaxed) {
            return 0;
        }
        // Every node at depth 4 or more is split, so there is work for any number of cores.
        #[cfg(feature = "parallel")]
        if let (Some(pool), 4..) = (&self.perft.pool, depth) {
            use crate::MoveGen;
            use rayon::prelude::*;
            let after = |&mv: &_| {
                let mut next = position.clone();
                next.do_move(mv);
                self.subtree(backend, &mut next, depth - 1)
            };
            return pool
                .install(|| position.legal_moves().par_iter().with_max_len(1).map(after).sum());
        }
        let deeper = &|next: &mut Position| self.subtree(backend, next, depth - 1);
        match (depth, self.perft.bulk, self.perft.reuse) {
            (0, ..) => 1,
            (1, false, _) => walk::make_leaves(backend, position).into(),
            (2, false, _) => walk::sum_over_all(backend, position, &|next| {
                walk::make_leaves(backend, next).into()
            }),
            (2, true, false) => walk::sum_replies(&Replies::new(backend, position)).into(),
            (2, true, true) => reuse::count_two_plies(backend, position).into(),
            (3, true, true) => reuse::count_three_plies(backend, position, deeper),
            _ => walk::sum_over_all(backend, position, deeper),
        }
    }
}
