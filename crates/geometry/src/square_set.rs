//! Sets of squares.

use crate::generated::masks;
use crate::table::SquareTable;
use crate::{Color, Square, square_table};
use bitboard256::{Bitboard256, operator, set_traits};
use core::{fmt, iter::FusedIterator};

/// A set of playable squares in 256 bits, with the operators `&`, `|`, `^`, `-` and `!`. The right
/// side of an operator may be a single [`Square`].
///
/// `{}` draws the set on the board, and `{:?}` lists its squares.
///
/// ```
/// use quadrille_geometry::{Square, king_attacks};
///
/// let near = king_attacks(Square::D1) | Square::D1;
/// assert_eq!(format!("{near:?}"), "{d1, e1, d2, e2}");
/// assert!(near.to_string().contains(" 2       # # . . . . . .\n"));
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(transparent)]
pub struct SquareSet(Bitboard256);

/// The set of each single square. Computing one would take a narrow store and then a wide load,
/// which stalls the CPU.
static SINGLES: SquareTable<SquareSet> =
    square_table!(SquareSet::EMPTY, |square| SquareSet(Bitboard256::bit(square.bit())));

/// Each colour's rows, from its back row forward. Rows 14 and 15 are empty.
static ROWS: [[SquareSet; 16]; 4] = masks::ROWS;

pub(crate) const TABLE_BYTES: usize = size_of_val(&SINGLES) + size_of_val(&ROWS);

impl SquareSet {
    /// No square.
    pub const EMPTY: Self = Self(Bitboard256::EMPTY);
    /// The 160 playable squares.
    pub const ALL: Self = masks::BOARD;

    /// The set that holds `square` alone.
    ///
    /// ```
    /// # use quadrille_geometry::*;
    /// assert!(SquareSet::single(Square::H1).iter().eq([Square::H1]));
    /// ```
    #[inline(always)]
    pub const fn single(square: Square) -> Self {
        *SINGLES.get(square)
    }

    /// The squares of a file, from 0 for `a`. Empty past 13.
    ///
    /// ```
    /// # use quadrille_geometry::*;
    /// assert_eq!(SquareSet::file(0).len(), 8); // a4 to a11.
    /// assert_eq!(SquareSet::file(3).len(), 14);
    /// ```
    #[inline]
    pub const fn file(file: u8) -> Self {
        Self::row(Color::Blue, file)
    }

    /// The squares of a rank, from 0 for the first. Empty past 13.
    ///
    /// ```
    /// # use quadrille_geometry::*;
    /// assert_eq!(SquareSet::rank(0).first(), Some(Square::D1));
    /// ```
    #[inline]
    pub const fn rank(rank: u8) -> Self {
        Self::row(Color::Red, rank)
    }

    /// The squares `row` steps from `color`'s back row; see [`Square::row`]. Empty past 13.
    ///
    /// ```
    /// # use quadrille_geometry::*;
    /// // Green's pawns start on file m.
    /// assert_eq!(SquareSet::row(Color::Green, 1), SquareSet::file(12));
    /// ```
    #[inline(always)]
    pub const fn row(color: Color, row: u8) -> Self {
        ROWS[color.index()][if row < 16 { row as usize } else { 15 }]
    }

    /// This set with `square` added.
    ///
    /// ```
    /// # use quadrille_geometry::*;
    /// const ROOKS: SquareSet = SquareSet::single(Square::D1).with(Square::K1);
    /// assert_eq!(ROOKS.len(), 2);
    /// ```
    #[inline(always)]
    #[must_use]
    pub const fn with(self, square: Square) -> Self {
        self.union(Self::single(square))
    }

    /// This set with `square` taken out.
    ///
    /// ```
    /// # use quadrille_geometry::*;
    /// assert_eq!(SquareSet::ALL.without(Square::D1).first(), Some(Square::E1));
    /// ```
    #[inline(always)]
    #[must_use]
    pub const fn without(self, square: Square) -> Self {
        self.difference(Self::single(square))
    }

    /// Adds `square` to the set.
    ///
    /// ```
    /// # use quadrille_geometry::*;
    /// let mut set = SquareSet::EMPTY;
    /// set.insert(Square::H1);
    /// assert!(set.contains(Square::H1));
    /// ```
    #[inline(always)]
    pub const fn insert(&mut self, square: Square) {
        *self = self.with(square);
    }

    /// Takes `square` out of the set, if it is there.
    ///
    /// ```
    /// # use quadrille_geometry::*;
    /// let mut set = SquareSet::rank(0);
    /// set.remove(Square::H1);
    /// assert_eq!(set.len(), 7);
    /// ```
    #[inline(always)]
    pub const fn remove(&mut self, square: Square) {
        *self = self.without(square);
    }

