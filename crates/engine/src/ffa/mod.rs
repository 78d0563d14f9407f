//! The free-for-all search. In this folder "we" are the player at the root, and every value says how
//! well we are expected to finish.

mod best_reply;
mod exchange;
mod line;
mod ordering;
mod value;

pub(crate) use ordering::History;

use crate::deepening::Tree;
use crate::pv::PvTable;
use crate::table::Table;
use crate::threads::Task;
use crate::window::Window;
use crate::{FfaEvaluator, Line, Prospects};
use ordering::Candidate;
use quadrille_attacks::Backend;
use quadrille_game::{Game, Reason, State, Step};
use quadrille_geometry::{ByColor, Color, Square};
use quadrille_movegen::MoveList;
use quadrille_position::Move;
use quadrille_search::NodeCounter;
use quadrille_search::value::{MAX_PLY, Value, win_in};
use value::{PLACE, value};

/// Stands for a pass in a line.
const PASS: Move = Move::new(Square::D1, Square::D1);

/// One thread's walk through the tree.
pub(crate) struct Search<'a, B> {
    backend: B,
    game: &'a Game,
    state: State,
    /// Whether a player who can claim the win is expected to claim it.
    claims: bool,
    /// The player at the root, whose side every value takes.
    us: Color,
    table: &'a Table,
    /// Mixed into the table's keys, so that searches for other players or settings share no values.
    salt: u64,
    history: &'a mut History,
    evaluator: &'a mut dyn FfaEvaluator,
    counter: NodeCounter<'a>,
    ply: usize,
    pv: PvTable,
    killers: [[Option<Move>; 2]; MAX_PLY + 1],
    /// The moves yet to be tried at each ply of the current line, one ply after another.
    candidates: Vec<Candidate>,
    generated: MoveList,
}

impl<'a, B: Backend> Search<'a, B> {
    pub(crate) fn new(
        backend: B,
        &Task { game, table, control, .. }: &Task<'a>,
        claims: bool,
        history: &'a mut History,
        evaluator: &'a mut dyn FfaEvaluator,
    ) -> Self {
        let us = game.position().turn();
        Self {
            backend,
            game,
            state: game.state().fork(),
            claims,
            us,
            table,
            salt: 1 + us.index() as u64 + 8 * u64::from(claims),
            history,
            evaluator,
            counter: NodeCounter::new(control),
            ply: 0,
            pv: PvTable::new(),
            killers: [[None; 2]; MAX_PLY + 1],
            candidates: Vec::new(),
            generated: MoveList::new(),
        }
    }

    /// Makes a move or a pass. Inside the tree a draw by rule always ends the game, whatever the
    /// root game's setting.
    #[inline(always)]
    fn step(&mut self, mv: Move) -> Step {
        let cpu = self.backend.cpu();
        let step = if mv == PASS { self.state.pass(cpu) } else { self.state.do_move(cpu, mv) };
        self.ply += 1;
        if let Some(reason) = self.state.claimable_draw() {
            self.state.draw(reason);
        } else if self.is_repeated_duel() {
            self.state.draw(Reason::Repetition);
        }
        step
    }

    /// Whether two players have come back to a position that lies after the root. They can do so
    /// again, so the search counts it as a draw already.
    #[inline(always)]
    fn is_repeated_duel(&self) -> bool {
        let position = self.state.position();
        if position.movers().len() != 2 || self.state.outcome().is_some() {
            return false;
        }
        let since_root = self.state.repeatable_hashes().iter().rev().take(self.ply - 1);
        since_root.skip(3).step_by(2).any(|&hash| hash == position.hash())
    }

    /// The key of the transposition table. A value depends on the points, which the position's hash
    /// leaves out.
    #[inline(always)]
    fn key(&self) -> u64 {
        let mix =
            |key: u64, word: u64| (key ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29);
        let (position, leftover) = (self.state.position(), self.state.leftover_points());
        let [red, blue, yellow, green] = position.points().into_array().map(u64::from);
        let words = [self.salt << 8 | u64::from(leftover), red << 32 | blue, yellow << 32 | green];
        position.hash() ^ words.into_iter().fold(0, mix)
    }

