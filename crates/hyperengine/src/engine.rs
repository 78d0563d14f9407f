//! The engine, and its iterative deepening.

use crate::eval::Evaluator;
use crate::ordering::{MoveOrdering, select};
use crate::search::{Search, reduction};
use crate::{Limits, Line, Report, Score};
use quadrille_hypergames::{Game, Move, Position, Variant};
use quadrille_search::value::{INFINITE, MAX_PLY, Value, is_decisive, plies_to_end};
use quadrille_search::{Control, Host, NodeCounter, Table};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

const TABLE_MEGABYTES: usize = 16;
/// Every move is searched in the first three plies, so that no win in two moves is missed.
const FULL_WIDTH: u32 = 3;

/// A legal move at the root, with the best line that has been found for it.
#[derive(Clone)]
struct RootMove {
    value: Value,
    moves: Vec<Move>,
}

/// An engine for one [`Variant`]. It keeps its transposition table from one search to the next.
pub struct Engine {
    variant: Variant,
    evaluator: Evaluator,
    pub(crate) table: Table,
    ordering: MoveOrdering,
    host: Option<Arc<dyn Host>>,
}

impl std::fmt::Debug for Engine {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Engine").field("variant", &self.variant).finish_non_exhaustive()
    }
}

impl Engine {
    /// Works out the values of the variant's pieces, and allocates 16 MiB for a transposition table.
    pub fn new(variant: &Variant) -> Self {
        let table = Table::with_megabytes(TABLE_MEGABYTES).unwrap_or_default();
        let ordering = MoveOrdering::new(variant.shape().cell_count());
        Self {
            variant: variant.clone(),
            evaluator: Evaluator::new(variant),
            table,
            ordering,
            host: None,
        }
    }

    /// The variant that this engine plays.
    pub fn variant(&self) -> &Variant {
        &self.variant
    }

    /// Goes on with another variant, and keeps the memory of the table.
    pub(crate) fn set_variant(&mut self, variant: &Variant) {
        (self.variant, self.evaluator) = (variant.clone(), Evaluator::new(variant));
        self.clear_lazily();
    }

    /// Reads the time from `host`, and lets `host` stop a search.
    pub fn set_host(&mut self, host: impl Host + 'static) {
        self.host = Some(Arc::new(host));
    }

    /// The value of a piece on an average cell, by its letter in FEN. `None` for a royal king, and
    /// for a letter that the variant does not have.
    ///
    /// The unit matches centipawns in orthodox chess: the starting pieces other than pawns and kings
    /// are worth 460 on average.
    pub fn piece_value(&self, letter: char) -> Option<i32> {
        let piece =
            self.variant.pieces().any(|it| it == letter).then(|| &self.evaluator.values[letter]);
        piece.filter(|piece| !piece.is_royal).map(|piece| piece.value)
    }

    /// Forgets all earlier searches.
    pub fn clear(&mut self) {
        self.table.clear();
        self.clear_lazily();
    }

    /// Forgets all earlier searches without delay. A large table's memory is left to
    /// [`Table::prepare`].
    pub(crate) fn clear_lazily(&mut self) {
        self.table.renew();
        self.ordering = MoveOrdering::new(self.variant.shape().cell_count());
    }

    /// Searches the present position of `game`. The report has a line unless the game is over.
    ///
    /// From a depth of 3 plies on, no win in two moves is missed. With [`Limits::mate`], no win within
    /// the given number of plies is missed.
    ///
    /// # Panics
    ///
    /// If `game` is of another variant than the engine.
    pub fn search(&mut self, game: &Game, limits: &Limits) -> Report {
        self.search_with(game, limits, &AtomicBool::new(false), |_| {})
    }

    /// A [`search`](Self::search) that ends early when `stop` is set, and calls `progress` after each
    /// completed depth.
    ///
    /// # Panics
    ///
    /// If `game` is of another variant than the engine.
    pub fn search_with(
        &mut self,
        game: &Game,
        limits: &Limits,
        stop: &AtomicBool,
        mut progress: impl FnMut(&Report),
    ) -> Report {
        let host = self.host.clone();
        self.run(game, limits, &Control::new(limits, stop, host.as_deref()), &mut progress)
    }

