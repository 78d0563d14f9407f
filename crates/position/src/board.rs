//! Where the pieces stand: bitboards and a mailbox, kept in step.

use crate::piece_code::{INERT, PieceCode};
use crate::tables::TABLES;
use crate::{PieceKind, zobrist};
use quadrille_geometry::internal::SquareTable;
use quadrille_geometry::{Bitboard256, Color, Square, SquareSet};

const SIDES: usize = 8;

/// The piece on each square.
pub(crate) type Mailbox = SquareTable<PieceCode>;

#[derive(Clone, Debug, Eq)]
#[repr(C)]
pub(crate) struct Board {
    /// The bitboards: first one for each kind code, inert pieces included, and then one for each
    /// [`PieceCode::side`]. They form one array at the start of a position, so that the register
    /// that points at the position reaches them all.
    sets: [SquareSet; SIDES + INERT + 1],
    pub(crate) occupied: SquareSet,
    pub(crate) mailbox: Mailbox,
}

/// The bitboards follow from the mailbox and from who is in play, which a position compares too.
impl PartialEq for Board {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        same_pieces(&self.mailbox, &other.mailbox)
    }
}

impl Board {
    /// The board with these pieces, and their part of the hash. One pass finds both.
    #[inline]
    pub(crate) fn with_hash(mailbox: &Mailbox) -> (Self, u64) {
        let (mut sets, mut hash) = ([SquareSet::EMPTY; _], 0);
        let occupied = occupied(mailbox);
        occupied.iter().for_each(|square| {
            let code = *mailbox.get(square);
            sets[code.kind_code()] |= square;
            sets[SIDES + code.side()] |= square;
            hash ^= zobrist::piece(code, square);
        });
        (Self { sets, occupied, mailbox: *mailbox }, hash)
    }

    #[inline]
    pub(crate) fn bitboards(&self) -> ([SquareSet; SIDES + INERT + 1], SquareSet) {
        (self.sets, self.occupied)
    }

    /// The squares on which the two boards' bitboards differ.
    #[inline]
    pub(crate) fn differences(&self, other: &Self) -> SquareSet {
        let pairs = self.sets.iter().zip(&other.sets);
        pairs.fold(SquareSet::EMPTY, |all, (&ours, &theirs)| all | (ours ^ theirs))
    }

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

/// With no early exit, the compiler compares many squares at a time.
#[inline]
pub(crate) fn same_pieces(one: &Mailbox, other: &Mailbox) -> bool {
    one.slots().iter().zip(other.slots()).fold(true, |same, (one, other)| same & (one == other))
}

/// The squares that hold a piece, found eight at a time.
#[inline]
fn occupied(mailbox: &Mailbox) -> SquareSet {
    const LOWEST: u64 = 0x0101_0101_0101_0101;
    let mut bytes = [0; 32];
    for (byte, codes) in bytes.iter_mut().zip(mailbox.slots().as_chunks::<8>().0) {
        let kinds = u64::from_le_bytes(codes.map(|code| code.bits() as u8)) >> 2 & (7 * LOWEST);
        // The sum carries into bit 3 of each byte that is not zero, and the product gathers those.
        let carries = (kinds + 7 * LOWEST) >> 3 & LOWEST;
        *byte = (carries.wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8;
    }
    let (limbs, _) = bytes.as_chunks();
    SquareSet::from_bits(Bitboard256::from_limbs(
        [0, 1, 2, 3].map(|it| u64::from_le_bytes(limbs[it])),
    ))
}
