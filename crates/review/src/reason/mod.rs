//! Why a move is bad. A reason is read off the board, by playing out the lines that the search has found.

mod attack;
mod mate;
mod material;

use crate::line::{cut, texts};
use crate::survey::Surveyor;
use crate::{Mark, Missed, TurnReview};
use quadrille_game::Game;
use quadrille_pgn4::Turn;
use quadrille_position::Move;
use serde::{Deserialize, Serialize};

/// Why a move is bad.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Reason {
    /// The kind of fault.
    pub kind: ReasonKind,
    /// The fault in a player's words, such as `Leaves b6 to Red's queen, with mate`.
    pub text: String,
    /// The line that shows it, in PGN4, from the position before the move. For what a move allows, it
    /// begins with that move. For what it misses, it begins with the better move.
    pub line: Vec<String>,
    /// That line as moves.
    pub line_moves: Vec<Move>,
}

/// The kinds of fault that a review can show on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum ReasonKind {
    /// A rival mates the player, the partner or, in free-for-all, somebody else.
    AllowsMate,
    /// A piece is lost within the round, for less than it is worth.
    HangsPiece,
    /// Material is lost later, as to a fork.
    LosesMaterial,
    /// A rival's pawn promotes.
    AllowsPromotion,
    /// In free-for-all, the engine's line ends in a rival's mate that is not forced.
    AllowsAttack,
    /// The better move mates.
    MissesMate,
    /// The better move wins material.
    MissesCapture,
    /// The better move promotes a pawn.
    MissesPromotion,
    /// In free-for-all, the better line ends in a mate by the player that is not forced.
    MissesAttack,
    /// Resigning would have won.
    MissesClaim,
    /// The forecast falls, but the lines show none of the other faults.
    Other,
}

/// What is known of a move.
pub(crate) struct Case<'a> {
    /// The game before the move.
    pub(crate) game: &'a Game,
    pub(crate) review: &'a TurnReview,
    /// The record's turns, from this one on.
    pub(crate) actual: &'a [Turn],
    /// The move, and the engine's line after it.
    pub(crate) line: Vec<Move>,
    /// The engine's better line, or nothing.
    pub(crate) better: Vec<Move>,
    /// Whether the move loses a Teams game by force, which another would not.
    pub(crate) is_mated: bool,
}

/// The gravest reason that holds. It may put a move that escapes a mate into `case.better`.
pub(crate) fn find(case: &mut Case<'_>, surveyor: &mut Surveyor<'_>) -> Option<Reason> {
    if let Some(reason) = mate::allowed(case, surveyor) {
        return Some(reason);
    }
    let TurnReview { mark, missed, .. } = *case.review;
    if let Some(Missed::Mate { moves }) = missed {
        return Some(mate::missed(case, moves));
    }
    if mark.is_some() && case.game.can_claim() {
        let text = "Plays on, though resigning would have won the game";
        return Some(case.reason(ReasonKind::MissesClaim, text.into(), cut(case.game, &case.line)));
    }
    let found = mark.and_then(|_| material::fault(case));
    found.or_else(|| {
        let better = case.better.get(..1).filter(|_| mark >= Some(Mark::Mistake))?;
        attack::fault(case).or_else(|| {
            let text = format!("Gives a worse position than {} would", texts(case.game, better)[0]);
            Some(case.reason(ReasonKind::Other, text, cut(case.game, &case.line)))
        })
    })
}

impl Case<'_> {
    fn reason(&self, kind: ReasonKind, text: String, moves: &[Move]) -> Reason {
        Reason { kind, text, line: texts(self.game, moves), line_moves: moves.to_vec() }
    }
}
