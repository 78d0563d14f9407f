//! Where the pieces stand: bitboards and a mailbox, kept in step.

use crate::PieceKind;
use crate::piece_code::{INERT, PieceCode};
use crate::tables::TABLES;
use quadrille_geometry::internal::SquareTable;
use quadrille_geometry::{Color, Square, SquareSet};

const SIDES: usize = 8;

#[derive(Clone, Debug, PartialEq, Eq)]
#[repr(C)]
pub(crate) struct Board {
    /// The bitboards: first one for each kind code, inert pieces included, and then one for each
    /// [`PieceCode::side`]. They form one array at the start of a position, so that the register
    /// that points at the position reaches them all.
    sets: [SquareSet; SIDES + INERT + 1],
    pub(crate) occupied: SquareSet,
    mailbox: SquareTable<PieceCode>,
}

impl Board {
    pub(crate) const EMPTY: Self = Self {
        sets: [SquareSet::EMPTY; _],
        occupied: SquareSet::EMPTY,
        mailbox: SquareTable::filled(PieceCode::EMPTY),
    };

    #[inline(always)]
    pub(crate) fn code_at(&self, square: Square) -> PieceCode {
        *self.mailbox.get(square)
    }

    #[inline(always)]
    pub(crate) fn kind(&self, kind: PieceKind) -> SquareSet {
        self.sets[usize::from(kind.code())]
    }

    #[inline(always)]
    pub(crate) fn kind_of(&self, code: PieceCode) -> SquareSet {
        self.sets[code.kind_code()]
    }

    #[inline(always)]
    pub(crate) fn side(&self, side: usize) -> SquareSet {
        self.sets[SIDES + side]
    }

    /// Puts a piece on an empty square.
    #[inline(always)]
    pub(crate) fn put(&mut self, square: Square, code: PieceCode) {
        self.toggle_piece(square, code);
        self.mailbox.set(square, code);
    }

    /// Takes the piece `code` off `square`, where it must stand.
    #[inline(always)]
    pub(crate) fn remove(&mut self, square: Square, code: PieceCode) {
        self.toggle_piece(square, code);
        self.mailbox.set(square, PieceCode::EMPTY);
    }

    /// Moves the active piece `code`, and writes `left` on its old square in the mailbox. A piece
    /// that is taken or brought back must be [toggled](Self::toggle_piece) too.
    #[inline(always)]
    pub(crate) fn move_piece(
        &mut self,
        owner: Color,
        from: Square,
        to: Square,
        code: PieceCode,
        left: PieceCode,
    ) {
        let squares = *TABLES.singles.get(from) ^ *TABLES.singles.get(to);
        self.toggle(squares, code.kind_code(), owner.index());
        self.mailbox.set(from, left);
        self.mailbox.set(to, code);
    }

    /// Adds a piece to the bitboards, or takes it out of them. The mailbox is left alone.
    #[inline(always)]
    pub(crate) fn toggle_piece(&mut self, square: Square, code: PieceCode) {
        self.toggle(*TABLES.singles.get(square), code.kind_code(), code.side());
    }

    #[inline(always)]
    fn toggle(&mut self, squares: SquareSet, kind_code: usize, side: usize) {
        self.sets[kind_code] ^= squares;
        self.sets[SIDES + side] ^= squares;
        self.occupied ^= squares;
    }
}

/// These write one part of the board. The caller keeps the other parts in step.
impl Board {
    #[inline(always)]
    pub(crate) fn set_kind(&mut self, code: PieceCode, pieces: SquareSet) {
        self.sets[code.kind_code()] = pieces;
    }

    #[inline(always)]
    pub(crate) fn set_side(&mut self, owner: Color, pieces: SquareSet, occupied: SquareSet) {
        (self.sets[SIDES + owner.index()], self.occupied) = (pieces, occupied);
    }

    #[inline(always)]
    pub(crate) fn set_mailbox(&mut self, square: Square, code: PieceCode) {
        self.mailbox.set(square, code);
    }
}
