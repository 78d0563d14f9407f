//! What a position is worth, in hundredths of a pawn.

use quadrille_movegen::attacks::Backend;
use quadrille_movegen::geometry::{Color, SquareSet, king_attacks};
use quadrille_movegen::position::{AttackView, PieceKind, Position, with_attack_view};

/// What each kind of piece is worth. Taking a king wins the game, so it outweighs all else.
pub(crate) fn value(kind: PieceKind) -> i32 {
    [70, 300, 420, 500, 1050, 1050, 10_000][kind.index()]
}

/// The lead of the team that is to move.
pub(crate) fn evaluate(position: &Position) -> i32 {
    // The macro chooses the CPU's vector instructions once, for all the questions inside it.
    with_attack_view!(position, |view| {
        let mut lead = 0;
        for color in Color::ALL {
            let is_ours = view.mode().allies(view.turn()).contains(color);
            lead += army(view, color) * if is_ours { 1 } else { -1 };
        }
        lead
    })
}

/// One player's material, mobility, and pressure on the enemy kings. It is inlined, so that it is
/// compiled for the view's instructions.
#[inline(always)]
fn army(view: AttackView<'_, impl Backend>, color: Color) -> i32 {
    let (mut near_kings, mut safe) = (SquareSet::EMPTY, !view.friends(color));
    for enemy in [color.after(1), color.after(3)] {
        near_kings |= view.king(enemy).map_or(SquareSet::EMPTY, king_attacks);
        safe -= view.pawn_attacks(enemy);
    }

    let mut score = 0;
    for pawn in view.pieces(color, PieceKind::Pawn) {
        score += value(PieceKind::Pawn) + i32::from(pawn.row(color)).pow(2);
    }
    for kind in [PieceKind::Knight, PieceKind::Bishop, PieceKind::Rook, PieceKind::Queen] {
        for from in view.pieces(color, kind) {
            let attacked = view.attacks_from(from);
            let (mobility, pressure) = ((attacked & safe).len(), (attacked & near_kings).len());
            score += value(kind) + 3 * mobility as i32 + 12 * pressure as i32;
        }
    }
    score
}
