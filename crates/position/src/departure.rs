//! What happens on the board when a player leaves the game.

use crate::cell::{Cell, Condition};
use crate::make::TurnChange;
use crate::position::NO_KING;
use crate::roster::Roster;
use crate::state::{Rights, State};
use crate::{Mode, PieceKind, Position, Rules, zobrist};
use quadrille_geometry::{ByColor, Color, Square};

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
    roster: Roster,
    color: Color,
    king: Square,
}

/// What becomes of an active piece, given who is still playing.
pub(crate) fn condition(cell: Cell, roster: Roster, rules: Rules) -> Condition {
    let owner = cell.owner();
    if rules.mode() == Mode::Teams || roster.live().contains(owner) {
        Condition::Active
    } else if !cell.is(PieceKind::King) || roster.out.contains(owner) {
        Condition::Fallen
    } else if rules.walking_kings() {
        Condition::Active
    } else {
        Condition::Standing
    }
}

pub(crate) fn turn_changes(roster: Roster, rules: Rules) -> ByColor<TurnChange> {
    ByColor::from_fn(|color| TurnChange::new(color, roster.next_after(color, rules), rules))
}

impl Position {
    /// Takes `color` out of the game, without judging whether that is due and without points.
    ///
    /// In free-for-all the army turns grey, and the turn passes if it was `color`'s and `color` has
    /// none any more. Nothing changes for a player who has no turn already.
    pub fn do_departure(&mut self, color: Color, departure: Departure) -> DepartureUndo {
        let Self { hash, state, mut roster, .. } = *self;
        let undo = DepartureUndo { hash, state, roster, color, king: self.kings[color] };
        if self.movers().contains(color) {
            let list = match departure {
                Departure::Resigned => &mut roster.resigned,
                Departure::Flagged => &mut roster.flagged,
                Departure::Out => &mut roster.out,
            };
            *list = list.with(color);
            self.retire(color, roster);
        }
        undo
    }

    /// Takes back the last departure, and restores the position exactly.
    pub fn undo_departure(&mut self, undo: DepartureUndo) {
        self.reinstate(undo.color, undo.roster, undo.king);
        (self.hash, self.state) = (undo.hash, undo.state);
    }

    /// Moves to `roster`, in which `color` has gone further out of the game.
    pub(crate) fn retire(&mut self, color: Color, roster: Roster) {
        self.set_roster(roster);
        for square in self.by_color(color) {
            let cell = self.board.cell(square);
            self.replace(square, cell.with(condition(cell, roster, self.rules)));
        }
        self.lose(Rights::slots(color) | Rights::rooks(color));
        if roster.out.contains(color) {
            self.kings[color] = NO_KING;
        }
        if !self.movers().contains(self.turn()) {
            self.pass_turn();
        }
    }

    /// Undoes [`retire`](Self::retire), but for the hash and state.
    pub(crate) fn reinstate(&mut self, color: Color, roster: Roster, king: Square) {
        self.set_roster(roster);
        self.kings[color] = king;
        for square in self.inert() {
            let cell = self.board.cell(square);
            let retired = cell.has(Condition::Fallen) || cell.has(Condition::Standing);
            if retired && cell.owner() == color {
                self.replace(square, cell.with(condition(cell, roster, self.rules)));
            }
        }
    }

    fn set_roster(&mut self, roster: Roster) {
        self.hash ^= zobrist::roster(self.roster) ^ zobrist::roster(roster);
        self.roster = roster;
        self.over = roster.is_over(self.mode());
        self.turn_changes = turn_changes(roster, self.rules);
    }
}
