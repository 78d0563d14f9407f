//! Pawn moves, en passant aside.

use super::Node;
use crate::sink::{PawnMoves, Sink};
use quadrille_attacks::Backend;
use quadrille_geometry::internal::{Wide, rarely};
use quadrille_geometry::{
    Color, Direction, Square, SquareSet, king_attacks, pawn_attacks, pawn_pushes,
};
use quadrille_position::PieceKind;

impl<B: Backend> Node<'_, B> {
    /// The moves of the pawns among `free` that land on `targets`.
    #[inline(always)]
    pub(super) fn pawn_moves(
        &self,
        free: Wide<B::Cpu>,
        targets: Wide<B::Cpu>,
        sink: &mut impl Sink<B::Cpu>,
    ) {
        let mut pawns = free & self.kind(PieceKind::Pawn);
        let promoting = pawns & self.promoting_row();
        if !promoting.is_empty() {
            rarely();
            pawns ^= promoting;
            for from in promoting.squares() {
                self.one_pawn(from, self.pawn_reach(from) & targets, sink);
            }
        }

        use Direction::*;
        let [singles, doubles, left, right] = match self.us {
            Color::Red => self.shifted(pawns, Color::Red, [NorthWest, NorthEast]),
            Color::Blue => self.shifted(pawns, Color::Blue, [NorthEast, SouthEast]),
            Color::Yellow => self.shifted(pawns, Color::Yellow, [SouthEast, SouthWest]),
            Color::Green => self.shifted(pawns, Color::Green, [SouthWest, NorthWest]),
        };
        let onto =
            |moves: PawnMoves<B::Cpu>, squares| PawnMoves { to: moves.to & squares, ..moves };
        let (empty, prey) = (targets - self.occupied, targets & self.occupied);
        sink.pushes(onto(singles, empty), onto(doubles, empty));
        if (left.to | right.to).intersects(prey) {
            sink.pawns(onto(left, prey));
            sink.pawns(onto(right, prey));
        }
    }

    /// Single pushes, double pushes and both captures, whatever stands on their destinations.
    #[inline(always)]
    fn shifted(
        &self,
        pawns: Wide<B::Cpu>,
        color: Color,
        [left, right]: [Direction; 2],
    ) -> [PawnMoves<B::Cpu>; 4] {
        let forward = color.forward();
        let singles = pawns.spill(forward);
        let doubles = ((singles & SquareSet::row(color, 2)) - self.occupied).spill(forward);
        [
            PawnMoves { to: singles, step: forward.bit_step() },
            PawnMoves { to: doubles, step: 2 * forward.bit_step() },
            PawnMoves { to: pawns.spill(left), step: left.bit_step() },
            PawnMoves { to: pawns.spill(right), step: right.bit_step() },
        ]
    }

    /// The row from which a pawn's next move promotes.
    #[inline(always)]
    fn promoting_row(&self) -> Wide<B::Cpu> {
        // The remainder changes nothing, and spares a range check.
        self.backend
            .wide(SquareSet::row(self.us, (self.position.rules().promotion_rank() - 2) % 16))
    }

    /// Where one pawn could go if it could take anything.
    #[inline(always)]
    pub(super) fn pawn_reach(&self, from: Square) -> Wide<B::Cpu> {
        let captures = self.occupied & pawn_attacks(self.us, from);
        let pushes = self.backend.wide(pawn_pushes(self.us, from));
        let blocked = (pushes & self.occupied).intersects(king_attacks(from));
        if blocked { captures } else { captures | (pushes - self.occupied) }
    }

    #[inline(always)]
    pub(super) fn one_pawn(&self, from: Square, to: Wide<B::Cpu>, sink: &mut impl Sink<B::Cpu>) {
        if self.promoting_row().intersects(from) {
            sink.promotions(from, to, self.position.rules());
        } else {
            sink.piece(from, to);
        }
    }
}
