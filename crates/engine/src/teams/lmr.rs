//! Late-move reductions (LMR): a move that is ordered late is first searched less deep.

use super::alpha_beta::{MoveInfo, Node};

/// Reductions are summed in these fractions of a ply.
const PLY: i32 = 1024;

/// The base-2 logarithm in sixteenths, straight between the powers of two. Integers keep node
/// counts the same on every platform.
#[inline(always)]
fn log(number: i32) -> i32 {
    let whole = number.ilog2() as i32;
    16 * whole + ((16 * number) >> whole) - 16
}

/// Grows with the depth and with the number of moves that have already failed.
#[inline(always)]
fn base(depth: i32, tried: usize) -> i32 {
    PLY / 2 + log(depth) * log(tried as i32 + 1) * 7 / 8
}

/// In whole plies, for a move of which nothing else is known.
#[inline(always)]
pub(crate) fn late_move_reduction(depth: i32, tried: usize) -> i32 {
    base(depth, tried) / PLY
}

pub(super) fn at_root(depth: i32, tried: usize) -> i32 {
    (late_move_reduction(depth, tried) - 1).max(0)
}

impl Node {
    /// By how many plies a move is first searched short.
    #[inline(always)]
    pub(super) fn reduction(&self, info: &MoveInfo) -> i32 {
        if self.depth < 3 || info.tried == 0 || info.noisy && info.loses == Some(false) {
            return 0;
        }
        let plies = i32::from(self.cut_node) + i32::from(!self.improving)
            - i32::from(self.window.is_open())
            - i32::from(info.gives_check)
            - i32::from(!self.checks.are_absent());
        ((base(self.depth, info.tried) + plies * PLY - info.history / 8) / PLY).max(0)
    }
}
