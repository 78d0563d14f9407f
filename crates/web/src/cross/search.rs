//! The engine's lines and moves in four-player games.

use super::board::plies;
use crate::levels::{Level, any_of};
use crate::messages::{Analysis, Clock, Decision, Edit, Line, Result};
use crate::search::{self, LINE_PLIES, analysis_limits};
use quadrille_engine::{Engine, Report, Score};
use quadrille_game::Game;
use quadrille_geometry::Color;
use quadrille_position::{Mode, Move};
use std::sync::atomic::AtomicBool;

pub(crate) fn analyse(
    game: &Game,
    engine: &mut Engine,
    stop: &AtomicBool,
    mut progress: impl FnMut(Analysis) + Send,
) -> Analysis {
    let tell = |report: &Report| progress(analysis(game, report));
    analysis(game, &engine.search_with(game, &analysis_limits(), stop, tell))
}

fn analysis(game: &Game, report: &Report) -> Analysis {
    let turn = game.position().turn();
    let is_reds_team = Mode::Teams.allies(Color::Red).contains(turn);
    let for_red = |score: Score| if is_reds_team { score } else { -score };
    let describe = |line: &quadrille_engine::Line| {
        let (score, meaning) = match line.prospects() {
            Some(it) => (format!("{:.2}", it.places()[turn]), format!("{turn}'s expected place")),
            None => (for_red(line.score()).to_string(), "Red and Yellow's lead".into()),
        };
        let moves = line.moves();
        Line { score, meaning, plies: plies(game, &moves[..moves.len().min(LINE_PLIES)]) }
    };
    let in_teams = |score| {
        let share = for_red(score).expectation() as f32;
        [share, 1.0 - share, share, 1.0 - share]
    };
    let in_ffa = report.prospects().map(|prospects| prospects.first().into_array());
    let chances = in_ffa.or_else(|| report.score().map(in_teams));
    Analysis { chances, ..search::analysis(report, describe) }
}

/// The turn of a walking king, which moves at random whoever has its seat.
pub(crate) fn walk(game: &Game, seed: u32) -> Option<Decision> {
    if game.position().live().contains(game.position().turn()) {
        return None;
    }
    any_of(&game.legal_moves(), seed).map(|mv| Decision { edit: play(mv), time: 0 })
}

pub(crate) fn play(mv: Move) -> Edit {
    Edit::Play { moves: vec![mv.to_string()], clock: None }
}

/// Chooses the turn of an engine that plays at `level`.
pub(crate) fn think(
    game: &Game,
    engine: &mut Engine,
    level: &Level,
    seed: u32,
    clock: Option<Clock>,
    stop: &AtomicBool,
) -> Result<Decision> {
    let mut limits = level.limits(&game.legal_moves(), seed);
    if let Some(clock) = clock {
        limits = limits.clock(clock.into());
    }
    let report = engine.search_with(game, &limits, stop, |_| {});
    let best = report.best_move().ok_or("the game is over")?;
    let edit = if report.claim() { Edit::Resign { seed, clock: None } } else { play(best) };
    Ok(Decision { edit, time: report.time().as_millis() as u32 })
}
