//! What earlier cut-offs say about a move: killers, countermoves and the history tables.

use super::Search;
use super::candidate::{Candidate, is_noisy};
use super::correction::SLOTS;
use crate::ordering::{kind_at, with_gravity};
use quadrille_attacks::Backend;
use quadrille_geometry::{Color, Square};
use quadrille_position::{Move, PieceKind, Position};
use quadrille_search::value::Value;
use std::sync::atomic::{AtomicI16, Ordering::Relaxed};

/// An evaluation includes a bonus for the team to move. So the evaluations before and after a move
/// that changes nothing sum to about this, and not to 0.
const TEMPO: Value = 80;
const KINDS: usize = 7;
const PLACES: usize = KINDS * Square::COUNT;
const PIECE_TO_COUNT: usize = Color::ALL.len() * PLACES;

/// A move as the tables see it: whose piece of which kind lands where.
#[derive(Clone, Copy)]
pub(super) struct PieceTo {
    color: Color,
    place: u16,
}

impl PieceTo {
    #[inline(always)]
    pub(super) fn new(color: Color, kind: PieceKind, mv: Move) -> Self {
        Self { color, place: (kind.index() * Square::COUNT + mv.to().index()) as u16 }
    }

    #[inline(always)]
    fn index(self) -> usize {
        self.color.index() * PLACES + usize::from(self.place)
    }
}

/// One thread's history tables, countermoves and correction history.
pub(crate) struct History {
    /// Scores of quiet moves, by colour, kind of piece and destination.
    by_destination: [[i16; PLACES]; 4],
    /// Scores of quiet moves by colour and origin, since a piece under attack does well to go anywhere.
    by_origin: [[i16; Square::COUNT]; 4],
    /// Scores of captures, by piece, destination and the kind taken.
    captures: Vec<[i16; KINDS]>,
    /// Countermoves: the move that last refuted each piece and destination.
    counters: Vec<Option<Move>>,
    pub(super) corrections: Box<[i16; SLOTS]>,
}

impl History {
    pub(crate) fn new() -> Self {
        Self {
            by_destination: [[0; PLACES]; 4],
            by_origin: [[0; Square::COUNT]; 4],
            captures: vec![[0; KINDS]; PIECE_TO_COUNT],
            counters: vec![None; PIECE_TO_COUNT],
            corrections: Box::new([0; SLOTS]),
        }
    }

    #[inline(always)]
    pub(super) fn of_capture(&self, capture: PieceTo, victim: PieceKind) -> i32 {
        self.captures[capture.index()][victim.index()].into()
    }
}

/// Continuation history: how well each quiet move has done after a given earlier move.
///
/// A row for each earlier move would take 30 MB, so the moves share rows, and the threads share
/// the table.
pub(crate) struct Continuations(Vec<[AtomicI16; PLACES]>);

const ROWS: usize = 1024;
/// The earlier moves that count: the previous player's, the partner's, and the mover's own.
const PLIES_BACK: [usize; 3] = [1, 2, 4];

impl Continuations {
    pub(crate) fn new() -> Self {
        Self((0..ROWS).map(|_| [const { AtomicI16::new(0) }; PLACES]).collect())
    }

    pub(crate) fn clear(&mut self) {
        self.0.as_flattened_mut().fill_with(AtomicI16::default);
    }

    #[inline(always)]
    fn row(&self, earlier: Option<PieceTo>, plies_back: usize) -> &[AtomicI16; PLACES] {
        let key = earlier.map_or(PIECE_TO_COUNT, PieceTo::index) * 4 + plies_back;
        &self.0[((key as u32).wrapping_mul(0x9e37_79b9) >> (32 - ROWS.ilog2())) as usize]
    }
}

/// The rows of [`Continuations`] that apply at one node.
pub(super) type Rows<'a> = [&'a [AtomicI16; PLACES]; PLIES_BACK.len()];

/// The tables that rank the quiet moves of one node.
pub(super) struct QuietScorer<'a> {
    by_destination: &'a [i16; PLACES],
    by_origin: &'a [i16; Square::COUNT],
    rows: Rows<'a>,
}

