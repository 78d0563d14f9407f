//! A whole game's review, and what it comes to for each player.

use crate::{Mark, TurnReview};
use quadrille_geometry::Color;
use quadrille_pgn4::{Record, result_text};
use quadrille_position::Mode;
use serde::Serialize;

/// The most turning points that a player gets.
const TURNING_POINTS: usize = 3;

/// The review of one game. `Display` prints it as a text report.
#[derive(Clone, Debug, Serialize)]
pub struct GameReview {
    version: u32,
    pub(crate) mode: Mode,
    pub(crate) result: String,
    players: [PlayerReview; 4],
    turns: Vec<TurnReview>,
    #[serde(skip)]
    pub(crate) record: Record,
}

/// How one player has played.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct PlayerReview {
    /// The player's colour.
    #[serde(serialize_with = "crate::as_text")]
    pub color: Color,
    /// The player's name, if the record gives one.
    pub name: Option<String>,
    /// The mean score of the player's judged moves, from 0 to 100. A move scores `100 * 0.5^(loss / t)`,
    /// where `t` is the loss at which an inaccuracy begins. `None` if no move was judged.
    pub accuracy: Option<f32>,
    /// The number of inaccuracies.
    pub inaccuracies: usize,
    /// The number of mistakes.
    pub mistakes: usize,
    /// The number of blunders.
    pub blunders: usize,
    /// The [turns](TurnReview::turn) of the player's three costliest mistakes and blunders, in the
    /// order of play.
    pub turning_points: Vec<usize>,
}

impl GameReview {
    pub(crate) fn new(record: &Record, turns: Vec<TurnReview>) -> Self {
        Self {
            version: 2,
            mode: record.game().position().mode(),
            result: result_text(record.game()).to_string(),
            players: Color::ALL.map(|color| PlayerReview::new(record, &turns, color)),
            turns,
            record: record.clone(),
        }
    }

    /// The review of each turn of the main line. A review that was stopped, or that is of
    /// [some players](crate::Reviewer::set_players) only, has fewer turns than the game.
    pub fn turns(&self) -> &[TurnReview] {
        &self.turns
    }

    /// How `color` has played.
    pub fn player(&self, color: Color) -> &PlayerReview {
        &self.players[color.index()]
    }

    /// The turns with a mark, a missed win or a reason.
    pub(crate) fn notable(&self) -> impl Iterator<Item = &TurnReview> {
        self.turns.iter().filter(|turn| turn.is_notable())
    }
}

impl PlayerReview {
    fn new(record: &Record, turns: &[TurnReview], color: Color) -> Self {
        let own = || turns.iter().filter(|turn| turn.player == color);
        let losses: Vec<_> =
            own().filter_map(|turn| Some(turn.before.in_inaccuracies(turn.loss?))).collect();
        let sum: f32 = losses.iter().map(|loss| 100.0 * (-loss).exp2()).sum();
        let [inaccuracies, mistakes, blunders] =
            Mark::ALL.map(|mark| own().filter(|turn| turn.mark == Some(mark)).count());
        let mut worst: Vec<_> = own().filter(|turn| turn.mark >= Some(Mark::Mistake)).collect();
        worst.sort_by(|one, other| other.loss.unwrap_or(0.0).total_cmp(&one.loss.unwrap_or(0.0)));
        let mut turning_points: Vec<_> =
            worst.iter().take(TURNING_POINTS).map(|it| it.turn).collect();
        turning_points.sort_unstable();
        Self {
            color,
            name: record.tag(color.name()).filter(|name| !name.is_empty()).map(String::from),
            accuracy: (!losses.is_empty()).then(|| sum / losses.len() as f32),
            inaccuracies,
            mistakes,
            blunders,
            turning_points,
        }
    }
}
