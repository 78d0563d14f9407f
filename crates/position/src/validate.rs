//! From a setup to a position.

use crate::board::Board;
use crate::piece_code::PieceCode;
use crate::position::NO_KING;
use crate::state::{Rights, State};
use crate::turn_change::TurnChange;
use crate::{EnPassant, PieceKind, Position, Rules, Setup, zobrist};
use core::fmt;
use quadrille_geometry::{ByColor, Castle, CastlingSide, Color, Square};

/// Why a [`Setup`] is not a valid position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SetupError {
    /// A player who is not out has no king.
    NoKing(Color),
    /// A player has kings on both of these squares.
    SpareKing(Color, Square, Square),
    /// The game goes on, but the player to move gets no turn.
    NoTurn(Color),
    /// No double push by this player skips this square.
    EnPassant(Color, Square),
}

impl fmt::Display for SetupError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoKing(color) => write!(f, "{color} has no king and is not out"),
            Self::SpareKing(color, first, second) => {
                write!(
                    f,
                    "{color} has kings on {first} and {second}; spare kings are not supported"
                )
            }
            Self::NoTurn(color) => write!(f, "{color} is to move but has left the game"),
            Self::EnPassant(color, square) => {
                write!(f, "{color}'s en passant square is {square}, which no {color} pawn skips")
            }
        }
    }
}

impl core::error::Error for SetupError {}

impl Setup {
    /// Checks the setup, and makes it a position under `rules`.
    ///
    /// Any number of pieces is allowed, and any king may stand in check. A castling right or en
    /// passant slot is dropped if its king, rook or pawn is not there. In free-for-all, the army of
    /// a player who has left turns grey.
    ///
    /// ```
    /// # use quadrille_position::{geometry::*, *};
    /// let setup = Setup::from(Start::Modern);
    /// assert_eq!(setup.build(Rules::TEAMS), Ok(Position::default()));
    /// let kingless = setup.with_piece(Square::A7, None);
    /// assert_eq!(kingless.build(Rules::TEAMS), Err(SetupError::NoKing(Color::Blue)));
    /// ```
    ///
    /// # Errors
    ///
    /// If a king is missing or spare, the player to move has no turn, or no double push skips an
    /// en passant square.
    pub fn build(&self, rules: Rules) -> Result<Position, SetupError> {
        let (players, (board, pieces_hash)) = (self.players, Board::with_hash(&self.pieces));
        let mut kings = ByColor::new([NO_KING; 4]);
        let mut rights = Rights::NONE;
        for color in Color::ALL {
            let king = find_king(&board, color)?;
            let slot = self.open_slot(color)?;
            if !players.out.contains(color) {
                kings[color] = king.ok_or(SetupError::NoKing(color))?;
            }
            if players.live().contains(color) {
                rights |= self.castling_rights(color, kings[color]);
                rights |= if rules.en_passant() { slot } else { Rights::NONE };
            }
        }
        let over = players.is_over(rules.mode());
        if !over && !players.movers(rules).contains(self.turn) {
            return Err(SetupError::NoTurn(self.turn));
        }

        let state = State::new(rights, self.turn, self.clock);
        let mut position = Position {
            hash: pieces_hash ^ zobrist::all_but_pieces(state, players),
            board,
            state,
            kings,
            rules,
            players,
            points: self.points,
            over,
            turn_changes: TurnChange::for_all(players, rules),
        };
        (!players.live()).iter().for_each(|color| position.turn_army_inert(color));
        Ok(position)
    }

    fn holds(&self, square: Square, color: Color, kind: PieceKind) -> bool {
        *self.pieces.get(square) == PieceCode::active(color, kind)
    }

    fn castling_rights(&self, color: Color, king: Square) -> Rights {
        CastlingSide::ALL
            .into_iter()
            .filter(|&side| self.castling[side as usize].contains(color))
            .filter_map(|side| Castle::find(color, king, side))
            .filter(|castle| self.holds(castle.rook_from(), color, PieceKind::Rook))
            .fold(Rights::NONE, |rights, castle| rights | Rights::held_at(castle.rook_from()))
    }

    fn open_slot(&self, color: Color) -> Result<Rights, SetupError> {
        let Some(skipped) = self.en_passant[color] else { return Ok(Rights::NONE) };
        let slot = EnPassant::new(color, skipped).ok_or(SetupError::EnPassant(color, skipped))?;
        let stale = !self.holds(slot.pawn(), color, PieceKind::Pawn);
        Ok(if stale { Rights::NONE } else { Rights::skipping(skipped) })
    }
}

fn find_king(board: &Board, color: Color) -> Result<Option<Square>, SetupError> {
    let mut kings = (board.side(color.index()) & board.kind(PieceKind::King)).iter();
    match (kings.next(), kings.next()) {
        (Some(first), Some(second)) => Err(SetupError::SpareKing(color, first, second)),
        (king, _) => Ok(king),
    }
}