    fn do_move(&mut self, mv: Move) -> Step {
        self.backend.enter(
            #[inline(always)]
            || {
                if mv != PASS {
                    self.counter.count(self.ply + 1);
                }
                self.pv.clear(self.ply + 1);
                self.step(mv)
            },
        )
    }

    fn undo_move(&mut self, step: Step) {
        self.ply -= 1;
        self.backend.enter(
            #[inline(always)]
            || self.state.undo(step),
        );
    }

    /// The move of a rival who is not playing against us: an answer to a check, a capture that
    /// gains, the rescue of a piece that we attack, or else a pass.
    fn obvious_move(&mut self) -> Move {
        let position = self.state.position();
        if self.state.is_checked(position.turn()) {
            return exchange::plain_moves(position)[0];
        }
        let urgent = self.backend.enter(
            #[inline(always)]
            || {
                let capture = exchange::obvious_capture(position, &mut self.generated);
                capture.or_else(|| exchange::escape(position, self.us))
            },
        );
        urgent.unwrap_or(PASS)
    }

    /// The points at the end, if the game is over or about to be claimed.
    #[inline(always)]
    fn final_points(&self) -> Option<ByColor<u32>> {
        match () {
            _ if self.state.outcome().is_some() => Some(self.state.position().points()),
            _ if self.claims => self.state.claim(),
            _ => None,
        }
    }

    /// Whether the line ends here, though the game does not. Nothing can be done about what happens
    /// once we are out.
    #[inline(always)]
    fn is_cut_short(&self) -> bool {
        self.ply >= MAX_PLY || !self.state.position().live().contains(self.us)
    }

    /// Our value, if the line ends here. A sooner win has a higher value.
    #[inline(always)]
    fn ending(&mut self) -> Option<Value> {
        let Some(points) = self.final_points() else {
            return self.is_cut_short().then(|| self.evaluate());
        };
        let end = Prospects::at_end(points);
        // Without this penalty, putting off the last mate would be as good as making it.
        let delay = if self.state.position().live() == self.us.into() { self.ply } else { 0 };
        let won = end.first()[self.us] == 1.0;
        Some(if won { win_in(self.ply) } else { value(&end, self.us) - delay as Value })
    }

    fn prospects(&mut self) -> Prospects {
        match self.final_points() {
            Some(points) => Prospects::at_end(points),
            None => self.evaluator.prospects(self.state.position()),
        }
    }

    #[inline(always)]
    fn evaluate(&mut self) -> Value {
        value(&self.prospects(), self.us)
    }
}

impl<'a, B: Backend> Tree<'a> for Search<'a, B> {
    const FIRST_MARGIN: Value = PLACE / 25;

    fn counter(&mut self) -> &mut NodeCounter<'a> {
        &mut self.counter
    }

    fn guess(&mut self) -> Value {
        self.evaluate()
    }

    fn search(&mut self, mv: Move, tried: usize, depth: i32, window: Window) -> Value {
        let position = self.state.position();
        let tactical = exchange::prize(position, mv) > 0 || position.gives_check(mv);
        let late = ordering::late_move_reduction(depth, tried) - 1;
        let reduction = if tactical || depth < 3 { 0 } else { late.clamp(0, depth - 2) };
        let undo = self.do_move(mv);
        let test = Window::above(window.alpha);
        let value =
            match (tried > 0).then(|| self.against_coalition(depth - 1 - reduction, test, false)) {
                Some(value) if value <= window.alpha => value,
                _ => self.against_coalition(depth - 1, window, false),
            };
        self.undo_move(undo);
        value
    }

    fn continuation(&self) -> &[Move] {
        self.pv.at(1)
    }

    fn line(&mut self, _: Value, moves: &[Move]) -> Line {
        self.line_of(moves)
    }
}
