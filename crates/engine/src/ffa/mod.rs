//! The free-for-all search. It plays on a [`Game`], so points, mates, eliminations and draws are
//! exactly the referee's.

mod coalition;
mod eval;
mod max_n;
mod ordering;

use crate::deepening::Tree;
use crate::eval::Attacks;
use crate::game::Game;
use crate::geometry::{ByColor, Color};
use crate::limits::NodeCounter;
use crate::position::Move;
use crate::pv::PvTable;
use crate::score::{MAX_PLY, Value};
use crate::table::Table;
use crate::window::Window;
use ordering::History;

/// What the free-for-all search expects of the other three. The default has measured strongest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Strategy {
    /// All of them play against the searcher.
    Paranoid,
    /// In each round one of them does, and the others make their most obvious move.
    #[default]
    BestReply,
    /// Each plays for itself. Nothing can be pruned.
    MaxN,
}

/// One thread's walk through the tree.
pub(crate) struct Search<'a> {
    game: Game,
    strategy: Strategy,
    /// The player at the root, whose side every value takes.
    us: Color,
    table: &'a Table,
    counter: NodeCounter<'a>,
    ply: usize,
    attacks: Attacks,
    history: History,
    pv: PvTable,
}

impl<'a> Search<'a> {
    pub(crate) fn new(
        game: &Game,
        strategy: Strategy,
        table: &'a Table,
        counter: NodeCounter<'a>,
    ) -> Self {
        Self {
            game: game.fork(),
            strategy,
            us: game.position().turn(),
            table,
            counter,
            ply: 0,
            attacks: Attacks::default(),
            history: History::new(),
            pv: PvTable::new(),
        }
    }

    fn do_move(&mut self, mv: Move) {
        self.game.do_move(mv);
        self.ply += 1;
        self.counter.count(self.ply);
        self.pv.clear(self.ply);
    }

    fn undo_move(&mut self) {
        self.game.undo();
        self.ply -= 1;
    }

    /// Whether the line ends here, at any depth. Nothing can be done about what happens once we
    /// are out.
    fn is_at_end(&self) -> bool {
        self.game.outcome().is_some()
            || !self.game.position().live().contains(self.us)
            || self.ply >= MAX_PLY
    }

    fn evaluate(&mut self) -> ByColor<Value> {
        eval::leads(&self.game, &mut self.attacks)
    }
}

impl<'a> Tree<'a> for Search<'a> {
    fn counter(&mut self) -> &mut NodeCounter<'a> {
        &mut self.counter
    }

    fn guess(&mut self) -> Value {
        self.evaluate()[self.us]
    }

    fn search(&mut self, mv: Move, _: usize, depth: i32, window: Window) -> Value {
        self.do_move(mv);
        let value = match self.strategy {
            Strategy::MaxN => self.max_n(depth - 1)[self.us],
            _ => self.against_coalition(depth - 1, window, false),
        };
        self.undo_move();
        value
    }

    fn continuation(&self) -> &[Move] {
        self.pv.at(1)
    }
}
