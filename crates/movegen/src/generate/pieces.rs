//! Knight and slider moves.

use super::Context;
use crate::Selection;
use crate::sink::Sink;
use bitboard256::cpu::internal::Primitives;
use quadrille_attacks::{Backend, Sliders};
use quadrille_geometry::internal::Slide;
use quadrille_geometry::{
    Direction, Square, SquareSet, Wide, between, direction_to, for_squares, knight_attacks,
    pawn_attacks, ray,
};
use quadrille_position::Piece;
use quadrille_position::PieceKind::{Bishop, Knight, OnePointQueen, Pawn, Queen, Rook};

impl<B: Backend> Context<'_, B> {
    #[inline(always)]
    pub(super) fn knight_moves(
        &self,
        free: Wide<B::Cpu>,
        targets: Wide<B::Cpu>,
        sink: &mut impl Sink<B::Cpu>,
    ) {
        for_squares!(from in free & self.kind(Knight) => {
            sink.piece(from, targets & knight_attacks(from));
        });
    }

    /// Generates the moves of pinned pieces to `targets`, which lie on the pins' paths.
    ///
    /// A pinned piece that attacks a king is skipped, since taking the king may be legal despite
    /// the pin. Those pieces are returned, to be handled as exceptions.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn pinned_moves(
        &self,
        pinned: Wide<B::Cpu>,
        targets: Wide<B::Cpu>,
        sink: &mut impl Sink<B::Cpu>,
    ) -> Wide<B::Cpu> {
        let mut king_attackers = self.backend.wide(SquareSet::EMPTY);
        for_squares!(from in pinned => {
            let kind = self.position.piece_at(from).map_or(Pawn, Piece::kind);
            let mut reach = self.backend.wide(pawn_attacks(self.us, from));
            if kind != Pawn {
                reach = self.backend.wide(kind.empty_board_attacks(self.us, from));
            }
            if reach.intersects(self.enemy_kings()) && self.sees_a_king(from, reach) {
                king_attackers |= from;
            } else if let Some(way) = direction_to(self.king, from) {
                if kind == Pawn {
                    reach = self.pawn_reach(from);
                }
                sink.piece(from, reach & targets & ray(self.king, way));
            }
        });
        king_attackers
    }

    #[inline(always)]
    fn sees_a_king(&self, from: Square, reach: Wide<B::Cpu>) -> bool {
        for_squares!(king in reach & self.enemy_kings() => {
            if !self.occupied.intersects(between(from, king)) {
                return true;
            }
        });
        false
    }

    #[cfg_attr(optimized, inline(always))]
    pub(super) fn slider_moves(
        &self,
        free: Wide<B::Cpu>,
        targets: Wide<B::Cpu>,
        in_check: bool,
        sink: &mut impl Sink<B::Cpu>,
    ) {
        let queens = self.kind(Queen) | self.kind(OnePointQueen);
        let diagonal = (queens | self.kind(Bishop)) & free;
        let straight = (queens | self.kind(Rook)) & free;
        if B::Cpu::PERMUTES
            && let Some(tally) = sink.tally()
        {
            let covers_empty = !in_check && self.selection != Selection::Captures;
            *tally =
                Sliders { straight, diagonal }.tally(*tally, self.occupied, targets, covers_empty);
            return;
        }

        // Skip the sliders whose neighbouring squares all hold friends. A few shifts find them.
        let unfriendly = self.friends ^ SquareSet::ALL;
        let sideways = |set: Wide<B::Cpu>| {
            set.shift_unmasked(Direction::East) | set.shift_unmasked(Direction::West)
        };
        let open_file = unfriendly.shift_unmasked(Direction::North)
            | unfriendly.shift_unmasked(Direction::South);
        let diagonal = diagonal & sideways(open_file);
        let straight = straight & (open_file | sideways(unfriendly));

        let (occupied, targets) = (self.occupied_ref, &targets.get());
        for_squares!(from in diagonal => {
            sink.slider(self.backend, from, Slide::Diagonal, occupied, targets);
        });
        for_squares!(from in straight => {
            sink.slider(self.backend, from, Slide::Straight, occupied, targets);
        });
    }
}
