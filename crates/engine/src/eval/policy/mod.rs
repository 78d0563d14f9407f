//! The policy of the free-for-all search: how likely each move is to be the best.
//!
//! A move has one feature from each table in `features.rs`, and the sum of their weights is the
//! logarithm of its odds. `cargo xtask policy` fits the weights.

mod features;
mod outlook;

pub use features::{FEATURES, Features};

use super::attacks::Attacks;
use outlook::Outlook;
use quadrille_attacks::Backend;
use quadrille_movegen::{MoveGen, MoveList, Selection};
use quadrille_position::{Move, Position};

/// The weight that stands for 1.
pub const POLICY_UNIT: f32 = 1024.0;

/// The file has a little-endian weight for each feature. New features have none until they are fitted.
static WEIGHTS: [i16; FEATURES.next_power_of_two()] = {
    let stored = include_bytes!("../../../networks/ffa.policy").as_chunks().0;
    let (mut weights, mut feature) = ([0; _], 0);
    while feature < stored.len() && feature < FEATURES {
        weights[feature] = i16::from_le_bytes(stored[feature]);
        feature += 1;
    }
    weights
};

/// It is fastest on positions that differ by only a few moves.
#[derive(Clone, Debug, Default)]
pub(crate) struct Policy {
    attacks: Attacks,
    moves: MoveList,
}

impl Policy {
    /// Gives `visit` each legal move with the logarithm of its odds.
    #[inline(always)]
    pub(crate) fn weigh<B: Backend>(
        &mut self,
        backend: B,
        position: &Position,
        mut visit: impl FnMut(Move, f32),
    ) {
        self.describe(
            backend,
            position,
            #[inline(always)]
            |mv, features| {
                let mut sum = 0;
                for feature in features {
                    sum += i32::from(WEIGHTS[feature % WEIGHTS.len()]);
                }
                visit(mv, sum as f32 / POLICY_UNIT);
            },
        );
    }

    #[inline(always)]
    pub(super) fn describe<B: Backend>(
        &mut self,
        backend: B,
        position: &Position,
        mut visit: impl FnMut(Move, Features),
    ) {
        self.attacks.update(backend, position);
        let outlook = Outlook::new(backend, position, &self.attacks);
        position.fill_moves(Selection::All, &mut self.moves);
        for moves in self.moves.chunk_by(|one, other| one.from() == other.from()) {
            let origin = outlook.origin(moves[0].from());
            for &mv in moves {
                visit(mv, outlook.features(&origin, mv));
            }
        }
    }
}
