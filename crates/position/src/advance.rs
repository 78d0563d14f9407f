//! What a move does to the hash and the state, worked out without touching the board.

use crate::piece_code::PieceCode;
use crate::state::{Rights, State};
use crate::tables::{PieceEntry, SquareEntry};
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
        self.advanced(mv, mover, taken).0
    }

    #[cold]
    fn hash_after_special(&self, mv: Move) -> u64 {
        let mut after = self.clone();
        after.do_move(mv);
        after.hash
    }

    /// Whether a piece other than a king moves to an empty square, and no castling right, en
    /// passant capture, promotion or full clock is involved.
    #[inline(always)]
    pub(crate) fn is_simple(&self, mv: Move, mover: PieceCode, taken: PieceCode) -> bool {
        let concerned = |square| SquareEntry::of(square).rights.concerned;
        let held = self.state.bits() & (concerned(mv.from()) | concerned(mv.to()));
        let king = PieceEntry::of_mover(mover).change.king;
        held | king | u64::from(mv.promotion_code() | taken.bits()) == 0
    }

    /// The hash and the state after a [simple](Self::is_simple) move. Pawns and other pieces take
    /// the same path, since a branch between them would often be mispredicted.
    #[inline(always)]
    pub(crate) fn advanced_simply(&self, mv: Move, mover: PieceCode) -> (u64, State) {
        let (from, to) = (mv.from(), mv.to());
        let (PieceEntry { change, keys }, turn_change) =
            (PieceEntry::of_mover(mover), &self.turn_changes[mover.owner()]);
        let closed = self.state.held(change.dropped);
        let opened = Rights::opened(from, to) & change.opens & turn_change.slots;
        let slots = zobrist::slot(closed) ^ zobrist::slot(opened);
        let hash = self.hash ^ keys.get(from) ^ keys.get(to) ^ turn_change.hash ^ slots;
        let mut state = self.state;
        state.toggle(closed);
        state.tick(change);
        state.toggle(opened);
        state.apply(turn_change.state);
        (hash, state)
    }

    /// The hash and the state once any move's piece has landed. For a [special](is_special) move,
    /// more changes follow.
    #[inline(always)]
    pub(crate) fn advanced(&self, mv: Move, mover: PieceCode, taken: PieceCode) -> (u64, State) {
        let (us, (hash, mut state)) = (mover.owner(), self.advanced_simply(mv, mover));
        let is_king = mover.is(PieceKind::King);
        let rooks = if is_king { Rights::rooks(us) } else { Rights::NONE };
        // The mover's own slot has been closed already, and may be open again.
        let lost = self.state.held(Rights::held_at(mv.from()) | Rights::held_at(mv.to()) | rooks)
            - Rights::slots(us);
        state.toggle(lost);
        if mover.is(PieceKind::Pawn) | (!taken.is_empty() & taken.is_in_play()) {
            state.reset_clock();
        } else if self.clock() == u16::MAX || !self.live().contains(us) {
            state.copy_clock(self.state);
        }
        (hash ^ zobrist::piece(taken, mv.to()) ^ zobrist::rights(lost), state)
    }
}

/// True for every promotion, castling, en passant capture and king capture, and for few other moves.
#[inline(always)]
pub(crate) fn is_special(mv: Move, mover: PieceCode, taken: PieceCode, before: State) -> bool {
    // A king that castles moves two files (2 bits) or two ranks (32 bits).
    let distance = mv.from().bit().abs_diff(mv.to().bit());
    taken.is(PieceKind::King)
        | (mv.promotion_code() != 0)
        | (mover.is(PieceKind::Pawn) & before.held(Rights::skipping(mv.to())).any())
        | (mover.is(PieceKind::King) & ((distance == 2) | (distance == 32)))
}
