//! Moves grouped by piece, for callers that count or filter them as sets.

use quadrille_geometry::{Square, SquareSet};
use quadrille_position::{Move, Rules};

/// Legal moves of one piece: an origin and a set of destinations, which is never empty.
///
/// A piece's moves may come in more than one group, but no move comes twice.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MoveGroup {
    pub(crate) from: Square,
    pub(crate) to: SquareSet,
    /// If these moves promote, rules that allow just the kinds that the pawn becomes.
    pub(crate) promoting: Option<Rules>,
}

impl MoveGroup {
    /// The square of the piece that moves.
    ///
    /// ```
    /// # use quadrille_movegen::{attacks::*, geometry::*, position::*, *};
    /// let mut movable = SquareSet::EMPTY;
    /// Position::default().for_each_move_group(|group| movable |= group.origin());
    /// assert!(movable.contains(Square::E1) && !movable.contains(Square::D1));
    /// ```
    #[inline(always)]
    pub fn origin(&self) -> Square {
        self.from
    }

    /// The squares that the piece may move to.
    ///
    /// ```
    /// # use quadrille_movegen::{attacks::*, geometry::*, position::*, *};
    /// let mut reached = SquareSet::EMPTY;
    /// Position::default().for_each_move_group(|group| reached |= group.destinations());
    /// assert_eq!(reached.len(), 16);
    /// ```
    #[inline(always)]
    pub fn destinations(&self) -> SquareSet {
        self.to
    }

    /// Whether the moves promote. Each destination then stands for one move for each kind that the
    /// pawn may become. Among checks and mates, only the kinds that check or mate are counted.
    ///
    /// ```
    /// # use quadrille_movegen::{attacks::*, geometry::*, position::*, *};
    /// let setup = Setup::from(Start::Modern).with_piece(Square::H10, "rP".parse::<Piece>()?);
    /// setup.build(Rules::TEAMS)?.for_each_move_group(|group| {
    ///     assert_eq!(group.promotes(), group.origin() == Square::H10);
    /// });
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline(always)]
    pub fn promotes(&self) -> bool {
        self.promoting.is_some()
    }

    /// How many moves the group stands for.
    ///
    /// ```
    /// # use quadrille_movegen::{attacks::*, geometry::*, position::*, *};
    /// let mut count = 0;
    /// Position::default().for_each_move_group(|group| count += group.count());
    /// assert_eq!(count, 20);
    /// ```
    #[inline(always)]
    pub fn count(&self) -> usize {
        self.to.len() * self.promoting.map_or(1, Rules::promotion_count) as usize
    }

    /// The moves one by one.
    ///
    /// ```
    /// # use quadrille_movegen::{attacks::*, geometry::*, position::*, *};
    /// let mut moves = Vec::new();
    /// Position::default().for_each_move_group(|group| moves.extend(group.moves()));
    /// assert_eq!(moves, *Position::default().legal_moves());
    /// ```
    #[inline]
    pub fn moves(&self) -> impl Iterator<Item = Move> + use<> {
        let Self { from, to, promoting } = *self;
        to.iter().flat_map(move |to| {
            let kinds = promoting.into_iter().flat_map(Rules::promotions);
            let plain = promoting.is_none().then_some(Move::new(from, to));
            kinds.filter_map(move |kind| Move::promoting(from, to, kind)).chain(plain)
        })
    }
}
