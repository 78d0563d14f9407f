//! Where the pieces stand: bitboards and a mailbox, kept in step.

use crate::PieceKind;
use crate::cell::{Cell, INERT};
use crate::tables::SquareFacts;
use quadrille_geometry::internal::SquareTable;
use quadrille_geometry::{Square, SquareSet};

const SIDES: usize = 8;

#[derive(Clone, Debug, PartialEq, Eq)]
#[repr(C)]
pub(crate) struct Board {
    /// By kind code, inert pieces included, and then by [`Cell::side`]. As one array at the start of
    /// a position, they need no register for a base of their own.
    sets: [SquareSet; SIDES + INERT + 1],
    pub(crate) occupied: SquareSet,
    cells: SquareTable<Cell>,
}

impl Board {
    pub(crate) const EMPTY: Self = Self {
        sets: [SquareSet::EMPTY; _],
        occupied: SquareSet::EMPTY,
        cells: SquareTable::filled(Cell::EMPTY),
    };

    #[inline(always)]
    pub(crate) fn cell(&self, square: Square) -> Cell {
        *self.cells.get(square)
    }

    #[inline(always)]
    pub(crate) fn kind(&self, kind: PieceKind) -> SquareSet {
        self.sets[usize::from(kind.code())]
    }

    #[inline(always)]
    pub(crate) fn side(&self, side: usize) -> SquareSet {
        self.sets[SIDES + side]
    }

    /// Puts a piece on an empty square.
    #[inline(always)]
    pub(crate) fn put(&mut self, square: Square, cell: Cell) {
        self.toggle(SquareFacts::of(square).set, cell.kind_code(), cell.side());
        self.cells.set(square, cell);
    }

    /// Takes `cell` off `square`, where it stands.
    #[inline(always)]
    pub(crate) fn lift(&mut self, square: Square, cell: Cell) {
        self.toggle(SquareFacts::of(square).set, cell.kind_code(), cell.side());
        self.cells.set(square, Cell::EMPTY);
    }

    /// Moves the active piece `cell` to an empty square.
    #[inline(always)]
    pub(crate) fn slide(&mut self, from: Square, to: Square, cell: Cell) {
        let squares = SquareFacts::of(from).set ^ SquareFacts::of(to).set;
        self.toggle(squares, cell.kind_code(), cell.owner().index());
        self.cells.set(from, Cell::EMPTY);
        self.cells.set(to, cell);
    }

    #[inline(always)]
    fn toggle(&mut self, squares: SquareSet, kind_code: usize, side: usize) {
        self.sets[kind_code] ^= squares;
        self.sets[SIDES + side] ^= squares;
        self.occupied ^= squares;
    }
}
