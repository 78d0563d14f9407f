//! Visits: walking down the tree, and adding a position to it.

use super::node::{Edge, Mover, NONE, Node, Stage};
use super::{Forecast, Tree, Walk};
use crate::NodeCounter;
use crate::value::MAX_PLY;

/// The most mates in a row that are played before a new position is evaluated.
pub(super) const MATES: usize = 2;
/// The search looks for the risks of one root move in this many visits.
const WARY_VISITS: u32 = 300;

/// One thread's work on its tree.
pub(super) struct Growth<'a, W: Walk> {
    pub(super) tree: &'a mut Tree<W::Move, W::Forecast>,
    pub(super) walk: &'a mut W,
    pub(super) counter: NodeCounter<'a>,
    /// The moves that the root may choose from.
    pub(super) root_moves: &'a [W::Move],
    /// How many of them need an exact value.
    pub(super) lines: usize,
}

impl<W: Walk> Growth<'_, W> {
    pub(super) fn plant(&mut self, bytes: usize) {
        self.tree.reset(bytes);
        self.tree.mate = self.walk.mate();
        let forecast = self.walk.evaluate();
        self.add_node(Edge { mv: self.root_moves[0], prior: 1.0 }, forecast, Stage::Open);
    }

    /// Gives the root about this many more visits, unless the search is stopped or solved first.
    pub(super) fn grow(&mut self, visits: u32) {
        let goal = self.tree.nodes[0].visits.saturating_add(visits);
        while self.tree.nodes[0].visits < goal && !self.is_done() {
            if self.tree.is_full() {
                self.tree.prune();
            }
            self.visit(0, 0, goal - self.tree.nodes[0].visits);
        }
        if self.tree.nodes[0].visits > WARY_VISITS && !self.is_done() {
            self.look_for_risks(visits.div_ceil(WARY_VISITS) as usize);
        }
    }

    pub(super) fn is_done(&self) -> bool {
        // Even a search that is stopped at once needs a move to report.
        self.tree.nodes[0].child != NONE && self.counter.is_stopped() || self.is_solved()
    }

    pub(super) fn is_solved(&self) -> bool {
        self.tree.nodes[0].stage == Stage::Solved
    }

    /// Visits the node `at` up to `budget` times and at least once, and returns how often.
    fn visit(&mut self, at: usize, ply: usize, budget: u32) -> u32 {
        let mut spent = 0;
        loop {
            let visits = self.visit_child(at, ply, budget - spent);
            self.tree.nodes[at].visits += visits;
            spent += visits;
            let is_solved = self.tree.nodes[at].stage == Stage::Solved;
            if spent >= budget || is_solved || self.counter.is_stopped() || self.tree.is_full() {
                return spent;
            }
        }
    }

    #[inline(always)]
    fn visit_child(&mut self, at: usize, ply: usize, budget: u32) -> u32 {
        if self.tree.nodes[at].edges == 0 && self.tree.nodes[at].stage == Stage::Open {
            self.list_moves(at);
        }
        let (child, visits) = match self.select(at) {
            None => (self.try_next_move(at, ply), 1),
            Some(child) if self.tree.nodes[child].stage == Stage::Solved => {
                self.counter.count(ply + 1);
                self.tree.nodes[child].visits += 1;
                (child, 1)
            }
            Some(child) => {
                // A few more visits would seldom change the choice, so they share one walk down.
                let Node { edge, visits, .. } = self.tree.nodes[child];
                let undo = self.walk.do_move(edge.mv);
                let visits = self.visit(child, ply + 1, budget.min(1 + visits / 4));
                self.walk.undo_move(undo);
                (child, visits)
            }
        };
        let (node, tried) = (&self.tree.nodes[at], &self.tree.nodes[child]);
        // A move counts once for each doubling of its visits, so that no one branch sways the history.
        let has_doubled = tried.visits.leading_zeros() != (tried.visits - visits).leading_zeros();
        if let Some(seat) = node.mover.seat().filter(|_| has_doubled) {
            let gain = tried.values[seat] - node.values[seat];
            self.tree.history.record(seat, W::key(tried.edge.mv), gain);
        }
        if self.tree.nodes[child].stage != Stage::Solved || !self.solve(at, child) {
            self.tree.back_up(at);
        }
        visits
    }

    /// Adds the position after the likeliest untried move of the node `at`, and returns its index.
    #[inline(always)]
    fn try_next_move(&mut self, at: usize, ply: usize) -> usize {
        let node = &mut self.tree.nodes[at];
        let (edge, sibling) = (self.tree.edges[node.first_edge as usize], node.child);
        (node.first_edge, node.edges) = (node.first_edge + 1, node.edges - 1);

        let undo = self.walk.do_move(edge.mv);
        self.counter.count(ply + 1);
        let (forecast, stage) = match self.walk.ending() {
            Some(end) => (end, Stage::Solved),
            None if ply + MATES + 1 >= MAX_PLY => (self.walk.evaluate(), Stage::Solved),
            None => (self.evaluate_after_mates(ply + 1, MATES), Stage::Open),
        };
        let child = self.add_node(edge, forecast, stage);
        self.walk.undo_move(undo);
        (self.tree.nodes[at].child, self.tree.nodes[child].sibling) = (child as u32, sibling);
        child
    }

    /// The evaluation, once the movers have made the mates in one that they have, up to `mates` of them.
    fn evaluate_after_mates(&mut self, ply: usize, mates: usize) -> W::Forecast {
        let Some((_, undo)) = (mates > 0).then(|| make_mate(self.walk)).flatten() else {
            return self.walk.evaluate();
        };
        self.counter.count(ply + 1);
        let after =
            self.walk.ending().unwrap_or_else(|| self.evaluate_after_mates(ply + 1, mates - 1));
        self.walk.undo_move(undo);
        after
    }

    /// Adds a node for the position that the walk is at.
    #[inline(always)]
    fn add_node(&mut self, edge: Edge<W::Move>, forecast: W::Forecast, stage: Stage) -> usize {
        let values = forecast.values();
        self.tree.forecasts.push(forecast);
        self.tree.nodes.push(Node {
            own: values,
            values,
            edge,
            visits: 1,
            own_weight: 0.5,
            child: NONE,
            sibling: NONE,
            first_edge: 0,
            edges: 0,
            stage,
            mover: Mover::new(self.walk.mover(), self.walk.is_random()),
        });
        self.tree.nodes.len() - 1
    }

    /// Marks the node `at` as solved, and returns `true`, if its solved `child` wins for the mover, or if
    /// all its moves are solved.
    fn solve(&mut self, at: usize, child: usize) -> bool {
        let (tree, node) = (&*self.tree, &self.tree.nodes[at]);
        let Some(seat) = node.mover.seat() else { return false };
        let solved = || tree.children(at).filter(|(_, child)| child.stage == Stage::Solved);
        let wins = tree.forecasts[child].is_won_by(seat) && (at != 0 || self.lines == 1);
        if !wins && (node.has_untried() || solved().count() < tree.children(at).count()) {
            return false;
        }
        let best =
            solved().max_by(|one, other| one.1.values[seat].total_cmp(&other.1.values[seat]));
        let (best, values) = best.map(|(best, it)| (best, it.values)).expect("`child` is solved");
        self.tree.forecasts[at] = self.tree.forecasts[best];
        let node = &mut self.tree.nodes[at];
        (node.own, node.values, node.stage) = (values, values, Stage::Solved);
        true
    }
}

/// Makes the mover's mate in one, unless it would end the game without winning it.
pub(super) fn make_mate<W: Walk>(walk: &mut W) -> Option<(W::Move, W::Undo)> {
    let (mate, seat) = (walk.mate()?, walk.mover());
    let undo = walk.do_move(mate);
    if walk.ending().is_some_and(|end| !end.is_won_by(seat)) {
        walk.undo_move(undo);
        return None;
    }
    Some((mate, undo))
}
