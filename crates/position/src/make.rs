//! Making and unmaking moves.

use crate::advance::{is_simple, is_special, rights_at_stake};
use crate::castling::castle_of;
use crate::piece_code::PieceCode;
use crate::player_status::PlayerStatus;
use crate::state::{Rights, State};
use crate::{Move, PieceKind, Position, zobrist};
use quadrille_geometry::internal::cold_path;
use quadrille_geometry::{Color, Square};

/// What [`Position::undo_move`] needs to take a move back.
#[derive(Clone, Copy, Debug)]
pub struct Undo {
    hash: u64,
    state: State,
    mv: Move,
    mover: PieceCode,
    taken: PieceCode,
    class: MoveClass,
}

/// How much a move changes, which decides how much work its undo does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum MoveClass {
    /// See [`is_simple`].
    Simple,
    /// A capture, a king's move, or a move that may cost a castling right.
    Complex,
    /// See [`is_special`].
    Special,
}

/// What [`Position::undo_null_move`] needs to take a pass back.
#[derive(Clone, Copy, Debug)]
pub struct NullUndo {
    hash: u64,
    state: State,
}

impl Position {
    /// Makes a legal move without checking it. Taking a king puts its owner out. Checkmates,
    /// stalemates and points are left to `Game` in `quadrille-game`.
    ///
    /// In a release build an illegal move is memory-safe, but leaves a meaningless position.
    /// `MoveGen::play` in `quadrille-movegen` checks the move first.
    ///
    /// ```
    /// # use quadrille_position::{geometry::*, *};
    /// let mut position = Position::default();
    /// position.do_move(Move::new(Square::H2, Square::H4));
    /// assert_eq!((position.piece_at(Square::H2), position.turn()), (None, Color::Blue));
    /// ```
    ///
    /// # Panics
    ///
    /// If the move is illegal, and debug assertions are on.
    #[inline(always)]
    pub fn do_move(&mut self, mv: Move) -> Undo {
        #[cfg(debug_assertions)]
        crate::legality::assert_legal(self, mv);
        let (mover, taken) = (self.board.code_at(mv.from()), self.board.code_at(mv.to()));
        let (hash, state) = (self.hash, self.state);
        if !is_simple(mv, mover, taken, state) {
            cold_path();
            let class = self.do_complex(mv, mover, taken);
            return Undo { hash, state, mv, mover, taken, class };
        }
        self.advance(mv, mover);
        Undo { hash, state, mv, mover, taken: PieceCode::EMPTY, class: MoveClass::Simple }
    }

    /// Takes back the latest move that has not been taken back, and restores the position exactly.
    ///
    /// ```
    /// # use quadrille_position::{geometry::*, *};
    /// let mut position = Position::default();
    /// let undo = position.do_move(Move::new(Square::H2, Square::H4));
    /// position.undo_move(undo);
    /// assert_eq!(position, Position::default());
    /// ```
    #[inline(always)]
    pub fn undo_move(&mut self, undo: Undo) {
        let Undo { hash, state, mv, mover, taken, class } = undo;
        if class == MoveClass::Simple {
            self.board.move_piece(state.turn(), mv.to(), mv.from(), mover, PieceCode::EMPTY);
        } else {
            cold_path();
            if class == MoveClass::Special {
                self.undo_special(mv, taken, state);
            }
            self.undo_complex(state.turn(), mv, mover, taken);
        }
        (self.hash, self.state) = (hash, state);
    }

    /// Makes a move as if it were [simple](is_simple).
    #[inline(always)]
    fn advance(&mut self, mv: Move, mover: PieceCode) {
        let us = self.turn();
        (self.hash, self.state) = self.advanced(mv, mover);
        self.board.move_piece(us, mv.from(), mv.to(), mover, PieceCode::EMPTY);
    }

    /// Takes back any move. The caller restores the hash and the state.
    #[inline(always)]
    fn undo_complex(&mut self, us: Color, mv: Move, mover: PieceCode, taken: PieceCode) {
        self.board.move_piece(us, mv.to(), mv.from(), mover, taken);
        if !taken.is_empty() {
            self.board.toggle_piece(mv.to(), taken);
        }
        if mover.is(PieceKind::King) {
            self.kings[mover.owner()] = mv.from();
        }
    }

    /// Makes any move: first as if it were simple, and then the rest.
    #[inline(always)]
    fn do_complex(&mut self, mv: Move, mover: PieceCode, taken: PieceCode) -> MoveClass {
        let before = self.state;
        self.advance(mv, mover);
        if mover.is(PieceKind::King) {
            self.kings[mover.owner()] = mv.to();
            if !self.live().contains(mover.owner()) {
                self.state.copy_clock(before);
            }
        }
        if before.clock() == u16::MAX && !mover.is(PieceKind::Pawn) {
            cold_path();
            self.state.copy_clock(before);
        }
        if !taken.is_empty() {
            self.board.toggle_piece(mv.to(), taken);
            self.hash ^= zobrist::piece(taken, mv.to());
            if taken.is_in_play() {
                self.state.reset_clock();
            }
        }
        self.remove_rights(rights_at_stake(mv, mover));
        if !is_special(mv, mover, taken, before) {
            return MoveClass::Complex;
        }
        self.do_special(mv, taken, before);
        MoveClass::Special
    }

