//! The list of moves.

use crate::sink::{PawnMoves, Sink};
use arrayvec::ArrayVec;
use bitboard256::cpu::Cpu;
use core::{fmt, iter::FusedIterator, mem::MaybeUninit, ops, slice};
use quadrille_geometry::internal::cold_path;
use quadrille_geometry::{Square, Wide, for_squares};
use quadrille_position::{Move, Rules};

/// A list of moves that lives on the stack, with room for the moves of any position. It
/// dereferences to a slice.
///
/// The order of generated moves is the same on every back end, but may change between releases.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct MoveList(ArrayVec<Move, CAPACITY>);

/// No position has more moves, however many pieces it holds.
///
/// Say that the mover has `n` pieces. A move that is no knight's comes along one of eight rays,
/// from the first piece on that ray, so each of the other `160 - n` squares receives at most 8.
/// Each piece may instead be a knight, with at most 8 moves. That makes `8 * 160`. Promotions
/// repeat a move: 14 pawns on one row, 3 squares each, and 4 more kinds than the one counted.
const MOST_MOVES: usize = 8 * 160 + 14 * 3 * 4;
/// How many slots [`Writer::extend_in_batches`] may fill at once, however few moves it has.
const BATCH: usize = 16;
/// The spare slots let a writer take a whole limb of destinations with one bounds check.
const CAPACITY: usize = MOST_MOVES + 64;

impl MoveList {
    /// An empty list.
    ///
    /// ```
    /// # use quadrille_movegen::{attacks::*, geometry::*, position::*, *};
    /// assert!(MoveList::new().is_empty());
    /// ```
    #[inline(always)]
    pub fn new() -> Self {
        Self(ArrayVec::new())
    }

    /// Removes every move.
    ///
    /// ```
    /// # use quadrille_movegen::{attacks::*, geometry::*, position::*, *};
    /// let mut moves = Position::default().legal_moves();
    /// moves.clear();
    /// assert!(moves.is_empty());
    /// ```
    #[inline(always)]
    pub fn clear(&mut self) {
        self.0.clear();
    }

    /// Keeps the moves that pass `test`, in their order.
    ///
    /// ```
    /// # use quadrille_movegen::{attacks::*, geometry::*, position::*, *};
    /// let mut moves = Position::default().legal_moves();
    /// moves.retain(|mv| mv.from() == Square::E1);
    /// assert_eq!(moves.len(), 2);
    /// ```
    #[inline]
    pub fn retain(&mut self, mut test: impl FnMut(Move) -> bool) {
        self.0.retain(|&mut mv| test(mv));
    }

    /// Adds `mv` at the end.
    ///
    /// ```
    /// # use quadrille_movegen::{attacks::*, geometry::*, position::*, *};
    /// let mut moves = MoveList::new();
    /// moves.push(Move::new(Square::H2, Square::H4));
    /// moves.extend(Position::default().legal_moves());
    /// assert_eq!(moves.len(), 21);
    /// ```
    ///
    /// # Panics
    ///
    /// If the list is full. It holds 1,512 moves, which is more than any position has.
    #[inline(always)]
    pub fn push(&mut self, mv: Move) {
        self.0.push(mv);
    }

    /// Removes the last move, and gives it.
    ///
    /// ```
    /// # use quadrille_movegen::{attacks::*, geometry::*, position::*, *};
    /// let mut moves = MoveList::from_iter([Move::new(Square::H2, Square::H4)]);
    /// assert_eq!([moves.pop(), moves.pop()], [Some(Move::new(Square::H2, Square::H4)), None]);
    /// ```
    #[inline(always)]
    pub fn pop(&mut self) -> Option<Move> {
        self.0.pop()
    }

