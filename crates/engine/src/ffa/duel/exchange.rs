//! What a move wins or loses on its square.

use crate::ordering::kind_at;
use crate::see::piece_value;
use quadrille_game::points;
use quadrille_position::{Move, Position};
use quadrille_search::value::Value;

/// The worth of what `mv` takes and promotes to, in centipawns. A capture counts the mean of its
/// points and the piece's strength, since even a 1-point queen is a danger removed.
#[inline(always)]
pub(super) fn prize(position: &Position, mv: Move) -> Value {
    let mut prize = mv.promotion().map_or(0, |kind| piece_value(kind) / 2);
    for piece in position.captured(mv).into_iter().flatten().filter(|piece| !piece.is_grey()) {
        prize += (100 * points::for_taking(piece) as Value).midpoint(piece_value(piece.kind()));
    }
    prize
}

/// The [`prize`] of `mv`, less the likely loss of the moved piece.
#[inline(always)]
pub(super) fn gain(position: &Position, mv: Move) -> Value {
    let (prize, own) = (prize(position, mv), position.by_color(position.turn()));
    let kind_at = |square| kind_at(position, square);
    let attackers = position.attackers_among(mv.to(), position.occupied().without(mv.from()));
    let Some(taker) = (attackers - own).iter().map(kind_at).min() else { return prize };
    let exposed = piece_value(kind_at(mv.from())) + mv.promotion().map_or(0, piece_value) / 2;
    let regained = if attackers.intersects(own) { piece_value(taker) } else { 0 };
    prize - (exposed - regained).max(0)
}
