//! The Zobrist hash. Users store it, so what it covers and its keys never change.

use crate::Position;
use crate::cell::{Cell, INERT};
use crate::generated::keys;
use crate::roster::Roster;
use crate::state::Rights;
use crate::tables::{SquareFacts, TABLES};
use quadrille_geometry::{Color, Square};

/// One square's keys, by side and kind code. Each side's share a cache line.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(crate) struct SquareKeys([u64; 8 * (INERT + 1)]);

impl SquareKeys {
    pub(crate) const fn new(square: Square) -> Self {
        let dense: &[[[u64; 160]; 7]; 5] = &keys::PIECES;
        let (mut keys, mut index) = ([0; _], 0);
        while index < 5 * 7 {
            let (side, kind) = (index / 7, index % 7);
            keys[8 * side + kind + 1] = dense[side][kind][square.index()];
            index += 1;
        }
        Self(keys)
    }
}

pub(crate) const fn right_keys() -> [u64; 65] {
    let mut table = [0; 65];
    table.split_at_mut(keys::RIGHTS.len()).0.copy_from_slice(&keys::RIGHTS);
    table
}

#[inline(always)]
pub(crate) fn piece(cell: Cell, square: Square) -> u64 {
    SquareFacts::of(square).keys.0[8 * cell.side() + cell.kind_code()]
}

/// The change when the active piece `cell` moves.
#[inline(always)]
pub(crate) fn slide(cell: Cell, from: Square, to: Square) -> u64 {
    let key = |square| SquareFacts::of(square).keys.0[cell.owner_and_kind()];
    key(from) ^ key(to)
}

#[inline(always)]
pub(crate) fn rights(mut rights: Rights) -> u64 {
    let mut hash = 0;
    while let Some(bit) = rights.pop() {
        hash ^= TABLES.right_keys[bit];
    }
    hash
}

/// The same for one right or none, without a branch.
#[inline(always)]
pub(crate) fn right(right: Rights) -> u64 {
    TABLES.right_keys[right.lowest()]
}

pub(crate) fn turn(color: Color) -> u64 {
    keys::TURN[color.index()]
}

pub(crate) fn roster(roster: Roster) -> u64 {
    let out = roster.out.iter().map(|color| keys::OUT[color.index()]);
    let left = roster.left().iter().map(|color| keys::LEFT[color.index()]);
    out.chain(left).fold(0, |hash, key| hash ^ key)
}

/// The hash from nothing but the position's contents.
pub(crate) fn fresh(position: &Position) -> u64 {
    let Position { board, state, .. } = position;
    let rest = rights(state.held(Rights::ALL)) ^ turn(state.turn()) ^ roster(position.roster);
    board.occupied.iter().fold(rest, |hash, square| hash ^ piece(board.cell(square), square))
}
