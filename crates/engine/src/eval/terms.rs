//! The terms of the evaluation: what is counted for each player, and each term's number.
//!
//! A *seat* counts turns from the player to move, who has seat 0. A *side* says which enemy is
//! meant: 0 for the one who moves next after the player, and 1 for the one who moves just before.
//! Most threats depend on who moves first, so many terms are split by both seat and side. A *class* is
//! a kind of piece, with the two kinds of queen counted as one.
//!
//! A network file has a row for each term. So a term keeps its number and its meaning for as long
//! as the file keeps its version.

use quadrille_geometry::{Color, Square};
use quadrille_position::PieceKind;

/// Receives the terms of one player. The evaluator weighs them, and a trainer lists them.
pub(super) trait Tally {
    fn add(&mut self, term: usize, count: usize);

    /// Adds `term` once if `holds`.
    #[inline(always)]
    fn add_if(&mut self, term: usize, holds: bool) {
        self.add(term, holds.into());
    }

    /// Adds each term in a subset of a [bundle](super::bundles) once.
    fn add_subset(&mut self, bundle: usize, subset: usize);
}

/// A table of terms with `N` indexes.
#[derive(Clone, Copy)]
pub(super) struct Group<const N: usize> {
    pub(super) first: usize,
    pub(super) shape: [usize; N],
}

impl<const N: usize> Group<N> {
    #[inline(always)]
    pub(super) const fn at(self, indexes: [usize; N]) -> usize {
        let (mut offset, mut axis) = (0, 0);
        while axis < N {
            debug_assert!(indexes[axis] < self.shape[axis]);
            offset = offset * self.shape[axis] + indexes[axis];
            axis += 1;
        }
        self.first + offset
    }
}

/// Lays the groups out one after another.
macro_rules! terms {
    ($($(#[$doc:meta])* $name:ident[$($size:literal),*];)*) => {
        terms!(@from 0; $($(#[$doc])* $name[$($size),*];)*);
        /// Each group's name and shape, in the order of the terms.
        #[cfg(feature = "tuning")]
        pub(super) const GROUPS: &[(&str, &[usize])] = &[$((stringify!($name), &[$($size),*])),*];
    };
    (@from $first:expr; $(#[$doc:meta])* $name:ident[$($size:literal),*]; $($rest:tt)*) => {
        $(#[$doc])*
        pub(in crate::eval) const $name: Group<{ <[usize]>::len(&[$($size),*]) }> =
            Group { first: $first, shape: [$($size),*] };
        terms!(@from $name.first + 1 $(* $size)*; $($rest)*);
    };
    (@from $first:expr;) => {
        /// How many terms there are.
        pub(in crate::eval) const TERM_COUNT: usize = $first;
    };
}
pub(super) use terms;

terms! {
    /// Each class of piece that the player lacks. It must be term 0, the default of `PlayerAttacks`.
    MISSING_CLASS[];
    /// The turn order itself, by seat.
    SEAT[4];
    /// A piece, by class.
    PIECE[6];
    /// A piece, by class and by its row.
    ROW[6, 14];
    /// A piece, by class and by its square as Red would see it.
    SQUARE[6, 160];
    /// The knights, bishops, rooks or queens: one or several, and how many useful squares they reach.
    MOBILITY[4, 2, 12];
    /// A pawn one to five steps from promotion: blocked, stopped by an attack, free to step, or
    /// free all the way.
    RUNNER[5, 4];
    /// A pawn that is free to promote, by seat.
    PROMOTING[4];
    /// An attacked piece, by seat, side and class: undefended, attacked by a cheaper one, or neither.
    ATTACKED[4, 2, 5, 3];
    /// Both enemies stand to win a piece, and one turn cannot save two. By seat.
    ATTACKED_BY_BOTH[4];
    /// A king in check, by seat and side.
    CHECKED[4, 2];
    /// An enemy who attacks a square next to the king, by side and class.
    RING_ATTACKER[2, 5];
    /// How many classes of piece each enemy has attacking the king's neighbours, up to three.
    PINCER[4, 4];
    /// Each square within two steps of the king that an enemy attacks, by side.
    ZONE_PRESSURE[2];
    /// Each attacked neighbour of the king that only the king defends.
    WEAK_NEIGHBOUR[];
    /// An enemy knight, bishop, rook or queen that can check safely, by seat and side.
    SAFE_CHECK[4, 2, 4];
    /// An enemy queen that can land next to the king with support, by seat and side.
    CONTACT_CHECK[4, 2];
    /// Both enemies can check safely, by seat.
    CHECKS_FROM_BOTH[4];
    /// An enemy slider on one of the king's lines, whatever stands between, by side.
    ALIGNED_SLIDER[2];
    /// By side: no enemy queen, or her distance from the king, up to nine.
    QUEEN_DISTANCE[2, 10];
    /// How many safe steps the king has, up to four.
    FLIGHTS[5];
    /// Each empty square that the king sees along a line.
    EXPOSURE[];
    /// Each friendly piece within two steps of the king.
    SHELTER[];
}

pub(super) const PAWN: usize = 0;
pub(super) const KNIGHT: usize = 1;
pub(super) const BISHOP: usize = 2;
pub(super) const ROOK: usize = 3;
pub(super) const QUEEN: usize = 4;

/// The class of a kind of piece, which indexes the tables. Both queens move alike, and the king comes last.
#[inline(always)]
pub(super) const fn class(kind: PieceKind) -> usize {
    kind.index() - (kind.index() > QUEEN) as usize
}

/// The terms that a piece earns by standing on `square`.
pub(super) fn placement_terms(color: Color, kind: PieceKind, square: Square) -> [usize; 3] {
    let as_red = square.seen_by(color);
    let class = class(kind);
    [PIECE.at([class]), ROW.at([class, as_red.rank().into()]), SQUARE.at([class, as_red.index()])]
}
