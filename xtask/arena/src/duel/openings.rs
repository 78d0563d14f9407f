//! The positions that a match starts from.

use crate::random::Dice;
use anyhow::{Context, Result, anyhow, ensure};
use quadrille_engine::game::Game;
use quadrille_engine::position::{Position, Rules};
use quadrille_engine::{Engine, Limits};
use quadrille_pgn4::Text;
use std::fs::File;
use std::path::Path;

pub(super) fn choose(file: Option<&Path>, skip: usize, count: usize) -> Result<Vec<Position>> {
    let Some(path) = file else {
        let mut engine = Engine::new();
        let balanced = (0..).filter_map(|seed| random(&mut engine, seed));
        return Ok(balanced.skip(skip).take(count).collect());
    };
    let all = read(path).with_context(|| path.display().to_string())?;
    let (name, found) = (path.display(), all.len());
    let needed = skip.saturating_add(count);
    ensure!(found >= needed, "{name} holds {found} openings, and the match needs {needed}");
    Ok(all.into_iter().skip(skip).take(count).collect())
}

fn read(path: &Path) -> Result<Vec<Position>> {
    let (mut source, mut text) = (Text::new(File::open(path)?), String::new());
    while source.read_chunk(&mut text)? {}
    let lines = (1..).zip(text.lines());
    lines
        .filter(|(_, line)| !line.trim().is_empty() && !line.trim_start().starts_with('#'))
        .map(|(number, line)| {
            Position::from_fen4(line, Rules::TEAMS).map_err(|error| match error.place() {
                Some((_, column)) => anyhow!("line {number}, column {column}: {}", error.message()),
                None => anyhow!("line {number}: {}", error.message()),
            })
        })
        .collect()
}

/// One random move by each player, unless that leaves a team well ahead.
fn random(engine: &mut Engine, seed: u64) -> Option<Position> {
    let (mut dice, mut game) = (Dice::new(seed), Game::default());
    for _ in 0..4 {
        game.do_move(dice.any_move(&game)?);
    }
    let expected = engine.search(&game, &Limits::new().nodes(5000)).score()?.expectation();
    (0.4..0.6).contains(&expected).then(|| game.position().clone())
}
