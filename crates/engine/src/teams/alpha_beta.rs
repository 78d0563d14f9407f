//! Alpha-beta with principal-variation search (PVS).

use super::Search;
use super::candidate::{Candidate, is_noisy};
use super::kings::Checks;
use super::move_picker::{MovePicker, Wanted};
use crate::table::{Bound, Entry, best_move_of, packed};
use crate::window::Window;
use arrayvec::ArrayVec;
use quadrille_attacks::Backend;
use quadrille_position::{CheckInfo, Move};
use quadrille_search::value::{DRAW, INFINITE, Value, is_loss, loss_in, win_in};

/// What is known about a node before its moves are tried.
pub(super) struct Node {
    pub(super) depth: i32,
    pub(super) window: Window,
    /// Whether a cut-off is expected here.
    pub(super) cut_node: bool,
    pub(super) checks: Checks,
    pub(super) entry: Option<Entry>,
    /// The evaluator's value, which is what the table stores.
    pub(super) raw_eval: Value,
    /// `raw_eval` after correction history.
    pub(super) eval: Value,
    /// `eval`, or the table's value where that is a better estimate.
    pub(super) estimate: Value,
    /// Whether the mover's team stands better than at its last turn.
    pub(super) improving: bool,
}

/// What is known about a move before it is made.
pub(super) struct MoveInfo {
    pub(super) candidate: Candidate,
    /// How many moves were tried before this one.
    pub(super) tried: usize,
    pub(super) history: i32,
    /// Whether the move is quiet, while the hash move is a capture or a promotion.
    pub(super) quiet_after_noisy_hash_move: bool,
    /// Whether more than two nodes of the next ply have cut off lately.
    pub(super) many_cutoffs: bool,
}

