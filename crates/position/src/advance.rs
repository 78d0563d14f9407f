//! What a move does to the hash and the state, worked out without touching the board.

use crate::piece_code::PieceCode;
use crate::state::{Rights, State};
use crate::tables::TABLES;
use crate::{Move, PieceKind, Position, zobrist};

impl Position {
    /// The [`hash`](Self::hash) that the position would have after the legal move `mv`. A search
    /// can use it to look in its table before it makes the move.
    ///
    /// ```
    /// # use quadrille_position::{geometry::*, *};
    /// let (mut position, mv) = (Position::default(), Move::new(Square::H2, Square::H4));
    /// let foreseen = position.hash_after(mv);
    /// position.do_move(mv);
    /// assert_eq!(position.hash(), foreseen);
    /// ```
    #[inline(always)]
    pub fn hash_after(&self, mv: Move) -> u64 {
        let (mover, taken) = (self.board.code_at(mv.from()), self.board.code_at(mv.to()));
        if is_special(mv, mover, taken, self.state) {
            return self.hash_after_special(mv);
        }
        let lost = self.state.held(rights_at_stake(mv, mover));
        self.advanced(mv, mover).0 ^ zobrist::piece(taken, mv.to()) ^ zobrist::rights(lost)
    }

    #[cold]
    fn hash_after_special(&self, mv: Move) -> u64 {
        let mut after = self.clone();
        after.do_move(mv);
        after.hash
    }

    /// The hash and the state after a [simple](is_simple) move. Pawns and
    /// other pieces take the same path, since a branch between them would often be mispredicted.
    #[inline(always)]
    pub(crate) fn advanced(&self, mv: Move, mover: PieceCode) -> (u64, State) {
        let (us, (hash, mut state)) = (self.turn(), self.turn_passed());
        let change = &TABLES.changes[mover.kind_code()];
        let opened =
            Rights::opened(mv.from(), mv.to()) & change.opens & self.turn_changes[us].slots;
        state.tick(change);
        state.toggle(opened);
        (hash ^ zobrist::piece_move(us, mover, mv) ^ zobrist::slot(opened), state)
    }

    /// The hash and the state once the mover's en passant slot has closed and the turn has passed.
    /// That is the same for all siblings, so it can leave a caller's loop.
    #[inline(always)]
    pub(crate) fn turn_passed(&self) -> (u64, State) {
        let (us, mut state) = (self.turn(), self.state);
        let (turn_change, closed) = (&self.turn_changes[us], state.held(Rights::slots(us)));
        state.toggle(closed);
        state.apply(turn_change.state);
        (self.hash ^ zobrist::slot(closed) ^ turn_change.hash, state)
    }
}

/// Whether a piece other than a king moves to an empty square without promoting, and neither a
/// castling right, an en passant capture nor a full clock has to be looked at.
#[inline(always)]
pub(crate) fn is_simple(mv: Move, mover: PieceCode, taken: PieceCode, before: State) -> bool {
    let concerned = |square| TABLES.concerned.get(square);
    let held = before.bits() & (concerned(mv.from()) | concerned(mv.to()));
    held | TABLES.changes[mover.kind_code()].ends.0 | u64::from(mv.promotion_code() | taken.bits())
        == 0
}

/// The rights that a move ends, besides its own player's en passant slot.
#[inline(always)]
pub(crate) fn rights_at_stake(mv: Move, mover: PieceCode) -> Rights {
    let rooks = Rights::rooks(mover.owner()) & TABLES.changes[mover.kind_code()].ends;
    (Rights::held_at(mv.from()) | Rights::held_at(mv.to()) | rooks) - Rights::slots(mover.owner())
}

/// True for every promotion, castling, en passant capture and king capture, and for few other moves.
#[inline(always)]
pub(crate) fn is_special(mv: Move, mover: PieceCode, taken: PieceCode, before: State) -> bool {
    taken.is(PieceKind::King)
        || mv.promotion_code() != 0
        || before.held(Rights::skipping(mv.to())).any()
        // A king that castles moves two files (2 bits) or two ranks (32 bits).
        || mover.is(PieceKind::King) && matches!(mv.from().bit().abs_diff(mv.to().bit()), 2 | 32)
}
