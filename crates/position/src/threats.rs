//! Who attacks a square, found from the pieces on its empty-board lines.
//!
//! Few pieces stand on those lines, so testing each for blockers beats computing slider attacks,
//! and the same pass finds pins.

#![allow(missing_docs)]

use crate::board::Board;
use crate::{PieceKind, Position};
use quadrille_attacks::Backend;
use quadrille_geometry::cpu::Cpu;
use quadrille_geometry::internal::{SquareTable, facing_rays};
use quadrille_geometry::{Direction, square_table};
use quadrille_geometry::{
    Square, SquareSet, Wide, bishop_rays, king_attacks, knight_attacks, pawn_attacks, rook_rays,
};

/// By the way it attacks, from where a piece could reach a square next to this one.
#[derive(Clone, Copy)]
struct Approaches {
    straight: SquareSet,
    diagonal: SquareSet,
    knights: SquareSet,
    steppers: SquareSet,
}

static APPROACHES: SquareTable<Approaches> = {
    const NONE: SquareSet = SquareSet::EMPTY;
    const NOWHERE: Approaches =
        Approaches { straight: NONE, diagonal: NONE, knights: NONE, steppers: NONE };
    square_table!(NOWHERE, |king| {
        let (mut all, mut direction) = (NOWHERE, 0);
        while direction < 8 {
            if let Some(step) = king.step(Direction::ALL[direction]) {
                all = Approaches {
                    straight: all.straight.union(rook_rays(step)),
                    diagonal: all.diagonal.union(bishop_rays(step)),
                    knights: all.knights.union(knight_attacks(step)),
                    steppers: all.steppers.union(king_attacks(step)),
                };
            }
            direction += 1;
        }
        all
    })
};

pub(crate) const TABLE_BYTES: usize = size_of_val(&APPROACHES);

/// Some of a position's pieces, sorted by how they attack.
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
#[derive(Clone, Copy, Debug)]
pub struct Checks<C> {
    pub in_check: bool,
    /// Where a piece must land to block or take every checker; everywhere if there is none.
    pub evasions: Wide<C>,
    pub pinned: Wide<C>,
}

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
    fn candidates(&self, target: Square) -> Wide<C> {
        self.straight & rook_rays(target)
            | self.diagonal & bishop_rays(target)
            | self.knights & knight_attacks(target)
            | self.steppers & king_attacks(target)
    }

    /// The squares between `target` and a candidate.
    #[inline(always)]
    fn path(&self, target: Square, candidate: Square) -> Wide<C> {
        let [outward, back] = facing_rays(target, candidate);
        Wide::new(self.knights.cpu(), *outward) & *back
    }

    /// Whether a candidate with a clear path attacks `target`: only a pawn may face another way.
    #[inline(always)]
    fn faces(&self, candidate: Square, target: Square) -> bool {
        let cell = self.board.cell(candidate);
        !cell.is(PieceKind::Pawn)
            || Wide::new(self.knights.cpu(), pawn_attacks(cell.owner(), candidate))
                .intersects(target)
    }

    #[inline(always)]
    pub fn attack(&self, target: Square, occupied: Wide<C>) -> bool {
        for candidate in self.candidates(target).squares() {
            if !self.path(target, candidate).intersects(occupied) && self.faces(candidate, target) {
                return true;
            }
        }
        false
    }

    #[inline(always)]
    pub fn attackers(&self, target: Square, occupied: Wide<C>) -> Wide<C> {
        let candidates = self.candidates(target);
        let mut attackers = candidates;
        for candidate in candidates.squares() {
            if self.path(target, candidate).intersects(occupied) || !self.faces(candidate, target) {
                attackers ^= candidate;
            }
        }
        attackers
    }

    /// Those of `steps`, which lie next to `king`, that nothing attacks once it has left.
    #[inline(always)]
    pub fn safe_steps<B: Backend<Cpu = C>>(
        &self,
        backend: B,
        king: Square,
        steps: Wide<C>,
    ) -> Wide<C> {
        let near = APPROACHES.get(king);
        let occupied = (backend.wide(self.board.occupied) ^ king).get();
        let mut safe = steps;
        for from in (self.diagonal & near.diagonal).squares() {
            if steps.intersects(bishop_rays(from)) {
                safe -= backend.diagonal_attacks(from, &occupied);
            }
        }
        for from in (self.straight & near.straight).squares() {
            safe -= backend.straight_attacks(from, &occupied);
        }
        for from in (self.knights & near.knights | self.steppers & near.steppers).squares() {
            let cell = self.board.cell(from);
            safe -= match () {
                _ if cell.is(PieceKind::Pawn) => pawn_attacks(cell.owner(), from),
                _ if cell.is(PieceKind::Knight) => knight_attacks(from),
                _ => king_attacks(from),
            };
        }
        safe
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
        for candidate in self.candidates(king).squares() {
            let path = self.path(king, candidate);
            let blockers = path & self.board.occupied;
            if (blockers - ours).is_empty() {
                if !blockers.is_empty() {
                    if blockers.get().len() == 1 {
                        checks.pinned |= blockers;
                    }
                } else if self.faces(candidate, king) {
                    checks.in_check = true;
                    checks.evasions &= path | candidate;
                }
            }
        }
        checks
    }
}
