//! A king's surroundings, as both modes count them. Few moves change them, so they are kept from one
//! evaluation to the next.

use super::attacks::{PlayerAttacks, Set};
use super::bundles::subset;
use super::distance::Spot;
use super::terms::{BISHOP, KNIGHT, QUEEN, ROOK};
use quadrille_attacks::Backend;
use quadrille_geometry::{Square, SquareSet, bishop_rays, king_attacks, knight_attacks, rook_rays};

/// The squares one or two steps from each square.
static ZONES: [SquareSet; Square::COUNT] = {
    let mut zones = [SquareSet::EMPTY; Square::COUNT];
    let mut index = 0;
    while index < 25 * Square::COUNT {
        let (centre, offset) = (index / 25, (index % 25) as i8);
        if let Some(near) = Square::ALL[centre].offset(offset % 5 - 2, offset / 5 - 2) {
            zones[centre] = zones[centre].with(near).without(Square::ALL[centre]);
        }
        index += 1;
    }
    zones
};

/// The default is that of a player without a king, with every set empty.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct KingZone {
    pub(super) king: Option<Square>,
    pub(super) spot: Spot,
    /// The king's own square.
    pub(super) centre: SquareSet,
    /// The squares next to the king.
    pub(super) ring: SquareSet,
    /// The squares within two steps of the king.
    pub(super) zone: SquareSet,
    /// The king's diagonals, whatever stands on them.
    pub(super) diagonals: SquareSet,
    /// The king's file and rank, whatever stands on them.
    pub(super) straights: SquareSet,
    /// Where a knight, a bishop and a rook would give check.
    checking: [SquareSet; 3],
    /// How many empty squares the king sees along its lines.
    pub(super) exposure: usize,
}

impl KingZone {
    /// `changed` holds the squares that have been filled or emptied since the last update.
    #[inline(always)]
    pub(super) fn update<B: Backend>(
        &mut self,
        backend: B,
        king: Option<Square>,
        occupied: &SquareSet,
        changed: Set<B>,
    ) {
        let [_, bishop, rook] = self.checking;
        if king != self.king {
            *self = king.map_or_else(Self::default, Self::around);
        } else if !changed.intersects(backend.wide(bishop) | rook) {
            return;
        }
        let Some(king) = king else { return };
        let bishop = backend.diagonal_attacks(king, occupied);
        let rook = backend.straight_attacks(king, occupied);
        self.checking = [knight_attacks(king), bishop.get(), rook.get()];
        self.exposure = ((bishop | rook) - *occupied).len();
    }

    /// The part that does not depend on the other pieces.
    #[inline(always)]
    fn around(king: Square) -> Self {
        Self {
            king: Some(king),
            spot: Spot::of(Some(king)),
            centre: king.into(),
            ring: king_attacks(king),
            zone: ZONES[king.index()],
            diagonals: bishop_rays(king),
            straights: rook_rays(king),
            ..Self::default()
        }
    }

    /// Where `enemy` could give check, if none of its own pieces stood there.
    #[inline(always)]
    pub(super) fn checks<B: Backend>(&self, backend: B, enemy: &PlayerAttacks) -> Set<B> {
        let ([knight, bishop, rook], queens) = (self.checking, backend.wide(enemy.by_class[QUEEN]));
        backend.wide(knight) & enemy.by_class[KNIGHT]
            | (queens | enemy.by_class[BISHOP]) & bishop
            | (queens | enemy.by_class[ROOK]) & rook
    }

    /// The checks that `enemy` can give from `safe` squares, as a subset of a bundle: a check by a
    /// knight, a bishop, a rook and a queen, and the queen's contact check.
    ///
    /// A check from a square next to the king is safe only if a second piece guards that square.
    /// `helped` holds the squares that are guarded by anything but `enemy`'s army.
    #[inline(always)]
    pub(super) fn safe_checks<B: Backend>(
        &self,
        backend: B,
        enemy: &PlayerAttacks,
        safe: Set<B>,
        helped: Set<B>,
    ) -> usize {
        let [knight, bishop, rook] = self.checking;
        let (unhelped, queens) = (backend.wide(self.ring) - helped, enemy.by_class[QUEEN]);
        let safe_for_others = safe - (unhelped - enemy.by_cheaper[BISHOP] - queens);
        let safe_for_queen = (safe - (unhelped - enemy.by_cheaper[QUEEN])) & queens;
        subset([
            (safe & knight).intersects(enemy.by_class[KNIGHT]),
            (safe_for_others & bishop).intersects(enemy.by_class[BISHOP]),
            (safe_for_others & rook).intersects(enemy.by_class[ROOK]),
            safe_for_queen.intersects(backend.wide(bishop) | rook),
            safe_for_queen.intersects(self.ring),
        ])
    }
}
