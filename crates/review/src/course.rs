//! The forecasts along a game: one for each position, which the turns before and after it share.

use crate::crew::Crew;
use crate::survey::Survey;
use quadrille_game::{Action, Draws, Game};
use quadrille_geometry::ColorSet;
use quadrille_pgn4::{Record, Turn};
use quadrille_position::Move;
use std::collections::BTreeMap;
use std::ops::Range;

/// Both positions of a turn get a second look if it seems to lose this fraction of an inaccuracy.
const SECOND_LOOK_LOSS: f32 = 0.8;
/// A second look has this many times the nodes and the time.
const SECOND_LOOK_FACTOR: u32 = 5;

/// Position `n` is the one after `n` turns, so turn `n`, counted from 0, leads from it to the next.
pub(crate) struct Course<'a> {
    turns: &'a [Turn],
    /// The players whose turns are reviewed.
    players: ColorSet,
    /// The game at the last position that has been reached.
    game: Game,
    reached: usize,
    positions: BTreeMap<usize, Spot>,
}

struct Spot {
    game: Game,
    first_look: Option<Survey>,
    second_look: Option<Survey>,
}

impl<'a> Course<'a> {
    pub(crate) fn new(record: &'a Record, players: ColorSet) -> Self {
        let (turns, game) = (record.turns(), record.game().restarted());
        let mut course = Self { turns, players, game, reached: 0, positions: BTreeMap::new() };
        course.keep_position();
        course
    }

    /// Those of `turns` that are reviewed.
    pub(crate) fn reviewed(&self, turns: Range<usize>) -> Vec<usize> {
        let turns = turns.start..turns.end.min(self.turns.len());
        turns.filter(|&turn| self.players.contains(self.turns[turn].player())).collect()
    }

    /// Makes the positions of `turns` known, and forgets earlier ones.
    pub(crate) fn advance_to(&mut self, turns: &Range<usize>) {
        while self.reached < self.turns.len().min(turns.end + 1) {
            self.turns[self.reached].apply(&mut self.game).expect("a record's turns are legal");
            self.reached += 1;
            self.keep_position();
        }
        self.positions = self.positions.split_off(&turns.start.saturating_sub(1));
    }

    fn keep_position(&mut self) {
        // The record may go on past a draw by rule, and the move played there is judged too.
        let goes_on = self.reached < self.turns.len();
        let game = self.game.fork();
        let game = if goes_on { game.with_draws(Draws::Claimed) } else { game };
        self.positions.insert(self.reached, Spot { game, first_look: None, second_look: None });
    }

    /// Finds the forecasts before and after each of `turns`, which the course must have advanced to.
    pub(crate) fn search(&mut self, turns: &Range<usize>, crew: &mut Crew<'_>) {
        // A position is looked at again for the sake of either turn that it belongs to.
        let around = self.reviewed(turns.start.saturating_sub(1)..turns.end + 1);
        let wanted = self.positions_of(&around, |spot| spot.first_look.is_none());
        let surveys = crew.map(&wanted, |surveyor, &at| surveyor.survey(self.game(at), 1));
        for (at, survey) in wanted.into_iter().zip(surveys) {
            self.positions.entry(at).and_modify(|spot| spot.first_look = Some(survey));
        }

        let suspects = Vec::from_iter(around.into_iter().filter(|&turn| self.is_suspect(turn)));
        let mut wanted = self.positions_of(&suspects, |spot| spot.second_look.is_none());
        wanted.retain(|at| (turns.start..=turns.end).contains(at));
        let look = SECOND_LOOK_FACTOR;
        let surveys = crew.map(&wanted, |surveyor, &at| surveyor.survey(self.game(at), look));
        for (at, survey) in wanted.into_iter().zip(surveys) {
            self.positions.entry(at).and_modify(|spot| spot.second_look = Some(survey));
        }
    }

    fn positions_of(&self, turns: &[usize], is_wanted: impl Fn(&Spot) -> bool) -> Vec<usize> {
        let mut positions = Vec::from_iter(turns.iter().flat_map(|&turn| [turn, turn + 1]));
        positions.dedup();
        positions.retain(|at| is_wanted(&self.positions[at]));
        positions
    }

    /// Whether the turn seems to lose much, or to miss or allow a forced mate.
    fn is_suspect(&self, turn: usize) -> bool {
        let look = |at| self.positions[&at].first_look.as_ref().expect("it was searched").forecast;
        let (before, after, player) = (look(turn), look(turn + 1), self.turns[turn].player());
        self.judged_move(turn).is_some()
            && (before.inaccuracies(&after, player) >= SECOND_LOOK_LOSS
                || after.fate(player) < before.fate(player))
    }

    /// The turn's move, if a live player made one. A walking king moves at random.
    pub(crate) fn judged_move(&self, turn: usize) -> Option<Move> {
        let is_live = self.game(turn).position().live().contains(self.turns[turn].player());
        match self.turns[turn].actions().next() {
            Some(Action::Move(mv)) if is_live => Some(mv),
            _ => None,
        }
    }

    pub(crate) fn game(&self, at: usize) -> &Game {
        &self.positions[&at].game
    }

    /// The deepest survey of a position that has been searched.
    pub(crate) fn survey(&self, at: usize) -> &Survey {
        let Spot { first_look, second_look, .. } = &self.positions[&at];
        second_look.as_ref().or(first_look.as_ref()).expect("it was searched")
    }

    /// How many times the limits that survey had.
    pub(crate) fn factor(&self, at: usize) -> u32 {
        if self.positions[&at].second_look.is_some() { SECOND_LOOK_FACTOR } else { 1 }
    }

    /// The turns from this one to the end of the game.
    pub(crate) fn turns_from(&self, turn: usize) -> &'a [Turn] {
        &self.turns[turn..]
    }
}
