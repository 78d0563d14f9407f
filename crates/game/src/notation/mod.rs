//! The text of a move: `Qg1xQn8`, `g1n8`, `Nf3` or `O-O`.
//!
//! [`parse_move`] is all that most programs need. A reader of records can work in two steps, since it
//! meets a move's text before it knows the position: [`WrittenMove`] is that text taken apart.

mod error;
mod written;

pub use error::{MoveError, excerpt};
pub use written::{PieceMove, WrittenMove};

use crate::{Action, Game, Illegal};
use quadrille_geometry::{Castle, Square, SquareSet};
use quadrille_movegen::MoveGen;
use quadrille_play::Draws;
use quadrille_position::{Move, Piece, PieceKind, Position};

/// The legal move that `text` stands for in `position`. The text may be chess.com's (`Ne1-f3`), an
/// engine's (`e1f3`) or short algebraic (`Nf3`). Marks of check, mate and stalemate are passed over.
///
/// ```
/// use quadrille_game::{parse_move, position::Position};
///
/// let position = Position::default();
/// assert_eq!(parse_move(&position, "Nf3")?, parse_move(&position, "Ne1-f3")?);
/// # Ok::<(), quadrille_game::MoveError>(())
/// ```
///
/// # Errors
///
/// If the text is no move, names a piece that is not there, or fits no legal move or several.
pub fn parse_move(position: &Position, text: &str) -> Result<Move, MoveError> {
    if text.matches('+').count() > 3 {
        return Err(MoveError::Malformed);
    }
    let written: WrittenMove = text.trim().trim_end_matches(['+', '#', 'S']).parse()?;
    let mv = written.resolve(position)?;
    if !position.is_legal(mv) {
        // A game can say what is wrong, and lets a walking king castle.
        Game::new(position.clone()).with_draws(Draws::Claimed).check_move(mv)?;
    }
    Ok(mv)
}

/// The action that one word of an engine's list of moves stands for: a move, `R` for a resignation,
/// or `T` for a loss on time. A move is read as by [`parse_move`], but `e10e11R` is a promotion to a
/// rook, where PGN4 would see a move and a resignation.
///
/// ```
/// use quadrille_game::{Action, Game, notation::parse_action};
///
/// let mut game = Game::default();
/// for word in ["h2-h3", "c7", "R"] {
///     game.act(parse_action(game.position(), word)?)?;
/// }
/// assert_eq!(game.history()[2].action(), Action::Resign);
/// # Ok::<(), quadrille_game::MoveError>(())
/// ```
///
/// # Errors
///
/// If the word is none of those. A move in plain coordinates is not checked until it is played.
pub fn parse_action(position: &Position, word: &str) -> Result<Action, MoveError> {
    match word {
        "R" => Ok(Action::Resign),
        "T" => Ok(Action::Flag),
        _ => parse_move(position, word)
            .or_else(|error| word.trim_end_matches(['+', '#']).parse().map_err(|_| error))
            .map(Action::Move),
    }
}

