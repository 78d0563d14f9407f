//! Who is mated.

use crate::MoveGen;
use bitboard256::cpu::Cpu;
use quadrille_attacks::{Backend, on_best_backend};
use quadrille_geometry::{Color, ColorSet, Wide, for_squares, king_attacks};
use quadrille_position::internal::Threats;
use quadrille_position::{Mode, Position};

/// Those of `suspects` who are mated.
pub(crate) fn mated_among(position: &Position, suspects: ColorSet) -> ColorSet {
    let judged = match position.mode() {
        _ if position.is_over() => ColorSet::EMPTY,
        Mode::Teams => position.turn().into(),
        Mode::FreeForAll => position.movers(),
    };
    // Most kings that are in check can step out of it, which is the quickest thing to find.
    let is_mated = |&player: &Color| {
        !on_best_backend!(|backend| has_flight(backend.cpu(), position, player))
            && !position.can_move(player)
            && position.is_checked(player)
    };
    (suspects & judged).iter().filter(is_mated).collect()
}

/// Whether the king of `player` can step to a square that no enemy attacks.
#[inline(always)]
fn has_flight<C: Cpu>(cpu: C, position: &Position, player: Color) -> bool {
    let king = position.king_in_play(player);
    let threats = Threats::new(position, position.wide_enemies(cpu, player));
    let steps = Wide::new(cpu, king_attacks(king)) - position.wide_friends(cpu, player);
    let occupied = Wide::new(cpu, position.occupied()) ^ king;
    for_squares!(step in threats.safe_from_leapers(king, steps) => {
        if !threats.slider_attack(step, occupied) {
            return true;
        }
    });
    false
}
