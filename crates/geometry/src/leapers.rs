//! Where kings, knights and pawns go.

use crate::generated::leapers as generated;
use crate::table::{SquareTable, spread};
use crate::{Color, Square, SquareSet};

static KING: SquareTable<SquareSet> = spread(&generated::KING);
static KNIGHT: SquareTable<SquareSet> = spread(&generated::KNIGHT);
static PAWN_PUSHES: [SquareTable<SquareSet>; 4] = spread_colors(&generated::PAWN_PUSHES);
static PAWN_CAPTURES: [SquareTable<SquareSet>; 4] = spread_colors(&generated::PAWN_CAPTURES);

pub(crate) const TABLE_BYTES: usize = size_of_val(&KING)
    + size_of_val(&KNIGHT)
    + size_of_val(&PAWN_PUSHES)
    + size_of_val(&PAWN_CAPTURES);

const fn spread_colors(dense: &[[[u64; 4]; 160]; 4]) -> [SquareTable<SquareSet>; 4] {
    [spread(&dense[0]), spread(&dense[1]), spread(&dense[2]), spread(&dense[3])]
}

/// The squares next to `square`.
#[inline(always)]
pub const fn king_attacks(square: Square) -> SquareSet {
    *KING.get(square)
}

/// The squares that a knight on `square` attacks. Knights jump over corners.
#[inline(always)]
pub const fn knight_attacks(square: Square) -> SquareSet {
    *KNIGHT.get(square)
}

/// The squares that a pawn of `color` on `square` attacks.
///
/// The pawns of `color` that attack a square stand on `pawn_attacks(color.opposite(), square)`.
#[inline(always)]
pub const fn pawn_attacks(color: Color, square: Square) -> SquareSet {
    *PAWN_CAPTURES[color.index()].get(square)
}

/// Where a pawn of `color` on `square` can be pushed on an empty board: one square, or two from
/// its starting row.
#[inline(always)]
pub const fn pawn_pushes(color: Color, square: Square) -> SquareSet {
    *PAWN_PUSHES[color.index()].get(square)
}