    /// Removes the move at `index` and gives it. The last move takes its place.
    ///
    /// ```
    /// # use quadrille_movegen::{attacks::*, geometry::*, position::*, *};
    /// let mut moves = Position::default().legal_moves();
    /// let (first, last) = (moves[0], moves[19]);
    /// assert_eq!((moves.swap_remove(0), moves[0]), (first, last));
    /// ```
    ///
    /// # Panics
    ///
    /// If `index` is out of range.
    #[inline(always)]
    pub fn swap_remove(&mut self, index: usize) -> Move {
        self.0.swap_remove(index)
    }

    /// Keeps the first `length` moves.
    ///
    /// ```
    /// # use quadrille_movegen::{attacks::*, geometry::*, position::*, *};
    /// let mut moves = Position::default().legal_moves();
    /// moves.truncate(3);
    /// assert_eq!(moves.len(), 3);
    /// ```
    #[inline(always)]
    pub fn truncate(&mut self, length: usize) {
        self.0.truncate(length);
    }

    /// Makes a list and lets `fill` fill it, directly in the memory that the caller has set aside
    /// for the result.
    ///
    /// Returning a list would normally copy all of its slots. The compiler drops that copy only if
    /// a single call both creates and fills the list.
    #[inline(always)]
    #[expect(unsafe_code, reason = "the copy takes a third of the instructions of listing")]
    pub(crate) fn filled(fill: impl FnOnce(&mut Self)) -> Self {
        #[inline(never)]
        fn initialise(place: &mut MaybeUninit<MoveList>, fill: impl FnOnce(&mut MoveList)) {
            fill(place.write(MoveList::new()));
        }
        let mut place = MaybeUninit::uninit();
        initialise(&mut place, fill);
        // SAFETY: `initialise` has written it.
        unsafe { place.assume_init() }
    }

    /// Replaces the moves with those that `write` pushes.
    #[inline(always)]
    #[expect(unsafe_code, reason = "see `Writer`")]
    pub(crate) fn refill(&mut self, write: impl FnOnce(&mut Writer<'_>)) {
        self.0.clear();
        let mut writer = Writer { slots: self.0.spare_capacity_mut(), length: 0 };
        write(&mut writer);
        let length = writer.length;
        // SAFETY: only this module makes writers, and each has written its first `length` slots.
        unsafe { self.0.set_len(length) }
    }
}

/// Appends to a list while keeping the length in a register. Pushing to the list itself would load
/// and store its length for each move.
pub(crate) struct Writer<'a> {
    slots: &'a mut [MaybeUninit<Move>],
    length: usize,
}

impl Writer<'_> {
    #[inline(always)]
    fn push(&mut self, mv: Move) {
        self.slots[self.length].write(mv);
        self.length += 1;
    }

    /// Pushes a move to each of `squares`. `first` is the move that would go to bit 0. The moves of
    /// `pawns` have each an origin of its own, and those of a piece share one.
    #[inline(always)]
    fn extend<C: Cpu>(&mut self, squares: Wide<C>, first: Move, pawns: bool) {
        let (cpu, (limbs, mut unvisited)) = (squares.cpu(), squares.limbs());
        while unvisited != 0 {
            let index = unvisited.trailing_zeros() % 4;
            let limb = limbs[index as usize];
            match C::PERMUTES {
                true => self.extend_in_batches(cpu, limb, index as u8, first, pawns),
                false => {
                    self.extend_by_bits(limb, first.shifted(64 * index, pawns), pawns);
                }
            }
            unvisited &= unvisited - 1;
        }
    }

    /// Pushes a move for each bit of `limb`, which is not zero.
    #[inline(always)]
    #[expect(unsafe_code, reason = "a bounds check for each move takes a third of this loop")]
    fn extend_by_bits(&mut self, mut limb: u64, first: Move, pawns: bool) {
        assert!(self.length + 64 <= self.slots.len());
        loop {
            let bit = limb.trailing_zeros();
            // SAFETY: a limb has at most 64 bits, and that many slots are free.
            let slot = unsafe { self.slots.get_unchecked_mut(self.length) };
            slot.write(first.shifted(bit, pawns));
            self.length += 1;
            limb &= limb.wrapping_sub(1);
            if limb == 0 {
                break;
            }
        }
    }

    #[inline(always)]
    fn extend_in_batches(
        &mut self,
        cpu: impl Cpu,
        mut limb: u64,
        index: u8,
        first: Move,
        pawns: bool,
    ) {
        loop {
            // The compiler turns these 16 writes into one store. Slots past the last move hold
            // junk, which the length leaves out.
            let bits = cpu.lowest_bits(limb, index);
            let slots = &mut self.slots[self.length..self.length + BATCH];
            for place in 0..BATCH {
                let bit = u32::from(bits[place]);
                slots[place].write(first.shifted(bit, pawns));
            }
            let count = limb.count_ones() as usize;
            if count <= BATCH {
                self.length += count;
                break;
            }
            cold_path();
            self.length += BATCH;
            limb = cpu.pdep(!0 << BATCH, limb);
        }
    }
}

