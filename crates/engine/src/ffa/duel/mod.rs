//! The search between the last two live players. In this folder "we" are the player at the root, and
//! every value says how well we are expected to finish.

mod alpha_beta;
mod exchange;
mod ordering;

pub(crate) use ordering::History;

use super::Walker;
use crate::deepening::Tree;
use crate::pv::PvTable;
use crate::table::Table;
use crate::threads::Task;
use crate::window::Window;
use crate::{Line, Prospects};
use ordering::Candidate;
use quadrille_attacks::Backend;
use quadrille_game::Step;
use quadrille_geometry::Color;
use quadrille_movegen::MoveList;
use quadrille_position::{Move, Position};
use quadrille_search::NodeCounter;
use quadrille_search::tree::{Forecast, PLACE, Walk};
use quadrille_search::value::{MAX_PLY, Value, win_in};

/// Whether this search suits `position`: two players are live, and one of them is to move.
pub(crate) fn suits(position: &Position) -> bool {
    position.live().len() == 2 && position.live().contains(position.turn())
}

/// One thread's search.
pub(crate) struct Search<'a, B> {
    walker: Walker<'a, B>,
    /// The player at the root, whose side every value takes.
    us: Color,
    table: &'a Table,
    /// Mixed into the table's keys, so that searches for other players or settings share no values.
    salt: u64,
    history: &'a mut History,
    counter: NodeCounter<'a>,
    pv: PvTable,
    killers: [[Option<Move>; 2]; MAX_PLY + 1],
    /// The moves yet to be tried at each ply of the current line, one ply after another.
    candidates: Vec<Candidate>,
    generated: MoveList,
}

impl<'a, B: Backend> Search<'a, B> {
    pub(crate) fn new(
        walker: Walker<'a, B>,
        &Task { table, control, .. }: &Task<'a>,
        history: &'a mut History,
    ) -> Self {
        let us = walker.state.position().turn();
        Self {
            salt: 1 + us.index() as u64 + 8 * u64::from(walker.claims),
            walker,
            us,
            table,
            history,
            counter: NodeCounter::new(control),
            pv: PvTable::new(),
            killers: [[None; 2]; MAX_PLY + 1],
            candidates: Vec::new(),
            generated: MoveList::new(),
        }
    }

    #[inline(always)]
    fn position(&self) -> &Position {
        self.walker.state.position()
    }

    /// The key of the transposition table. A value depends on the points, which the position's hash
    /// leaves out.
    #[inline(always)]
    fn key(&self) -> u64 {
        let mix =
            |key: u64, word: u64| (key ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29);
        let (position, leftover) = (self.position(), self.walker.state.leftover_points());
        let [red, blue, yellow, green] = position.points().into_array().map(u64::from);
        let words = [self.salt << 8 | u64::from(leftover), red << 32 | blue, yellow << 32 | green];
        position.hash() ^ words.into_iter().fold(0, mix)
    }

    #[inline(always)]
    fn do_move(&mut self, mv: Move) -> Step {
        self.counter.count(self.walker.ply + 1);
        self.pv.clear(self.walker.ply + 1);
        self.walker.do_move(mv)
    }

    /// Our value, if the line ends here. A sooner win has a higher value.
    #[inline(always)]
    fn ending(&mut self) -> Option<Value> {
        let ply = self.walker.ply;
        let Some(end) = self.walker.ending() else {
            return (ply >= MAX_PLY).then(|| self.evaluate());
        };
        // Without this penalty, putting off the last mate would be as good as making it.
        let delay = if self.position().live() == self.us.into() { ply } else { 0 };
        let won = end.is_won_by(self.us.index());
        Some(if won { win_in(ply) } else { self.value(&end) - delay as Value })
    }

    #[inline(always)]
    fn evaluate(&mut self) -> Value {
        let prospects = self.walker.evaluate();
        self.value(&prospects)
    }

    #[inline(always)]
    fn value(&self, prospects: &Prospects) -> Value {
        prospects.values()[self.us.index()] as Value
    }
}

impl<'a, B: Backend> Tree<'a> for Search<'a, B> {
    const FIRST_MARGIN: Value = PLACE as Value / 25;

    fn counter(&mut self) -> &mut NodeCounter<'a> {
        &mut self.counter
    }

    fn guess(&mut self) -> Value {
        self.evaluate()
    }

    fn search(&mut self, mv: Move, tried: usize, depth: i32, window: Window) -> Value {
        let position = self.position();
        let tactical = exchange::prize(position, mv) > 0 || position.gives_check(mv);
        let late = ordering::late_move_reduction(depth, tried) - 1;
        let reduction = if tactical || depth < 3 { 0 } else { late.clamp(0, depth - 2) };
        let undo = self.do_move(mv);
        let test = Window::above(window.alpha);
        let value = match (tried > 0).then(|| self.alpha_beta(depth - 1 - reduction, test)) {
            Some(value) if value <= window.alpha => value,
            _ => self.alpha_beta(depth - 1, window),
        };
        self.walker.undo_move(undo);
        value
    }

    fn continuation(&self) -> &[Move] {
        self.pv.at(1)
    }

    fn line(&mut self, _: Value, moves: &[Move]) -> Line {
        let undos = Vec::from_iter(moves.iter().map(|&mv| self.walker.do_move(mv)));
        let prospects = self.walker.ending().unwrap_or_else(|| self.walker.evaluate());
        undos.into_iter().rev().for_each(|undo| self.walker.undo_move(undo));
        Line::new(prospects.score(self.us.index()), moves.to_vec())
            .with_prospects(prospects.for_report())
    }
}
