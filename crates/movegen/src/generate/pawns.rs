//! Pawn moves, and which pawns are exceptions.

use super::Context;
use crate::Selection;
use crate::sink::{PawnMoves, Sink};
use bitboard256::cpu::Cpu;
use quadrille_attacks::Backend;
use quadrille_geometry::{
    Color, Direction, Square, SquareSet, Wide, king_attacks, pawn_attacks, pawn_pushes,
};
use quadrille_position::PieceKind;

/// For each colour, the squares from which its pawns could ever take en passant.
static NEAR_SLOTS: [SquareSet; 4] = {
    let mut near = [SquareSet::EMPTY; 4];
    let mut index = 0;
    while index < 4 * Square::COUNT {
        let (color, from) = (Color::ALL[index % 4], Square::ALL[index / 4]);
        let skipped = SquareSet::row(color.after(1), 2)
            .union(SquareSet::row(color.after(2), 2))
            .union(SquareSet::row(color.after(3), 2));
        if pawn_attacks(color, from).intersects(skipped) {
            near[index % 4] = near[index % 4].with(from);
        }
        index += 1;
    }
    near
};

/// What one step adds to a square's bit.
#[inline(always)]
const fn bit_step(direction: Direction) -> i8 {
    let (files, ranks) = direction.delta();
    16 * ranks + files
}

#[inline(always)]
fn shifted<C: Cpu>(
    pawns: Wide<C>,
    occupied: Wide<C>,
    color: Color,
    [left, right]: [Direction; 2],
) -> [PawnMoves<C>; 4] {
    let forward = color.forward();
    let singles = pawns.shift_unmasked(forward);
    let doubles = ((singles & SquareSet::row(color, 2)) - occupied).shift_unmasked(forward);
    [
        PawnMoves { to: singles, step: bit_step(forward) },
        PawnMoves { to: doubles, step: 2 * bit_step(forward) },
        PawnMoves { to: pawns.shift_unmasked(left), step: bit_step(left) },
        PawnMoves { to: pawns.shift_unmasked(right), step: bit_step(right) },
    ]
}

/// The result of [`shifted`], found with no branch on the colour. Each set is shifted in all four
/// directions, and the colour picks one by its index.
#[inline(always)]
fn shifted_evenly<C: Cpu>(pawns: Wide<C>, occupied: Wide<C>, color: Color) -> [PawnMoves<C>; 4] {
    use Direction::{East, North, South, West};
    const STEPS: [i8; 4] = [bit_step(North), bit_step(East), bit_step(South), bit_step(West)];
    #[inline(always)]
    fn around<C: Cpu>(set: Wide<C>) -> [Wide<C>; 4] {
        let shift = Wide::shift_unmasked;
        [shift(set, North), shift(set, East), shift(set, South), shift(set, West)]
    }
    let (ahead, left, right) = (color.index(), (color.index() + 3) % 4, (color.index() + 1) % 4);
    let singles = around(pawns)[ahead];
    let doubles = around((singles & SquareSet::row(color, 2)) - occupied)[ahead];
    let captures = around(singles);
    [
        PawnMoves { to: singles, step: STEPS[ahead] },
        PawnMoves { to: doubles, step: 2 * STEPS[ahead] },
        PawnMoves { to: captures[left], step: STEPS[ahead] + STEPS[left] },
        PawnMoves { to: captures[right], step: STEPS[ahead] + STEPS[right] },
    ]
}

