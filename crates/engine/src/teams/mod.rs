//! The Teams search. Turns alternate between the teams, so it is a two-sided negamax.

mod alpha_beta;
mod candidate;
mod correction;
mod endings;
mod history;
mod kings;
mod lmr;
mod mate;
mod move_picker;
mod move_queue;
mod null_move;
mod pruning;
mod quiescence;
mod threats;

pub(crate) use history::{Continuations, History};

use crate::Evaluator;
use crate::deepening::Tree;
use crate::pv::PvTable;
use crate::table::{Entry, Table};
use crate::threads::Task;
use crate::window::Window;
use candidate::Candidate;
use correction::Anchors;
use history::PieceTo;
use kings::Checks;
use move_queue::MoveStack;
use quadrille_attacks::Backend;
use quadrille_game::Game;
use quadrille_geometry::ColorSet;
use quadrille_movegen::MoveList;
use quadrille_position::{CheckInfo, Move, Position, Undo};
use quadrille_search::NodeCounter;
use quadrille_search::value::{DRAW, MAX_EVAL, MAX_PLY, Value, win_in};

/// What the search keeps for one ply of the current line.
#[derive(Clone, Copy, Default)]
struct Frame {
    /// The move that led here. `None` after a null move.
    last_move: Option<PieceTo>,
    /// Whether the last move was a capture or a promotion.
    last_move_was_noisy: bool,
    /// How many earlier positions could still recur.
    repeatable: usize,
    /// Whether the table had no entry for the node.
    is_new: bool,
    hash: u64,
    checks: Checks,
    anchors: Anchors,
    /// The corrected static evaluation. `None` when the mover must answer a check.
    eval: Option<Value>,
    killers: [Option<Move>; 2],
    /// How many nodes of this ply have cut off since the node two plies up was entered.
    cutoffs: u32,
}

/// One thread's search below the root.
pub(crate) struct Search<'a, B> {
    backend: B,
    game: &'a Game,
    position: Position,
    table: &'a Table,
    continuations: &'a Continuations,
    history: &'a mut History,
    evaluator: &'a mut dyn Evaluator,
    counter: NodeCounter<'a>,
    ply: usize,
    frames: [Frame; MAX_PLY + 3],
    pv: PvTable,
    /// The moves that are still to be tried at each ply of the current line.
    stack: MoveStack,
    generated: MoveList,
    /// While a null move is being verified, no other is tried before this ply.
    null_move_min_ply: usize,
}

impl<'a, B: Backend> Search<'a, B> {
    pub(crate) fn new(
        backend: B,
        &Task { game, table, control, .. }: &Task<'a>,
        continuations: &'a Continuations,
        history: &'a mut History,
        evaluator: &'a mut dyn Evaluator,
    ) -> Self {
        evaluator.reset(game.position());
        let mut frames = [Frame::default(); MAX_PLY + 3];
        (frames[0].hash, frames[0].repeatable) =
            (game.position().hash(), game.repeatable_hashes().len());
        frames[0].checks = Checks::new(game.position(), ColorSet::EMPTY, ColorSet::ALL);
        frames[0].anchors = backend.enter(
            #[inline(always)]
            || Anchors::of(backend, game.position()),
        );
        Self {
            backend,
            game,
            position: game.position().clone(),
            table,
            continuations,
            history,
            evaluator,
            counter: NodeCounter::new(control),
            ply: 0,
            frames,
            pv: PvTable::new(),
            stack: MoveStack::default(),
            generated: MoveList::new(),
            null_move_min_ply: 0,
        }
    }

    #[inline(always)]
    fn evaluate(&mut self) -> Value {
        self.evaluator.evaluate(&self.position).clamp(-MAX_EVAL, MAX_EVAL)
    }

    /// The node's entry in the table, and its evaluation if that has been found already.
    ///
    /// If the table lacked the parent, it nearly always lacks this node too. The node is then evaluated
    /// first, while the table's memory is still on its way.
    #[inline(always)]
    fn probe(&mut self, checks: Checks) -> (Option<Entry>, Option<Value>) {
        let seems_new = self.frames[self.ply - 1].is_new && !checks.must_respond;
        let eval = if seems_new { Some(self.evaluate()) } else { None };
        let entry = self.table.probe(self.position.hash(), self.ply);
        self.frames[self.ply].is_new = entry.is_none();
        (entry, eval)
    }

    /// The evaluation, given what [`probe`](Self::probe) has found. A node in check needs no evaluation.
    #[inline(always)]
    fn static_value(&mut self, checks: Checks, entry: Option<Entry>, eval: Option<Value>) -> Value {
        match (entry, eval) {
            _ if checks.must_respond => DRAW,
            (Some(entry), _) => entry.eval,
            (None, Some(eval)) => eval,
            (None, None) => self.evaluate(),
        }
    }

    #[inline(always)]
    fn do_move(&mut self, info: &CheckInfo<B>, candidate: &Candidate) -> Undo {
        let (mv, us) = (candidate.mv, self.position.turn());
        let given = info.checks_given(&self.position, mv);
        self.evaluator.do_move(&self.position, mv);
        let undo = self.position.do_move(mv);
        self.table.prefetch(self.position.hash());
        let [parent, child] =
            self.frames[self.ply..].first_chunk_mut().expect("a line ends at MAX_PLY");
        child.hash = self.position.hash();
        child.last_move = Some(PieceTo::new(us, candidate.kind, mv));
        child.last_move_was_noisy = candidate.noisy;
        child.repeatable = (parent.repeatable + 1).min(self.position.clock().into());
        child.anchors = parent.anchors;
        child.anchors.update(self.backend, &self.position, us, candidate);
        child.checks = Checks::new(&self.position, given, parent.checks.checked.without(us));
        self.descend();
        undo
    }

    #[inline(always)]
    fn descend(&mut self) {
        self.ply += 1;
        self.counter.count(self.ply);
    }

    #[inline(always)]
    fn undo_move(&mut self, undo: Undo) {
        self.ply -= 1;
        self.position.undo_move(undo);
        self.evaluator.undo_move();
    }
}

impl<'a, B: Backend> Tree<'a> for Search<'a, B> {
    const FIRST_MARGIN: Value = 45;

    fn counter(&mut self) -> &mut NodeCounter<'a> {
        &mut self.counter
    }

    fn guess(&mut self) -> Value {
        let eval = self.evaluate();
        self.frames[0].eval = (!self.position.in_check()).then_some(eval);
        eval
    }

    fn search(&mut self, mv: Move, tried: usize, depth: i32, window: Window) -> Value {
        self.backend.enter(
            #[inline(always)]
            || {
                self.pv.clear(1);
                let (position, info) =
                    (&self.position, &CheckInfo::new(self.backend, &self.position));
                let candidate =
                    Candidate::new(position, info, mv, candidate::is_noisy(position, mv));
                let tactical = candidate.noisy || position.gives_check(mv);
                let reduction = if tactical { 0 } else { lmr::at_root(depth, tried) };
                let undo = self.do_move(info, &candidate);
                let value = match self.position.is_over() {
                    true => win_in(1),
                    false => self.pvs(depth - 1, reduction, window, tried == 0, false),
                };
                self.undo_move(undo);
                value
            },
        )
    }

    fn continuation(&self) -> &[Move] {
        self.pv.at(1)
    }

    fn prove(&mut self, mv: Move, plies: u32) -> Option<(Value, Vec<Move>)> {
        mate::prove(self.game, mv, plies as usize, &mut self.counter)
    }
}
