//! Whether one move is legal, without generating the others.

use crate::threats::Threats;
use crate::{Move, PieceKind, Position};
use quadrille_attacks::{Backend, on_best_backend};
use quadrille_geometry::{Color, between, pawn_pushes};

#[cfg(debug_assertions)]
#[track_caller]
pub(crate) fn assert_legal(position: &Position, mv: Move) {
    // Records hold castlings by walking kings, which only a game's history can judge.
    let is_walking = || !position.live().contains(position.turn());
    assert!(
        is_legal_now(position, mv) || position.castling(mv).is_some() && is_walking(),
        "{mv} is not a legal move in {position}"
    );
}

/// Whether the player to move may play `mv`.
#[inline(never)]
pub fn is_legal_now(position: &Position, mv: Move) -> bool {
    !position.is_over()
        && on_best_backend!(|backend| is_legal(backend, position, position.turn(), mv))
}

/// Whether `us`, who has a turn in a game that is not over, may play `mv`.
#[inline(always)]
pub fn is_legal<B: Backend>(backend: B, position: &Position, us: Color, mv: Move) -> bool {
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
            && threats.allow(castle, occupied);
    }
    let reach = match piece.kind() {
        PieceKind::Pawn if !position.is_capture(mv) => pawn_pushes(us, from),
        kind => kind.empty_board_attacks(us, from),
    };
    backend.wide(reach).intersects(to)
        && !occupied.intersects(between(from, to))
        && position.is_safe_after(cpu, mv)
}
