//! The Zobrist hash. Users store it, so what it covers and its keys never change.

use crate::Position;
use crate::cell::{Cell, INERT};
use crate::generated::keys;
use crate::roster::Roster;
use crate::state::Rights;
use quadrille_geometry::internal::SquareTable;
use quadrille_geometry::{Color, Square, square_table};

/// By side and kind code.
static PIECES: [[SquareTable<u64>; 8]; INERT + 1] = {
    let dense: &[[[u64; 160]; 7]; 5] = &keys::PIECES;
    let mut tables = [[SquareTable::filled(0); 8]; INERT + 1];
    let mut index = 0;
    while index < 5 * 7 {
        let (side, kind) = (index / 7, index % 7);
        tables[side][kind + 1] = square_table!(0, |square| dense[side][kind][square.index()]);
        index += 1;
    }
    tables
};

/// One for every result of a bit scan, that of an empty word included.
static RIGHTS: [u64; 65] = {
    let mut table = [0; 65];
    table.split_at_mut(keys::RIGHTS.len()).0.copy_from_slice(&keys::RIGHTS);
    table
};

pub(crate) const TABLE_BYTES: usize = size_of_val(&PIECES) + size_of_val(&RIGHTS);

#[inline(always)]
pub(crate) fn piece(cell: Cell, square: Square) -> u64 {
    *PIECES[cell.side()][cell.kind_code()].get(square)
}

/// The change when the active piece `cell` moves.
#[inline(always)]
pub(crate) fn slide(cell: Cell, from: Square, to: Square) -> u64 {
    let keys = &PIECES[cell.owner().index()][cell.kind_code()];
    keys.get(from) ^ keys.get(to)
}

#[inline(always)]
pub(crate) fn rights(mut rights: Rights) -> u64 {
    let mut hash = 0;
    while let Some(bit) = rights.pop() {
        hash ^= RIGHTS[bit];
    }
    hash
}

/// The same for one right or none, without a branch.
#[inline(always)]
pub(crate) fn right(right: Rights) -> u64 {
    RIGHTS[right.lowest()]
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
