//! Where kings, knights and pawns go.

use crate::generated::leapers as generated;
use crate::outlook::Outlook;
use crate::table::{SquareTable, spread};
use crate::{Color, Square, SquareSet};

static PAWN_PUSHES: [SquareTable<SquareSet>; 4] = {
    let [red, blue, yellow, green] = &generated::PAWN_PUSHES;
    [spread(red), spread(blue), spread(yellow), spread(green)]
};

pub(crate) const TABLE_BYTES: usize = size_of_val(&PAWN_PUSHES);

/// The squares next to `square`.
#[inline(always)]
pub const fn king_attacks(square: Square) -> SquareSet {
    Outlook::of(square).king
}

/// The squares that a knight on `square` attacks. Knights jump over corners.
#[inline(always)]
pub const fn knight_attacks(square: Square) -> SquareSet {
    Outlook::of(square).knight
}

/// The squares that a pawn of `color` on `square` attacks.
///
/// The pawns of `color` that attack a square stand on `pawn_attacks(color.opposite(), square)`.
#[inline(always)]
pub const fn pawn_attacks(color: Color, square: Square) -> SquareSet {
    Outlook::of(square).pawn_captures[color.index()]
}

/// Where a pawn of `color` on `square` can be pushed on an empty board: one square, or two from
/// its starting row.
#[inline(always)]
pub const fn pawn_pushes(color: Color, square: Square) -> SquareSet {
    *PAWN_PUSHES[color.index()].get(square)
}
