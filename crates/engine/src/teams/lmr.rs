//! Late-move reductions (LMR): a move that is ordered late is first searched less deep.

use super::alpha_beta::{MoveInfo, Node};
use crate::ordering::{PLY, lateness};

#[inline(always)]
fn base(depth: i32, tried: usize) -> i32 {
    (17 * PLY + 11 * lateness(depth, tried)) / 8
}

pub(super) fn at_root(depth: i32, tried: usize) -> i32 {
    (base(depth, tried) / PLY - 1).max(0)
}

impl Node {
    /// How many plies are taken off the move's first search.
    #[inline(always)]
    pub(super) fn reduction(&self, info: &MoveInfo) -> i32 {
        if self.depth < 2
            || info.tried == 0
            || info.candidate.noisy && info.candidate.loses == Some(false)
        {
            return 0;
        }
        let eighths = 7 * i32::from(self.cut_node) + 9 * i32::from(!self.improving)
            - 5 * i32::from(self.window.is_open())
            - 10 * i32::from(info.candidate.checks)
            - 14 * i32::from(!self.checks.are_absent());
        let reduction = (base(self.depth, info.tried) + eighths * PLY / 8 - info.history / 5) / PLY;
        match reduction {
            ..=0 => 0,
            _ => {
                reduction
                    + i32::from(info.quiet_after_noisy_hash_move)
                    + i32::from(info.many_cutoffs)
            }
        }
    }
}
