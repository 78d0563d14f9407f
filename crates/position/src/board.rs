//! Where the pieces stand: bitboards and a mailbox, kept in step.

use crate::piece_code::{INERT, PieceCode};
use crate::tables::SquareEntry;
use crate::{Move, PieceKind};
use quadrille_geometry::internal::SquareTable;
use quadrille_geometry::{Square, SquareSet};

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
    pub(crate) fn side(&self, side: usize) -> SquareSet {
        self.sets[SIDES + side]
    }

    /// Puts a piece on an empty square.
    #[inline(always)]
    pub(crate) fn put(&mut self, square: Square, code: PieceCode) {
        self.toggle(SquareEntry::of(square).set, code.kind_code(), code.side());
        self.mailbox.set(square, code);
    }

    /// Takes the piece `code` off `square`, where it must stand.
    #[inline(always)]
    pub(crate) fn remove(&mut self, square: Square, code: PieceCode) {
        self.toggle(SquareEntry::of(square).set, code.kind_code(), code.side());
        self.mailbox.set(square, PieceCode::EMPTY);
    }

    /// Moves the active piece `code` to an empty square.
    #[inline(always)]
    pub(crate) fn move_piece(&mut self, from: Square, to: Square, code: PieceCode) {
        let squares = SquareEntry::of(from).set ^ SquareEntry::of(to).set;
        self.toggle(squares, code.kind_code(), code.owner().index());
        self.mailbox.set(from, PieceCode::EMPTY);
        self.mailbox.set(to, code);
    }

    /// The three bitboards that a move of the active piece `code` to an empty square changes.
    #[inline(always)]
    pub(crate) fn sets_of(&self, code: PieceCode) -> [SquareSet; 3] {
        [self.sets[code.kind_code()], self.side(code.owner().index()), self.occupied]
    }

    /// Takes back a move to an empty square, given the piece's [`sets`](Self::sets_of) before it.
    #[inline(always)]
    pub(crate) fn restore(&mut self, mv: Move, code: PieceCode, sets: [SquareSet; 3]) {
        self.sets[code.kind_code()] = sets[0];
        self.sets[SIDES + code.owner().index()] = sets[1];
        self.occupied = sets[2];
        self.mailbox.set(mv.to(), PieceCode::EMPTY);
        self.mailbox.set(mv.from(), code);
    }

    #[inline(always)]
    fn toggle(&mut self, squares: SquareSet, kind_code: usize, side: usize) {
        self.sets[kind_code] ^= squares;
        self.sets[SIDES + side] ^= squares;
        self.occupied ^= squares;
    }
}
