//! Knight and slider moves, and the moves of pinned pieces.

use super::Node;
use crate::sink::Sink;
use quadrille_attacks::Backend;
use quadrille_geometry::internal::Wide;
use quadrille_geometry::{Direction, knight_attacks, line};
use quadrille_position::{Piece, PieceKind};

impl<B: Backend> Node<'_, B> {
    #[inline(always)]
    pub(super) fn knight_moves(
        &self,
        free: Wide<B::Cpu>,
        targets: Wide<B::Cpu>,
        sink: &mut impl Sink<B::Cpu>,
    ) {
        for from in (free & self.kind(PieceKind::Knight)).squares() {
            sink.piece(from, targets & knight_attacks(from));
        }
    }

    #[inline(always)]
    pub(super) fn slider_moves(
        &self,
        free: Wide<B::Cpu>,
        targets: Wide<B::Cpu>,
        unfriendly: Wide<B::Cpu>,
        sink: &mut impl Sink<B::Cpu>,
    ) {
        // A few shifts weed out the sliders that their own side hems in.
        let sideways = |set: Wide<B::Cpu>| set.spill(Direction::East) | set.spill(Direction::West);
        let open_file = unfriendly.spill(Direction::North) | unfriendly.spill(Direction::South);
        let queens = self.kind(PieceKind::Queen) | self.kind(PieceKind::OnePointQueen);
        let diagonal = (queens | self.kind(PieceKind::Bishop)) & free & sideways(open_file);
        let straight =
            (queens | self.kind(PieceKind::Rook)) & free & (open_file | sideways(unfriendly));

        let occupied = self.position.occupied_in_place();
        for from in diagonal.squares() {
            sink.piece(from, self.backend.diagonal_attacks(from, occupied) & targets);
        }
        for from in straight.squares() {
            sink.piece(from, self.backend.straight_attacks(from, occupied) & targets);
        }
    }

    /// A pinned piece stays on the line through its king.
    #[inline(always)]
    pub(super) fn pinned_moves(
        &self,
        pinned: Wide<B::Cpu>,
        targets: Wide<B::Cpu>,
        pawn_targets: Wide<B::Cpu>,
        sink: &mut impl Sink<B::Cpu>,
    ) {
        let occupied = self.position.occupied_in_place();
        for from in pinned.squares() {
            let pin = line(self.king, from);
            let straight = from.file() == self.king.file() || from.rank() == self.king.rank();
            let queen = |kind| matches!(kind, PieceKind::Queen | PieceKind::OnePointQueen);
            match self.position.piece_at(from).map(Piece::kind) {
                Some(PieceKind::Pawn) => {
                    self.one_pawn(from, self.pawn_reach(from) & pawn_targets & pin, sink);
                }
                Some(kind) if straight && (kind == PieceKind::Rook || queen(kind)) => {
                    sink.piece(from, self.backend.straight_attacks(from, occupied) & targets & pin);
                }
                Some(kind) if !straight && (kind == PieceKind::Bishop || queen(kind)) => {
                    sink.piece(from, self.backend.diagonal_attacks(from, occupied) & targets & pin);
                }
                _ => {}
            }
        }
    }
}