    /// Takes the [`first`](Self::first) square out of the set, and gives it. To visit them all,
    /// [`iter`](Self::iter) is faster.
    ///
    /// ```
    /// # use quadrille_geometry::*;
    /// let mut set = SquareSet::rank(0);
    /// assert_eq!([set.pop_first(), set.pop_first()], [Some(Square::D1), Some(Square::E1)]);
    /// ```
    #[inline(always)]
    pub fn pop_first(&mut self) -> Option<Square> {
        self.0.pop_first().map(Square::from_bit)
    }

    /// Whether `square` is in the set.
    ///
    /// ```
    /// # use quadrille_geometry::*;
    /// assert!(SquareSet::rank(0).contains(Square::H1));
    /// ```
    #[inline(always)]
    pub const fn contains(&self, square: Square) -> bool {
        self.0.contains(square.bit())
    }

    /// How many squares the set holds.
    ///
    /// ```
    /// # use quadrille_geometry::*;
    /// assert_eq!(SquareSet::ALL.len(), 160);
    /// ```
    #[inline(always)]
    pub const fn len(self) -> usize {
        self.0.count() as usize
    }

    /// Whether the set holds no square.
    ///
    /// ```
    /// # use quadrille_geometry::*;
    /// assert!((SquareSet::file(0) & SquareSet::rank(0)).is_empty()); // They meet in a corner.
    /// ```
    #[inline(always)]
    pub const fn is_empty(self) -> bool {
        self.0.is_empty()
    }

    /// Whether the set holds two squares or more. This is faster than [`len`](Self::len).
    ///
    /// ```
    /// # use quadrille_geometry::*;
    /// assert!(king_attacks(Square::D1).more_than_one());
    /// assert!(!SquareSet::single(Square::D1).more_than_one());
    /// ```
    #[inline(always)]
    pub const fn more_than_one(self) -> bool {
        self.0.more_than_one()
    }

    /// Whether every square of this set is also in `other`.
    ///
    /// ```
    /// # use quadrille_geometry::*;
    /// assert!(between(Square::D1, Square::K1).is_subset(SquareSet::rank(0)));
    /// ```
    #[inline(always)]
    pub const fn is_subset(self, other: Self) -> bool {
        self.0.is_subset(other.0)
    }

    /// Whether the sets share a square.
    ///
    /// ```
    /// # use quadrille_geometry::*;
    /// assert!(knight_attacks(Square::E1).intersects(SquareSet::rank(2)));
    /// ```
    #[inline(always)]
    pub const fn intersects(self, other: Self) -> bool {
        !self.intersection(other).is_empty()
    }

    /// The square with the lowest [index](Square::index), or `None` if the set is empty.
    ///
    /// ```
    /// # use quadrille_geometry::*;
    /// assert_eq!(SquareSet::file(0).first(), Some(Square::A4));
    /// ```
    #[inline(always)]
    pub fn first(self) -> Option<Square> {
        self.0.first().map(Square::from_bit)
    }

    /// The square with the highest [index](Square::index), or `None` if the set is empty.
    ///
    /// ```
    /// # use quadrille_geometry::*;
    /// assert_eq!(SquareSet::file(0).last(), Some(Square::A11));
    /// ```
    #[inline(always)]
    pub fn last(self) -> Option<Square> {
        self.0.last().map(Square::from_bit)
    }

    /// The squares in either set: `|` for `const` code.
    ///
    /// ```
    /// # use quadrille_geometry::*;
    /// const HOME: SquareSet = SquareSet::rank(0).union(SquareSet::rank(1));
    /// assert_eq!(HOME.len(), 16);
    /// ```
    #[inline(always)]
    #[must_use]
    pub const fn union(self, other: Self) -> Self {
        Self(self.0.union(other.0))
    }

    /// The squares in both sets: `&` for `const` code.
    ///
    /// ```
    /// # use quadrille_geometry::*;
    /// assert_eq!(SquareSet::file(7).intersection(SquareSet::rank(0)), Square::H1.into());
    /// ```
    #[inline(always)]
    #[must_use]
    pub const fn intersection(self, other: Self) -> Self {
        Self(self.0.intersection(other.0))
    }

    /// The squares of this set that are not in `other`: `-` for `const` code.
    ///
    /// ```
    /// # use quadrille_geometry::*;
    /// assert_eq!(SquareSet::ALL.difference(SquareSet::rank(0)).len(), 152);
    /// ```
    #[inline(always)]
    #[must_use]
    pub const fn difference(self, other: Self) -> Self {
        Self(self.0.difference(other.0))
    }

    /// The squares in exactly one of the sets: `^` for `const` code.
    ///
    /// ```
    /// # use quadrille_geometry::*;
    /// let (before, after) = (SquareSet::single(Square::H2), SquareSet::single(Square::H4));
    /// assert_eq!(before.symmetric_difference(before | after), after);
    /// ```
    #[inline(always)]
    #[must_use]
    pub const fn symmetric_difference(self, other: Self) -> Self {
        Self(self.0.symmetric_difference(other.0))
    }

