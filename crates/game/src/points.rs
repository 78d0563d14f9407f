//! What things score in free-for-all. [`Game::preview`](crate::Game::preview) adds it all up for
//! a move, mates and the end of the game included.

use crate::geometry::ColorSet;
use crate::position::{Move, Piece, PieceKind, Position};

/// For a mate, for being stalemated, and for each king that is left to the last player.
pub const KING: u32 = 20;

/// For taking `piece`. A grey one scores nothing.
#[inline]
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

/// For all that the legal move `mv` takes.
#[inline(always)]
pub fn for_captures(position: &Position, mv: Move) -> u32 {
    let [taken, passed] = position.captured(mv);
    taken.map_or(0, for_taking) + passed.map_or(0, for_taking)
}

/// For newly checking the kings of `checked` in one move, of which only the live ones count.
#[inline(always)]
pub fn for_checks(position: &Position, checked: ColorSet) -> u32 {
    match (checked & position.live()).len() {
        2 => 1,
        3 => 5,
        _ => 0,
    }
}

/// Each live player's share of `points`, which is rounded up.
pub fn share(points: u32, live: ColorSet) -> u32 {
    points.div_ceil(live.len().max(1) as u32)
}

/// For each live player in a draw.
pub fn for_draw(live: ColorSet) -> u32 {
    match live.len() {
        4 => 15,
        3 => 13,
        _ => 10,
    }
}
