//! What making a move reads, in one static so that one register reaches it all.

use crate::state::SquareRights;
use crate::zobrist::SquareKeys;
use quadrille_geometry::internal::SquareTable;
use quadrille_geometry::{Square, SquareSet, square_table};

/// What changes when a piece comes to a square or leaves it.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub(crate) struct SquareFacts {
    pub(crate) set: SquareSet,
    pub(crate) rights: SquareRights,
    pub(crate) keys: SquareKeys,
}

impl SquareFacts {
    #[inline(always)]
    pub(crate) const fn of(square: Square) -> &'static Self {
        TABLES.squares.get(square)
    }

    const fn new(square: Square) -> Self {
        let (rights, keys) = (SquareRights::new(square), SquareKeys::new(square));
        Self { set: SquareSet::single(square), rights, keys }
    }
}

#[repr(C)]
pub(crate) struct Tables {
    squares: SquareTable<SquareFacts>,
    /// The rights' keys, with one for every result of a bit scan, that of an empty word included.
    pub(crate) right_keys: [u64; 65],
}

pub(crate) static TABLES: Tables = Tables {
    squares: square_table!(SquareFacts::new(Square::D1), |square| SquareFacts::new(square)),
    right_keys: crate::zobrist::right_keys(),
};
