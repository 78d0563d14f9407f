//! What a move changes on the board, for callers that keep their own copy of it: a display, or a
//! network's accumulators.

use crate::{Mode, Move, Piece, Position};
use quadrille_geometry::{Square, SquareSet};

/// A square whose contents change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Change {
    /// The square that changes.
    pub square: Square,
    /// The piece on the square before the change.
    pub before: Option<Piece>,
    /// The piece on the square after the change.
    pub after: Option<Piece>,
}

impl Position {
    /// Each square that the legal move `mv` would change, lowest first. Besides the move's own two
    /// squares, that covers a castling rook, a pawn taken en passant, and an army that turns grey
    /// because its king is taken.
    ///
    /// A checkmate turns an army grey too, but a position does not judge mates. `Game::preview` in
    /// `quadrille-game` includes them.
    ///
    /// ```
    /// use quadrille_position::{Position, geometry::Square};
    ///
    /// let position = Position::default();
    /// let changes: Vec<_> = position.changes("h2h4".parse()?).collect();
    /// assert_eq!((changes[0].square, changes[0].after), (Square::H2, None));
    /// assert_eq!((changes[1].square, changes[1].after), (Square::H4, changes[0].before));
    /// # Ok::<(), quadrille_position::ParseMoveError>(())
    /// ```
    pub fn changes(&self, mv: Move) -> impl Iterator<Item = Change> + '_ {
        let (from, to, castle) = (mv.from(), mv.to(), self.castling(mv));
        let mut emptied = SquareSet::single(from);
        let mut changed = SquareSet::single(to);
        if let Some(pawn) = self.en_passant_victim(mv) {
            emptied = emptied.with(pawn);
        }
        if let Some(castle) = castle {
            (emptied, changed) = (emptied.with(castle.rook_from()), changed.with(castle.rook_to()));
        }
        if let (Some(victim), Mode::FreeForAll) =
            (self.board.code_at(to).king_in_play(), self.mode())
        {
            changed |= self.by_color(victim);
        }
        (emptied | changed).iter().map(move |square| {
            let before = self.piece_at(square);
            let after = match (castle, mv.promotion()) {
                _ if emptied.contains(square) => None,
                (_, Some(kind)) if square == to => {
                    Some(Piece::new(self.board.code_at(from).owner(), kind))
                }
                _ if square == to => self.piece_at(from),
                (Some(castle), _) => self.piece_at(castle.rook_from()),
                (None, _) => before.map(|piece| Piece::grey(piece.owner(), piece.kind())),
            };
            Change { square, before, after }
        })
    }

    /// Each square on which `later` differs from this position, lowest first.
    ///
    /// ```
    /// # use quadrille_position::{geometry::*, *};
    /// let (old, new) = (Position::start(Start::Classic, Rules::TEAMS), Position::default());
    /// // Blue's and Green's kings and queens have swapped places.
    /// assert_eq!(old.changes_to(&new).count(), 4);
    /// ```
    pub fn changes_to<'a>(&'a self, later: &'a Self) -> impl Iterator<Item = Change> + 'a {
        let change = |square| Change {
            square,
            before: self.piece_at(square),
            after: later.piece_at(square),
        };
        // The bitboards do not tell whose an inert piece was.
        let squares = (self.board.differences(&later.board) | self.inert()).iter();
        let differs = |&square: &Square| self.board.code_at(square) != later.board.code_at(square);
        squares.filter(differs).map(change)
    }
}
