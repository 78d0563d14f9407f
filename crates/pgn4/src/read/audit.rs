//! Compares the `Result` and `Termination` tags with the replay.

use crate::result::{ResultTag, score_text, squeezed};
use crate::syntax::tags::Tags;
use crate::{Warning, WarningKind, teams_result};
use quadrille_game::notation::excerpt;
use quadrille_game::{Game, Reason};
use quadrille_geometry::Color;

/// A warning for each stated result that does not fit `game`. `after_moves` is a result that
/// follows the moves, and its offset.
pub(super) fn results(
    tags: &Tags,
    after_moves: Option<(&str, usize)>,
    game: &Game,
) -> Vec<Warning> {
    let tagged = |name| tags.find(name).map(|tag| (&*tag.value, tag.offset));
    let mut warnings = Vec::new();
    if ResultTag::of(game) == ResultTag::Aborted {
        return warnings;
    }
    for (text, place) in tagged("Result").into_iter().chain(after_moves) {
        if !result_fits(&squeezed(text), tags, game) {
            let (given, found) = (excerpt(text), score_text(game));
            let message = format!("the result is given as `{given}`, but the moves give {found}");
            warnings.push(Warning::new(WarningKind::Result, place, message));
        }
    }
    let is_adjudicated = game.outcome().is_some_and(|end| end.reason() == Reason::Adjudication);
    if let Some((text, place)) = tagged("Termination")
        && !(is_adjudicated && names_a_ruling(tags))
        && !termination_fits(&squeezed(text).to_lowercase(), game)
    {
        let found = game
            .outcome()
            .map_or("do not end the game".into(), |end| format!("end it by {}", end.reason()));
        let message =
            format!("the termination `{}` does not fit the moves, which {found}", excerpt(text));
        warnings.push(Warning::new(WarningKind::Result, place, message));
    }
    warnings
}

/// Whether the `Termination` says that a match runner or an arbiter ended the game. chess.com
/// gives every end a token, so a game from there that lacks that token has been cut off.
pub(super) fn names_a_ruling(tags: &Tags) -> bool {
    const WORDS: [&str; 15] = [
        "abandon",
        "adjudicat",
        "connection",
        "crash",
        "death",
        "disconnect",
        "emergency",
        "forfeit",
        "illegal",
        "infraction",
        "invalid",
        "max moves",
        "on time",
        "stalled",
        "timeout",
    ];
    let names_one = |text: String| WORDS.iter().any(|word| text.contains(word));
    tags.get("Termination").is_some_and(|text| names_one(squeezed(text).to_lowercase()))
        && !tags.are_from_chess_com()
}

fn result_fits(claimed: &str, tags: &Tags, game: &Game) -> bool {
    if claimed.is_empty() || claimed == "*" && game.outcome().is_none() {
        return true;
    }
    if teams_result(game).is_some() {
        return game.outcome().is_some() && ResultTag::read(claimed) == ResultTag::of(game);
    }
    let points = game.position().points();
    let mut claims = scores(claimed).unwrap_or_default();
    let mut unnamed = Vec::new();
    let mut fits = claims.len() == 4;
    for color in Color::ALL {
        let name = tags.get(color.name()).map_or(color.name().into(), squeezed);
        match claims.iter().position(|&claim| claim == (name.as_str(), points[color])) {
            Some(index) => drop(claims.swap_remove(index)),
            None if claims.iter().any(|&(other, _)| other == name) => fits = false,
            None => unnamed.push(points[color]),
        }
    }
    // Where names are missing, the scores can still be compared in any order.
    let mut rest: Vec<u32> = claims.into_iter().map(|(_, score)| score).collect();
    rest.sort_unstable();
    unnamed.sort_unstable();
    fits && rest == unnamed
}

/// The pairs of `name: 27 - name: 8 - ...`. Names may hold hyphens and colons.
fn scores(text: &str) -> Option<Vec<(&str, u32)>> {
    let (mut pairs, mut start) = (Vec::new(), 0);
    for (colon, _) in text.match_indices(": ") {
        let rest = &text[colon + 2..];
        let (digits, after) = rest.split_at(rest.bytes().take_while(u8::is_ascii_digit).count());
        if !digits.is_empty() && (after.is_empty() || after.starts_with(" - ")) {
            pairs.push((text.get(start..colon)?, digits.parse().ok()?));
            start = text.len() - after.len() + " - ".len();
        }
    }
    Some(pairs)
}

/// Whether all that is understood of a lower-case `Termination` fits the game.
fn termination_fits(text: &str, game: &Game) -> bool {
    const WORDS: [(&str, &[Reason]); 7] = [
        ("checkmate", &[Reason::Checkmate, Reason::KingCapture]),
        ("stalemate", &[Reason::Stalemate]),
        ("resigned", &[Reason::Resignation]),
        ("on time", &[Reason::Timeout]),
        ("repetition", &[Reason::Repetition]),
        ("50-move", &[Reason::FiftyMoves]),
        ("insuff", &[Reason::InsufficientMaterial]),
    ];
    let reason = game.outcome().map(|outcome| outcome.reason());
    let for_reason = |&(word, reasons): &(&str, &[Reason])| {
        !text.contains(word) || reason.is_some_and(|reason| reasons.contains(&reason))
    };
    let for_result = |&result: &&str| !text.ends_with(result) || teams_result(game) == Some(result);

    // `(Yellow +40)` is the last player's bonus for the kings that were left.
    let (position, bonus) = (game.position(), game.state().leftover_points());
    let for_bonus =
        |color: &Color| match text.split_once(&format!("({} +", color.name().to_lowercase())) {
            Some((_, rest)) => {
                position.live() == (*color).into() && rest.starts_with(&format!("{bonus})"))
            }
            None => true,
        };
    WORDS.iter().all(for_reason)
        && ["1-0", "0-1", "1/2-1/2"].iter().all(for_result)
        && Color::ALL.iter().all(for_bonus)
}
