//! Knight and slider moves, and the moves of pinned pieces.

use super::Node;
use crate::sink::Sink;
use quadrille_attacks::Backend;
use quadrille_geometry::internal::{Wide, rarely};
use quadrille_geometry::{Direction, SquareSet, knight_attacks, line};
use quadrille_position::Piece;
use quadrille_position::PieceKind::{Bishop, Knight, OnePointQueen, Pawn, Queen, Rook};

impl<B: Backend> Node<'_, B> {
    #[inline(always)]
    pub(super) fn knight_moves(
        &self,
        free: Wide<B::Cpu>,
        targets: Wide<B::Cpu>,
        sink: &mut impl Sink<B::Cpu>,
    ) {
        for from in (free & self.kind(Knight)).squares() {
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
        let queens = self.kind(Queen) | self.kind(OnePointQueen);
        let diagonal = (queens | self.kind(Bishop)) & free & sideways(open_file);
        let straight = (queens | self.kind(Rook)) & free & (open_file | sideways(unfriendly));

        let occupied = self.position.occupied_in_place();
        for from in diagonal.squares() {
            sink.piece(from, self.backend.diagonal_attacks(from, occupied) & targets);
        }
        for from in straight.squares() {
            sink.piece(from, self.backend.straight_attacks(from, occupied) & targets);
        }
    }

    /// A pinned piece stays on the line through its king, unless it takes a king.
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
            let kind = self.position.piece_at(from).map(Piece::kind);
            let mut reach = self.backend.wide(SquareSet::EMPTY);
            if matches!(kind, Some(Bishop | Queen | OnePointQueen)) {
                reach |= self.backend.diagonal_attacks(from, occupied) & targets;
            }
            if matches!(kind, Some(Rook | Queen | OnePointQueen)) {
                reach |= self.backend.straight_attacks(from, occupied) & targets;
            }
            match kind {
                Some(Pawn) => reach = self.pawn_reach(from) & pawn_targets,
                Some(Knight) => reach = targets & knight_attacks(from),
                _ => {}
            }

            let mut legal = reach & line(self.king, from);
            let kings = reach & self.enemy_kings();
            if !kings.is_empty() {
                rarely();
                for to in kings.squares() {
                    if self.is_safe(from, to) {
                        legal |= to;
                    }
                }
            }
            if kind == Some(Pawn) {
                self.one_pawn(from, legal, sink)
            } else {
                sink.piece(from, legal)
            }
        }
    }
}
