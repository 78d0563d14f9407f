//! Whether one move is legal, without generating the others.

use crate::generate::king::is_clear;
use quadrille_attacks::Backend;
use quadrille_geometry::{Color, between, pawn_pushes};
use quadrille_position::internal::Threats;
use quadrille_position::{Move, PieceKind, Position};

/// Whether `us`, who has a turn in a game that is not over, may play `mv`.
#[inline(always)]
pub(crate) fn is_legal<B: Backend>(backend: B, position: &Position, us: Color, mv: Move) -> bool {
    let (cpu, from, to) = (backend.cpu(), mv.from(), mv.to());
    let Some(piece) = position.piece_at(from) else { return false };
    if piece.color() != Some(us) || position.wide_friends(cpu, us).intersects(to) {
        return false;
    }
    let rules = position.rules();
    let promotes = piece.kind() == PieceKind::Pawn && rules.promotes_on(us, to);
    if !mv.promotion().map_or(!promotes, |kind| promotes && rules.promotes_to(kind)) {
        return false;
    }

    let occupied = backend.wide(position.occupied());
    if let Some(castle) = position.castling(mv) {
        let threats = Threats::new(position, position.wide_enemies(cpu, us));
        return position.has_castling_right(us, castle.side())
            && !threats.attack(from, occupied)
            && is_clear(castle, &threats, occupied);
    }
    let reach = match piece.kind() {
        PieceKind::Pawn if !position.is_capture(mv) => pawn_pushes(us, from),
        kind => kind.empty_board_attacks(us, from),
    };
    backend.wide(reach).intersects(to)
        && !occupied.intersects(between(from, to))
        && position.is_safe_after(cpu, mv)
}
