//! Who is in check, and which moves would give one. With four kings, the mover's is not the only
//! one that matters.

use crate::geometry::{Color, ColorSet, Square, SquareSet, knight_attacks, pawn_attacks};
use crate::movegen::attacks::Backend;
use crate::position::{Move, PieceKind, Position};

/// The checks that stand after a legal move, so never on the player who has just moved.
#[derive(Clone, Copy)]
pub(super) struct Checks {
    pub(super) checked: ColorSet,
    /// The mover can take the next player's king.
    pub(super) king_hangs: bool,
    /// The mover is in check, or the next player is about to take the partner's king.
    pub(super) must_respond: bool,
}

impl Checks {
    #[inline(always)]
    pub(super) fn new(position: &Position) -> Self {
        let us = position.turn();
        let mut checks = Self { checked: ColorSet::EMPTY, king_hangs: false, must_respond: false };
        if position.is_checked(us) {
            (checks.checked, checks.must_respond) = (us.into(), true);
        }
        if position.is_checked(us.next()) {
            checks.checked = checks.checked.with(us.next());
            checks.king_hangs = can_take_next_king(position, us);
        }
        if position.is_checked(us.opposite()) {
            checks.checked = checks.checked.with(us.opposite());
            checks.must_respond |= can_take_next_king(position, us.next());
        }
        checks
    }

    #[inline(always)]
    pub(super) fn are_absent(self) -> bool {
        self.checked.is_empty()
    }
}

fn can_take_next_king(position: &Position, player: Color) -> bool {
    position.checkers(player.next()).intersects(position.by_color(player))
}

/// The squares from which the mover's pieces would check each enemy king.
///
/// It overlooks discovered checks, which is safe: it only steers ordering and pruning.
pub(super) struct CheckSquares([Lines; 2]);

struct Lines {
    victim: Color,
    /// By kind.
    squares: [SquareSet; 7],
}

impl CheckSquares {
    #[inline(always)]
    pub(super) fn new(backend: impl Backend, position: &Position) -> Self {
        let us = position.turn();
        Self([Lines::new(backend, position, us.next()), Lines::new(backend, position, us.after(3))])
    }

    /// The players whom a piece of `kind` checks from `square`.
    #[inline(always)]
    pub(super) fn victims(&self, kind: PieceKind, square: Square) -> ColorSet {
        let mut victims = ColorSet::EMPTY;
        for lines in &self.0 {
            if lines.squares[kind.index()].contains(square) {
                victims = victims.with(lines.victim);
            }
        }
        victims
    }

    #[inline(always)]
    pub(super) fn given_by(&self, position: &Position, mv: Move) -> ColorSet {
        let Some(piece) = position.piece_at(mv.from()) else { return ColorSet::EMPTY };
        self.victims(mv.promotion().unwrap_or(piece.kind()), mv.to())
    }
}

impl Lines {
    #[inline(always)]
    fn new(backend: impl Backend, position: &Position, victim: Color) -> Self {
        let Some(king) = position.king(victim) else {
            return Self { victim, squares: [SquareSet::EMPTY; 7] };
        };
        let pawn = pawn_attacks(position.turn().opposite(), king);
        let bishop = backend.bishop_attacks(king, position.occupied());
        let rook = backend.rook_attacks(king, position.occupied());
        let (knight, queen) = (knight_attacks(king), bishop | rook);
        Self { victim, squares: [pawn, knight, bishop, rook, queen, queen, SquareSet::EMPTY] }
    }
}
