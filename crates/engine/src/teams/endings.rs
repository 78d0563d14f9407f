//! The ways in which a line ends: mate, stalemate, king capture, and the draws by rule.

use super::Search;
use super::kings::Checks;
use quadrille_attacks::Backend;
use quadrille_game::{fifty_moves_passed, too_little_material};
use quadrille_movegen::MoveGen;
use quadrille_position::PieceKind;
use quadrille_search::value::{DRAW, MAX_PLY, Value, loss_in, win_in};

impl<B: Backend> Search<'_, B> {
    /// The node's value, if no search is needed to know it.
    #[inline(always)]
    pub(super) fn ending(&mut self, checks: Checks) -> Option<Value> {
        if self.is_drawn_by_rule() {
            // A mate on the last of the fifty moves stands.
            return Some(if self.position.is_checkmate() { loss_in(self.ply) } else { DRAW });
        }
        if checks.king_hangs {
            return Some(self.take_king());
        }
        (self.ply >= MAX_PLY).then(|| self.evaluate())
    }

    /// The value of a node whose player has no legal move.
    #[inline(always)]
    pub(super) fn without_moves(&self, checks: Checks) -> Value {
        if checks.checked.contains(self.position.turn()) { loss_in(self.ply) } else { DRAW }
    }

    #[cold]
    fn take_king(&mut self) -> Value {
        let kings = self.position.by_kind(PieceKind::King);
        if let Some(&mv) = self.position.captures().iter().find(|mv| kings.contains(mv.to())) {
            self.pv.clear(self.ply + 1);
            self.pv.extend(self.ply, mv);
        }
        win_in(self.ply + 1)
    }

    #[inline(always)]
    fn is_drawn_by_rule(&self) -> bool {
        match self.position.clock() {
            0 => too_little_material(&self.position),
            _ => fifty_moves_passed(&self.position) || self.is_repetition(),
        }
    }

    /// A position that repeats within the search can be forced to repeat again, so its second occurrence
    /// is a draw. A position from before the root is a draw only at its third occurrence.
    #[inline(always)]
    fn is_repetition(&self) -> bool {
        let mut seen = false;
        // Each player needs two moves to get back, and the turn comes round every four plies.
        let mut plies_ago = 8;
        while plies_ago <= self.frames[self.ply].repeatable {
            let hash = match self.ply.checked_sub(plies_ago) {
                Some(ply) => self.frames[ply].hash,
                None => {
                    let before_root = self.game.repeatable_hashes();
                    before_root[before_root.len() + self.ply - plies_ago]
                }
            };
            if hash == self.position.hash() {
                if seen || plies_ago < self.ply {
                    return true;
                }
                seen = true;
            }
            plies_ago += 4;
        }
        false
    }
}
