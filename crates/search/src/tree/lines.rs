//! From the threads' trees to the lines of a report.

use super::growth::{Growth, MATES, make_mate};
use super::node::Stage;
use super::{Forecast, PLACE, Tree, Walk};
use crate::Line;

/// What is taken from the value of a move with one visit. It shrinks with the root of the visits.
const DOUBT: f32 = 0.3 * PLACE;
/// A line ends before a move with fewer visits, which is little more than the policy's guess.
const LEAST_VISITS: u32 = 3;

impl<M: Copy + Eq, F: Forecast> Tree<M, F> {
    /// How a child of the node `at` ranks for the mover. A value from few visits is often too high,
    /// since the rivals' best answers are yet to be found.
    fn merit(&self, at: usize, child: usize) -> f32 {
        let (mover, node) = (self.nodes[at].mover, &self.nodes[child]);
        match node.stage {
            Stage::Solved if mover.seat().is_some_and(|it| self.forecasts[child].is_won_by(it)) => {
                f32::MAX
            }
            Stage::Solved => mover.liking(&node.values),
            _ => {
                mover.liking(&node.values)
                    - self.caution(at, node)
                    - DOUBT / (node.visits as f32).sqrt()
            }
        }
    }

    /// The child of the node `at` that its mover would choose.
    pub(super) fn best_child(&self, at: usize) -> Option<usize> {
        let children = self.children(at).map(|(child, _)| child);
        children.max_by(|&one, &other| self.merit(at, one).total_cmp(&self.merit(at, other)))
    }
}

/// A root move, as all threads together see it.
struct Choice<M> {
    mv: M,
    visits: f32,
    /// The threads' merits, each times its visits.
    merits: f64,
    /// The thread and the node of each tree that has the move.
    nodes: Vec<(usize, usize)>,
}

/// The best `count` lines, best first.
pub(super) fn best<W: Walk>(
    threads: &mut [Growth<'_, W>],
    count: usize,
) -> Vec<Line<W::Move, W::Forecast>> {
    let mut choices = Vec::<Choice<W::Move>>::new();
    for (thread, Growth { tree, .. }) in threads.iter().enumerate() {
        for (at, node) in tree.children(0) {
            let mv = node.edge.mv;
            let index = choices.iter().position(|it| it.mv == mv).unwrap_or_else(|| {
                choices.push(Choice { mv, visits: 0.0, merits: 0.0, nodes: Vec::new() });
                choices.len() - 1
            });
            choices[index].visits += node.visits as f32;
            choices[index].merits += f64::from(node.visits) * f64::from(tree.merit(0, at));
            choices[index].nodes.push((thread, at));
        }
    }
    // Among equals, the policy's first choice comes first.
    choices.reverse();
    let merit = |choice: &Choice<_>| choice.merits / f64::from(choice.visits);
    choices.sort_by(|one, other| merit(other).total_cmp(&merit(one)));
    choices.iter().take(count).map(|choice| line(threads, choice)).collect()
}

fn line<W: Walk>(
    threads: &mut [Growth<'_, W>],
    choice: &Choice<W::Move>,
) -> Line<W::Move, W::Forecast> {
    let visits = |&(thread, at): &(usize, usize)| threads[thread].tree.nodes[at].visits;
    let parts =
        choice.nodes.iter().map(|it| (threads[it.0].tree.forecast(it.1), visits(it) as f32));
    let mean = parts.reduce(|(mean, total), (next, weight)| {
        (next.mix(weight / (total + weight), &mean), total + weight)
    });
    let (forecast, _) = mean.expect("a choice comes from some tree");
    let &(thread, at) = choice.nodes.iter().max_by_key(|it| visits(it)).expect("as above");

    let Growth { tree, walk, .. } = &mut threads[thread];
    let is_sound = |&at: &usize| {
        let node = &tree.nodes[at];
        node.visits >= LEAST_VISITS || node.stage == Stage::Solved
    };
    let nodes = std::iter::successors(Some(at), |&at| tree.best_child(at).filter(is_sound));
    let mut moves = Vec::from_iter(nodes.map(|at| tree.nodes[at].edge.mv));
    let mut undos = Vec::from_iter(moves.iter().map(|&mv| walk.do_move(mv)));
    // The last position was evaluated after these mates.
    for _ in 0..MATES {
        let Some((mate, undo)) = walk.ending().is_none().then(|| make_mate(*walk)).flatten() else {
            break;
        };
        moves.push(mate);
        undos.push(undo);
    }
    undos.into_iter().rev().for_each(|undo| walk.undo_move(undo));
    Line::new(forecast.score(walk.mover()), moves).with_prospects(forecast.for_report())
}