impl<C: Cpu> Sink<C> for Writer<'_> {
    /// Lends a copy of the writer to a function that is not inlined, so that the original can stay
    /// in registers.
    #[inline(always)]
    fn lend(&mut self, work: impl FnOnce(&mut Self)) {
        let mut copy = Self { slots: core::mem::take(&mut self.slots), length: self.length };
        work(&mut copy);
        *self = copy;
    }

    #[inline(always)]
    fn piece(&mut self, from: Square, to: Wide<C>) {
        self.extend(to, Move::new(from, Square::from_bit(0)), false);
    }

    #[inline(always)]
    fn pawns(&mut self, moves: PawnMoves<C>) {
        self.extend(moves.to, Move::to_bit_zero(moves.step), true);
    }

    #[inline(always)]
    fn single(&mut self, from: Square, to: Square) {
        self.push(Move::new(from, to));
    }

    #[inline(always)]
    fn promotions(&mut self, from: Square, to: Wide<C>, rules: Rules) {
        for_squares!(to in to => {
            for mv in rules.promotions().filter_map(|kind| Move::promoting(from, to, kind)) {
                self.push(mv);
            }
        });
    }
}

/// Panics if the list [overflows](MoveList::push).
impl Extend<Move> for MoveList {
    #[inline]
    fn extend<I: IntoIterator<Item = Move>>(&mut self, moves: I) {
        self.0.extend(moves);
    }
}

/// Panics if the list [overflows](MoveList::push).
impl FromIterator<Move> for MoveList {
    #[inline]
    fn from_iter<I: IntoIterator<Item = Move>>(moves: I) -> Self {
        Self::filled(|list| list.extend(moves))
    }
}

impl ops::Deref for MoveList {
    type Target = [Move];

    #[inline(always)]
    fn deref(&self) -> &[Move] {
        &self.0
    }
}

impl ops::DerefMut for MoveList {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [Move] {
        &mut self.0
    }
}

impl fmt::Debug for MoveList {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl<'a> IntoIterator for &'a MoveList {
    type Item = &'a Move;
    type IntoIter = slice::Iter<'a, Move>;

    #[inline(always)]
    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

impl IntoIterator for MoveList {
    type Item = Move;
    type IntoIter = Moves;

    #[inline(always)]
    fn into_iter(self) -> Moves {
        Moves { list: self, next: 0 }
    }
}

/// The moves of a [`MoveList`], by value.
#[derive(Clone, Debug)]
pub struct Moves {
    list: MoveList,
    next: usize,
}

impl Iterator for Moves {
    type Item = Move;

    #[inline(always)]
    fn next(&mut self) -> Option<Move> {
        let mv = *self.list.get(self.next)?;
        self.next += 1;
        Some(mv)
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        let left = self.list.len() - self.next;
        (left, Some(left))
    }
}

impl ExactSizeIterator for Moves {}
impl FusedIterator for Moves {}
