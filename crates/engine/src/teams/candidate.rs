//! A move with what the search asks about it, worked out once.

use crate::ordering::kind_at;
use crate::see::{material_gain, promotion_gain, see_ge};
use quadrille_attacks::Backend;
use quadrille_geometry::ColorSet;
use quadrille_position::{CheckInfo, Move, PieceKind, Position};
use quadrille_search::value::Value;

/// Whether `mv` is a capture or a promotion to a queen. Every other move is quiet.
#[inline(always)]
pub(super) fn is_noisy(position: &Position, mv: Move) -> bool {
    position.is_capture(mv) || mv.promotion() == Some(PieceKind::Queen)
}

#[derive(Clone, Copy)]
pub(super) struct Candidate {
    pub(super) mv: Move,
    /// The kind of piece that moves.
    pub(super) kind: PieceKind,
    /// What the move wins at once.
    pub(super) gain: Value,
    pub(super) noisy: bool,
    /// Whether the move gives a direct check. Discovered checks do not steer ordering or pruning.
    pub(super) checks: bool,
    /// Whether the move loses material by exchange, if that has been worked out.
    pub(super) loses: Option<bool>,
}

impl Candidate {
    /// `noisy` must be what [`is_noisy`] says.
    #[inline(always)]
    pub(super) fn new(
        position: &Position,
        info: &CheckInfo<impl Backend>,
        mv: Move,
        noisy: bool,
    ) -> Self {
        let kind = kind_at(position, mv.from());
        let gain = if noisy { material_gain(position, mv) } else { promotion_gain(mv) };
        let checks = info.squares(mv.promotion().unwrap_or(kind)).get().contains(mv.to());
        Self { mv, kind, gain, noisy, checks, loses: None }
    }

    /// Whether the exchange that the move starts wins at least `threshold`, with the players in
    /// `checked` in check.
    #[inline(always)]
    pub(super) fn wins(
        &self,
        backend: impl Backend,
        position: &Position,
        checked: ColorSet,
        threshold: Value,
    ) -> bool {
        see_ge(backend, position, self.mv, self.kind, self.gain - threshold, checked)
    }
}