    /// Finishes a move whose piece has already landed.
    #[cold]
    fn do_special(&mut self, mv: Move, taken: PieceCode, before: State) {
        let (us, mover) = (before.turn(), self.board.code_at(mv.to()));
        if mover.is(PieceKind::Pawn) {
            if let Some((owner, square)) = self.en_passant_capture(before, us, mv) {
                self.replace(square, PieceCode::EMPTY);
                self.remove_rights(Rights::slots(owner));
            }
            if let Some(kind) = mv.promotion() {
                self.replace(mv.to(), PieceCode::active(us, kind));
            }
        } else if mover.is(PieceKind::King)
            && let Some(castle) = castle_of(us, mv)
        {
            self.transfer(castle.rook_from(), castle.rook_to());
        }
        if let Some(victim) = taken.king_in_play() {
            self.retire(
                victim,
                PlayerStatus { out: self.players.out.with(victim), ..self.players },
            );
        }
    }

    /// Undoes [`do_special`](Self::do_special). The caller restores the hash and the state.
    #[cold]
    fn undo_special(&mut self, mv: Move, taken: PieceCode, before: State) {
        let us = before.turn();
        if let Some(victim) = taken.king_in_play() {
            let players = PlayerStatus { out: self.players.out.without(victim), ..self.players };
            self.reinstate(victim, players, mv.to());
        }
        if mv.promotion().is_some() {
            self.replace(mv.to(), PieceCode::active(us, PieceKind::Pawn));
        }
        let mover = self.board.code_at(mv.to());
        if mover.is(PieceKind::Pawn) {
            if let Some((owner, square)) = self.en_passant_capture(before, us, mv) {
                self.replace(square, PieceCode::active(owner, PieceKind::Pawn));
            }
        } else if mover.is(PieceKind::King)
            && let Some(castle) = castle_of(us, mv)
        {
            self.transfer(castle.rook_to(), castle.rook_from());
        }
    }

    /// Whether the player to move may pass in a search: not in check, and not once the game is
    /// over.
    ///
    /// ```
    /// # use quadrille_position::{geometry::*, *};
    /// let mut position = Position::default();
    /// assert!(position.can_do_null_move());
    /// position.do_departure(Color::Blue, Departure::Resigned); // This ends a game of Teams.
    /// assert!(!position.can_do_null_move());
    /// ```
    #[inline]
    pub fn can_do_null_move(&self) -> bool {
        !self.is_over() && !self.in_check()
    }

    /// Passes the turn, which closes the mover's en passant slot and leaves the clock alone.
    /// Ask [`can_do_null_move`](Self::can_do_null_move) first.
    ///
    /// ```
    /// # use quadrille_position::{geometry::*, *};
    /// let mut position = Position::default();
    /// position.do_null_move();
    /// assert_eq!((position.turn(), position.clock()), (Color::Blue, 0));
    /// ```
    #[inline]
    pub fn do_null_move(&mut self) -> NullUndo {
        let undo = NullUndo { hash: self.hash, state: self.state };
        self.remove_rights(Rights::slots(self.turn()));
        self.pass_turn();
        undo
    }

    /// Takes back a pass, and restores the position exactly.
    ///
    /// ```
    /// # use quadrille_position::{geometry::*, *};
    /// let mut position = Position::default();
    /// let undo = position.do_null_move();
    /// position.undo_null_move(undo);
    /// assert_eq!(position.turn(), Color::Red);
    /// ```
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

    #[inline(always)]
    pub(crate) fn remove_rights(&mut self, rights: Rights) {
        let lost = self.state.held(rights);
        self.state.toggle(lost);
        self.hash ^= zobrist::rights(lost);
    }

    /// Moves whatever stands on `from`, since a walking king castles with a grey rook.
    fn transfer(&mut self, from: Square, to: Square) {
        self.replace(to, self.board.code_at(from));
        self.replace(from, PieceCode::EMPTY);
    }

    /// Changes what stands on `square`, and the hash with it.
    pub(crate) fn replace(&mut self, square: Square, code: PieceCode) {
        let old = self.board.code_at(square);
        if !old.is_empty() {
            self.board.remove(square, old);
        }
        if !code.is_empty() {
            self.board.put(square, code);
        }
        self.hash ^= zobrist::piece(old, square) ^ zobrist::piece(code, square);
    }
}