    /// The squares, in the order of their [indexes](Square::index).
    ///
    /// ```
    /// # use quadrille_geometry::*;
    /// let set = SquareSet::from_iter([Square::D2, Square::K1]);
    /// assert_eq!(set.iter().collect::<Vec<_>>(), [Square::K1, Square::D2]);
    /// ```
    #[inline(always)]
    pub const fn iter(self) -> Squares {
        Squares(self.0.iter())
    }

    /// The set as bits. The square on `file` and `rank`, both counted from 0, is bit
    /// `16 * (rank + 1) + file + 1`. So each rank has 16 bits, and unused bits surround the board.
    ///
    /// ```
    /// # use quadrille_geometry::*;
    /// assert_eq!(SquareSet::single(Square::D1).to_bitboard(), Bitboard256::bit(16 + 4));
    /// ```
    #[inline(always)]
    pub const fn to_bitboard(self) -> Bitboard256 {
        self.0
    }

    /// The squares of `bits`, in the layout of [`to_bitboard`](Self::to_bitboard). Bits that are no
    /// playable square are dropped.
    ///
    /// ```
    /// # use quadrille_geometry::*;
    /// let moved_up = SquareSet::from_bitboard(SquareSet::rank(0).to_bitboard() << 16);
    /// assert_eq!(moved_up, SquareSet::rank(1));
    /// assert_eq!(SquareSet::from_bitboard(Bitboard256::FULL), SquareSet::ALL);
    /// ```
    #[inline(always)]
    pub const fn from_bitboard(bits: Bitboard256) -> Self {
        Self(bits).intersection(Self::ALL)
    }

    #[doc(hidden)]
    #[inline(always)]
    pub const fn bits(&self) -> &Bitboard256 {
        &self.0
    }

    /// The set with these bits. The caller must know that each is the bit of a playable square.
    #[doc(hidden)]
    #[inline(always)]
    pub const fn from_bits(bits: Bitboard256) -> Self {
        Self(bits)
    }
}

/// The set with these limbs. The generated tables are written with this function.
pub(crate) const fn set(limbs: [u64; 4]) -> SquareSet {
    SquareSet(Bitboard256::from_limbs(limbs))
}

set_traits!(SquareSet, Item = Square, IntoIter = Squares, all = Self::ALL);
operator!(SquareSet, BitAnd::bitand, BitAndAssign::bitand_assign, Self, intersection);
operator!(SquareSet, BitOr::bitor, BitOrAssign::bitor_assign, Self, union);
operator!(SquareSet, BitXor::bitxor, BitXorAssign::bitxor_assign, Self, symmetric_difference);
operator!(SquareSet, Sub::sub, SubAssign::sub_assign, Self, difference);
operator!(SquareSet, BitAnd::bitand, BitAndAssign::bitand_assign, Square, |a, b| a & Self::single(
    b
));
operator!(SquareSet, BitOr::bitor, BitOrAssign::bitor_assign, Square, with);
operator!(SquareSet, BitXor::bitxor, BitXorAssign::bitxor_assign, Square, |a, b| a ^ Self::single(
    b
));
operator!(SquareSet, Sub::sub, SubAssign::sub_assign, Square, without);

/// Draws the board as Red sees it, with `#` for each square of the set.
impl fmt::Display for SquareSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for rank in (0..14).rev() {
            write!(f, "{:2}", rank + 1)?;
            for file in 0..14 {
                f.write_str(match Square::new(file, rank) {
                    Some(square) if self.contains(square) => " #",
                    Some(_) => " .",
                    None if file < 3 => "  ",
                    None => "",
                })?;
            }
            writeln!(f)?;
        }
        f.write_str("   a b c d e f g h i j k l m n")
    }
}

impl From<Square> for SquareSet {
    #[inline(always)]
    fn from(square: Square) -> Self {
        Self::single(square)
    }
}

/// The squares of a [`SquareSet`], lowest first.
#[derive(Clone, Debug)]
pub struct Squares(bitboard256::Iter);

impl Iterator for Squares {
    type Item = Square;

    #[inline(always)]
    fn next(&mut self) -> Option<Square> {
        self.0.next().map(Square::from_bit)
    }

    #[inline(always)]
    fn fold<T, F: FnMut(T, Square) -> T>(self, value: T, mut visit: F) -> T {
        self.0.fold(
            value,
            #[inline(always)]
            move |value, bit| visit(value, Square::from_bit(bit)),
        )
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        self.0.size_hint()
    }
}

impl DoubleEndedIterator for Squares {
    #[inline]
    fn next_back(&mut self) -> Option<Square> {
        self.0.next_back().map(Square::from_bit)
    }
}

impl ExactSizeIterator for Squares {}
impl FusedIterator for Squares {}
