//! King steps and castling.

use super::Context;
use crate::sink::Sink;
use quadrille_attacks::Backend;
use quadrille_geometry::{Castle, Wide, for_squares, king_attacks};
use quadrille_position::internal::Threats;

impl<B: Backend> Context<'_, B> {
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn king_moves(
        &self,
        threats: &Threats<'_, B::Cpu>,
        wanted: Wide<B::Cpu>,
        in_check: bool,
        sink: &mut impl Sink<B::Cpu>,
    ) {
        // A king that cannot step anywhere cannot castle either.
        let steps = wanted & king_attacks(self.king);
        if !steps.is_empty() {
            self.king_steps(threats, steps, sink);
            if !in_check {
                self.castles(threats, wanted, sink);
            }
        }
    }

    /// A sheltered king has few steps, so each is tested for attacks by sliders. In random games
    /// kings stand in the open, and the caller has already taken the guarded squares from `steps`.
    #[cfg_attr(optimized, inline(always))]
    fn king_steps<S: Sink<B::Cpu>>(
        &self,
        threats: &Threats<'_, B::Cpu>,
        steps: Wide<B::Cpu>,
        sink: &mut S,
    ) {
        if S::SERVES_RANDOM_GAMES {
            return sink.piece(self.king, steps);
        }
        // Take the king off the board, so that a slider's check extends to the square behind it.
        let occupied = self.occupied ^ self.king;
        for_squares!(to in threats.safe_from_leapers(self.king, steps) => {
            if !threats.slider_attack(to, occupied) {
                sink.single(self.king, to);
                if sink.is_satisfied() {
                    return;
                }
            }
        });
    }

    #[inline(always)]
    fn is_blocked(&self, castle: Option<&Castle>) -> bool {
        let Some(castle) = castle else { return true };
        self.occupied.intersects(castle.gap())
    }

    /// The castling moves of a king that is not in check. It crosses and reaches only squares
    /// among `wanted`.
    #[cfg_attr(optimized, inline(always))]
    fn castles(
        &self,
        threats: &Threats<'_, B::Cpu>,
        wanted: Wide<B::Cpu>,
        sink: &mut impl Sink<B::Cpu>,
    ) {
        let [lower, higher] = self.position.castles(self.us);
        if self.is_blocked(lower) && self.is_blocked(higher) {
            return;
        }
        for castle in [lower, higher] {
            if let Some(castle) = castle
                && wanted.intersects(castle.rook_to())
                && wanted.intersects(castle.king_to())
                && threats.allow(castle, self.occupied)
            {
                sink.single(self.king, castle.king_to());
            }
        }
    }
}
