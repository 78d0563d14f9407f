//! Which moves to try first, and which to leave out.

use super::Search;
use super::exchange::{gain, prize};
use crate::ordering::{HISTORY_LIMIT, PLY, kind_at, lateness, take_best, with_gravity};
use quadrille_attacks::Backend;
use quadrille_geometry::{ByColor, Square};
use quadrille_movegen::{MoveGen, Selection};
use quadrille_position::{CheckInfo, Move, Position};

const HASHED: i32 = 1 << 30;
/// From this rank up, a move is never pruned.
pub(super) const TACTICAL: i32 = 1 << 20;
const KILLER: i32 = 1 << 16;

/// The history heuristic: how often each player's quiet moves have caused a cutoff. The first seven
/// tables are by piece and destination, and the eighth is by origin.
pub(crate) struct History(Box<ByColor<[[i16; Square::COUNT]; 8]>>);

impl History {
    pub(crate) fn new() -> Self {
        Self(Box::new(ByColor::new([[[0; Square::COUNT]; 8]; 4])))
    }

    fn reward(&mut self, position: &Position, mv: Move, bonus: i32) {
        for (table, square) in [(kind_at(position, mv.from()).index(), mv.to()), (7, mv.from())] {
            let score = &mut self.0[position.turn()][table][square.index()];
            *score = with_gravity(*score, bonus);
        }
    }

    #[inline(always)]
    fn of(&self, position: &Position, mv: Move) -> i32 {
        let tables = &self.0[position.turn()];
        let arrival = tables[kind_at(position, mv.from()).index()][mv.to().index()];
        i32::from(arrival) + i32::from(tables[7][mv.from().index()] / 2)
    }
}

/// The reduction in whole plies for a quiet move that comes after `tried` others.
#[inline(always)]
pub(super) fn late_move_reduction(depth: i32, tried: usize) -> i32 {
    (PLY / 2 + lateness(depth, tried) * 7 / 8) / PLY
}

#[derive(Clone, Copy)]
pub(super) struct Candidate {
    pub(super) mv: Move,
    pub(super) rank: i32,
}

impl<B: Backend> Search<'_, B> {
    /// Puts every legal move on the stack of candidates.
    #[inline(always)]
    pub(super) fn rank_moves(&mut self, hashed: Option<Move>) {
        let position = self.walker.state.position();
        let checking = CheckInfo::new(self.walker.backend, position);
        let killers = self.killers[self.walker.ply];
        position.fill_moves(Selection::All, &mut self.generated);
        for &mv in self.generated.iter() {
            let noisy = position.is_capture(mv) || mv.promotion().is_some();
            let checks = checking.squares(kind_at(position, mv.from())).intersects(mv.to());
            let mut rank = self.history.of(position, mv);
            if Some(mv) == hashed {
                rank = HASHED;
            } else if (checks || noisy && prize(position, mv) > 0) && gain(position, mv) >= 0 {
                rank += TACTICAL + 2 * HISTORY_LIMIT + 64 * prize(position, mv);
            } else if killers.contains(&Some(mv)) {
                rank += KILLER;
            }
            self.candidates.push(Candidate { mv, rank });
        }
    }

    /// Moves the best of the candidates from index `next` on to that index, and gives it.
    #[inline(always)]
    pub(super) fn take_best(&mut self, next: usize) -> Option<Candidate> {
        take_best(&mut self.candidates[next..], |candidate| candidate.rank)
    }

    /// Rewards the quiet move that cut off, and punishes those that were tried before it in vain.
    pub(super) fn update_histories(&mut self, best: Move, failures: &[Move], depth: i32) {
        let (position, killers) =
            (self.walker.state.position(), &mut self.killers[self.walker.ply]);
        if position.is_capture(best) {
            return;
        }
        if killers[0] != Some(best) {
            *killers = [Some(best), killers[0]];
        }
        let bonus = (300 * depth).min(1500);
        self.history.reward(position, best, bonus);
        for &mv in failures {
            self.history.reward(position, mv, -bonus);
        }
    }
}
