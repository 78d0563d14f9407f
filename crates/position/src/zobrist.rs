//! The Zobrist hash. Users store hashes, so the keys and the facts that they cover must never
//! change.

use crate::generated::keys;
use crate::piece_code::PieceCode;
use crate::player_status::PlayerStatus;
use crate::state::{Rights, State};
use crate::tables::TABLES;
use crate::{Move, Piece, Position};
use quadrille_geometry::{Color, Square, SquareSet};

impl Piece {
    /// The Zobrist key of this piece on `square`: its part of [`Position::hash`]. All grey pieces of
    /// one kind share their keys. The value never changes between releases.
    ///
    /// ```
    /// # use quadrille_position::{geometry::*, *};
    /// let mut position = Position::default();
    /// let mut pawn_hash = position.hash_of(position.by_kind(PieceKind::Pawn));
    ///
    /// let (mv, pawn) = (Move::new(Square::H2, Square::H4), Piece::new(Color::Red, PieceKind::Pawn));
    /// position.do_move(mv);
    /// pawn_hash ^= pawn.key(mv.from()) ^ pawn.key(mv.to());
    /// assert_eq!(pawn_hash, position.hash_of(position.by_kind(PieceKind::Pawn)));
    /// ```
    #[inline]
    pub fn key(self, square: Square) -> u64 {
        piece(PieceCode::from_piece(self), square)
    }
}

impl Position {
    /// The part of the [`hash`](Self::hash) that comes from the pieces on `squares`: the exclusive or
    /// of their [keys](Piece::key). An [inert](Self::inert) king counts as grey.
    ///
    /// ```
    /// # use quadrille_position::{geometry::*, *};
    /// let pawn_hash = |position: &Position| position.hash_of(position.by_kind(PieceKind::Pawn));
    /// let mut position = Position::default();
    /// position.do_move("e1f3".parse()?);
    /// assert_eq!(pawn_hash(&position), pawn_hash(&Position::default()));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn hash_of(&self, squares: SquareSet) -> u64 {
        squares.iter().fold(0, |hash, square| hash ^ piece(self.board.code_at(square), square))
    }
}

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

#[inline]
pub(crate) fn turn(color: Color) -> u64 {
    keys::TURN[color.index()]
}

pub(crate) fn player_status(players: PlayerStatus) -> u64 {
    let out = players.out.iter().map(|color| keys::OUT[color.index()]);
    let left = players.left_with_king().iter().map(|color| keys::LEFT[color.index()]);
    out.chain(left).fold(0, |hash, key| hash ^ key)
}

/// The part of a hash that does not come from the pieces.
pub(crate) fn all_but_pieces(state: State, players: PlayerStatus) -> u64 {
    rights(state.held(Rights::ALL)) ^ turn(state.turn()) ^ player_status(players)
}
