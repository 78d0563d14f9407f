//! A tree search for games of up to four players, in which each plays for their own good.
//!
//! The search is best-first. A *visit* walks down the tree and adds one position to it. At each step the
//! mover picks by the PUCT rule, which weighs what a move is worth to that player against how likely the
//! game's *policy* finds it, and how seldom it has been tried. A position's value is then a soft maximum
//! of its moves' values: mostly that of the mover's best move, and partly those of the plausible others.
//!
//! A game takes part by implementing [`Walk`] and [`Forecast`].

mod expansion;
mod growth;
mod history;
mod lines;
mod node;
mod pruning;
mod run;
mod selection;
mod walk;
mod wariness;

pub use run::search;
pub use walk::{Forecast, PLACE, Values, Walk};

use history::History;
use node::{Edge, Node};

/// The room for untried moves. Most nodes are leaves, which list none.
const EDGES_PER_NODE: usize = 4;
/// Enough for the root's moves, and for a tree to grow between two prunings.
const LEAST_NODES: usize = 4096;
/// Nodes and edges are numbered in 32 bits.
const MOST_NODES: usize = 1 << 29;

/// One thread's memory for a [`search`]. `M` is the game's type of move, and `F` its [`Forecast`].
///
/// Each search grows a new tree. Only what it has learnt about the order of moves lasts to the next.
#[derive(Debug)]
pub struct Tree<M, F> {
    /// The root comes first, and a node comes after its parent.
    nodes: Vec<Node<M>>,
    /// The forecast behind each node's `own` values. Only reports read it, so it is kept apart.
    forecasts: Vec<F>,
    /// The moves that wait to be tried.
    edges: Vec<Edge<M>>,
    history: History,
    /// Whether each root move that has been asked about risks a mate within the round.
    risks: Vec<(M, bool)>,
    /// The root's mate in one.
    mate: Option<M>,
    /// The most nodes that there is room for.
    capacity: usize,
}

impl<M, F> Tree<M, F> {
    /// An empty tree for the thread of this `number`, from 0. Threads of different numbers try moves in
    /// different orders, so that their trees differ.
    pub fn new(number: usize) -> Self {
        let (nodes, forecasts, edges) = (Vec::new(), Vec::new(), Vec::new());
        Self {
            nodes,
            forecasts,
            edges,
            history: History::new(number),
            risks: Vec::new(),
            mate: None,
            capacity: 0,
        }
    }

    /// Empties the tree, and lets it grow to about this many `bytes`.
    fn reset(&mut self, bytes: usize) {
        let each = size_of::<Node<M>>() + size_of::<F>() + EDGES_PER_NODE * size_of::<Edge<M>>();
        self.capacity = (bytes / each).clamp(LEAST_NODES, MOST_NODES);
        self.nodes.clear();
        self.forecasts.clear();
        self.edges.clear();
        self.risks.clear();
    }

    fn is_full(&self) -> bool {
        self.nodes.len() >= self.capacity || self.edges.len() >= EDGES_PER_NODE * self.capacity
    }
}
