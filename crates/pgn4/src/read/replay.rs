//! Plays a scanned game from each start that fits its tags, until one replay has no flaw.

use super::attempt::{Attempt, Convention};
use super::audit;
use super::scan::{self, Item, Scanned};
use super::two_player::is_two_player;
use crate::error::Fault;
use crate::result::ResultTag;
use crate::rule_sets::promoting_to;
use crate::settings::{self, Candidate, Settings};
use crate::syntax::tags::{Tag, Tags};
use crate::syntax::token::Body;
use crate::{ReadErrorKind, Record, Style, Warning, WarningKind};
use quadrille_game::{Game, Reason};
use quadrille_play::Draws;
use quadrille_position::{Mode, PieceKind, Setup};

/// As much of the record as can be read, and its first fault. At least one of the two is given.
pub(super) fn record(scanned: Scanned<'_>) -> (Option<Record>, Option<Fault>) {
    let (mut record, fault) = play(scanned);
    // An `R` before a fault now ends its line, where it can mean something else. So a broken game is
    // given as it will read once it has been stored.
    if let Some(record) = record.as_mut().filter(|_| fault.is_some())
        && let Ok(text) = record.checked_text(Style::ChessCom)
        && let (Some(stored), None) = play(scan::game(&text).0)
    {
        (record.main, record.game) = (stored.main, stored.game);
    }
    (record, fault)
}

fn play(mut scanned: Scanned<'_>) -> (Option<Record>, Option<Fault>) {
    if is_two_player(&scanned) {
        let cause = "this is two-player PGN; expected a four-player game in PGN4";
        return (None, Some(Fault::new(0, "", ReadErrorKind::TwoPlayer, cause)));
    }
    let first_of = |one: Option<Fault>, other: Option<Fault>| {
        one.into_iter().chain(other).min_by_key(|it| it.offset)
    };
    let settings = match Settings::read(&scanned.tags) {
        Ok(_) if scanned.fault.as_ref().is_some_and(|it| *it.kind == ReadErrorKind::NoGame) => {
            return (None, scanned.fault);
        }
        Ok(settings) => settings,
        Err(fault) => return (None, first_of(Some(fault), scanned.fault)),
    };
    let mut best = best_attempt(&settings, &scanned);
    note_guesses(&mut best, &settings, &scanned);

    let Attempt { mut replayer, main, mut warnings, assumed, fault, cut, .. } = best;
    let fault = first_of(fault, scanned.fault.take());
    if !assumed.is_empty() {
        let message =
            format!("the tags leave it open, so it is assumed that {}", assumed.join(" and "));
        warnings.push(Warning::new(WarningKind::Assumed, 0, message));
    }
    let is_whole = cut.is_none() && !scanned.is_cut;
    let result_place = scanned.result.map_or(scanned.tags.offset("Result"), |(_, offset)| offset);
    let was_ruled = is_whole && audit::names_a_ruling(&scanned.tags);
    let stated = scanned.stated();
    let reached =
        if is_whole || stated != ResultTag::Aborted { stated } else { ResultTag::Nothing };
    let is_decided = replayer.close(main.turns.last(), reached, was_ruled);
    if is_decided {
        let message = "the moves do not end the game, so only its stated Result decides it";
        warnings.push(Warning::new(WarningKind::Result, result_place, message));
    }
    if is_whole && ends_in_a_claim(&scanned.tags, &replayer.game) {
        let claimant = replayer.game.position().turn();
        let message = format!(
            "the old export stops with {claimant} safely ahead, which is read as a claimed win"
        );
        let warning = Warning::new(WarningKind::Assumed, scanned.tags.offset("Site"), message);
        warnings.extend(replayer.game.resign().ok().map(|_| warning));
    }
    let mut misfits = audit::results(&scanned.tags, scanned.result, &replayer.game);
    let is_reached = is_decided || misfits.is_empty() && replayer.game.outcome().is_some();
    warnings.extend(settings::near_misses(&scanned.tags));
    warnings.extend(scanned.warnings);
    let mut record = Record {
        tags: scanned.tags,
        title: scanned.title,
        result: scanned.result.map(|(text, _)| text.into()),
        notes: scanned.notes,
        warnings,
        main,
        game: replayer.game,
    };
    if fault.is_some() && !is_reached && withdraw_result(&mut record) {
        let message = "the moves that can be played do not reach the stated result";
        misfits = vec![Warning::new(WarningKind::Result, result_place, message)];
    }
    record.warnings.append(&mut misfits);
    (Some(record), fault)
}

