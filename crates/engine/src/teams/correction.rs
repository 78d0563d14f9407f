//! Correction history: how far the evaluation has been off in positions like this one.

use super::Search;
use super::alpha_beta::Node;
use super::candidate::{Candidate, is_noisy};
use crate::ordering::{HISTORY_LIMIT, with_gravity};
use crate::see::piece_value;
use crate::table::Bound;
use quadrille_attacks::Backend;
use quadrille_geometry::{Color, Square};
use quadrille_position::{Move, PieceKind, Position};
use quadrille_search::value::{MAX_EVAL, Value, is_decisive};

pub(super) const SLOTS: usize = 8192;
/// The most that an evaluation is corrected by.
const MOST: Value = 200;

/// Where each player's king and first queen stand. Positions share a slot if these are the same, since
/// those pieces decide most attacks.
#[derive(Clone, Copy, Default)]
pub(super) struct Anchors([u16; 4]);

impl Anchors {
    #[inline(always)]
    pub(super) fn of(backend: impl Backend, position: &Position) -> Self {
        let mut anchors = Self::default();
        for player in Color::ALL {
            anchors.find(backend, position, player);
        }
        anchors
    }

    /// Follows `player`'s move, which has led to `position`.
    #[inline(always)]
    pub(super) fn update(
        &mut self,
        backend: impl Backend,
        position: &Position,
        player: Color,
        made: &Candidate,
    ) {
        self.find(backend, position, player);
        if made.gain >= piece_value(PieceKind::Queen) {
            *self = Self::of(backend, position);
        }
    }

    #[inline(always)]
    fn find(&mut self, backend: impl Backend, position: &Position, player: Color) {
        let queens = backend.wide(position.by_kind(PieceKind::Queen)) & position.by_color(player);
        let squares = 256 * queens.squares().next().map_or(Square::COUNT, Square::index)
            + position.king(player).map_or(0, Square::index);
        self.0[player.index()] = squares as u16;
    }
}

impl<B: Backend> Search<'_, B> {
    #[inline(always)]
    fn correction_slot(&self) -> usize {
        let mut key = self.position.turn().index() as u32;
        for &squares in &self.frames[self.ply].anchors.0 {
            key = (key ^ u32::from(squares)).wrapping_mul(0x9e37_79b9).rotate_left(13);
        }
        key as usize % SLOTS
    }

    #[inline(always)]
    pub(super) fn corrected(&self, eval: Value) -> Value {
        let score = self.history.corrections[self.correction_slot()];
        (eval + i32::from(score) * MOST / HISTORY_LIMIT).clamp(-MAX_EVAL, MAX_EVAL)
    }

    /// Learns from the gap between the search's `value` and the evaluation, unless tactics explain it.
    #[inline(always)]
    pub(super) fn correct(&mut self, node: &Node, value: Value, bound: Bound, mv: Option<Move>) {
        let is_tactical = node.checks.must_respond
            || is_decisive(value)
            || mv.is_some_and(|mv| is_noisy(&self.position, mv));
        let shows_error = bound == Bound::Exact || (bound == Bound::Lower) == (value > node.eval);
        if shows_error && !is_tactical {
            let (slot, most) = (self.correction_slot(), HISTORY_LIMIT / 4);
            let score = &mut self.history.corrections[slot];
            *score = with_gravity(*score, ((value - node.eval) * node.depth).clamp(-most, most));
        }
    }
}
