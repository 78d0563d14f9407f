//! Moves in groups, for those who count or stage them.

use quadrille_geometry::{Square, SquareSet};
use quadrille_position::{Move, Rules};

/// Legal moves of one piece: an origin and a set of destinations, which is never empty.
///
/// A piece's moves may come in more than one group, but no move comes twice.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MoveGroup {
    pub(crate) from: Square,
    pub(crate) to: SquareSet,
    /// The rules, if these moves promote.
    pub(crate) promoting: Option<Rules>,
}

impl MoveGroup {
    /// Where the piece stands.
    #[inline(always)]
    pub fn origin(&self) -> Square {
        self.from
    }

    /// Where it may go.
    #[inline(always)]
    pub fn destinations(&self) -> SquareSet {
        self.to
    }

    /// Whether each destination stands for one move for each promotion that the rules allow.
    #[inline(always)]
    pub fn promotes(&self) -> bool {
        self.promoting.is_some()
    }

    /// How many moves the group stands for.
    #[inline(always)]
    pub fn count(&self) -> usize {
        self.to.len() * self.promoting.map_or(1, Rules::promotion_count) as usize
    }

    /// The moves one by one.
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
