//! The tables that making a move reads. They form one static, so that one register reaches them
//! all, and most hold 8 bytes for a square, so that one instruction reads an entry.

use crate::PieceKind;
use crate::generated::keys;
use crate::piece_code::INERT;
use crate::state::{Rights, SquareRights, StateChange};
use quadrille_geometry::internal::SquareTable;
use quadrille_geometry::{Square, SquareSet, square_table};

#[repr(C)]
pub(crate) struct Tables {
    pub(crate) singles: SquareTable<SquareSet>,
    /// The Zobrist keys of the pieces, by side and by the kind's code. Those of
    /// an empty square are 0.
    pub(crate) piece_keys: [[SquareTable<u64>; 8]; INERT + 1],
    /// What a move does to the state, by the code of its piece's kind.
    pub(crate) changes: [StateChange; 8],
    /// The fields of each square's [`SquareRights`].
    held: SquareTable<u64>,
    started: SquareTable<u32>,
    skipped: SquareTable<u32>,
    pub(crate) concerned: SquareTable<u64>,
    /// The Zobrist key of each right, by bit number.
    pub(crate) right_keys: [u64; 64],
    /// The Zobrist key of each en passant slot. Scanning an empty set of slots gives 32, so that
    /// entry exists too, and is 0.
    pub(crate) slot_keys: [u64; 33],
}

pub(crate) static TABLES: Tables = {
    let mut tables = Tables {
        singles: square_table!(SquareSet::EMPTY, |square| SquareSet::single(square)),
        piece_keys: [[SquareTable::filled(0); _]; _],
        changes: [StateChange::new(PieceKind::King); _],
        held: square_table!(0, |square| SquareRights::new(square).held),
        started: square_table!(0, |square| SquareRights::new(square).started),
        skipped: square_table!(0, |square| SquareRights::new(square).skipped),
        concerned: square_table!(0, |square| SquareRights::new(square).concerned),
        right_keys: [0; _],
        slot_keys: [0; _],
    };
    let (dense, mut index): (&[[[u64; 160]; 7]; 5], _) = (&keys::PIECES, 0);
    while index < 5 * 7 {
        let (side, kind) = (index / 7, PieceKind::ALL[index % 7]);
        let code = kind.code() as usize;
        tables.piece_keys[side][code] =
            square_table!(0, |square| dense[side][kind.index()][square.index()]);
        tables.changes[code] = StateChange::new(kind);
        index += 1;
    }
    tables.right_keys.split_at_mut(keys::RIGHTS.len()).0.copy_from_slice(&keys::RIGHTS);
    tables.slot_keys.split_at_mut(32).0.copy_from_slice(keys::RIGHTS.split_at(32).0);
    tables
};

impl Rights {
    /// The rights of the rook or the double-pushed pawn on `square`.
    #[inline(always)]
    pub(crate) fn held_at(square: Square) -> Self {
        Self(*TABLES.held.get(square))
    }

    /// The slot that a pawn opens by this move: none unless it is a double push.
    #[inline(always)]
    pub(crate) fn opened(from: Square, to: Square) -> Self {
        Self((*TABLES.started.get(from)).into()) & Self::held_at(to)
    }

    /// The en passant slot whose pawn skips `square`, if there is one.
    #[inline(always)]
    pub(crate) fn skipping(square: Square) -> Self {
        Self((*TABLES.skipped.get(square)).into())
    }
}
