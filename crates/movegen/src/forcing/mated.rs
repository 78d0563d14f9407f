//! Who is mated.

use crate::MoveGen;
use quadrille_attacks::Backend;
use quadrille_geometry::{Color, ColorSet, king_attacks};
use quadrille_position::internal::Threats;
use quadrille_position::{Mode, Position};

/// Those of `suspects` who are mated.
pub(crate) fn mated_among(position: &Position, suspects: ColorSet) -> ColorSet {
    let judged = match position.mode() {
        _ if position.is_over() => ColorSet::EMPTY,
        Mode::Teams => position.turn().into(),
        Mode::FreeForAll => position.movers(),
    };
    let is_mated = |&player: &Color| !position.can_move(player) && position.is_checked(player);
    (suspects & judged).iter().filter(is_mated).collect()
}

/// Whether the king of `player` can step to a square that no enemy attacks.
#[inline(always)]
pub(crate) fn has_flight<B: Backend>(backend: B, position: &Position, player: Color) -> bool {
    let (cpu, king) = (backend.cpu(), position.king_in_play(player));
    let threats = Threats::new(position, position.wide_enemies(cpu, player));
    let (_, guarded) = threats.survey(backend, king, backend.wide(position.by_color(player)));
    !(backend.wide(king_attacks(king)) - position.wide_friends(cpu, player) - guarded).is_empty()
}
