//! Where the pieces stand: bitboards and a mailbox, kept in step.

use crate::PieceKind;
use crate::cell::{Cell, INERT};
use quadrille_geometry::internal::SquareTable;
use quadrille_geometry::{Square, SquareSet};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Board {
    /// By kind code, inert pieces included.
    kinds: [SquareSet; 8],
    /// By [`Cell::side`].
    pub(crate) sides: [SquareSet; INERT + 1],
    pub(crate) occupied: SquareSet,
    cells: SquareTable<Cell>,
}

impl Board {
    pub(crate) const EMPTY: Self = Self {
        kinds: [SquareSet::EMPTY; 8],
        sides: [SquareSet::EMPTY; INERT + 1],
        occupied: SquareSet::EMPTY,
        cells: SquareTable::filled(Cell::EMPTY),
    };

    #[inline(always)]
    pub(crate) fn cell(&self, square: Square) -> Cell {
        *self.cells.get(square)
    }

    #[inline(always)]
    pub(crate) fn kind(&self, kind: PieceKind) -> SquareSet {
        self.kinds[usize::from(kind.code())]
    }

    /// Puts a piece on an empty square.
    #[inline(always)]
    pub(crate) fn put(&mut self, square: Square, cell: Cell) {
        self.toggle(square.into(), cell.kind_code(), cell.side());
        self.cells.set(square, cell);
    }

    /// Takes `cell` off `square`, where it stands.
    #[inline(always)]
    pub(crate) fn lift(&mut self, square: Square, cell: Cell) {
        self.toggle(square.into(), cell.kind_code(), cell.side());
        self.cells.set(square, Cell::EMPTY);
    }

    /// Moves the active piece `cell` to an empty square.
    #[inline(always)]
    pub(crate) fn slide(&mut self, from: Square, to: Square, cell: Cell) {
        self.toggle(SquareSet::single(from) ^ to.into(), cell.kind_code(), cell.owner().index());
        self.cells.set(from, Cell::EMPTY);
        self.cells.set(to, cell);
    }

    #[inline(always)]
    fn toggle(&mut self, squares: SquareSet, kind_code: usize, side: usize) {
        self.kinds[kind_code] ^= squares;
        self.sides[side] ^= squares;
        self.occupied ^= squares;
    }
}
