//! Moves and positions as another seat sees them.

use crate::board::Mailbox;
use crate::piece_code::PieceCode;
use crate::player_status::PlayerStatus;
use crate::{Move, Piece, Position, Setup};
use quadrille_geometry::{ByColor, Color};

impl Move {
    /// The move once the board is turned to put `seat` in Red's place.
    ///
    /// ```
    /// # use quadrille_position::{geometry::*, *};
    /// let mv = Move::new(Square::B7, Square::D7); // Blue pushes the king's pawn.
    /// assert_eq!(mv.seen_by(Color::Blue), Move::new(Square::H2, Square::H4));
    /// ```
    #[inline]
    #[must_use]
    pub const fn seen_by(self, seat: Color) -> Self {
        self.with_squares(self.from().seen_by(seat), self.to().seen_by(seat))
    }

    /// Takes a move as `seat` sees it, and gives the move on the real board. This undoes
    /// [`seen_by`](Self::seen_by).
    ///
    /// ```
    /// # use quadrille_position::{geometry::*, *};
    /// let mv = Move::new(Square::H2, Square::H4);
    /// assert_eq!(mv.rotated_to(Color::Yellow), Move::new(Square::G13, Square::G11));
    /// ```
    #[inline]
    #[must_use]
    pub const fn rotated_to(self, seat: Color) -> Self {
        self.seen_by(Color::Red.seen_by(seat))
    }
}

impl Piece {
    /// The piece with its owner [seen by](Color::seen_by) `seat`.
    ///
    /// ```
    /// # use quadrille_position::{geometry::*, *};
    /// let queen = Piece::new(Color::Green, PieceKind::Queen);
    /// assert_eq!(queen.seen_by(Color::Green).color(), Some(Color::Red));
    /// ```
    #[must_use]
    pub fn seen_by(self, seat: Color) -> Self {
        PieceCode::from_piece(self).seen_by(seat).piece().unwrap_or(self)
    }
}

impl Position {
    /// This position with the board turned so that `seat` plays Red. Castling rights, en passant
    /// slots, points and the turn go with their players. So the legal moves of the result are the
    /// legal moves of this position, each [seen by](Move::seen_by) `seat`.
    ///
    /// ```
    /// use quadrille_position::{Position, geometry::Color};
    ///
    /// let mut position = Position::default();
    /// position.do_move("h2h3".parse()?);
    /// let blues = position.seen_by(position.turn());
    /// assert_eq!(blues.turn(), Color::Red);
    /// assert_eq!(blues.rotated_to(Color::Blue), position);
    /// # Ok::<(), quadrille_position::ParseMoveError>(())
    /// ```
    #[must_use]
    pub fn seen_by(&self, seat: Color) -> Self {
        let setup = Setup::from(self);
        let mut pieces = Mailbox::filled(PieceCode::EMPTY);
        self.occupied().iter().for_each(|square| {
            pieces.set(square.seen_by(seat), setup.pieces.get(square).seen_by(seat));
        });
        let slots = ByColor::from_fn(|color| Some(setup.en_passant[color]?.seen_by(seat)));
        let turned = Setup {
            pieces,
            turn: setup.turn.seen_by(seat),
            players: PlayerStatus {
                out: self.out().seen_by(seat),
                resigned: self.resigned().seen_by(seat),
                flagged: self.flagged().seen_by(seat),
            },
            castling: setup.castling.map(|colors| colors.seen_by(seat)),
            en_passant: slots.seen_by(seat),
            points: setup.points.seen_by(seat),
            clock: setup.clock,
        };
        // Building fails only after an illegal move, whose position is meaningless anyway.
        turned.build(self.rules).unwrap_or_else(|_| self.clone())
    }

    /// This position with the board turned so that Red's pieces become `seat`'s. This undoes
    /// [`seen_by`](Self::seen_by).
    ///
    /// ```
    /// # use quadrille_position::{geometry::*, *};
    /// assert_eq!(Position::default().rotated_to(Color::Green).turn(), Color::Green);
    /// ```
    #[must_use]
    pub fn rotated_to(&self, seat: Color) -> Self {
        self.seen_by(Color::Red.seen_by(seat))
    }
}
