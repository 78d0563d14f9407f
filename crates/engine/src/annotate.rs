//! Writing a review into a record, in place of any earlier one.

use crate::game::Action;
use crate::pgn4::{Line, Record, Style, Turn, move_text};
use crate::position::{Mode, Move, Position};
use crate::{Engine, Lapse, Limits, Review, Score};

/// How much of the better line is shown: two rounds.
const VARIATION_PLIES: usize = 8;
/// The comment that closes a variation of ours.
const MARK: &str = "[%engine]";
const LAPSES: [(Lapse, &str); 2] =
    [(Lapse::Mistake, "? Mistake."), (Lapse::Blunder, "?? Blunder.")];
/// Ends a remark whose better move a variation of the user's holds already.
const ALREADY: &str = ", as in the variation";

impl Engine {
    /// `record` with its [review](Self::review_record) written in: an evaluation after each move of
    /// a live player, and for each lapse a remark and the better line.
    ///
    /// What an earlier call wrote is replaced. All else stays, and so does a line of the engine's
    /// that someone has since added to.
    ///
    /// ```
    /// use quadrille_engine::{Engine, Limits};
    ///
    /// let (mut engine, limits) = (Engine::new(), Limits::new().depth(2));
    /// let once = engine.annotate(&"1. h2-h3 { mine }".parse()?, &limits);
    /// assert!(once.to_string().contains("{ mine }  { [%eval "));
    /// assert_eq!(engine.annotate(&once, &limits).to_string(), once.to_string());
    /// # Ok::<(), quadrille_engine::pgn4::ReadError>(())
    /// ```
    #[must_use]
    pub fn annotate(&mut self, record: &Record, limits: &Limits) -> Record {
        self.annotate_with(record, limits, || {})
    }

    /// The same, with a call of `progress` after each turn.
    #[must_use]
    pub fn annotate_with(
        &mut self,
        record: &Record,
        limits: &Limits,
        mut progress: impl FnMut(),
    ) -> Record {
        let (mut annotated, mut game) = (record.clone(), record.game().restarted());
        for (index, review) in self.review_record(record, limits).enumerate() {
            let turn = &record.turns()[index];
            if let Some(review) = review {
                remove_earlier(&mut annotated, index, turn, &review);
                write(&mut annotated, index, game.position(), &review);
            }
            turn.apply(&mut game).expect("a record's turns are legal");
            progress();
        }
        annotated
    }
}

fn better_line(review: &Review) -> impl Iterator<Item = Move> {
    review.best().moves().iter().copied().take(VARIATION_PLIES)
}

fn moves(line: &Line) -> impl Iterator<Item = Move> {
    line.turns().iter().filter_map(Turn::played)
}

fn write(record: &mut Record, index: usize, position: &Position, review: &Review) {
    // Teams scores are Red and Yellow's throughout, so that they read as one curve.
    let flipped = position.mode() == Mode::Teams && position.turn().index() % 2 == 1;
    let text = |score: Score| if flipped { -score } else { score }.text();
    let mut comment = format!("[%eval {}]", text(review.played().score()));
    if let Some((_, lapse)) = LAPSES.iter().find(|(lapse, _)| review.lapse() == Some(*lapse)) {
        let (better, variations) = (review.best().moves()[0], record.turns()[index].variations());
        let (known, count) =
            (variations.iter().any(|line| moves(line).next() == Some(better)), variations.len());
        let name = move_text(position, better, Style::default()).unwrap_or(better.to_string());
        let (score, already) = (text(review.best().score()), if known { ALREADY } else { "" });
        comment += &format!(" {lapse} {name} gives {score}{already}.");
        if !known && record.add_variation(index, better_line(review).map(Action::Move)).is_ok() {
            record
                .comments_after_variation(index, count)
                .into_iter()
                .for_each(|it| it.push(MARK.into()));
        }
    }
    record.comments_after(index + 1).into_iter().for_each(|it| it.push(comment.clone()));
}

/// Takes out what is ours of `turn`, which stands at `index`.
fn remove_earlier(record: &mut Record, index: usize, turn: &Turn, review: &Review) {
    let mut advised = None;
    if let Some(comments) = record.comments_after(index + 1) {
        comments.retain_mut(|comment| {
            let Some((better, rest)) = split_remark(comment) else { return true };
            advised = better.map(String::from).or(advised.take());
            *comment = rest.trim_start().into();
            !comment.is_empty()
        });
    }
    let has_mark =
        |line: &Line| line.turns().iter().any(|it| it.comments().iter().any(|it| it == MARK));
    // Version 0.1.0 marked no line. Its own came last, but it added none where the user had one with
    // that move. So such a line stays if it would only make way for another with the same move.
    let is_unmarked_ours = |line: &Line| {
        let first = line.turns().first().map(|first| first.text(Style::default()).to_string());
        let is_rival = review.lapse().is_some()
            && moves(line).next() == better_line(review).next()
            && !moves(line).eq(better_line(review));
        advised.is_some()
            && first == advised
            && turn.variations().last() == Some(line)
            && !turn.variations().iter().any(has_mark)
            && is_untouched(line, &[])
            && !is_rival
    };
    record.retain_variations(index, |line| !is_untouched(line, &[MARK]) && !is_unmarked_ours(line));
}

/// Whether `line` is no longer than ours are, and holds nothing but moves and then `closing`.
fn is_untouched(line: &Line, closing: &[&str]) -> bool {
    let Some((last, earlier)) = line.turns().split_last() else { return false };
    line.comments().is_empty()
        && moves(line).count() <= VARIATION_PLIES
        && line.turns().iter().all(|turn| turn.variations().is_empty())
        && earlier.iter().all(|turn| turn.comments().is_empty())
        && last.comments() == closing
}

/// For a comment that starts as ours do: the move whose line it came with, and the text after it.
fn split_remark(comment: &str) -> Option<(Option<&str>, &str)> {
    let rest = after_score(comment.strip_prefix("[%eval ")?)?.strip_prefix(']')?;
    let lapse = || {
        let remark =
            LAPSES.iter().find_map(|(_, lapse)| rest.strip_prefix(' ')?.strip_prefix(lapse))?;
        let (better, remark) = remark.strip_prefix(' ')?.split_once(' ')?;
        let remark = after_score(remark.strip_prefix("gives ")?)?;
        Some(match remark.strip_prefix(ALREADY) {
            Some(remark) => (None, remark.strip_prefix('.')?),
            None => (Some(better), remark.strip_prefix('.')?),
        })
    };
    Some(lapse().unwrap_or((None, rest)))
}

/// The text after a score as [`Score::text`] writes it.
fn after_score(text: &str) -> Option<&str> {
    fn digits(text: &str) -> (usize, &str) {
        let rest = text.trim_start_matches(|c: char| c.is_ascii_digit());
        (text.len() - rest.len(), rest)
    }
    if let Some(mate) = text.strip_prefix("#-").or(text.strip_prefix('#')) {
        let (1.., rest) = digits(mate) else { return None };
        return Some(rest);
    }
    let (1.., rest) = digits(text.strip_prefix(['+', '-'])?) else { return None };
    let (2, rest) = digits(rest.strip_prefix('.')?) else { return None };
    Some(rest)
}
