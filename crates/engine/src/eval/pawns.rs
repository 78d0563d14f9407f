//! Pawns near promotion.

use super::context::Context;
use super::terms::{PAWN, PROMOTING, RUNNER, Tally};
use quadrille_attacks::Backend;
use quadrille_geometry::{Color, SquareSet, pawn_pushes, ray};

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

/// A pawn is a runner when it is at most this many steps from promotion.
const RUNNER_STEPS: u8 = 5;

impl<B: Backend> Context<'_, B> {
    #[inline(always)]
    pub(super) fn count_pawns(&self, tally: &mut impl Tally) {
        let (player, occupied) = (self.player, self.position.occupied());
        let goal = self.position.rules().promotion_rank() - 1;
        let from_row = |row: u8| FROM_ROW[player.index()][usize::from(row) % 16];
        let runners =
            self.wide(self.own.pieces[PAWN]) & from_row(goal.saturating_sub(RUNNER_STEPS));
        if runners.is_empty() {
            return;
        }
        let guarded = self.attacked - self.defended;
        for pawn in (runners - from_row(goal)).squares() {
            let step = self.wide(pawn_pushes(player, pawn));
            let path = self.wide(ray(pawn, player.forward())) - from_row(goal + 1);
            let freedom = match () {
                // `step` is empty for a pawn that faces a missing corner of the board.
                _ if (step - occupied).is_empty() => 0,
                _ if step.intersects(guarded) => 1,
                _ if path.intersects(guarded | occupied) => 2,
                _ => 3,
            };
            let steps = usize::from(goal - pawn.row(player));
            tally.add(RUNNER.at([steps - 1, freedom]), 1);
            tally.add_if(PROMOTING.at([self.seat]), steps == 1 && freedom == 3);
        }
    }
}
