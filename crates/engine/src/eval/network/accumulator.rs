//! The accumulator: the part of each player's first-layer sums that comes from the pieces.
//!
//! It is updated only when a position is evaluated, from the squares that have changed since the last
//! evaluation. So a move that is never evaluated costs nothing, and no sum can be stale.

use super::inputs::Placement;
use super::{Row, Weights};
use quadrille_attacks::Backend;
use quadrille_geometry::cpu::Cpu;
use quadrille_geometry::{ByColor, Color, Square, SquareSet};
use quadrille_position::{PieceKind, Position};

/// The sums, and the board that they belong to. A new accumulator has an empty board.
#[derive(Clone)]
pub(super) struct Accumulator {
    pub(super) sums: ByColor<Row>,
    /// What stands on each of the `occupied` squares.
    board: [Placement; Square::COUNT],
    occupied: SquareSet,
    by_color: ByColor<SquareSet>,
    by_kind: [SquareSet; 7],
    /// The resigned kings that do not walk. In the sets above they look like grey kings.
    resigned: ByColor<Option<Square>>,
}

impl Accumulator {
    pub(super) fn new(weights: &Weights) -> Self {
        Self {
            sums: ByColor::new([weights.biases; 4]),
            board: [Placement::default(); Square::COUNT],
            occupied: SquareSet::EMPTY,
            by_color: ByColor::default(),
            by_kind: Default::default(),
            resigned: ByColor::default(),
        }
    }

    #[inline(always)]
    pub(super) fn update(&mut self, backend: impl Backend, weights: &Weights, position: &Position) {
        let mut changed = backend.wide(SquareSet::EMPTY);
        for color in Color::ALL {
            changed |= backend.wide(position.by_color(color)) ^ self.by_color[color];
            self.by_color[color] = position.by_color(color);
        }
        for (kind, before) in PieceKind::ALL.into_iter().zip(&mut self.by_kind) {
            changed |= backend.wide(position.by_kind(kind)) ^ *before;
            *before = position.by_kind(kind);
        }
        let inert_kings = backend.wide(position.inert()) & position.by_kind(PieceKind::King);
        if !inert_kings.is_empty() {
            let mut resigned = ByColor::default();
            for player in position.resigned() | position.flagged() {
                resigned[player] =
                    position.king(player).filter(|&king| position.inert().contains(king));
            }
            if std::mem::replace(&mut self.resigned, resigned) != resigned {
                changed |= inert_kings;
            }
        }
        let mut sums = self.sums;
        for square in (changed & self.occupied).squares() {
            add(backend, &mut sums, weights, self.board[square.index()], -1);
        }
        self.occupied = position.occupied();
        for square in (changed & self.occupied).squares() {
            let Some(piece) = position.piece_at(square) else { continue };
            let placement = Placement::new(piece, square);
            self.board[square.index()] = placement;
            add(backend, &mut sums, weights, placement, 1);
        }
        self.sums = sums;
    }
}

#[inline(always)]
fn add(
    backend: impl Backend,
    sums: &mut ByColor<Row>,
    weights: &Weights,
    placement: Placement,
    times: i16,
) {
    let rows = &weights.pieces[usize::from(placement.index)];
    for viewer in Color::ALL {
        let seat = viewer.index().wrapping_sub(placement.owner.into()) % 4;
        sums[viewer].add(backend, &rows[seat], times);
    }
}

impl Row {
    /// Adds `other * times`. Sums wrap, so that an overflow is undone when the row is subtracted again.
    #[inline(always)]
    pub(super) fn add(&mut self, backend: impl Backend, other: &Self, times: i16) {
        let (Self([low, high]), cpu) = (self, backend.cpu());
        cpu.add_scaled(low, &other.0[0], times);
        cpu.add_scaled(high, &other.0[1], times);
    }
}