impl<'a> QuietScorer<'a> {
    #[inline(always)]
    pub(super) fn new(history: &'a History, rows: Rows<'a>, position: &Position) -> Self {
        let us = position.turn().index();
        Self {
            by_destination: &history.by_destination[us],
            by_origin: &history.by_origin[us],
            rows,
        }
    }

    #[inline(always)]
    pub(super) fn score(&self, kind: PieceKind, mv: Move) -> i32 {
        let place = kind.index() * Square::COUNT + mv.to().index();
        let mut score = i32::from(self.by_destination[place])
            + i32::from(self.by_origin[mv.from().index()]) / 2;
        for row in self.rows {
            score += i32::from(row[place].load(Relaxed));
        }
        score
    }
}

impl<'a, B: Backend> Search<'a, B> {
    #[inline(always)]
    pub(super) fn continuation_rows(&self) -> Rows<'a> {
        let row = |back: usize| {
            let earlier = self.frames[(self.ply + 1).saturating_sub(back)].last_move;
            self.continuations.row(earlier, back)
        };
        [row(PLIES_BACK[0]), row(PLIES_BACK[1]), row(PLIES_BACK[2])]
    }

    #[inline(always)]
    pub(super) fn quiet_history(&self, rows: Rows, candidate: &Candidate) -> i32 {
        QuietScorer::new(self.history, rows, &self.position).score(candidate.kind, candidate.mv)
    }

    /// The killers of this ply, and the countermove to the last move.
    #[inline(always)]
    pub(super) fn refutations(&self) -> [Option<Move>; 3] {
        let frame = &self.frames[self.ply];
        let counter = frame.last_move.and_then(|last| self.history.counters[last.index()]);
        [frame.killers[0], frame.killers[1], counter]
    }

    /// Rewards the move that cut off, and punishes those that were tried before it in vain.
    pub(super) fn update_histories(&mut self, best: Move, failures: &[Move], depth: i32) {
        let bonus = (470 * depth - 100).min(1800);
        let quiet = !is_noisy(&self.position, best);
        if quiet {
            let frame = &mut self.frames[self.ply];
            if frame.killers[0] != Some(best) {
                frame.killers = [Some(best), frame.killers[0]];
            }
            if let Some(last) = frame.last_move {
                self.history.counters[last.index()] = Some(best);
            }
        }
        let rows = self.continuation_rows();
        self.reward(rows, best, bonus);
        for &mv in failures {
            // A cut-off by a capture says nothing against the quiet moves.
            if quiet || is_noisy(&self.position, mv) {
                self.reward(rows, mv, -bonus * 3 / 4);
            }
        }
    }

    /// Scores the quiet move that led here by what it did to the evaluation. A player has so many
    /// moves that cut-offs alone would fill the history too slowly.
    #[inline(always)]
    pub(super) fn reward_last_move(&mut self, eval: Value) {
        let frame = &self.frames[self.ply];
        if let Some(last_move) = frame.last_move.filter(|_| !frame.last_move_was_noisy)
            && let Some(before) = self.frames[self.ply - 1].eval
        {
            let by_destination = &mut self.history.by_destination[last_move.color.index()];
            let score = &mut by_destination[usize::from(last_move.place)];
            *score = with_gravity(*score, (5 * (TEMPO - eval - before)).clamp(-1000, 1000));
        }
    }

    #[inline(always)]
    fn reward(&mut self, rows: Rows, mv: Move, bonus: i32) {
        let piece_to = PieceTo::new(self.position.turn(), kind_at(&self.position, mv.from()), mv);
        let history = &mut *self.history;
        let update = |score: &mut i16| *score = with_gravity(*score, bonus);
        if is_noisy(&self.position, mv) {
            return update(
                &mut history.captures[piece_to.index()][kind_at(&self.position, mv.to()).index()],
            );
        }
        update(&mut history.by_destination[piece_to.color.index()][usize::from(piece_to.place)]);
        update(&mut history.by_origin[piece_to.color.index()][mv.from().index()]);
        for row in rows {
            let score = &row[usize::from(piece_to.place)];
            score.store(with_gravity(score.load(Relaxed), bonus), Relaxed);
        }
    }
}