    pub(crate) fn run(
        &mut self,
        game: &Game,
        limits: &Limits,
        control: &Control<'_>,
        progress: &mut dyn FnMut(&Report),
    ) -> Report {
        assert!(game.variant().file() == self.variant.file(), "the game is of another variant");
        self.table.new_search();
        let mut search = Search {
            history: game.history().clone(),
            counter: NodeCounter::new(control),
            evaluator: &self.evaluator,
            table: &self.table,
            ordering: &mut self.ordering,
            ply: 0,
            full_width: limits.mate_plies().unwrap_or(0).clamp(FULL_WIDTH, MAX_PLY as u32) as usize,
            has_slow_nodes: node_cost(game.position()) > 1,
            best_lines: vec![Vec::new(); MAX_PLY + 2],
            moves: limits.root_moves(&game.legal_moves()),
            candidates: Vec::new(),
        };
        let mut roots = unsearched_lines(&mut search);
        let wanted = limits.line_count().min(roots.len());
        let lines = |roots: &[RootMove]| {
            let line = |it: &RootMove| Line::new(Score::from_value(it.value), it.moves.clone());
            roots[..wanted].iter().map(line).collect()
        };
        let (mut report, mut stable) = (Report::default(), 0);
        let deepest = limits.max_depth().unwrap_or(u32::MAX).min(MAX_PLY as u32 / 2);
        for depth in (1..=deepest).take_while(|_| wanted > 0) {
            let is_complete = search_root(&mut search, &mut roots, wanted, depth as i32);
            stable = if report.best_move() == Some(roots[0].moves[0]) { stable + 1 } else { 0 };
            report =
                Report::new(lines(&roots), depth - u32::from(!is_complete), &mut search.counter);
            if is_complete {
                self.table.end_iteration(report.nodes());
                progress(&report);
            }
            // Reductions may hide a quicker end, so the search goes on to twice the plies of one found.
            let is_settled =
                |it: &RootMove| is_decisive(it.value) && 2 * plies_to_end(it.value) <= depth;
            let is_mate_found =
                limits.mate_plies().is_some_and(|it| report.score() >= Some(Score::WinIn(it)));
            if search.counter.is_stopped()
                || is_mate_found
                || roots[..wanted].iter().all(is_settled)
                || control.is_time_to_move(stable, roots.len())
            {
                break;
            }
        }
        report
    }
}

/// Roughly how many times slower than usual a node is in `position`: 1 for each 1,000 legal moves or
/// for each 100 pieces, whichever gives more.
pub(crate) fn node_cost(position: &Position) -> u64 {
    let mut pieces = 0;
    position.for_each_piece(|_, _| pieces += 1);
    (position.count_legal_moves() as u64 / 1000).max(pieces / 100).max(1)
}

/// Every root move in the order of the move ordering, with the static evaluation as its value. A
/// search that is stopped at once reports these moves.
fn unsearched_lines(search: &mut Search<'_>) -> Vec<RootMove> {
    let (places, value) = (search.rank(0), search.evaluator.evaluate(search.position()));
    places.clone().for_each(|place| select(&mut search.candidates[place..], place));
    search
        .candidates
        .drain(..)
        .map(|candidate| RootMove { value, moves: vec![candidate.mv] })
        .collect()
}

/// Searches each root move to `depth`, and keeps the `wanted` best moves at the front, in order.
/// Returns `false` if the search was stopped. A stopped search keeps its results only if it had
/// searched all of the previous best moves again.
fn search_root(search: &mut Search<'_>, roots: &mut [RootMove], wanted: usize, depth: i32) -> bool {
    let former = roots[..wanted].to_vec();
    for tried in 0..roots.len() {
        let mv = roots[tried].moves[0];
        let alpha = if tried < wanted { -INFINITE } else { roots[wanted - 1].value };
        let is_quiet = search.position().captured_by(mv).is_none() && mv.promotion().is_none();
        search.make(mv);
        let value = if tried < wanted {
            -search.search(depth - 1, -INFINITE, INFINITE)
        } else {
            let may_reduce = is_quiet && !search.position().in_check();
            let reduction = if may_reduce { reduction(depth, tried) - 1 } else { 0 };
            search.scout(depth - 1, reduction, alpha, INFINITE)
        };
        search.unmake();
        if search.counter.is_stopped() {
            if tried < wanted {
                roots[..wanted].clone_from_slice(&former);
            }
            return false;
        }
        if value > alpha {
            roots[tried] = RootMove { value, moves: [&[mv], &search.best_lines[1][..]].concat() };
            let place = roots[..tried.min(wanted)].partition_point(|line| line.value >= value);
            roots[place..=tried].rotate_right(1);
        }
    }
    true
}
