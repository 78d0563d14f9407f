//! Mates that a move allows or misses.

use super::{Case, Reason, ReasonKind};
use crate::line::{Mate, first_mate, mates, play, texts};
use crate::survey::Surveyor;
use quadrille_game::{Action, Game};
use quadrille_position::{Mode, Move};

/// The reason against a move that allows a mate which another move would have avoided.
pub(super) fn allowed(case: &mut Case<'_>, surveyor: &mut Surveyor<'_>) -> Option<Reason> {
    if case.game.position().mode() == Mode::Teams {
        let mate =
            first_mate(case.game, &case.line).filter(|it| case.is_mated && it.ply % 2 == 1)?;
        return Some(allowing(case, &case.line, mate));
    }
    ambush(case, surveyor).or_else(|| {
        let (player, instead) = (case.review.player, mates(case.game, &case.better));
        let round = case.game.position().movers().len();
        let is_allowed = |mate: &Mate| {
            // A mate of somebody else is this move's doing only if it comes at once.
            let rounds = if mate.victim == player { 2 } else { 1 };
            let is_near = mate.ply < rounds * round || round == 2;
            let comes_anyway =
                |it: &Mate| it.victim == mate.victim && it.by != player && it.ply <= mate.ply;
            mate.by != player
                && is_near
                && !instead.iter().any(comes_anyway)
                && is_forcing(case.game, &case.line, mate)
        };
        let mate = mates(case.game, &case.line).into_iter().find(is_allowed)?;
        case.review.mark.map(|_| allowing(case, &case.line, mate))
    })
}

/// A mate of the player before their next turn, in the engine's line or in the game itself, where some
/// move was safe from every such mate.
fn ambush(case: &mut Case<'_>, surveyor: &mut Surveyor<'_>) -> Option<Reason> {
    let (game, player) = (case.game, case.review.player);
    let actions = case.actual.iter().take(4).flat_map(|turn| turn.actions());
    let as_move = |action| if let Action::Move(mv) = action { Some(mv) } else { None };
    let actual = Vec::from_iter(actions.map_while(as_move));
    let round = game.position().movers().len();
    let (line, mate) = [&actual, &case.line].into_iter().find_map(|line| {
        let is_ambush = |mate: &Mate| mate.victim == player && (1..round).contains(&mate.ply);
        Some((line, mates(game, line).into_iter().find(is_ambush)?))
    })?;

    let is_safe = |&mv: &Move| !game.risks_mate(mv);
    let reason = allowing(case, line, mate);
    if !case.better.first().is_some_and(is_safe) {
        let safe = Vec::from_iter(game.legal_moves().into_iter().filter(is_safe));
        safe.first()?;
        // After a mark, the better move is the one that the loss was measured against.
        if case.review.mark.is_none() {
            case.better = surveyor.best_line(game, &safe);
        }
    }
    Some(reason)
}

/// Whether the victim is in check at every turn between the line's first move and the mate. A duel's
/// lines are forced without that.
fn is_forcing(game: &Game, line: &[Move], mate: &Mate) -> bool {
    let is_free = |ply: usize| {
        let before = play(game, &line[..ply]);
        before.position().turn() == mate.victim && !before.position().in_check()
    };
    game.position().movers().len() == 2 || !(1..mate.ply).any(is_free)
}

fn allowing(case: &Case<'_>, line: &[Move], Mate { ply, by, victim }: Mate) -> Reason {
    let (before, mv) = (play(case.game, &line[..ply]), line[ply]);
    let kind = before.position().piece_at(mv.from()).expect("a piece moves").kind();
    let (square, whom) = (
        mv.to(),
        if victim == case.review.player { String::new() } else { format!(" of {victim}") },
    );
    let takes_king = before.position().king(victim) == Some(square);
    let text = match ply < case.game.position().movers().len() {
        _ if takes_king => format!("Lets {by}'s {kind} take {victim}'s king on {square}"),
        _ if case.is_mated && ply > 1 => {
            let moves = ply.div_ceil(2);
            format!("Allows a mate in {moves}, which ends with {by}'s {kind} on {square}")
        }
        true => format!("Leaves {square} to {by}'s {kind}, with mate{whom}"),
        false => {
            format!("Allows an attack that ends with {by}'s {kind} on {square}, and mate{whom}")
        }
    };
    case.reason(ReasonKind::AllowsMate, text, &line[..=ply])
}

/// The reason against a move that misses the mate in `moves` of the better line.
pub(super) fn missed(case: &Case<'_>, moves: u32) -> Reason {
    let Mate { ply, victim, .. } = first_mate(case.game, &case.better).expect("it mates");
    let first = &texts(case.game, &case.better[..1])[0];
    let text = match moves {
        1 => format!("Misses {first}, which mates {victim}"),
        _ => format!("Misses {first}, which leads to mate of {victim} in {moves}"),
    };
    case.reason(ReasonKind::MissesMate, text, &case.better[..=ply])
}
