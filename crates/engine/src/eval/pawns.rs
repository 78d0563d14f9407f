//! Pawn chains, and pawns near promotion.

use super::activity::Activity;
use super::terms::{CHAINED_PAWN, PAWN, PROMOTING, RUNNER, Tally};
use crate::geometry::{Color, SquareSet, pawn_pushes, ray};
use crate::position::{PieceKind, Position};

/// For each colour and row, that row and all beyond it.
static FROM_ROW: [[SquareSet; 16]; 4] = {
    let mut sets = [[SquareSet::EMPTY; 16]; 4];
    let mut index = 4 * 14;
    while index > 0 {
        index -= 1;
        let (color, row) = (index / 14, index % 14);
        sets[color][row] = sets[color][row + 1].union(SquareSet::row(Color::ALL[color], row as u8));
    }
    sets
};

const RUNNER_STEPS: u8 = 5;

#[inline(always)]
pub(super) fn survey(
    position: &Position,
    activity: &Activity,
    player: Color,
    seat: usize,
    tally: &mut impl Tally,
) {
    let pawns = position.pieces(player, PieceKind::Pawn);
    let chained = pawns & activity.0[player].by_class[PAWN];
    tally.add(player, CHAINED_PAWN.at([]), chained.len() as i32);

    let goal = position.rules().promotion_rank() - 1;
    let from_row = |row: u8| FROM_ROW[player.index()][usize::from(row) % 16];
    let runners = pawns & from_row(goal.saturating_sub(RUNNER_STEPS)) - from_row(goal);
    if runners.is_empty() {
        return;
    }
    let guarded = activity.of_team(player.next()) - activity.of_team(player);
    for pawn in runners {
        let step = pawn_pushes(player, pawn);
        let path = ray(pawn, player.forward()) - from_row(goal + 1);
        let freedom = match () {
            // A pawn that faces a corner has no step.
            _ if step.is_empty() || step.intersects(position.occupied()) => 0,
            _ if step.intersects(guarded) => 1,
            _ if path.intersects(position.occupied() | guarded) => 2,
            _ => 3,
        };
        let steps = usize::from(goal - pawn.row(player));
        tally.add(player, RUNNER.at([steps - 1, freedom]), 1);
        tally.add(player, PROMOTING.at([seat]), i32::from(steps == 1 && freedom == 3));
    }
}