impl<B: Backend> Search<'_, B> {
    pub(super) fn alpha_beta(&mut self, depth: i32, window: Window, cut_node: bool) -> Value {
        if depth <= 0 {
            return self.quiesce(0, window);
        }
        self.backend.enter(
            #[inline(always)]
            || self.visit(depth, window, cut_node),
        )
    }

    #[inline(always)]
    fn visit(&mut self, depth: i32, window: Window, cut_node: bool) -> Value {
        self.pv.clear(self.ply);
        let checks = self.frames[self.ply].checks;
        if let Some(value) = self.ending(checks) {
            return value;
        }
        // Mate-distance pruning: no line from here can beat a mate that is nearer to the root.
        if loss_in(self.ply) >= window.beta {
            return loss_in(self.ply);
        }
        if win_in(self.ply + 1) <= window.alpha {
            return win_in(self.ply + 1);
        }
        let (entry, early_eval) = self.probe(checks);
        if let Some(entry) = entry
            && entry.depth >= depth
            && self.table_cuts_off(entry, window)
        {
            return entry.value;
        }

        let raw_eval = self.static_value(checks, entry, early_eval);
        let eval = self.corrected(raw_eval);
        if !checks.must_respond {
            self.reward_last_move(eval);
        }
        self.frames[self.ply].eval = (!checks.must_respond).then_some(eval);
        let grandchild = &mut self.frames[self.ply + 2];
        (grandchild.killers, grandchild.cutoffs) = ([None; 2], 0);
        let earlier = self.ply.checked_sub(2).and_then(|ply| self.frames[ply].eval);
        let improving = !checks.must_respond && earlier.is_none_or(|earlier| eval > earlier);
        let estimate = entry.map_or(eval, |entry| entry.estimate(eval));
        let mut node =
            Node { depth, window, cut_node, checks, entry, raw_eval, eval, estimate, improving };

        if let Some(value) = self.prune_node(&node) {
            return value;
        }
        // Internal iterative reduction: with no hash move the ordering is poor, and a shallower
        // search finds one sooner.
        if depth >= 3 && entry.is_none_or(|entry| entry.mv == 0) {
            node.depth -= 1;
        }
        self.search_moves(&node)
    }

    /// Whether the stored value can be returned without a search. Near the fifty-move limit it cannot,
    /// because hash keys ignore the count of moves.
    #[inline(always)]
    pub(super) fn table_cuts_off(&self, entry: Entry, window: Window) -> bool {
        !window.is_open() && entry.settles(window.beta) && self.position.clock() < 180
    }

    #[inline(always)]
    fn search_moves(&mut self, node: &Node) -> Value {
        let hash_move = node.entry.and_then(best_move_of);
        let hash_move_is_noisy = hash_move.is_some_and(|mv| is_noisy(&self.position, mv));
        let mut picker = MovePicker::new(self, hash_move, node.checks.checked, Wanted::All);
        let (check_info, rows) =
            (CheckInfo::new(self.backend, &self.position), self.continuation_rows());
        let (mut window, mut best, mut best_move) = (node.window, -INFINITE, None);
        let mut failures = ArrayVec::<Move, 32>::new();
        let mut tried = 0;
        while let Some(candidate) = picker.next(self, &check_info) {
            let Candidate { mv, noisy, .. } = candidate;
            let info = MoveInfo {
                candidate,
                tried,
                history: if noisy { 0 } else { self.quiet_history(rows, &candidate) },
                quiet_after_noisy_hash_move: hash_move_is_noisy && !noisy,
                many_cutoffs: self.frames[self.ply + 1].cutoffs > 2,
            };
            tried += 1;
            // Nothing is pruned until a move escapes mate, so every mate that is reported is real.
            if !is_loss(best) {
                if node.skips_quiets(&info, window.alpha) {
                    picker.keep_tactical(self);
                    if !noisy && !candidate.checks {
                        continue;
                    }
                }
                if node.history_prunes(&info) || self.see_prunes(node, &info) {
                    continue;
                }
            }

            let (depth, reduction) = (node.depth - 1, node.reduction(&info));
            // The children of a new node wait for memory in another way: see `probe`.
            if node.entry.is_some() {
                picker.prefetch_next(self);
            }
            let undo = self.do_move(&check_info, &candidate);
            let value = self.pvs(depth, reduction, window, info.tried == 0, node.cut_node);
            self.undo_move(undo);
            if self.counter.is_stopped() {
                picker.release(self);
                return DRAW;
            }

            best = best.max(value);
            if value > window.alpha {
                best_move = Some(mv);
                if node.window.is_open() {
                    self.pv.extend(self.ply, mv);
                }
                if value >= window.beta {
                    self.frames[self.ply].cutoffs += 1;
                    self.update_histories(mv, &failures, node.depth);
                    break;
                }
                window.alpha = value;
            }
            failures.try_push(mv).ok();
        }
        picker.release(self);
        if tried == 0 {
            return self.without_moves(node.checks);
        }
        let bound = Bound::of(best, node.window.alpha, window.beta);
        self.correct(node, best, bound, best_move);
        let entry = Entry {
            mv: packed(best_move),
            value: best,
            eval: node.raw_eval,
            depth: node.depth,
            bound,
        };
        self.table.store(self.position.hash(), self.ply, entry);
        best
    }

    /// The value of the move just made, for the team that made it.
    ///
    /// The first move gets the whole window. Any other must first show, at a reduced depth and
    /// then at the full depth, that it beats the best so far.
    #[inline(always)]
    pub(super) fn pvs(
        &mut self,
        depth: i32,
        reduction: i32,
        window: Window,
        is_first: bool,
        cut_node: bool,
    ) -> Value {
        if !is_first {
            let test = Window::above(window.alpha).flipped();
            let reduced = (depth - reduction).max(0);
            let mut value = -self.alpha_beta(reduced, test, reduced < depth || !cut_node);
            if value > window.alpha && reduced < depth && !self.counter.is_stopped() {
                value = -self.alpha_beta(depth, test, !cut_node);
            }
            if value <= window.alpha || !window.is_open() || self.counter.is_stopped() {
                return value;
            }
        }
        -self.alpha_beta(depth, window.flipped(), !window.is_open() && !cut_node)
    }
}
