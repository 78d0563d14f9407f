//! The choice of which moves to generate.

/// Which of the legal moves to generate.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Selection {
    /// Every legal move.
    #[default]
    All,
    /// The moves that take a piece, including a grey piece or a pawn en passant.
    Captures,
    /// The moves that take nothing, including castling and promotions without a capture.
    Quiets,
    /// The moves that [give a new check](quadrille_position::Position::gives_check) to an enemy
    /// king, whether or not they take a piece.
    Checks,
    /// The moves after which another player [is mated](crate::MoveGen::mated). See
    /// [`MoveGen::mating_moves`](crate::MoveGen::mating_moves).
    Mates,
    /// The moves that promote, whether or not they take a piece.
    Promotions,
    /// The moves that take a piece or promote: those that a quiescence search tries.
    CapturesAndPromotions,
    /// The moves that neither take a piece nor promote: all that
    /// [`CapturesAndPromotions`](Self::CapturesAndPromotions) leaves out.
    QuietsWithoutPromotions,
}