impl WrittenMove {
    /// `mv` as chess.com writes it in `position`, without marks of check or mate.
    ///
    /// ```
    /// # use quadrille_game::{notation::WrittenMove, position::Position};
    /// let written = WrittenMove::new(&Position::default(), "e1f3".parse()?);
    /// assert_eq!(written.to_string(), "Ne1-f3");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn new(position: &Position, mv: Move) -> Self {
        if let Some(castle) = position.castling(mv) {
            return Self::Castle(castle.side());
        }
        let letter = |square| position.piece_at(square).and_then(|piece| lettered(piece.kind()));
        Self::Piece(PieceMove {
            piece: letter(mv.from()),
            from: (Some(mv.from().file()), Some(mv.from().rank())),
            separator: Some(if position.is_capture(mv) { 'x' } else { '-' }),
            victim: letter(mv.to()),
            to: mv.to(),
            promotion: mv.promotion(),
        })
    }

    /// The move that this text names in `position`. A text with both squares may name an illegal
    /// move, which [`Game::play`] then refuses with the reason.
    ///
    /// ```
    /// # use quadrille_game::{notation::WrittenMove, position::Position};
    /// let written: WrittenMove = "h3".parse()?;
    /// assert_eq!(written.resolve(&Position::default())?.to_string(), "h2h3");
    /// # Ok::<(), quadrille_game::MoveError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the text names a piece or a capture that is not there, or is short and fits no legal move
    /// or several.
    pub fn resolve(self, position: &Position) -> Result<Move, MoveError> {
        let written = match self {
            Self::Piece(written) => written,
            Self::Castle(side) => {
                let king = position.king(position.turn());
                let castle = king.and_then(|king| Castle::find(position.turn(), king, side));
                let castle = castle.ok_or(Illegal::NoCastlingRight)?;
                return Ok(Move::new(castle.king_from(), castle.king_to()));
            }
        };
        let (from, to) = (written.origin(position)?, written.to);
        let mv = match written.promotion {
            None => Move::new(from, to),
            Some(kind) => promotion(position, from, to, kind)?,
        };
        check_letter(position, from, written.piece)?;
        check_letter(position, to, written.victim)?;
        let takes = written.separator == Some('x') || written.victim.is_some();
        if takes && !position.is_capture(mv) && position.is_legal(mv) {
            return Err(MoveError::NothingTaken(to));
        }
        Ok(mv)
    }
}

impl PieceMove {
    /// The square that the piece comes from. For a short move, the legal moves must tell.
    fn origin(self, position: &Position) -> Result<Square, MoveError> {
        let (file, rank) = self.from;
        if let Some((file, rank)) = file.zip(rank) {
            return Square::new(file, rank).ok_or(MoveError::OffBoard);
        }
        let (kind, to) = (self.piece.unwrap_or(PieceKind::Pawn), self.to);
        // A pawn's capture is never written as its square alone.
        let may_take =
            kind != PieceKind::Pawn || self.separator.is_some() || self.from != (None, None);
        let fits = |&mv: &Move| {
            mv.to() == to
                && position.piece_at(mv.from()).map(|it| lettered(it.kind()))
                    == Some(lettered(kind))
                && file.is_none_or(|file| file == mv.from().file())
                && rank.is_none_or(|rank| rank == mv.from().rank())
                && (may_take || !position.is_capture(mv))
        };
        let origins: SquareSet =
            position.legal_moves().into_iter().filter(fits).map(|mv| mv.from()).collect();
        if origins.len() > 1 {
            return Err(MoveError::Ambiguous { origins, to });
        }
        origins.first().ok_or(MoveError::NoSuchMove { kind, to })
    }
}

fn promotion(
    position: &Position,
    from: Square,
    to: Square,
    mut kind: PieceKind,
) -> Result<Move, Illegal> {
    let rules = position.rules();
    // Old exports write `=Q` for the 1-point queen.
    if kind == PieceKind::Queen
        && !rules.promotes_to(kind)
        && rules.promotes_to(PieceKind::OnePointQueen)
    {
        kind = PieceKind::OnePointQueen;
    }
    Move::promoting(from, to, kind).ok_or(match from.distance(to) {
        1 => Illegal::WrongPromotion(kind),
        _ => Illegal::CannotPromote(rules.promotion_rank()),
    })
}

/// Fails if the text's letter is that of another piece than the one on `square`.
fn check_letter(
    position: &Position,
    square: Square,
    named: Option<PieceKind>,
) -> Result<(), MoveError> {
    match (named, position.piece_at(square).map(Piece::kind)) {
        (Some(named), Some(found)) if lettered(named) != lettered(found) => {
            Err(MoveError::WrongPiece { square, named, found })
        }
        _ => Ok(()),
    }
}

/// The kind whose letter is written for a piece on the board: none for a pawn, and `Q` for both
/// queens.
fn lettered(kind: PieceKind) -> Option<PieceKind> {
    match kind {
        PieceKind::Pawn => None,
        PieceKind::OnePointQueen => Some(PieceKind::Queen),
        kind => Some(kind),
    }
}
