//! Material that a move loses or fails to win.

use super::{Case, Reason, ReasonKind};
use crate::Mark;
use crate::line::{LINE_PLIES, cut, texts};
use quadrille_game::{Game, points};
use quadrille_geometry::{Color, Square};
use quadrille_position::{Mode, Move, Piece, PieceKind};

/// A difference of one pawn is no reason, since lines differ by that much all the time.
const LEAST_POINTS: i32 = 2;

/// A capture or a promotion in a line.
struct Event {
    ply: usize,
    by: Color,
    /// The kind of piece that moves.
    kind: PieceKind,
    square: Square,
    /// `None` for a promotion.
    taken: Option<Piece>,
    /// What the player's side gains by it, in points. A loss is negative.
    gain: i32,
}

/// What the move loses or misses, if its line ends with less material than the better line does.
pub(super) fn fault(case: &Case<'_>) -> Option<Reason> {
    let [played, better] = [&case.line, &case.better].map(|line| events(case.game, line));
    let [have, could_have] = [&played, &better].map(|it| it.iter().map(|it| it.gain).sum::<i32>());
    if could_have - have < LEAST_POINTS {
        return None;
    }
    // An inaccuracy costs too little to be due to material that goes much later.
    let round = case.game.position().movers().len();
    let plies = if case.review.mark == Some(Mark::Inaccuracy) { round } else { LINE_PLIES };
    let greatest = |events, other, sign| greatest(events, other, sign).filter(|it| it.ply < plies);
    let lost = || loss(case, greatest(&played, &better, -1).filter(|_| have < 0)?);
    let missed = || miss(case, greatest(&better, &played, 1).filter(|_| could_have > 0)?);
    if -have >= could_have { lost().or_else(missed) } else { missed().or_else(lost) }
}

/// The greatest gain (`sign` 1) or loss (`sign` -1) of `events` that the `other` line lacks.
fn greatest<'a>(events: &'a [Event], other: &[Event], sign: i32) -> Option<&'a Event> {
    let is_shared = |one: &Event| {
        other.iter().any(|it| (it.taken, it.square, it.gain) == (one.taken, one.square, one.gain))
    };
    let own = events.iter().filter(|it| sign * it.gain >= LEAST_POINTS && !is_shared(it));
    own.min_by_key(|it| -sign * it.gain)
}

fn loss(case: &Case<'_>, &Event { ply, by, kind, square, taken, .. }: &Event) -> Option<Reason> {
    let line = cut(case.game, &case.line);
    let Some(taken) = taken else {
        let text = format!("Lets {by}'s pawn promote on {square}");
        return Some(case.reason(ReasonKind::AllowsPromotion, text, line));
    };
    let owner = taken.color()?;
    let whose = if owner == case.review.player { "the".into() } else { format!("{owner}'s") };
    let what = format!("{whose} {} on {square} to {by}'s {kind}", taken.kind());
    Some(match ply < case.game.position().movers().len() {
        true => case.reason(ReasonKind::HangsPiece, format!("Leaves {what}"), line),
        false => case.reason(ReasonKind::LosesMaterial, format!("Loses {what}, later on"), line),
    })
}

fn miss(case: &Case<'_>, &Event { ply, square, taken, .. }: &Event) -> Option<Reason> {
    let (line, first) = (cut(case.game, &case.better), &texts(case.game, &case.better[..1])[0]);
    let Some(taken) = taken else {
        let text = format!("Misses {first}, which gets a pawn through to {square}");
        return Some(case.reason(ReasonKind::MissesPromotion, text, line));
    };
    let (verb, owner) = (if ply == 0 { "takes" } else { "wins" }, taken.color()?);
    let text = format!("Misses {first}, which {verb} {owner}'s {} on {square}", taken.kind());
    Some(case.reason(ReasonKind::MissesCapture, text, line))
}

/// The events of the shown part of `line` that concern the mover's side, and the answers to them.
fn events(game: &Game, line: &[Move]) -> Vec<Event> {
    let (mut game, mut events) = (game.fork(), Vec::new());
    let (player, in_teams) = (game.position().turn(), game.position().mode() == Mode::Teams);
    let is_ours = |color: Color| color == player || in_teams && color == player.opposite();
    for (ply, &mv) in line.iter().enumerate() {
        let (position, square) = (game.position(), mv.to());
        let (by, kind) = (position.turn(), position.piece_at(mv.from()).expect("it moves").kind());
        let sign = if is_ours(by) { 1 } else { -1 };
        let (round, is_shown) = (position.movers().len(), ply < LINE_PLIES);
        // A capture in the line's last round may yet be answered. It counts if it is itself an answer,
        // or if it comes at once and is worth the risk.
        let is_answer = events.iter().any(|it: &Event| it.square == square && it.ply + round > ply);
        let is_settled = is_answer || ply + round <= line.len();
        let is_guarded = position.attackers(square).intersects(position.enemies(by));
        let risk = if !is_settled && is_guarded { worth(kind) } else { 0 };
        for taken in position.captured(mv).into_iter().flatten().filter(|it| !it.is_grey()) {
            let concerns_us = is_ours(by) || taken.color().is_some_and(is_ours);
            if concerns_us && (is_answer || is_shown && is_settled || ply < round) {
                let gain = sign * (worth(taken.kind()) - risk).max(0);
                events.push(Event { ply, by, kind, square, taken: Some(taken), gain });
            }
        }
        // In free-for-all a rival's new queen is as much the others' trouble.
        let counts = is_ours(by) || in_teams || position.live().len() == 2;
        if let Some(promoted) = mv.promotion().filter(|_| counts && is_shown) {
            let gain = sign * (worth(promoted) - worth(PieceKind::Pawn));
            events.push(Event { ply, by, kind, square, taken: None, gain });
        }
        game.do_move(mv);
    }
    events
}

/// A piece's points. A one-point queen counts as the queen that she plays like.
fn worth(kind: PieceKind) -> i32 {
    let kind = if kind == PieceKind::OnePointQueen { PieceKind::Queen } else { kind };
    points::for_taking(Piece::new(Color::Red, kind)) as i32
}
