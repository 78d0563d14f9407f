//! Work that is edited freely: an analysis, or a game file with the moves tried out beside it.

use super::{edit, game_of, history, show};
use crate::any_board;
use crate::messages::{
    Action, Change, Edit, Format, Moment, Outcome, Question, Result, Study, Work,
};

pub(super) fn act(mut work: Work, action: Action, moment: Moment) -> Result<Outcome> {
    let applied = match action {
        Action::Open => None,
        Action::Undo => history::undo(&mut work)?,
        Action::Redo => history::redo(&mut work)?,
        Action::Write { text } => {
            let about = Change { of_game_file: true, typed: true, ..Change::default() };
            history::record(&mut work, &text, &about).map(|()| None)?
        }
        Action::Edit { at, edit } => return change(work, at, edit, moment),
        _ => return Err("that cannot be done to an analysis".into()),
    };
    let mut outcome = match &work.text {
        None => Outcome { study: Some(show(game_of(&work)?)?), ..Outcome::default() },
        // A faulty game file is work too, so its fault is no refusal.
        Some(rules) => match try_out(rules, &work) {
            Ok((study, forbidden)) => {
                Outcome { study: Some(study), forbidden, ..Outcome::default() }
            }
            Err(fault) => Outcome { fault: Some(fault), ..Outcome::default() },
        },
    };
    let applied = applied.filter(|change| !change.of_game_file);
    if let Some((study, change)) = outcome.study.as_mut().zip(applied) {
        study.at = change.nodes.0.min(study.nodes.len() - 1);
    }
    Ok(Outcome { work, ..outcome })
}

/// The stored moves stay as they were played, so those that a half-typed file forbids come back.
fn try_out(rules: &str, work: &Work) -> Result<(Study, usize)> {
    any_board::try_out(rules, work.document.as_ref().map(|document| &document.text[..]))
}

fn change(mut work: Work, at: usize, how: Edit, moment: Moment) -> Result<Outcome> {
    let (shown, forbidden) = match &work.text {
        Some(rules) => try_out(rules, &work).map(|(study, rest)| (study.document, rest))?,
        None => (game_of(&work)?.clone(), 0),
    };
    if let (Format::Saved, Edit::Play { moves, .. }) = (&shown.format, &how)
        && !moment.is_sure
        && any_board::replaces_moves(&shown.text, at, moves)?
    {
        let text = "A game on this board keeps no variations. Replace the later moves?";
        let question = Some(Question { text: text.into(), yes: "Replace".into() });
        return Ok(Outcome { work, question, forbidden, ..Outcome::default() });
    }
    let typed = matches!(how, Edit::Comment { .. });
    let study = edit(&shown, at, how)?;
    if study.document == shown {
        return Ok(Outcome { work, study: Some(study), forbidden, ..Outcome::default() });
    }
    work.document.get_or_insert(shown);
    let about = Change { nodes: (at, study.at), typed, ..Change::default() };
    history::record(&mut work, &study.document.text, &about)?;
    Ok(Outcome { work, study: Some(study), ..Outcome::default() })
}
