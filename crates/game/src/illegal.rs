//! Why an action is refused, in words for the player.

use crate::Reason;
use quadrille_geometry::{Castle, Color, Square, SquareSet, between, pawn_pushes};
use quadrille_position::{Move, PieceKind, Position};

/// Why a [`Game`](crate::Game) refused an action. It displays as words to the player to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's message documents it")]
pub enum Illegal {
    #[error("the game is over, by {0}")]
    GameOver(Reason),
    #[error("{0} has already left the game")]
    AlreadyLeft(Color),
    #[error("there is no piece on {0}")]
    NoPiece(Square),
    #[error("the {1} on {0} is grey, and nobody moves it")]
    GreyPiece(Square, PieceKind),
    #[error("it is {turn}'s turn, and the {kind} on {square} is {owner}'s")]
    NotYours { turn: Color, square: Square, owner: Color, kind: PieceKind },
    #[error("that is your own {1} on {0}")]
    OwnPiece(Square, PieceKind),
    #[error("that is your partner's {1} on {0}")]
    PartnersPiece(Square, PieceKind),
    #[error("a {0} cannot go from {1} to {2}")]
    OutOfReach(PieceKind, Square, Square),
    #[error("the way is blocked at {0}")]
    Blocked(Square),
    #[error("the pawn has nothing to take on {0}")]
    NothingToTake(Square),
    #[error("a pawn that reaches {0} must promote")]
    MustPromote(Square),
    #[error("only a pawn that reaches your rank {0} promotes")]
    CannotPromote(u8),
    #[error("a pawn cannot become a {0} in this game")]
    WrongPromotion(PieceKind),
    #[error("you have no right to castle on that side")]
    NoCastlingRight,
    #[error("you cannot castle while {0} is attacked from {1}")]
    CastlingAttacked(Square, Square),
    #[error("your king would be attacked from {0}")]
    KingAttacked(Square),
}

impl Illegal {
    /// The first thing that is wrong with `mv`, which is illegal.
    pub(crate) fn explain(position: &Position, mv: Move) -> Self {
        check_piece(position, mv).err().unwrap_or_else(|| {
            Self::KingAttacked(position.checkers_after(mv).first().unwrap_or(mv.to()))
        })
    }
}

/// Checks every rule but that the mover's king must be safe after the move.
fn check_piece(position: &Position, mv: Move) -> Result<(), Illegal> {
    let (turn, from, to) = (position.turn(), mv.from(), mv.to());
    let piece = position.piece_at(from).ok_or(Illegal::NoPiece(from))?;
    let kind = piece.kind();
    let owner = piece.color().ok_or(Illegal::GreyPiece(from, kind))?;
    if owner != turn {
        return Err(Illegal::NotYours { turn, square: from, owner, kind });
    }
    if let Some(castle) = position.castling(mv) {
        if !position.has_castling_right(turn, castle.side()) {
            return Err(Illegal::NoCastlingRight);
        }
        return check_castling_path(position, castle);
    }
    let is_push = kind == PieceKind::Pawn && pawn_pushes(turn, from).contains(to);
    if !is_push && !kind.empty_board_attacks(turn, from).contains(to) {
        return Err(Illegal::OutOfReach(kind, from, to));
    }
    check_path(position, from, between(from, to))?;
    if let Some(friend) = position.piece_at(to).filter(|_| position.friends(turn).contains(to)) {
        let whose =
            if friend.color() == Some(turn) { Illegal::OwnPiece } else { Illegal::PartnersPiece };
        return Err(whose(to, friend.kind()));
    }
    if is_push {
        check_path(position, from, to.into())?;
    } else if kind == PieceKind::Pawn && !position.is_capture(mv) {
        return Err(Illegal::NothingToTake(to));
    }

    let rules = position.rules();
    let promotes = kind == PieceKind::Pawn && rules.promotes_on(turn, to);
    match mv.promotion() {
        None if promotes => Err(Illegal::MustPromote(to)),
        Some(_) if !promotes => Err(Illegal::CannotPromote(rules.promotion_rank())),
        Some(kind) if !rules.promotes_to(kind) => Err(Illegal::WrongPromotion(kind)),
        _ => Ok(()),
    }
}

/// Checks that the way is open and that the king's three squares are safe.
pub(crate) fn check_castling_path(position: &Position, castle: &Castle) -> Result<(), Illegal> {
    check_path(position, castle.king_from(), castle.gap())?;
    for square in [castle.king_from(), castle.rook_to(), castle.king_to()] {
        if let Some(attacker) =
            (position.attackers(square) & position.enemies(position.turn())).first()
        {
            return Err(Illegal::CastlingAttacked(square, attacker));
        }
    }
    Ok(())
}

fn check_path(position: &Position, from: Square, path: SquareSet) -> Result<(), Illegal> {
    let nearest = (path & position.occupied()).iter().min_by_key(|&square| from.distance(square));
    nearest.map_or(Ok(()), |square| Err(Illegal::Blocked(square)))
}
