//! Making and unmaking moves.

use crate::cell::{Cell, Condition};
use crate::position::castle_of;
use crate::roster::Roster;
use crate::state::{Rights, State};
use crate::{Move, PieceKind, Position, zobrist};
use quadrille_geometry::{Color, Square};

/// What [`Position::undo_move`] needs to take a move back.
#[derive(Clone, Copy, Debug)]
pub struct Undo {
    hash: u64,
    state: State,
    mv: Move,
    taken: Cell,
    /// Set for every promotion, castling, en passant capture and king capture.
    special: bool,
}

/// What [`Position::undo_null_move`] needs to take a pass back.
#[derive(Clone, Copy, Debug)]
pub struct NullUndo {
    hash: u64,
    state: State,
}

/// What changes when the turn passes from one player to the next who has one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Handover {
    hash: u64,
    state: State,
}

impl Handover {
    pub(crate) fn new(from: Color, to: Color) -> Self {
        Self { hash: zobrist::turn(from) ^ zobrist::turn(to), state: State::turn_change(from, to) }
    }
}

impl Position {
    /// Makes a legal move without checking it. In free-for-all, a king capture puts its owner out;
    /// mates, stalemates and points are left to a game.
    ///
    /// An illegal move is memory-safe but leaves a meaningless position. For a checked move, see
    /// `play` in `quadrille-movegen`.
    #[inline(always)]
    pub fn do_move(&mut self, mv: Move) -> Undo {
        let (from, to) = (mv.from(), mv.to());
        let (mover, taken) = (self.board.cell(from), self.board.cell(to));
        let us = mover.owner();
        let before = NullUndo { hash: self.hash, state: self.state };
        let NullUndo { mut hash, mut state } = before;
        let mut lost = Rights::slots(us) | Rights::held_at(from);
        let mut opened = Rights::NONE;
        let mut special = false;

        if mover.is(PieceKind::Pawn) {
            state.reset_clock();
            special = mv.promotion().is_some() || state.held(Rights::skipping(to)).any();
            if self.rules.en_passant() {
                opened = Rights::opened(from, to);
            }
        } else if mover.is(PieceKind::King) {
            self.kings[us] = to;
            lost = lost | Rights::rooks(us);
            special = from.distance(to) > 1;
            if self.roster.live().contains(us) {
                state.tick();
            }
        } else {
            state.tick();
        }

        if !taken.is_empty() {
            self.board.lift(to, taken);
            hash ^= zobrist::piece(taken, to);
            lost = lost | Rights::held_at(to);
            special |= taken.is(PieceKind::King);
            if taken.has(Condition::Active) || taken.has(Condition::Standing) {
                state.reset_clock();
            }
        }
        self.board.slide(from, to, mover);

        let lost = state.held(lost);
        state.toggle(lost);
        state.toggle(opened);
        state.apply(self.handovers[us].state);
        hash ^= zobrist::slide(mover, from, to) ^ self.handovers[us].hash;
        self.hash = hash ^ zobrist::rights(lost) ^ zobrist::rights(opened);
        self.state = state;

        if special {
            self.do_special(mv, taken, before.state);
        }
        Undo { hash: before.hash, state: before.state, mv, taken, special }
    }

    /// Takes back the last move that is still made, and restores the position exactly.
    #[inline(always)]
    pub fn undo_move(&mut self, undo: Undo) {
        let (from, to) = (undo.mv.from(), undo.mv.to());
        if undo.special {
            self.undo_special(undo.mv, undo.taken, undo.state);
        }
        let mover = self.board.cell(to);
        self.board.slide(to, from, mover);
        if mover.is(PieceKind::King) {
            self.kings[mover.owner()] = from;
        }
        if !undo.taken.is_empty() {
            self.board.put(to, undo.taken);
        }
        (self.hash, self.state) = (undo.hash, undo.state);
    }

    /// Finishes a move whose piece has already landed.
    #[cold]
    fn do_special(&mut self, mv: Move, taken: Cell, before: State) {
        let (us, mover) = (before.turn(), self.board.cell(mv.to()));
        if mover.is(PieceKind::Pawn) {
            if let Some((owner, square)) = self.passed_pawn(before, us, mv) {
                self.replace(square, Cell::EMPTY);
                self.lose(Rights::slots(owner));
            }
            if let Some(kind) = mv.promotion() {
                self.replace(mv.to(), Cell::active(us, kind));
            }
        } else if mover.is(PieceKind::King)
            && let Some(castle) = castle_of(us, mv)
        {
            self.replace(castle.rook_from(), Cell::EMPTY);
            self.replace(castle.rook_to(), Cell::active(us, PieceKind::Rook));
        }
        if let Some(victim) = taken.king_in_play() {
            self.retire(victim, Roster { out: self.roster.out.with(victim), ..self.roster });
        }
    }

    /// Undoes [`do_special`](Self::do_special), but for the hash and state, which are restored whole.
    #[cold]
    fn undo_special(&mut self, mv: Move, taken: Cell, before: State) {
        let us = before.turn();
        if let Some(victim) = taken.king_in_play() {
            let roster = Roster { out: self.roster.out.without(victim), ..self.roster };
            self.reinstate(victim, roster, mv.to());
        }
        if mv.promotion().is_some() {
            self.replace(mv.to(), Cell::active(us, PieceKind::Pawn));
        }
        let mover = self.board.cell(mv.to());
        if mover.is(PieceKind::Pawn) {
            if let Some((owner, square)) = self.passed_pawn(before, us, mv) {
                self.replace(square, Cell::active(owner, PieceKind::Pawn));
            }
        } else if mover.is(PieceKind::King)
            && let Some(castle) = castle_of(us, mv)
        {
            self.replace(castle.rook_to(), Cell::EMPTY);
            self.replace(castle.rook_from(), Cell::active(us, PieceKind::Rook));
        }
    }

    /// Whether the mover may pass: never in check, and never once the game is over.
    #[inline]
    pub fn can_do_null_move(&self) -> bool {
        !self.is_over() && !self.in_check()
    }

    /// Passes the turn, which closes the mover's en passant slot and leaves the clock alone.
    /// Ask [`can_do_null_move`](Self::can_do_null_move) first.
    #[inline]
    pub fn do_null_move(&mut self) -> NullUndo {
        let undo = NullUndo { hash: self.hash, state: self.state };
        self.lose(Rights::slots(self.turn()));
        self.pass_turn();
        undo
    }

    /// Takes back a pass, and restores the position exactly.
    #[inline]
    pub fn undo_null_move(&mut self, undo: NullUndo) {
        (self.hash, self.state) = (undo.hash, undo.state);
    }

    #[inline]
    pub(crate) fn pass_turn(&mut self) {
        let handover = self.handovers[self.turn()];
        self.state.apply(handover.state);
        self.hash ^= handover.hash;
    }

    #[inline]
    pub(crate) fn lose(&mut self, rights: Rights) {
        let lost = self.state.held(rights);
        self.state.toggle(lost);
        self.hash ^= zobrist::rights(lost);
    }

    /// Changes what stands on `square`, and the hash with it.
    pub(crate) fn replace(&mut self, square: Square, cell: Cell) {
        let old = self.board.cell(square);
        if !old.is_empty() {
            self.board.lift(square, old);
        }
        if !cell.is_empty() {
            self.board.put(square, cell);
        }
        self.hash ^= zobrist::piece(old, square) ^ zobrist::piece(cell, square);
    }
}
