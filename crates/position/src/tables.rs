//! The tables that making a move reads. They form one static, so that one register reaches them
//! all.

use crate::PieceKind;
use crate::generated::keys;
use crate::piece_code::{INERT, PieceCode};
use crate::state::{Rights, SquareRights, StateChange};
use quadrille_geometry::internal::SquareTable;
use quadrille_geometry::{Color, Square, SquareSet, square_table};

/// What changes when any piece comes to a square or leaves it.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub(crate) struct SquareEntry {
    pub(crate) set: SquareSet,
    pub(crate) rights: SquareRights,
}

impl SquareEntry {
    #[inline(always)]
    pub(crate) const fn of(square: Square) -> &'static Self {
        TABLES.squares.get(square)
    }

    const fn new(square: Square) -> Self {
        Self { set: SquareSet::single(square), rights: SquareRights::new(square) }
    }
}

impl Rights {
    /// The rights of the rook or the double-pushed pawn on `square`.
    #[inline(always)]
    pub(crate) fn held_at(square: Square) -> Self {
        Self(SquareEntry::of(square).rights.held)
    }

    /// The slot that a pawn opens by this move: none unless it is a double push.
    #[inline(always)]
    pub(crate) fn opened(from: Square, to: Square) -> Self {
        Self(SquareEntry::of(from).rights.started.into()) & Self::held_at(to)
    }

    /// The en passant slot whose pawn skips `square`, if there is one.
    #[inline(always)]
    pub(crate) fn skipping(square: Square) -> Self {
        Self(SquareEntry::of(square).rights.skipped.into())
    }
}

/// What one side's pieces of one kind do to the hash and the state.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub(crate) struct PieceEntry {
    pub(crate) change: StateChange,
    /// The Zobrist key of the piece on each square.
    pub(crate) keys: SquareTable<u64>,
}

impl PieceEntry {
    /// The entry of any piece. That of an empty square has keys of 0.
    #[inline(always)]
    pub(crate) const fn of(code: PieceCode) -> &'static Self {
        &TABLES.pieces[8 * code.side() + code.kind_code()]
    }

    /// The entry of a piece that is known to be active.
    #[inline(always)]
    pub(crate) const fn of_mover(code: PieceCode) -> &'static Self {
        &TABLES.pieces[code.owner_and_kind()]
    }

    const fn all() -> [Self; 8 * (INERT + 1)] {
        let dense: &[[[u64; 160]; 7]; 5] = &keys::PIECES;
        let change = StateChange::new(Color::Red, PieceKind::King);
        let (mut entries, mut index) = ([Self { change, keys: SquareTable::filled(0) }; _], 0);
        while index < 5 * 7 {
            let (side, kind) = (index / 7, index % 7);
            entries[8 * side + kind + 1] = Self {
                change: StateChange::new(Color::Red.after(side), PieceKind::ALL[kind]),
                keys: square_table!(0, |square| dense[side][kind][square.index()]),
            };
            index += 1;
        }
        entries
    }
}

const fn slot_keys() -> [u64; 33] {
    let mut table = [0; 33];
    table.split_at_mut(32).0.copy_from_slice(keys::RIGHTS.split_at(32).0);
    table
}

#[repr(C)]
pub(crate) struct Tables {
    squares: SquareTable<SquareEntry>,
    /// Indexed by 8 times the side, plus the kind's code.
    pieces: [PieceEntry; 8 * (INERT + 1)],
    /// The Zobrist key of each en passant slot. Scanning an empty set of slots gives 32, so that
    /// entry exists too, and is 0.
    pub(crate) slot_keys: [u64; 33],
}

pub(crate) static TABLES: Tables = Tables {
    squares: square_table!(SquareEntry::new(Square::D1), |square| SquareEntry::new(square)),
    pieces: PieceEntry::all(),
    slot_keys: slot_keys(),
};
