//! Who attacks a square, found from the pieces on its empty-board lines.
//!
//! Few pieces stand on those lines, so testing each for blockers beats computing slider attacks,
//! and the same pass finds pins.

use crate::board::Board;
use crate::{PieceKind, Position};
use quadrille_geometry::cpu::Cpu;
use quadrille_geometry::internal::facing_rays;
use quadrille_geometry::{
    Square, SquareSet, Wide, bishop_rays, king_attacks, knight_attacks, pawn_attacks, rook_rays,
};

/// Some of a position's pieces, sorted by how they attack.
#[doc(hidden)]
#[derive(Clone, Copy, Debug)]
pub struct Threats<'a, C> {
    board: &'a Board,
    straight: Wide<C>,
    diagonal: Wide<C>,
    knights: Wide<C>,
    /// Pawns and kings.
    steppers: Wide<C>,
}

/// What attacks on a king mean for its player's other pieces.
#[doc(hidden)]
#[derive(Clone, Copy, Debug)]
pub struct Checks<C> {
    pub in_check: bool,
    /// Where a piece must land to block or take every checker; everywhere if there is none.
    pub evasions: Wide<C>,
    pub pinned: Wide<C>,
}

#[doc(hidden)]
impl<'a, C: Cpu> Threats<'a, C> {
    #[inline(always)]
    pub fn new(position: &'a Position, attackers: Wide<C>) -> Self {
        let board = &position.board;
        let kind = |kind| Wide::new(attackers.cpu(), board.kind(kind));
        let queens = kind(PieceKind::Queen) | kind(PieceKind::OnePointQueen);
        Self {
            board,
            straight: (queens | kind(PieceKind::Rook)) & attackers,
            diagonal: (queens | kind(PieceKind::Bishop)) & attackers,
            knights: kind(PieceKind::Knight) & attackers,
            steppers: (kind(PieceKind::Pawn) | kind(PieceKind::King)) & attackers,
        }
    }

    /// The pieces that would attack `target` on an empty board, and the pawns next to it.
    #[inline(always)]
    fn suspects(&self, target: Square) -> Wide<C> {
        self.straight & rook_rays(target)
            | self.diagonal & bishop_rays(target)
            | self.knights & knight_attacks(target)
            | self.steppers & king_attacks(target)
    }

    /// The squares between `target` and a suspect.
    #[inline(always)]
    fn path(&self, target: Square, suspect: Square) -> Wide<C> {
        let [outward, back] = facing_rays(target, suspect);
        Wide::new(self.knights.cpu(), *outward) & *back
    }

    /// Whether a suspect with a clear path attacks `target`: only a pawn may face another way.
    #[inline(always)]
    fn faces(&self, suspect: Square, target: Square) -> bool {
        let cell = self.board.cell(suspect);
        !cell.is(PieceKind::Pawn)
            || Wide::new(self.knights.cpu(), pawn_attacks(cell.owner(), suspect)).intersects(target)
    }

    #[inline(always)]
    pub fn attack(&self, target: Square, occupied: Wide<C>) -> bool {
        for suspect in self.suspects(target).squares() {
            if !self.path(target, suspect).intersects(occupied) && self.faces(suspect, target) {
                return true;
            }
        }
        false
    }

    #[inline(always)]
    pub fn attackers(&self, target: Square, occupied: Wide<C>) -> Wide<C> {
        let suspects = self.suspects(target);
        let mut attackers = suspects;
        for suspect in suspects.squares() {
            if self.path(target, suspect).intersects(occupied) || !self.faces(suspect, target) {
                attackers ^= suspect;
            }
        }
        attackers
    }

    /// The checks on `king`, and the pins on `ours`.
    #[inline(always)]
    pub fn checks(&self, king: Square, ours: Wide<C>) -> Checks<C> {
        let wide = |set| Wide::new(ours.cpu(), set);
        let mut checks = Checks {
            in_check: false,
            evasions: wide(SquareSet::ALL),
            pinned: wide(SquareSet::EMPTY),
        };
        for suspect in self.suspects(king).squares() {
            let path = self.path(king, suspect);
            let blockers = path & self.board.occupied;
            if (blockers - ours).is_empty() {
                if !blockers.is_empty() {
                    if blockers.get().len() == 1 {
                        checks.pinned |= blockers;
                    }
                } else if self.faces(suspect, king) {
                    checks.in_check = true;
                    checks.evasions &= path | suspect;
                }
            }
        }
        checks
    }
}