/// Renames a broken game's `Result` and `Termination`, which its moves do not reach. Tells whether
/// it had any.
fn withdraw_result(record: &mut Record) -> bool {
    let after_moves = record.result.take_if(|result| result != "*");
    let after_moves = after_moves.filter(|result| record.tag("Result") != Some(result));
    record.tags.0.extend(after_moves.map(|result| Tag::new("Result", result)));
    let mut said = false;
    for tag in record.tags.0.iter_mut().filter(|tag| !["", "*"].contains(&&*tag.value)) {
        if let Some(known) = ["Result", "Termination"].iter().find(|name| tag.is(name)) {
            (tag.name, said) = (format!("Stated{known}"), true);
        }
    }
    said
}

/// Whether `item` is an `R` or a `T` without a move.
fn is_lone_departure(item: &Item<'_>) -> bool {
    let Item::Turn { token, .. } = item else { return false };
    token.body == Body::Nothing && token.marks.leaving.is_some()
}

/// The first attempt without a flaw, or else the one that comes nearest.
fn best_attempt<'a>(settings: &Settings, scanned: &'a Scanned<'a>) -> Attempt<'a> {
    let mut best: Option<Attempt> = None;
    for convention in [Convention::Standard, Convention::KingsPass, Convention::MatesInTurn] {
        let may_help = match convention {
            Convention::Standard => true,
            Convention::KingsPass => scanned.items.iter().any(is_lone_departure),
            Convention::MatesInTurn => best.as_ref().is_some_and(|best| best.fault.is_some()),
        };
        let fits = |it: &Candidate| {
            convention == Convention::Standard || it.start.mode() == Mode::FreeForAll
        };
        for candidate in settings.candidates().take_while(|_| may_help).filter(fits) {
            let attempt = Attempt::make(candidate, convention, scanned);
            if attempt.fault.is_none() && attempt.warnings.is_empty() {
                return attempt;
            }
            if best.as_ref().is_none_or(|best| attempt.merit() > best.merit()) {
                best = Some(attempt);
            }
        }
    }
    best.expect("there is a candidate")
}

/// Lists among the assumptions each of today's rules that the tags leave open, if the points depend
/// on it.
fn note_guesses(best: &mut Attempt, settings: &Settings, scanned: &Scanned<'_>) {
    let (game, rules) = (&best.replayer.game, best.replayer.game.start().rules());
    if rules.mode() == Mode::Teams {
        return;
    }
    if best.names_a_queen && settings.listed.promotions().is_none() {
        best.assumed.retain(|said| *said != promoting_to(rules));
        best.assumed.push(match rules.promotes_to(PieceKind::Queen) {
            true => promoting_to(rules),
            false => "`=Q` is the 1-point queen".into(),
        });
    }
    // Only draws are scored differently where kings do not walk.
    let is_draw = |reason: Reason| reason.is_limit() || reason == Reason::Agreement;
    let final_points = |game: &Game| game.fork().with_draws(Draws::Automatic).position().points();
    if settings.listed.walking_kings().is_none()
        && rules.walking_kings()
        && best.replayer.end_reason().is_some_and(is_draw)
        && let Ok(start) = Setup::from(game.start()).build(rules.with_walking_kings(false))
    {
        let standing = Candidate { start, assumed: Vec::new() };
        let other = Attempt::make(standing, Convention::Standard, scanned);
        if other.fault.is_none() && final_points(&other.replayer.game) != final_points(game) {
            best.assumed.push("resigned kings walk".into());
        }
    }
}

/// Whether a chess.com export from before walking kings stops where the player to move could claim
/// the win. Exports are of finished games, and in these old ones a claim may have no token.
fn ends_in_a_claim(tags: &Tags, game: &Game) -> bool {
    let position = game.position();
    let old_export =
        tags.get("Site").is_some_and(|site| site.ends_with("chess.com/4-player-chess"))
            && position.mode() == Mode::FreeForAll
            && !position.rules().walking_kings();
    old_export && position.live().len() == 2 && game.can_claim()
}
