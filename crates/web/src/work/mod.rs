//! The one owner of a game: its edits, clocks and undo, and what of it is stored and when.
//!
//! The page sends the work with each action, and stores what comes back. It sends the time too, so
//! nothing here reads a clock.

mod analysis;
mod clock;
mod history;
mod referee;
mod seats;

use crate::messages::{
    Action, Choices, Document, Edit, Format, Moment, Origin, Outcome, Result, Saving, Study, Work,
};
use crate::{any_board, cross};

/// New four-player work: a game to play if there are `choices`, and otherwise an analysis.
pub(crate) fn start(origin: &Origin, choices: Option<Choices>) -> Result<Outcome> {
    let (terms, tags) = choices.map(seats::agree).transpose()?.unzip();
    let document = Some(cross::start(origin, &tags.unwrap_or_default())?);
    act(Work { document, terms, ..Work::default() }, Action::Open, Moment::default())
}

pub(crate) fn act(before: Work, action: Action, moment: Moment) -> Result<Outcome> {
    let mut outcome = match before.terms.clone() {
        Some(terms) => referee::act(before.clone(), terms, action, moment)?,
        None => analysis::act(before.clone(), action, moment)?,
    };
    let time = outcome.work.time;
    outcome.saving = match time == before.time {
        _ if outcome.work != (Work { time, ..before }) => Some(Saving::Revision),
        true => None,
        false => Some(Saving::Time),
    };
    Ok(outcome)
}

fn game_of(work: &Work) -> Result<&Document> {
    Ok(work.document.as_ref().ok_or("this work holds no game")?)
}

fn show(document: &Document) -> Result<Study> {
    match document.format {
        Format::Pgn4 => cross::study(document.text.parse()?, 0),
        Format::Saved => any_board::show(&document.text),
    }
}

fn edit(document: &Document, at: usize, edit: Edit) -> Result<Study> {
    match document.format {
        Format::Pgn4 => cross::edit(&document.text, at, edit),
        Format::Saved => any_board::edit(&document.text, at, edit),
    }
}
