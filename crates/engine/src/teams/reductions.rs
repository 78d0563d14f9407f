//! Late-move reductions and extensions: how deep each move is searched.

use super::Search;
use super::alpha_beta::{Attempt, Node};
use crate::exchange::wins_at_least;
use crate::knob;
use crate::movegen::attacks::Backend;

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
    PLY / 2 + log(depth) * log(tried as i32 + 1) * knob(9, 14) / 16
}

pub(super) fn at_root(depth: i32, tried: usize) -> i32 {
    (base(depth, tried) / PLY - 1).max(0)
}

impl Node {
    /// By how many plies a move is first searched short.
    #[inline(always)]
    pub(super) fn reduction(&self, attempt: &Attempt) -> i32 {
        if self.depth < 3 || attempt.tried == 0 || attempt.noisy && attempt.loses == Some(false) {
            return 0;
        }
        let plies = i32::from(self.cuts) + i32::from(!self.improving)
            - i32::from(self.window.is_open())
            - i32::from(!attempt.victims.is_empty())
            - i32::from(!self.checks.are_absent());
        ((base(self.depth, attempt.tried) + plies * PLY - attempt.history / 8) / PLY).max(0)
    }
}

impl<B: Backend> Search<'_, B> {
    /// A check that gives nothing away is searched a ply deeper.
    #[inline(always)]
    pub(super) fn extension(&self, node: &Node, attempt: &Attempt) -> i32 {
        i32::from(
            knob(10, 1) == 1
                && !attempt.victims.is_empty()
                && (self.ply as i32) < 2 * self.root_depth
                && match attempt.loses {
                    Some(loses) => !loses,
                    None => wins_at_least(
                        self.backend,
                        &self.position,
                        attempt.mv,
                        node.checks.checked,
                        0,
                    ),
                },
        )
    }
}
