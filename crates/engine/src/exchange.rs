//! Static exchange evaluation for Teams, played out in the order of turns.
//!
//! After a capture, both enemies get a turn before the piece can leave again. So either may take
//! back, and the first leaves it to the second if that one has the cheaper piece. A player who is
//! in check spends that turn on the check.

use crate::geometry::{Color, ColorSet, Square, SquareSet};
use crate::position::{Move, PieceKind, Position};
use crate::score::Value;

/// What a piece is worth in an exchange. No exchange pays for a king.
#[inline(always)]
pub(crate) fn worth(kind: PieceKind) -> Value {
    [100, 300, 425, 500, 1050, 1050, 20_000][kind.index()]
}

/// What `mv` wins at once, by capture and by promotion.
#[inline(always)]
pub(crate) fn booty(position: &Position, mv: Move) -> Value {
    let pawn = worth(PieceKind::Pawn);
    position.piece_at(mv.to()).map_or(0, |piece| worth(piece.kind()))
        + position.en_passant_victim(mv).map_or(0, |_| pawn)
        + mv.promotion().map_or(0, |kind| worth(kind) - pawn)
}

/// Whether `mv`, and the best captures on its square after it, win at least `threshold` for the
/// mover's team. The players in `checked` are in check once the move is made.
#[inline(always)]
pub(crate) fn wins_at_least(
    position: &Position,
    mv: Move,
    mut checked: ColorSet,
    threshold: Value,
) -> bool {
    let Some(mover) = position.piece_at(mv.from()) else { return false };
    // How far the team that captured last is ahead of what it needs.
    let mut lead = booty(position, mv) - threshold;
    let mut exposed = worth(mv.promotion().unwrap_or(mover.kind()));
    if lead < 0 || lead >= exposed {
        return lead >= 0;
    }
    let mut occupied = position.occupied().without(mv.from()).without(mv.to());
    if let Some(pawn) = position.en_passant_victim(mv) {
        occupied = occupied.without(pawn);
    }
    let (mut holder, mut ours) = (position.turn(), true);
    loop {
        let attackers = position.attackers_among(mv.to(), occupied);
        let mut taker = None;
        for player in [holder.next(), holder.after(3)] {
            if checked.contains(player) {
                checked = checked.without(player);
            } else if let Some(other) = cheapest(position, player, attackers)
                && taker.is_none_or(|taker: Taker| other.kind < taker.kind)
            {
                taker = Some(other);
            }
        }
        let Some(taker) = taker else { return ours };
        // The other team needs to do strictly better than the threshold allows.
        (lead, exposed) = (exposed - lead - 1, worth(taker.kind));
        (holder, ours) = (taker.player, !ours);
        if lead >= exposed {
            return ours;
        }
        occupied = occupied.without(taker.from);
    }
}

#[derive(Clone, Copy)]
struct Taker {
    player: Color,
    kind: PieceKind,
    from: Square,
}

#[inline(always)]
fn cheapest(position: &Position, player: Color, attackers: SquareSet) -> Option<Taker> {
    let mut cheapest: Option<Taker> = None;
    for from in attackers & position.by_color(player) {
        let kind = position.piece_at(from)?.kind();
        if cheapest.is_none_or(|taker| kind < taker.kind) {
            cheapest = Some(Taker { player, kind, from });
        }
    }
    cheapest
}
