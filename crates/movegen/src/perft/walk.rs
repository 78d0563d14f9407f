//! The plies near the leaves. They list, count and make moves with the same generator that users
//! call.

use crate::generator::fill_all;
use crate::{MoveList, Replies, children};
use core::hint::black_box;
use quadrille_attacks::Backend;
use quadrille_position::{Move, Position};

/// Makes each move, and counts them.
#[inline(never)]
pub(super) fn make_leaves<B: Backend>(backend: B, position: &mut Position) -> u64 {
    backend.enter(
        #[inline(always)]
        move || {
            let mut count = 0;
            children::for_each(
                backend,
                position,
                #[inline(always)]
                |_, leaf| {
                    // Without this, the compiler could leave the move unmade.
                    black_box(leaf);
                    count += 1;
                },
            );
            count
        },
    )
}

#[inline(never)]
pub(super) fn sum_replies<B: Backend>(replies: &Replies<'_, B>) -> u64 {
    let mut sum = 0;
    replies.for_each(|_, count| sum += count as u64);
    sum
}

/// The sum of `count` over the positions after each legal move.
#[inline(never)]
pub(super) fn sum_over_all<B: Backend>(
    backend: B,
    position: &mut Position,
    count: &dyn Fn(&mut Position) -> u128,
) -> u128 {
    let mut moves = MoveList::new();
    fill_all(backend, position, &mut moves);
    sum_over(backend, position, &moves, count)
}

/// The sum of `count` over the positions after each of `moves`.
#[inline(never)]
pub(super) fn sum_over<B: Backend>(
    backend: B,
    position: &mut Position,
    moves: &[Move],
    count: &dyn Fn(&mut Position) -> u128,
) -> u128 {
    backend.enter(
        #[inline(always)]
        move || {
            let mut sum = 0;
            for &mv in moves {
                let undo = position.do_move(mv);
                sum += count(position);
                position.undo_move(undo);
            }
            sum
        },
    )
}
