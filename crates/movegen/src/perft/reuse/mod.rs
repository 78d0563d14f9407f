//! Shortcuts for the last three plies of perft, which rest on how seldom four armies touch.
//!
//! The next player's replies are counted once, as if the mover had passed. Most moves leave that
//! count as it is, and for most others it is corrected, not counted again. One ply earlier, a move
//! that is remote from both of the next two players leaves the whole count of two plies as it is.

mod army;
mod remote;
mod sum;

use super::walk;
use crate::generator::fill_all;
use crate::{MoveList, Replies};
use army::ArmyCount;
use quadrille_attacks::Backend;
use quadrille_position::Position;

#[inline(never)]
pub(super) fn count_two_plies<B: Backend>(backend: B, position: &Position) -> u64 {
    if position.is_over() {
        return 0;
    }
    let (replies, mut army) = (&Replies::new(backend, position), ArmyCount::new(backend));
    match army.count(replies) {
        true => sum::sum_replies(replies, &army),
        false => walk::sum_replies(replies),
    }
}

/// `two_plies` counts the sequences of two moves from a position.
#[inline(never)]
pub(super) fn count_three_plies<B: Backend>(
    backend: B,
    position: &mut Position,
    two_plies: &dyn Fn(&mut Position) -> u128,
) -> u128 {
    let mut moves = MoveList::new();
    fill_all(backend, position, &mut moves);
    let mut sum = 0;
    if let remote @ 1.. = remote::remove_remote_moves(backend, position, &mut moves) {
        let undo = position.do_null_move();
        sum = remote as u128 * two_plies(position);
        position.undo_null_move(undo);
    }
    sum + walk::sum_over(backend, position, &moves, two_plies)
}
