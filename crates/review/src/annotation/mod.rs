//! Writing a review into its game's record.

mod earlier;

use crate::{GameReview, Mark, TurnReview};
use quadrille_game::Action;
use quadrille_pgn4::{Line, Record, Turn};
use quadrille_position::Move;

/// Ends each comment and variation that a review writes, so that the next review can recognise it.
const SIGNATURE: &str = "[%engine]";

impl GameReview {
    /// The game with this review written in. Each move of a live player gets an evaluation. A move
    /// with a fault also gets that verdict, the reason, and the better line as a variation.
    ///
    /// What an earlier review wrote is replaced. Everything else stays: other programs' evaluations,
    /// and also any line of the engine's that someone has edited since.
    ///
    /// ```
    /// use quadrille_review::Reviewer;
    ///
    /// let mut reviewer = Reviewer::new().with_nodes(500);
    /// let once = reviewer.review(&"1. h2-h3 { mine }".parse()?).annotated();
    /// assert!(once.to_string().contains("{ mine }  { [%eval "));
    /// assert_eq!(reviewer.review(&once).annotated().to_string(), once.to_string());
    /// # Ok::<(), quadrille_review::pgn4::ReadError>(())
    /// ```
    #[must_use]
    pub fn annotated(&self) -> Record {
        let (mut record, bare_evals) = (self.record.clone(), earlier::are_bare_evals_ours(self));
        for turn in self.turns() {
            let Some(score) = &turn.score else { continue };
            let index = turn.turn - 1;
            earlier::remove(&mut record, index, turn, bare_evals);
            let mut words = format!("[%eval {score}]");
            if turn.is_notable() {
                words.extend(verdict(turn).map(|sentence| format!(" {sentence}.")));
            } else if turn.only_move {
                words += " ! Only move.";
            }
            if let Some(comments) = record.comments_after(index + 1) {
                comments.push(format!("{words} {SIGNATURE}"));
            }
        }
        add_better_lines(&mut record, self.turns());
        record
    }
}

/// The sentences of a verdict. The pattern `SIGNED` in `earlier.rs` must match each of them.
fn verdict(turn: &TurnReview) -> impl Iterator<Item = String> {
    let mark = turn.mark.map(|mark| match mark {
        Mark::Inaccuracy => "?! Inaccuracy".into(),
        Mark::Mistake => "? Mistake".into(),
        Mark::Blunder => "?? Blunder".into(),
    });
    let capitalised = |text: String| text[..1].to_uppercase() + &text[1..];
    let missed = turn.missed.map(|missed| capitalised(missed.to_string()));
    let better = turn.better.first().map(|better| format!("Better is {better}"));
    let reason = turn.reason.as_ref().map(|reason| format!("Why: {}", reason.text));
    [mark, missed, reason, Some(capitalised(turn.change())), better].into_iter().flatten()
}

/// Adds the better line of each notable turn as a variation, unless a variation already begins with
/// the better move.
fn add_better_lines(record: &mut Record, turns: &[TurnReview]) {
    let is_wanted = |turn: &&TurnReview| {
        let variations = record.turns()[turn.turn - 1].variations();
        let is_new = |&better| variations.iter().all(|line| moves(line).next() != Some(better));
        turn.score.is_some() && turn.is_notable() && turn.better_moves.first().is_some_and(is_new)
    };
    let wanted = Vec::from_iter(turns.iter().filter(is_wanted));
    let lines =
        wanted.iter().map(|it| (it.turn - 1, it.better_moves.iter().copied().map(Action::Move)));
    let results = record.add_variations(lines);
    for (turn, _) in wanted.into_iter().zip(results).filter(|(_, result)| result.is_ok()) {
        let index = turn.turn - 1;
        let last = record.turns()[index].variations().len() - 1;
        if let Some(comments) = record.comments_after_variation(index, last) {
            comments.push(SIGNATURE.into());
        }
    }
}

fn moves(line: &Line) -> impl Iterator<Item = Move> {
    line.turns().iter().filter_map(Turn::played)
}
