//! What things score in free-for-all.

use crate::geometry::ColorSet;
use crate::position::{Move, Piece, PieceKind, Position};

/// For a mate, for being stalemated, and for each king that is left to the last player.
pub const KING: u32 = 20;

/// For taking `piece`. A grey one scores nothing.
pub fn for_taking(piece: Piece) -> u32 {
    match piece.kind() {
        _ if piece.is_grey() => 0,
        PieceKind::Pawn | PieceKind::OnePointQueen => 1,
        PieceKind::Knight => 3,
        PieceKind::Bishop | PieceKind::Rook => 5,
        PieceKind::Queen => 9,
        PieceKind::King => KING,
    }
}

/// For what the legal move `mv` takes and for the kings in `checked`. Mates come on top.
pub(crate) fn for_move(position: &Position, mv: Move, checked: ColorSet) -> u32 {
    let taken = [Some(mv.to()), position.en_passant_victim(mv)].into_iter().flatten();
    let captures: u32 = taken.filter_map(|square| position.piece_at(square)).map(for_taking).sum();
    let kind = position.piece_at(mv.from()).map(Piece::kind);
    let by_queen = matches!(kind, Some(PieceKind::Queen | PieceKind::OnePointQueen));
    captures
        + match ((checked & position.live()).len(), by_queen) {
            (2, true) => 1,
            (2, false) | (3, true) => 5,
            (3, false) => 20,
            _ => 0,
        }
}

/// For each live player in a draw.
pub(crate) fn for_draw(live: ColorSet) -> u32 {
    match live.len() {
        4 => 15,
        3 => 13,
        _ => 10,
    }
}
