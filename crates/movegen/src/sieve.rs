//! Sets of moves, given by where they start or where they land.

use bitboard256::cpu::Cpu;
use quadrille_geometry::{Color, Square, SquareSet, Wide};
use quadrille_position::{Move, Piece, PieceKind, Position};

/// A set of moves, given by their origins or by their pieces and destinations.
#[derive(Clone, Copy)]
pub(crate) struct Sieve<C> {
    /// The pieces all of whose moves pass.
    pub(crate) origins: Wide<C>,
    /// For each kind, the destinations that pass.
    pub(crate) targets: [Wide<C>; 7],
}

impl<C: Cpu> Sieve<C> {
    /// The moves of `us` that may change more than their two squares, or the kind of their piece:
    /// castling, en passant, promotions and king captures.
    #[inline(always)]
    pub(crate) fn of_special_moves(cpu: C, position: &Position, us: Color) -> Self {
        let kings = Wide::new(cpu, position.by_kind(PieceKind::King));
        let mut sieve = Self { origins: Wide::new(cpu, SquareSet::EMPTY), targets: [kings; 7] };
        let [pawn, .., king] = &mut sieve.targets;
        *pawn |= SquareSet::row(us, position.rules().promotion_rank() - 1);
        for skipped in position.skipped_by_enemies(us) {
            *pawn |= skipped;
        }
        for castle in position.castles(us) {
            *king |= castle.map_or(SquareSet::EMPTY, |castle| castle.king_to().into());
        }
        sieve
    }

    /// Lets the moves of `other` pass too.
    #[inline(always)]
    pub(crate) fn widen(&mut self, other: &Self) {
        self.origins |= other.origins;
        for (targets, more) in self.targets.iter_mut().zip(&other.targets) {
            *targets |= *more;
        }
    }

    /// Lets every move to `squares` pass too.
    #[inline(always)]
    pub(crate) fn add_destinations(&mut self, squares: Wide<C>) {
        for targets in &mut self.targets {
            *targets |= squares;
        }
    }

    /// Whether `mv`, by a piece of `kind`, passes.
    #[inline(always)]
    pub(crate) fn holds(&self, kind: PieceKind, mv: Move) -> bool {
        !(self.origins & mv.from() | self.targets[kind.index()] & mv.to()).is_empty()
    }

    /// Those of the destinations `to` that pass, for a piece of `kind` on `from`.
    #[inline(always)]
    pub(crate) fn pass(&self, kind: PieceKind, from: Square, to: Wide<C>) -> Wide<C> {
        if self.origins.intersects(from) { to } else { to & self.targets[kind.index()] }
    }
}

/// The kind of the piece on `from`, where a move starts.
#[inline(always)]
pub(crate) fn kind_on(position: &Position, from: Square) -> PieceKind {
    position.piece_at(from).map_or(PieceKind::Pawn, Piece::kind)
}
