//! Null-move pruning: a team that is still ahead after a pass needs no full search.

use super::Search;
use super::alpha_beta::Node;
use super::kings::Checks;
use crate::window::Window;
use quadrille_attacks::Backend;
use quadrille_geometry::ColorSet;
use quadrille_position::PieceKind::{King, Pawn};
use quadrille_search::value::{Value, is_win};

/// From this depth a cut-off must be confirmed by a search without null moves.
const VERIFIED_DEPTH: i32 = 10;

impl<B: Backend> Search<'_, B> {
    /// The caller has made sure that the mover is not in check.
    #[inline(always)]
    pub(super) fn null_move_search(&mut self, node: &Node) -> Option<Value> {
        let (beta, lead) = (node.window.beta, node.estimate - node.window.beta);
        let just_passed = self.frames[self.ply].last_move.is_none();
        if node.depth < 3
            || lead < 0
            || just_passed
            || self.ply < self.null_move_min_ply
            || self.may_be_in_zugzwang()
        {
            return None;
        }
        debug_assert!(self.position.can_do_null_move());
        let depth = node.depth - 4 - node.depth / 3 - (lead / 250).min(2);
        let test = Window::above(beta - 1);

        let undo = self.position.do_null_move();
        self.table.prefetch(self.position.hash());
        let anchors = self.frames[self.ply].anchors;
        let child = &mut self.frames[self.ply + 1];
        (child.last_move, child.repeatable, child.anchors) = (None, 0, anchors);
        child.hash = self.position.hash();
        child.checks = Checks::new(&self.position, node.checks.checked, ColorSet::EMPTY);
        self.descend();
        let value = -self.alpha_beta(depth, test.flipped(), !node.cut_node);
        self.ply -= 1;
        self.position.undo_null_move(undo);

        if self.counter.is_stopped() {
            return Some(value);
        }
        let holds = value >= beta && (node.depth < VERIFIED_DEPTH || self.verify(depth, test));
        // A mate found after a null move is not real, since passing is illegal.
        holds.then_some(if is_win(value) { beta } else { value })
    }

    /// A player with only pawns and a king often has no harmless move, whatever the partner owns.
    #[inline(always)]
    fn may_be_in_zugzwang(&self) -> bool {
        let position = &self.position;
        (position.by_color(position.turn()) - position.by_kind(Pawn) - position.by_kind(King))
            .is_empty()
    }

    fn verify(&mut self, depth: i32, test: Window) -> bool {
        let outer =
            std::mem::replace(&mut self.null_move_min_ply, self.ply + depth.max(1) as usize);
        let value = self.alpha_beta(depth, test, false);
        self.null_move_min_ply = outer;
        value >= test.beta
    }
}
