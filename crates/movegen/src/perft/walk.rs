//! The last plies of the walk, written on the public generator as any user could write it.

use crate::{Generator, MoveList};
use core::hint::black_box;
use quadrille_attacks::Backend;
use quadrille_position::{Move, Position};

/// Lists, makes and unmakes each move, and counts them.
pub(super) fn make_leaves<B: Backend>(backend: B, position: &mut Position) -> u64 {
    each_move(
        backend,
        position,
        #[inline(always)]
        |leaf| {
            // Or the compiler could drop the move along with its undo.
            black_box(leaf);
            1
        },
    )
}

pub(super) fn count_two_plies<B: Backend>(backend: B, position: &mut Position) -> u64 {
    let mut moves = MoveList::new();
    list(backend, position, &mut moves);
    count_replies(backend, position, &moves)
}

pub(super) fn count_replies<B: Backend>(
    backend: B,
    position: &mut Position,
    moves: &[Move],
) -> u64 {
    after_each(
        backend,
        position,
        moves,
        #[inline(always)]
        |next| Generator::new(backend, next).count() as u64,
    )
}

/// The sum of `visit` over the positions one move on.
#[inline(always)]
pub(super) fn each_move<B: Backend, N: Default + core::ops::AddAssign>(
    backend: B,
    position: &mut Position,
    visit: impl FnMut(&mut Position) -> N,
) -> N {
    let mut moves = MoveList::new();
    list(backend, position, &mut moves);
    after_each(backend, position, &moves, visit)
}

#[inline(always)]
fn after_each<B: Backend, N: Default + core::ops::AddAssign>(
    backend: B,
    position: &mut Position,
    moves: &[Move],
    mut visit: impl FnMut(&mut Position) -> N,
) -> N {
    backend.enter(
        #[inline(always)]
        move || {
            let mut sum = N::default();
            for &mv in moves {
                let undo = position.do_move(mv);
                sum += visit(position);
                position.undo_move(undo);
            }
            sum
        },
    )
}

#[inline(never)]
pub(super) fn list<B: Backend>(backend: B, position: &Position, moves: &mut MoveList) {
    Generator::new(backend, position).fill(moves);
}
