//! Telling what an earlier review wrote into a record from what people and other programs wrote.

use super::{SIGNATURE, moves};
use crate::line::LINE_PLIES;
use crate::{GameReview, TurnReview};
use quadrille_pgn4::{Line, Record, Style, Turn};
use regex_lite::Regex;
use std::sync::LazyLock;

const SCORE: &str = r"(?:#-?\d+|[+-]\d+\.\d\d)";

/// A comment as [`GameReview::annotated`] writes it. The groups hold words that a user has added.
static SIGNED: LazyLock<Regex> = LazyLock::new(|| {
    let sentence = concat!(
        r"\?! Inaccuracy|\? Mistake|\?\? Blunder|Misses mate in \d+|Could have claimed the win",
        r"|(?:Winning chances|Expected place [\d.]+ to [\d.]+, chance of first) \d+% to \d+%",
        r"|Better is [^ .]+|! Only move|Why: (?:Allows|Gives|Leaves|Lets|Loses|Misses|Plays) [^.]+",
    );
    let ours = format!(r"\[%eval {SCORE}\](?: (?:{sentence})\.)*");
    pattern(&format!(r"(?s)^(.*?){ours}((?:[^\[]|\[[^%])*?)\[%engine\](.*)$"))
});

/// The start of a comment as Quadrille 0.1.0 wrote it, with no signature.
static UNSIGNED: LazyLock<Regex> = LazyLock::new(|| {
    let verdict = format!(r" (?:\? Mistake|\?\? Blunder)\. (?<better>\S+) gives {SCORE}");
    pattern(&format!(r"^\[%eval {SCORE}\](?:{verdict}(?<known>, as in the variation)?\.)?"))
});

fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("the pattern is sound")
}

/// Whether Quadrille 0.1.0 wrote the game's unsigned evaluations. Other programs write the same form, so
/// this is assumed only if every move has an evaluation, and some move has a 0.1.0 verdict.
pub(super) fn are_bare_evals_ours(review: &GameReview) -> bool {
    let judged = review.turns().iter().filter(|turn| turn.score.is_some());
    let mut judged = judged.map(|turn| &review.record.turns()[turn.turn - 1]);
    let mut comments = judged.clone().flat_map(|turn| turn.comments());
    comments.any(|comment| has_unsigned_verdict(comment))
        && judged.all(|turn| turn.comments().iter().any(|comment| UNSIGNED.is_match(comment)))
}

/// Removes earlier reviews' comments and variations from the main line's turn at `index`. `review` is
/// the new review of that turn. With `bare_evals`, an unsigned evaluation goes even if it has no verdict.
pub(super) fn remove(record: &mut Record, index: usize, review: &TurnReview, bare_evals: bool) {
    let Some(comments) = record.comments_after(index + 1) else { return };
    comments.retain_mut(|comment| {
        let Some(found) = SIGNED.captures(comment) else { return true };
        let theirs = found.extract::<3>().1.map(str::trim);
        *comment = Vec::from_iter(theirs.into_iter().filter(|it| !it.is_empty())).join(" ");
        !comment.is_empty()
    });
    let advised = remove_unsigned(comments, bare_evals);

    // Version 0.1.0 added its unsigned line as the last variation, unless the user already had a
    // line with that move. So the line may be the user's, and it stays if the new review would only
    // replace it with another that begins with the same move.
    let variations = record.turns()[index].variations();
    let is_signed = |line: &Line| {
        line.turns().iter().any(|turn| turn.comments().iter().any(|it| it == SIGNATURE))
    };
    let unsigned = variations.last().filter(|line| {
        let first = line.turns().first().map(|first| first.text(Style::default()).to_string());
        let is_rival = review.is_notable()
            && moves(line).next() == review.better_moves.first().copied()
            && !moves(line).eq(review.better_moves.iter().copied());
        advised.is_some()
            && first == advised
            && !variations.iter().any(is_signed)
            && is_untouched(line, &[])
            && !is_rival
    });
    let unsigned = unsigned.cloned();
    record.retain_variations(index, |line| {
        !is_untouched(line, &[SIGNATURE]) && Some(line) != unsigned.as_ref()
    });
}

/// Removes a comment by version 0.1.0. Returns the better move, if that version added a line for it.
fn remove_unsigned(comments: &mut Vec<String>, bare_evals: bool) -> Option<String> {
    let with_verdict = comments.iter().rposition(|comment| has_unsigned_verdict(comment));
    let bare = comments.iter().rposition(|comment| UNSIGNED.is_match(comment));
    let place = with_verdict.or(bare.filter(|_| bare_evals))?;
    let comment = comments.remove(place);
    let found = UNSIGNED.captures(&comment)?;
    let theirs = comment[found[0].len()..].trim_start();
    if !theirs.is_empty() {
        comments.insert(place, theirs.into());
    }
    found.name("better").filter(|_| found.name("known").is_none()).map(|it| it.as_str().into())
}

fn has_unsigned_verdict(comment: &str) -> bool {
    UNSIGNED.captures(comment).is_some_and(|found| found.name("better").is_some())
}

/// Whether `turn` mates, or takes a king.
fn is_mate(turn: &Turn) -> bool {
    let text = turn.text(Style::default()).to_string();
    text.contains('#') || text.contains("xK")
}

/// Whether `line` looks as a review left it: short or ending in mate, with only moves and then the
/// comments `closing`.
fn is_untouched(line: &Line, closing: &[&str]) -> bool {
    let Some((last, earlier)) = line.turns().split_last() else { return false };
    line.comments().is_empty()
        && (moves(line).count() <= LINE_PLIES || is_mate(last))
        && line.turns().iter().all(|turn| turn.variations().is_empty())
        && earlier.iter().all(|turn| turn.comments().is_empty())
        && last.comments() == closing
}
