//! What the engine says of one position.

use crate::{Mark, Standing};
use quadrille_engine::{Engine, Limits, Line, Prospects, Report, Score};
use quadrille_game::Game;
use quadrille_geometry::{ByColor, Color};
use quadrille_position::{Mode, Move};
use std::sync::atomic::AtomicBool;

/// The number of best moves that a survey values.
const LINES: usize = 4;

/// A forecast, and what it is worth to each player in the units of a [loss](crate::TurnReview::loss).
#[derive(Clone, Copy, Debug)]
pub(crate) struct Forecast {
    pub(crate) standing: Standing,
    pub(crate) values: ByColor<f32>,
    /// In Teams, each player has the team's score.
    pub(crate) scores: ByColor<Score>,
}

/// Whether a team wins or loses by force. In free-for-all every fate is open.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Fate {
    Lost,
    Open,
    Won,
}

/// A position's forecast, and its best moves with theirs. A game that is over has no moves.
#[derive(Clone, Debug)]
pub(crate) struct Survey {
    pub(crate) forecast: Forecast,
    pub(crate) lines: Vec<(Vec<Move>, Forecast)>,
}

/// The searches of one thread. Each starts afresh, so no result depends on an earlier search.
pub(crate) struct Surveyor<'a> {
    pub(crate) engine: &'a mut Engine,
    pub(crate) limits: &'a Limits,
    pub(crate) stop: &'a AtomicBool,
}

impl Surveyor<'_> {
    /// Searches `game` with `factor` times the limits.
    pub(crate) fn survey(&mut self, game: &Game, factor: u32) -> Survey {
        let report = self.search(game, &self.limits.clone().scaled(factor, 1).lines(LINES));
        let player = game.position().turn();
        let line = |line: &Line| (line.moves().to_vec(), Forecast::of_line(line, player));
        let lines = Vec::from_iter(report.lines().iter().map(line));
        let forecast = match (report.prospects(), lines.first()) {
            (Some(prospects), _) => Forecast::in_ffa(prospects),
            (None, Some(&(_, best))) => best,
            (None, None) => Forecast::at_end(game),
        };
        Survey { forecast, lines }
    }

    /// The best line that begins with one of `moves`, or with any move if there are none.
    pub(crate) fn best_line(&mut self, game: &Game, moves: &[Move]) -> Vec<Move> {
        let report = self.search(game, &self.limits.clone().moves(moves.iter().copied()));
        report.lines().first().map_or(Vec::new(), |line| line.moves().to_vec())
    }

    fn search(&mut self, game: &Game, limits: &Limits) -> Report {
        self.engine.clear();
        self.engine.search_with(game, limits, self.stop, |_| {})
    }
}

impl Survey {
    pub(crate) fn best(&self) -> &[Move] {
        self.lines.first().map_or(&[], |(moves, _)| moves)
    }
}

impl Forecast {
    fn of_line(line: &Line, player: Color) -> Self {
        line.prospects().map_or_else(|| Self::in_teams(player, line.score()), Self::in_ffa)
    }

    fn in_teams(player: Color, score: Score) -> Self {
        let standing = Standing::in_teams(player, score.expectation() as f32);
        let is_friend = |other| other == player || other == player.opposite();
        let scores = ByColor::from_fn(|other| if is_friend(other) { score } else { -score });
        Self { standing, values: standing.chances(), scores }
    }

    fn in_ffa(prospects: Prospects) -> Self {
        Self {
            standing: Standing::in_ffa(prospects),
            values: ByColor::from_fn(|player| prospects.value(player)),
            scores: ByColor::from_fn(|player| prospects.lead(player)),
        }
    }

    fn at_end(game: &Game) -> Self {
        let winner = game.outcome().and_then(|outcome| outcome.winners().iter().next());
        match (game.position().mode(), winner) {
            (Mode::FreeForAll, _) => Self::in_ffa(Prospects::at_end(game.position().points())),
            (Mode::Teams, Some(winner)) => Self::in_teams(winner, Score::WinIn(0)),
            (Mode::Teams, None) => Self::in_teams(Color::Red, Score::Centipawns(0)),
        }
    }

    /// What `player` gives up from this forecast to `later`.
    pub(crate) fn loss(&self, later: &Self, player: Color) -> f32 {
        (self.values[player] - later.values[player]).max(0.0)
    }

    /// The [`loss`](Self::loss) as a multiple of the loss at which an inaccuracy begins.
    pub(crate) fn inaccuracies(&self, later: &Self, player: Color) -> f32 {
        self.standing.in_inaccuracies(self.loss(later, player))
    }

    /// The mark that the [`loss`](Self::loss) would get.
    pub(crate) fn mark(&self, later: &Self, player: Color) -> Option<Mark> {
        self.standing.mark_for(self.loss(later, player))
    }

    pub(crate) fn fate(&self, player: Color) -> Fate {
        match self.scores[player] {
            Score::LossIn(_) => Fate::Lost,
            Score::WinIn(_) => Fate::Won,
            _ => Fate::Open,
        }
    }
}
