//! Making and unmaking moves.

use crate::cell::Cell;
use crate::position::castle_of;
use crate::roster::Roster;
use crate::state::{Rights, State};
use crate::{Move, PieceKind, Position, Rules, zobrist};
use quadrille_geometry::{Color, Square};

/// What [`Position::undo_move`] needs to take a move back.
#[derive(Clone, Copy, Debug)]
pub struct Undo {
    hash: u64,
    state: State,
    mv: Move,
    mover: Cell,
    taken: Cell,
    extent: Extent,
}

/// How much a move changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Extent {
    /// Only where the piece that moves stands.
    Slide,
    /// Also the piece that it lands on, or where a king is known to stand.
    Complex,
    /// Perhaps more: a promotion, castling, en passant or a king's capture.
    Special,
}

/// What [`Position::undo_null_move`] needs to take a pass back.
#[derive(Clone, Copy, Debug)]
pub struct NullUndo {
    hash: u64,
    state: State,
}

/// What every move of one player changes, worked out when the roster changes.
///
/// As wide as a square set, so that one offset serves this and the player's bitboard.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(32))]
pub(crate) struct TurnChange {
    hash: u64,
    state: State,
    /// The player's en passant slots; none if the rule is off.
    slots: Rights,
}

impl TurnChange {
    pub(crate) fn new(from: Color, to: Color, rules: Rules) -> Self {
        Self {
            hash: zobrist::turn(from) ^ zobrist::turn(to),
            state: State::turn_change(from, to),
            slots: if rules.en_passant() { Rights::slots(from) } else { Rights::NONE },
        }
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
        let mut undo =
            Undo { hash: self.hash, state: self.state, mv, mover, taken, extent: Extent::Slide };
        // Each arm inlines its own `advance`, with what it knows folded in.
        if mover.is(PieceKind::Pawn) {
            let plain = mv.promotion().is_none() && !self.state.held(Rights::skipping(to)).any();
            if plain && taken.is_empty() {
                self.advance(mv, mover, true);
                return undo;
            }
        } else if taken.is_empty() && !mover.is(PieceKind::King) {
            self.advance(mv, mover, false);
            return undo;
        }
        undo.extent = self.do_complex(mv, mover, taken);
        undo
    }

    /// Takes back the last move that is still made, and restores the position exactly.
    #[inline(always)]
    pub fn undo_move(&mut self, undo: Undo) {
        let Undo { hash, state, mv, mover, taken, extent } = undo;
        if extent == Extent::Slide {
            self.board.slide(mv.to(), mv.from(), mover);
        } else {
            if extent == Extent::Special {
                self.undo_special(mv, taken, state);
            }
            self.undo_complex(mv, mover, taken);
        }
        (self.hash, self.state) = (hash, state);
    }

    /// Moves a piece to an empty square, and passes the turn.
    #[inline(always)]
    fn advance(&mut self, mv: Move, mover: Cell, is_pawn: bool) {
        let (from, to) = (mv.from(), mv.to());
        let turn_change = self.turn_changes[mover.owner()];
        let mut hash = self.hash ^ zobrist::slide(mover, from, to) ^ turn_change.hash;
        let mut state = self.state;
        let lost;
        if is_pawn {
            // A pawn holds no right but its own player's slot.
            lost = state.held(turn_change.slots);
            let opened = Rights::opened(from, to) & turn_change.slots;
            hash ^= zobrist::right(lost) ^ zobrist::right(opened);
            state.toggle(opened);
            state.reset_clock();
        } else {
            lost = state.held(turn_change.slots | Rights::held_at(from));
            hash ^= zobrist::rights(lost);
            state.tick();
        }
        state.toggle(lost);
        state.apply(turn_change.state);
        (self.hash, self.state) = (hash, state);
        self.board.slide(from, to, mover);
    }

    /// Makes a capture, a king's move or a promotion.
    #[inline(always)]
    fn do_complex(&mut self, mv: Move, mover: Cell, taken: Cell) -> Extent {
        let (us, to, before) = (mover.owner(), mv.to(), self.state);
        if !taken.is_empty() {
            self.board.lift(to, taken);
            self.hash ^= zobrist::piece(taken, to);
            self.lose(Rights::held_at(to));
        }
        self.advance(mv, mover, mover.is(PieceKind::Pawn));
        if mover.is(PieceKind::King) {
            self.kings[us] = to;
            self.lose(Rights::rooks(us));
            if !self.live().contains(us) {
                self.state.copy_clock(before);
            }
        }
        if !taken.is_empty() && taken.is_in_play() {
            self.state.reset_clock();
        }
        if !is_special(mv, mover, taken, before) {
            return Extent::Complex;
        }
        self.do_special(mv, taken, before);
        Extent::Special
    }

    #[inline(always)]
    fn undo_complex(&mut self, mv: Move, mover: Cell, taken: Cell) {
        self.board.slide(mv.to(), mv.from(), mover);
        if mover.is(PieceKind::King) {
            self.kings[mover.owner()] = mv.from();
        }
        if !taken.is_empty() {
            self.board.put(mv.to(), taken);
        }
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
            self.transfer(castle.rook_from(), castle.rook_to());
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
            self.transfer(castle.rook_to(), castle.rook_from());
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
        let turn_change = self.turn_changes[self.turn()];
        self.state.apply(turn_change.state);
        self.hash ^= turn_change.hash;
    }

    #[inline]
    pub(crate) fn lose(&mut self, rights: Rights) {
        let lost = self.state.held(rights);
        self.state.toggle(lost);
        self.hash ^= zobrist::rights(lost);
    }

    /// Moves whatever stands on `from`, since a walking king castles with a grey rook.
    fn transfer(&mut self, from: Square, to: Square) {
        self.replace(to, self.board.cell(from));
        self.replace(from, Cell::EMPTY);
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

/// True for every promotion, castling, en passant capture and king capture, and for few other moves.
#[inline(always)]
fn is_special(mv: Move, mover: Cell, taken: Cell, before: State) -> bool {
    taken.is(PieceKind::King)
        || if mover.is(PieceKind::Pawn) {
            mv.promotion().is_some() || before.held(Rights::skipping(mv.to())).any()
        } else {
            // Two files, or two ranks.
            mover.is(PieceKind::King) && matches!(mv.from().bit().abs_diff(mv.to().bit()), 2 | 32)
        }
}
