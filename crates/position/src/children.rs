//! Making many moves of one position, one after another.
//!
//! Each child's sets are written from the parent's, which stay in registers. So no move waits for
//! the undo of the one before, and what all moves of one piece change is written only once.

use crate::advance::is_simple;
use crate::piece_code::PieceCode;
use crate::state::{Rights, State, StateChange};
use crate::tables::TABLES;
use crate::{Move, PieceKind, Position, zobrist};
use bitboard256::cpu::Cpu;
use quadrille_geometry::internal::Limbs;
use quadrille_geometry::{Color, Square, Wide, for_squares};

/// Whether every move of the piece on `from` to an empty square changes the state in the same way.
/// That holds for knights and sliders, except rooks that may still castle.
#[inline(always)]
pub fn moves_plainly(position: &Position, from: Square) -> bool {
    let mover = position.board.code_at(from);
    !mover.is(PieceKind::Pawn)
        & is_simple(Move::new(from, from), mover, PieceCode::EMPTY, position.state)
}

/// Turns a position into one of its children after another, until [`finish`](Self::finish).
#[derive(Debug)]
pub struct Children<'a, C> {
    position: &'a mut Position,
    us: Color,
    ours: Wide<C>,
    occupied: Wide<C>,
    parent: (u64, State),
    /// The hash and the state once the turn has passed.
    passed: (u64, State),
}

impl<'a, C: Cpu> Children<'a, C> {
    /// Starts from `position`, whose game must not be over.
    #[inline(always)]
    pub fn new(cpu: C, position: &'a mut Position) -> Self {
        let (us, parent) = (position.turn(), (position.hash, position.state));
        let (ours, occupied) =
            (Wide::new(cpu, position.by_color(us)), Wide::new(cpu, position.occupied()));
        Self { us, ours, occupied, parent, passed: position.turn_passed(), position }
    }

    /// Visits the positions after the pushes to `to`, none of which may promote. Each push adds
    /// `step` to its pawn's bit number.
    #[inline(always)]
    pub fn after_pushes<const DOUBLE: bool>(
        &mut self,
        to: &Limbs,
        step: i8,
        visit: &mut impl FnMut(Move, &mut Position),
    ) {
        let (pawn, slots) = (
            PieceCode::active(self.us, PieceKind::Pawn),
            self.position.turn_changes[self.us].slots,
        );
        let (pawns, mut state) = (self.kind_of(pawn), self.passed.1);
        state.reset_clock();
        self.position.state = state;
        for_squares!(to in to => {
            let mv = Move::new(Square::from_bit(to.bit().wrapping_sub(step as u8)), to);
            let mut hash = self.passed.0;
            if DOUBLE {
                let (opened, mut state) = (Rights::held_at(to) & slots, state);
                state.toggle(opened);
                self.position.state = state;
                hash ^= zobrist::slot(opened);
            }
            self.position.board.set_mailbox(mv.from(), PieceCode::EMPTY);
            self.visit(mv, pawn, pawns, hash, visit);
            self.position.board.set_mailbox(mv.from(), pawn);
        });
        self.position.board.set_kind(pawn, pawns.get());
    }

    /// Visits the positions after the moves to the empty squares `to` of a piece that
    /// [moves plainly](moves_plainly).
    #[inline(always)]
    pub fn after_plain_moves(
        &mut self,
        from: Square,
        to: &Limbs,
        visit: &mut impl FnMut(Move, &mut Position),
    ) {
        let (mover, (hash, mut state)) = (self.position.board.code_at(from), self.passed);
        let kind = self.kind_of(mover);
        state.tick(&const { StateChange::new(PieceKind::Queen) });
        self.position.state = state;
        self.position.board.set_mailbox(from, PieceCode::EMPTY);
        for_squares!(to in to => {
            self.visit(Move::new(from, to), mover, kind, hash, visit);
        });
        self.position.board.set_mailbox(from, mover);
        self.position.board.set_kind(mover, kind.get());
    }

    /// Brings back the parent.
    #[inline(always)]
    pub fn finish(self) {
        (self.position.hash, self.position.state) = self.parent;
        self.position.board.set_side(self.us, self.ours.get(), self.occupied.get());
    }

    #[inline(always)]
    fn kind_of(&self, mover: PieceCode) -> Wide<C> {
        Wide::new(self.ours.cpu(), self.position.board.kind_of(mover))
    }

    /// Sets the piece down on its destination for one visit. `kind` is the parent's set of such
    /// pieces, and `hash` lacks only the piece's keys.
    #[inline(always)]
    fn visit(
        &mut self,
        mv: Move,
        mover: PieceCode,
        kind: Wide<C>,
        hash: u64,
        visit: &mut impl FnMut(Move, &mut Position),
    ) {
        let singles = &TABLES.singles;
        let squares = Wide::new(kind.cpu(), *singles.get(mv.from())) ^ *singles.get(mv.to());
        let board = &mut self.position.board;
        board.set_kind(mover, (kind ^ squares).get());
        board.set_side(self.us, (self.ours ^ squares).get(), (self.occupied ^ squares).get());
        board.set_mailbox(mv.to(), mover);
        self.position.hash = hash ^ zobrist::piece_move(self.us, mover, mv);
        visit(mv, self.position);
        self.position.board.set_mailbox(mv.to(), PieceCode::EMPTY);
    }
}
