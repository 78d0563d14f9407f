//! Pieces under attack.
//!
//! Quiescence sees only the mover's captures. What the other three players can take is left to
//! these terms.

use super::activity::Activity;
use super::terms::{ATTACKED, ATTACKED_BY_BOTH, Tally, class, enemies};
use crate::geometry::Color;
use crate::position::{PieceKind, Position};

const UNDEFENDED: usize = 0;
const OUTPRICED: usize = 1;
const HELD: usize = 2;

#[inline(always)]
pub(super) fn survey(
    position: &Position,
    activity: &Activity,
    player: Color,
    seat: usize,
    tally: &mut impl Tally,
) {
    let defended = activity.of_team(player);
    let targets = position.by_color(player)
        - position.by_kind(PieceKind::King)
        - (position.by_kind(PieceKind::Pawn) & defended);
    let mut gains = [false; 2];
    for (side, enemy) in enemies(player).into_iter().enumerate() {
        let reach = &activity.0[enemy];
        for square in targets & reach.all {
            let Some(piece) = position.piece_at(square) else { continue };
            let class = class(piece.kind());
            let plight = match () {
                _ if !defended.contains(square) => UNDEFENDED,
                _ if reach.by_class[..class].iter().any(|set| set.contains(square)) => OUTPRICED,
                _ => HELD,
            };
            gains[side] |= plight != HELD && piece.kind() != PieceKind::Pawn;
            tally.add(player, ATTACKED.at([seat, side, class, plight]), 1);
        }
    }
    tally.add(player, ATTACKED_BY_BOTH.at([seat]), i32::from(gains == [true; 2]));
}
