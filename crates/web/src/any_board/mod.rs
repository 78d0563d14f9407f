//! Two-player games on other boards. A saved game is one line of moves, with no comments.

mod search;
mod study;

pub(crate) use search::{analyse, think};
pub(crate) use study::document;

use crate::messages::{Details, Edit, Fault, Result, Study, check_turns};
use quadrille_hyperengine::hypergames::{Game, GameError, Record, SavedGame};
use quadrille_picture::BoardPicture;
use study::{action, study};

pub(crate) fn fault(error: GameError) -> Fault {
    Fault::at(error.line(), error)
}

fn read(text: &str) -> Result<SavedGame> {
    text.parse().map_err(fault)
}

/// The game at node `at`. A resignation has a node of its own, after the last move's.
fn record_at(saved: &SavedGame, at: usize) -> Result<Record<'_>> {
    let whole = saved.record();
    let Some(moves) = whole.moves().get(..at) else {
        let is_last = at == study::last_node(&whole);
        return if is_last { Ok(whole) } else { Err(format!("the game has no turn {at}").into()) };
    };
    let mut record = Record::new(whole.start().clone());
    moves.iter().try_for_each(|&mv| record.play_move(mv))?;
    Ok(record)
}

pub(crate) fn start(rules: &str) -> Result<Study> {
    study(&Record::new(rules.parse::<Game>().map_err(fault)?.start()))
}

pub(crate) fn show(text: &str) -> Result<Study> {
    study(&read(text)?.record())
}

pub(crate) fn edit(text: &str, at: usize, edit: Edit) -> Result<Study> {
    let saved = read(text)?;
    if let Edit::Delete = edit {
        return study(&record_at(&saved, at.saturating_sub(1))?);
    }
    let mut record = saved.record();
    if at != study::last_node(&record) {
        return Err("a game on this board keeps no variations; delete the later moves first".into());
    }
    match edit {
        Edit::Play { moves, .. } => {
            check_turns(at + moves.len())?;
            moves.iter().try_for_each(|text| record.play(text).map(drop))?;
        }
        Edit::Resign { .. } => record.resign(record.position().turn()),
        _ => return Err("a game on this board keeps only its moves".into()),
    }
    study(&record)
}

pub(crate) fn look(text: &str, at: usize) -> Result<Details> {
    let saved = read(text)?;
    let record = record_at(&saved, at)?;
    let moves = record.legal_moves().into_iter().map(|mv| action(record.position(), mv)).collect();
    Ok(Details { moves, fen: record.position().to_string(), origin: None })
}

pub(crate) fn picture(text: &str, at: usize) -> Result<String> {
    Ok(BoardPicture::from(record_at(&read(text)?, at)?.position()).to_string())
}
