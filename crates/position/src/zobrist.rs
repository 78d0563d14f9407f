//! The Zobrist hash. Users store hashes, so the keys and the facts that they cover must never
//! change.

use crate::Move;
use crate::board::Board;
use crate::generated::keys;
use crate::piece_code::PieceCode;
use crate::player_status::PlayerStatus;
use crate::state::{Rights, State};
use crate::tables::TABLES;
use quadrille_geometry::{Color, Square};

#[inline(always)]
pub(crate) fn piece(code: PieceCode, square: Square) -> u64 {
    *TABLES.piece_keys[code.side()][code.kind_code()].get(square)
}

/// The keys of `owner`'s piece `code` on both squares of `mv`.
#[inline(always)]
pub(crate) fn piece_move(owner: Color, code: PieceCode, mv: Move) -> u64 {
    let keys = &TABLES.piece_keys[owner.index()][code.kind_code()];
    keys.get(mv.from()) ^ keys.get(mv.to())
}

#[inline(always)]
pub(crate) fn rights(mut rights: Rights) -> u64 {
    let mut hash = 0;
    while let Some(bit) = rights.pop() {
        hash ^= TABLES.right_keys[bit];
    }
    hash
}

/// The key of the one en passant slot among `rights`, or 0 for none. It has no branch.
#[inline(always)]
pub(crate) fn slot(rights: Rights) -> u64 {
    TABLES.slot_keys[(rights.0 as u32).trailing_zeros() as usize]
}

pub(crate) fn turn(color: Color) -> u64 {
    keys::TURN[color.index()]
}

pub(crate) fn player_status(players: PlayerStatus) -> u64 {
    let out = players.out.iter().map(|color| keys::OUT[color.index()]);
    let left = players.left_with_king().iter().map(|color| keys::LEFT[color.index()]);
    out.chain(left).fold(0, |hash, key| hash ^ key)
}

/// Computes the hash of a whole position. Moves then update it incrementally.
pub(crate) fn from_scratch(board: &Board, state: State, players: PlayerStatus) -> u64 {
    let rest = rights(state.held(Rights::ALL)) ^ turn(state.turn()) ^ player_status(players);
    board.occupied.iter().fold(rest, |hash, square| hash ^ piece(board.code_at(square), square))
}