impl<B: Backend> Context<'_, B> {
    /// The moves of the pawns among `free` that land on `targets`.
    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn pawn_moves<S: Sink<B::Cpu>>(
        &self,
        free: Wide<B::Cpu>,
        targets: Wide<B::Cpu>,
        sink: &mut S,
    ) {
        let pawns = free & self.kind(PieceKind::Pawn);
        let [singles, doubles, left, right] = match S::SERVES_RANDOM_GAMES {
            true => shifted_evenly(pawns, self.occupied, self.us),
            false => self.shifted(pawns, self.occupied),
        };
        let onto =
            |moves: PawnMoves<B::Cpu>, squares| PawnMoves { to: moves.to & squares, ..moves };
        let (empty, victims) = (targets - self.occupied, targets & self.occupied);
        sink.pushes(onto(singles, empty), onto(doubles, empty));
        if (left.to | right.to).intersects(victims) {
            sink.pawns(onto(left, victims));
            sink.pawns(onto(right, victims));
        }
    }

    /// The squares that the pawns among `pieces` attack, or could be pushed to on an empty board.
    #[inline(always)]
    pub(crate) fn pawn_squares(&self, pieces: Wide<B::Cpu>) -> Wide<B::Cpu> {
        let (pawns, none) = (pieces & self.kind(PieceKind::Pawn), SquareSet::EMPTY);
        let [singles, doubles, left, right] = self.shifted(pawns, self.backend.wide(none));
        (singles.to | doubles.to | left.to | right.to) & SquareSet::ALL
    }

    /// Single pushes, double pushes and both captures, whatever stands on their destinations.
    #[inline(always)]
    fn shifted(&self, pawns: Wide<B::Cpu>, occupied: Wide<B::Cpu>) -> [PawnMoves<B::Cpu>; 4] {
        use Direction::*;
        // Each arm inlines a copy in which the directions are constants.
        match self.us {
            Color::Red => shifted(pawns, occupied, Color::Red, [NorthWest, NorthEast]),
            Color::Blue => shifted(pawns, occupied, Color::Blue, [NorthEast, SouthEast]),
            Color::Yellow => shifted(pawns, occupied, Color::Yellow, [SouthEast, SouthWest]),
            Color::Green => shifted(pawns, occupied, Color::Green, [SouthWest, NorthWest]),
        }
    }

    /// The row from which a pawn's next move promotes.
    #[inline(always)]
    pub(super) fn promoting_row(&self) -> Wide<B::Cpu> {
        // `% 16` never changes the row, but lets the compiler drop a range check.
        self.backend
            .wide(SquareSet::row(self.us, (self.position.rules().promotion_rank() - 2) % 16))
    }

    /// The pushes of the pawn on `from`, and its captures of any piece, friends included.
    #[inline(always)]
    pub(super) fn pawn_reach(&self, from: Square) -> Wide<B::Cpu> {
        let captures = self.occupied & pawn_attacks(self.us, from);
        let pushes = self.backend.wide(pawn_pushes(self.us, from));
        let blocked = (pushes & self.occupied).intersects(king_attacks(from));
        if blocked { captures } else { captures | (pushes - self.occupied) }
    }

    #[inline(always)]
    pub(super) fn has_exceptional_pawns(&self) -> bool {
        let pawns = self.ours & self.kind(PieceKind::Pawn);
        pawns.intersects(self.promoting_row() | NEAR_SLOTS[self.us.index()])
            && !self.exceptional_pawns().is_empty()
    }

    /// The pawns that are about to promote, or that attack a square which an enemy pawn has skipped.
    #[inline(always)]
    pub(super) fn exceptional_pawns(&self) -> Wide<B::Cpu> {
        let pawns = self.ours & self.kind(PieceKind::Pawn);
        let mut squares = self.promoting_row();
        if self.may_take_en_passant(pawns) {
            for skipped in self.position.skipped_by_enemies(self.us) {
                squares |= pawn_attacks(self.us.opposite(), skipped);
            }
        }
        pawns & squares
    }

    /// The pawns that stand where they could ever take en passant.
    #[inline(always)]
    pub(crate) fn pawns_near_slots(&self) -> Wide<B::Cpu> {
        self.ours & self.kind(PieceKind::Pawn) & NEAR_SLOTS[self.us.index()]
    }

    /// A quick test that may give a false yes, but never a false no. En passant is a capture, so
    /// the answer is no when only quiet moves are selected.
    #[inline(always)]
    pub(super) fn may_take_en_passant(&self, pawns: Wide<B::Cpu>) -> bool {
        self.selection != Selection::Quiets && pawns.intersects(NEAR_SLOTS[self.us.index()])
    }

    #[inline(always)]
    pub(crate) fn skipped_squares(&self) -> Wide<B::Cpu> {
        let mut squares = self.backend.wide(SquareSet::EMPTY);
        for skipped in self.position.skipped_by_enemies(self.us) {
            squares |= skipped;
        }
        squares
    }
}
