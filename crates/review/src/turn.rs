//! The review of one turn.

use crate::{Reason, ReasonKind};
use quadrille_engine::Prospects;
use quadrille_geometry::{ByColor, Color};
use quadrille_position::Move;
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize};

/// The review of one turn. Only a live player's move is judged, and not a resignation or a walking
/// king's move.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct TurnReview {
    /// The turn's number in the game, counted from 1.
    pub turn: usize,
    /// The number of the round, as PGN4 writes it before the moves.
    pub round: usize,
    /// Whose turn it was.
    #[serde(serialize_with = "crate::as_text", deserialize_with = "from_text")]
    pub player: Color,
    /// What was played, in PGN4.
    pub played: String,
    /// The forecast before the turn, which is the `after` of the turn before.
    pub before: Standing,
    /// The forecast after the turn.
    pub after: Standing,
    /// The standing to draw in a graph, which is `after`.
    pub trend: Standing,
    /// How much worse the move is than the engine's. In Teams it is the drop in winning chances, from 0
    /// to 1. In free-for-all it is the drop in the player's [value](Prospects::value), in places. `None`
    /// for a turn that is not judged, or in which the player had no choice.
    pub loss: Option<f32>,
    /// The mark for the loss, if the loss is large enough to get one.
    pub mark: Option<Mark>,
    /// A mate or a claim that the player missed.
    pub missed: Option<Missed>,
    /// Why the move is bad. Every mistake and blunder has a reason, and so has every move that allows
    /// an avoidable mate. An inaccuracy has one if the board shows it.
    #[serde(default)]
    pub reason: Option<Reason>,
    /// The best move and those that are as good, up to 4 in all, in PGN4.
    #[serde(default)]
    pub best: Vec<String>,
    /// The `best` as moves.
    #[serde(default)]
    pub best_moves: Vec<Move>,
    /// Whether the player has found the one move that is no mistake.
    #[serde(default)]
    pub only_move: bool,
    /// The engine's line in PGN4. Empty unless the engine finds its own move better.
    pub better: Vec<String>,
    /// The engine's line as moves.
    pub better_moves: Vec<Move>,
    /// The engine's score after a live player's move, such as `+0.35` or `#2`. In Teams it is Red
    /// and Yellow's, so that the scores read as one curve. In free-for-all it is the player's.
    pub score: Option<String>,
}

impl TurnReview {
    pub(crate) fn unjudged(
        turn: usize,
        player: Color,
        played: String,
        [before, after]: [Standing; 2],
    ) -> Self {
        Self {
            turn,
            round: 0,
            player,
            played,
            before,
            after,
            trend: after,
            loss: None,
            mark: None,
            missed: None,
            reason: None,
            best: Vec::new(),
            best_moves: Vec::new(),
            only_move: false,
            better: Vec::new(),
            better_moves: Vec::new(),
            score: None,
        }
    }

    /// Whether there is a fault to show a reader.
    pub(crate) fn is_notable(&self) -> bool {
        self.mark.is_some() || self.missed.is_some() || self.reason.is_some()
    }

    /// Whether the fault is more than an inaccuracy.
    pub(crate) fn is_grave(&self) -> bool {
        self.mark >= Some(Mark::Mistake) || self.missed.is_some() || self.allows_mate()
    }

    pub(crate) fn allows_mate(&self) -> bool {
        self.reason.as_ref().is_some_and(|it| it.kind == ReasonKind::AllowsMate)
    }
}

fn from_text<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Color, D::Error> {
    String::deserialize(deserializer)?.parse().map_err(Error::custom)
}

/// How bad a move is, by its [`loss`](TurnReview::loss).
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, strum::Display,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum Mark {
    /// A loss of at least 1/16 in Teams, or 0.2 places in free-for-all.
    Inaccuracy,
    /// A loss of at least 1/8 in Teams, or 0.3 places in free-for-all.
    Mistake,
    /// A loss of at least 1/4 in Teams, or 0.5 places in free-for-all.
    Blunder,
}

impl Mark {
    pub(crate) const ALL: [Self; 3] = [Self::Inaccuracy, Self::Mistake, Self::Blunder];
}

/// A win that a player missed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "snake_case", tag = "kind")]
#[non_exhaustive]
pub enum Missed {
    /// A forced mate.
    #[strum(to_string = "misses mate in {moves}")]
    Mate {
        /// The number of moves to mate. In Teams, the moves of both partners count.
        moves: u32,
    },
    /// Resigning would have won the game. If that holds for several of a player's turns in a row, it is
    /// reported for the first, and for any later one that has a mark.
    #[strum(to_string = "could have claimed the win")]
    Claim,
}

/// How a game stands for the four players.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Standing {
    chances: [f32; 4],
    places: Option<[f32; 4]>,
}

impl Standing {
    /// Each player's winning chances, from 0 to 1. In Teams this is the team's expected result, with a
    /// draw counted as 0.5. In free-for-all it is the chance of finishing first.
    pub fn chances(&self) -> ByColor<f32> {
        ByColor::new(self.chances)
    }

    /// The expected places in free-for-all, from 1 to 4. `None` in Teams.
    pub fn places(&self) -> Option<ByColor<f32>> {
        self.places.map(ByColor::new)
    }

    pub(crate) fn in_teams(player: Color, share: f32) -> Self {
        let of = |other: Color| {
            if other.index() % 2 == player.index() % 2 { share } else { 1.0 - share }
        };
        Self { chances: Color::ALL.map(of), places: None }
    }

    pub(crate) fn in_ffa(prospects: Prospects) -> Self {
        Self {
            chances: prospects.first().into_array(),
            places: Some(prospects.places().into_array()),
        }
    }

    /// The least loss of an inaccuracy, a mistake and a blunder in this mode.
    fn least_losses(&self) -> [f32; 3] {
        if self.places.is_some() { [0.2, 0.3, 0.5] } else { [0.0625, 0.125, 0.25] }
    }

    pub(crate) fn mark_for(&self, loss: f32) -> Option<Mark> {
        let mut marks = Mark::ALL.into_iter().zip(self.least_losses());
        marks.rfind(|&(_, least)| loss >= least).map(|(mark, _)| mark)
    }

    /// `loss` as a multiple of the loss at which an inaccuracy begins.
    pub(crate) fn in_inaccuracies(&self, loss: f32) -> f32 {
        loss / self.least_losses()[0]
    }
}
