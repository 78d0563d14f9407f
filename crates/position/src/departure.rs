//! What happens on the board when a player leaves the game.

use crate::piece_code::{PieceCode, PieceStatus};
use crate::player_status::PlayerStatus;
use crate::position::NO_KING;
use crate::state::{Rights, State};
use crate::turn_change::TurnChange;
use crate::{Mode, PieceKind, Position, Rules, zobrist};
use quadrille_geometry::{Color, Square};

/// A way of leaving the game other than by losing the king.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Departure {
    /// The player resigns. The king stays in play.
    Resigned,
    /// The player loses on time. The king stays in play.
    Flagged,
    /// The player is mated or stalemated.
    Out,
}

/// What [`Position::undo_departure`] needs to bring a player back.
#[derive(Clone, Copy, Debug)]
pub struct DepartureUndo {
    hash: u64,
    state: State,
    players: PlayerStatus,
    color: Color,
    king: Square,
}

/// The status that a coloured piece should have, given who is still playing.
fn piece_status(code: PieceCode, players: PlayerStatus, rules: Rules) -> PieceStatus {
    let owner = code.owner();
    if rules.mode() == Mode::Teams || players.live().contains(owner) {
        PieceStatus::Active
    } else if !code.is(PieceKind::King) || players.out.contains(owner) {
        PieceStatus::TurnedGrey
    } else if rules.walking_kings() {
        PieceStatus::Active
    } else {
        PieceStatus::ResignedKing
    }
}

impl Position {
    /// Takes `color` out of the game. It does not check that the player really is mated or out of
    /// time, and it awards no points.
    ///
    /// In free-for-all the player's army turns grey. If it was `color`'s turn, the turn passes on,
    /// unless the king walks. Nothing changes for a player who already gets no turn.
    ///
    /// ```
    /// # use quadrille_position::{geometry::*, *};
    /// let mut position = Position::start(Start::Modern, Rules::FREE_FOR_ALL);
    /// position.do_departure(Color::Red, Departure::Out);
    /// assert!(position.piece_at(Square::H1).unwrap().is_grey());
    /// assert_eq!(position.turn(), Color::Blue);
    /// ```
    pub fn do_departure(&mut self, color: Color, departure: Departure) -> DepartureUndo {
        let Self { hash, state, mut players, .. } = *self;
        let undo = DepartureUndo { hash, state, players, color, king: self.kings[color] };
        if self.movers().contains(color) {
            let list = match departure {
                Departure::Resigned => &mut players.resigned,
                Departure::Flagged => &mut players.flagged,
                Departure::Out => &mut players.out,
            };
            *list = list.with(color);
            self.retire(color, players);
        }
        undo
    }

    /// Takes back the last departure, and restores the position exactly.
    ///
    /// ```
    /// # use quadrille_position::{geometry::*, *};
    /// let mut position = Position::default();
    /// let undo = position.do_departure(Color::Blue, Departure::Resigned);
    /// position.undo_departure(undo);
    /// assert_eq!(position, Position::default());
    /// ```
    pub fn undo_departure(&mut self, undo: DepartureUndo) {
        self.reinstate(undo.color, undo.players, undo.king);
        (self.hash, self.state) = (undo.hash, undo.state);
    }

    /// Updates the position for `players`, in which `color` has newly resigned, flagged or gone
    /// out.
    pub(crate) fn retire(&mut self, color: Color, players: PlayerStatus) {
        self.set_players(players);
        self.turn_army_inert(color);
        self.remove_rights(Rights::slots(color) | Rights::rooks(color));
        if players.out.contains(color) {
            self.kings[color] = NO_KING;
        }
        if !self.movers().contains(self.turn()) {
            self.pass_turn();
        }
    }

    /// Makes inert those pieces of `color`, who has left, that the rules say.
    pub(crate) fn turn_army_inert(&mut self, color: Color) {
        for square in self.by_color(color) {
            let code = self.board.code_at(square);
            self.replace(square, code.with(piece_status(code, self.players, self.rules)));
        }
    }

    /// Undoes [`retire`](Self::retire). The caller restores the hash and the state.
    pub(crate) fn reinstate(&mut self, color: Color, players: PlayerStatus, king: Square) {
        self.set_players(players);
        self.kings[color] = king;
        for square in self.inert() {
            let code = self.board.code_at(square);
            let retired = code.has(PieceStatus::TurnedGrey) || code.has(PieceStatus::ResignedKing);
            if retired && code.owner() == color {
                self.replace(square, code.with(piece_status(code, players, self.rules)));
            }
        }
    }

    fn set_players(&mut self, players: PlayerStatus) {
        self.hash ^= zobrist::player_status(self.players) ^ zobrist::player_status(players);
        self.players = players;
        self.over = players.is_over(self.mode());
        self.turn_changes = TurnChange::for_all(players, self.rules);
    }
}
