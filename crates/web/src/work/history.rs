//! Undo and redo. They are stored with the work, as changes to its text, so they outlast a reload.

use super::game_of;
use crate::messages::{Change, Document, Result, Work};

/// The oldest changes are forgotten beyond these. The latest is kept whatever its size.
const MAX_CHANGES: usize = 1000;
const MAX_BYTES: usize = 4 << 20;

/// The change that turns `from` into `to`: what lies between their common start and end.
fn difference(from: &str, to: &str) -> Change {
    fn common(one: impl Iterator<Item = char>, other: impl Iterator<Item = char>) -> usize {
        one.zip(other).take_while(|(one, other)| one == other).map(|(it, _)| it.len_utf8()).sum()
    }
    let start = common(from.chars(), to.chars());
    let end = common(from[start..].chars().rev(), to[start..].chars().rev());
    let text = to[start..to.len() - end].into();
    Change { start, length: from.len() - start - end, text, ..Change::default() }
}

fn applied(change: &Change, text: &str) -> Result<String> {
    let after = change.start.checked_add(change.length).and_then(|end| text.get(end..));
    let (before, after) =
        text.get(..change.start).zip(after).ok_or("the stored undo does not fit this game")?;
    Ok([before, &change.text, after].concat())
}

/// A run of typing is one change, and so is a run of erasing. To join the two would lose the text
/// that was typed and then erased.
fn joins(earlier: &Change, later: &Change) -> bool {
    let both = |test: fn(&Change) -> bool| test(earlier) && test(later);
    both(|it| it.typed)
        && earlier.nodes == later.nodes
        && (both(|it| it.text.is_empty()) || both(|it| it.length == 0))
}

/// Replaces the work's document, and keeps the way back. `nodes` are shown before and after.
pub(super) fn record(
    work: &mut Work,
    new: &Document,
    nodes: (usize, usize),
    typed: bool,
) -> Result<()> {
    let old = game_of(work)?.text.clone();
    let back_to = |old: &str| Change { nodes, typed, ..difference(&new.text, old) };
    let mut change = back_to(&old);
    if let Some(earlier) = work.undo.pop_if(|earlier| joins(earlier, &change)) {
        change = back_to(&applied(&earlier, &old)?);
    }
    let mut bytes = change.text.len();
    let fits = |change: &&Change| {
        bytes += change.text.len();
        bytes <= MAX_BYTES
    };
    let kept = work.undo.iter().rev().take(MAX_CHANGES - 1).take_while(fits).count();
    work.undo.drain(..work.undo.len() - kept);
    work.undo.push(change);
    work.redo.clear();
    work.document = Some(new.clone());
    Ok(())
}

/// Gives the change that it has applied, if there was one.
pub(super) fn undo(work: &mut Work) -> Result<Option<Change>> {
    step(&mut work.document, &mut work.undo, &mut work.redo)
}

pub(super) fn redo(work: &mut Work) -> Result<Option<Change>> {
    step(&mut work.document, &mut work.redo, &mut work.undo)
}

fn step(
    document: &mut Option<Document>,
    from: &mut Vec<Change>,
    to: &mut Vec<Change>,
) -> Result<Option<Change>> {
    let Some((document, change)) = document.as_mut().zip(from.pop()) else { return Ok(None) };
    let text = applied(&change, &document.text)?;
    let nodes = (change.nodes.1, change.nodes.0);
    to.push(Change { nodes, ..difference(&text, &document.text) });
    document.text = text;
    Ok(Some(change))
}
