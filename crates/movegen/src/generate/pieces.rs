//! Knight and slider moves.

use super::Node;
use crate::sink::Sink;
use quadrille_attacks::Backend;
use quadrille_geometry::{Direction, Wide, knight_attacks};
use quadrille_position::PieceKind::{Bishop, Knight, OnePointQueen, Queen, Rook};
use quadrille_position::internal::Generation;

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
}
