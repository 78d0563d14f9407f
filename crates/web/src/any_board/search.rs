//! The engine's lines and moves on other boards.

use super::edit::{read, rewind};
use super::study::action;
use crate::levels::Level;
use crate::messages::{Analysis, Decision, Edit, Line, Ply, Result};
use crate::search::{self, HostClock, LINE_PLIES, analysis_limits};
use quadrille_hyperengine::{Engine, Report};
use quadrille_hypergames::{Game, Move, Position, Variant};
use std::sync::atomic::AtomicBool;

fn engine(variant: &Variant, clock: HostClock) -> Engine {
    let mut engine = Engine::new(variant);
    engine.set_host(clock);
    engine
}

pub(crate) fn analyse(
    text: &str,
    at: usize,
    clock: HostClock,
    stop: &AtomicBool,
    mut progress: impl FnMut(Analysis),
) -> Result<Analysis> {
    let game = rewind(read(text)?, at)?;
    let tell = |report: &Report| progress(analysis(game.position(), report));
    let report = engine(game.variant(), clock).search_with(&game, &analysis_limits(), stop, tell);
    Ok(analysis(game.position(), &report))
}

fn analysis(position: &Position, report: &Report) -> Analysis {
    search::analysis(report, |line| Line {
        score: line.score().to_string(),
        meaning: format!("{:?}'s lead", position.turn()),
        plies: plies(position.clone(), line.moves()),
    })
}

fn plies(mut position: Position, moves: &[Move]) -> Vec<Ply> {
    let ply = |&mv: &Move| {
        let (player, action) = (position.turn() as usize, action(&position, mv));
        position.do_move(mv);
        Ply { player, text: action.id.clone(), action }
    };
    moves.iter().take(LINE_PLIES).map(ply).collect()
}

pub(crate) fn play(game: &Game, mv: Move) -> Edit {
    Edit::Play { moves: vec![game.variant().move_text(mv)], clock: None }
}

pub(crate) fn think(
    game: &Game,
    level: &Level,
    seed: u32,
    clock: HostClock,
    stop: &AtomicBool,
) -> Result<Decision> {
    let limits = level.limits(&game.legal_moves(), seed);
    let report = engine(game.variant(), clock).search_with(game, &limits, stop, |_| {});
    // These games have no clocks to charge the time to.
    Ok(Decision { edit: play(game, report.best_move().ok_or("the game is over")?), time: 0 })
}
