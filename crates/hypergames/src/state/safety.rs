//! Attacks on a king, found by looking outward from it. Every piece's moves are symmetric, a
//! pawn's being the reverse of the other side's.

use super::State;
use crate::Side;
use crate::hyperboard::{Cell, CellSet};
use crate::rules::{Power, SMALL_WORDS, resized};

/// What the enemy's pieces mean for the moves of the side to move.
pub(super) struct Dangers<const W: usize> {
    /// If in check, the cells of which a piece must reach at least one.
    pub(super) evasions: Option<CellSet<W>>,
    /// The pinned pieces. A wrapped board can pin along two lines at once, so their moves are tested.
    pub(super) pinned: CellSet<W>,
}

impl<const W: usize> State<'_, W> {
    /// Where the pieces with `power` would have to stand to attack a piece of `side` on `cell`.
    #[inline(always)]
    pub(super) fn sources(
        &self,
        power: &Power,
        side: Side,
        cell: Cell,
        occupied: &CellSet<W>,
    ) -> CellSet<W> {
        match power {
            Power::Ride(agonals, _) => {
                self.rules.attacks.ride(*agonals, cell, occupied, &self.cache)
            }
            Power::Leap(leaps) => leaps.from(cell),
            Power::Pawn => self.rules.pawns[side as usize].captures.from(cell),
        }
    }

    /// False if no occupancy would let `pieces` attack `cell` by `power`.
    #[inline(always)]
    fn may_reach(power: &Power, pieces: &CellSet<W>, cell: Cell) -> bool {
        match power {
            Power::Ride(_, reach) if W <= SMALL_WORDS => {
                resized(&reach[cell.index()]).intersects(pieces)
            }
            _ => !pieces.is_empty(),
        }
    }

    /// Whether any of `enemies` attacks a piece of `side` on `cell`.
    pub(super) fn is_attacked(
        &self,
        side: Side,
        cell: Cell,
        occupied: &CellSet<W>,
        enemies: &CellSet<W>,
    ) -> bool {
        self.rules.powers.iter().zip(&self.powers).any(|(power, &pieces)| {
            let pieces = pieces & *enemies;
            Self::may_reach(power, &pieces, cell)
                && self.sources(power, side, cell, occupied).intersects(&pieces)
        })
    }

    pub(crate) fn is_in_check(&self, side: Side) -> bool {
        self.is_attacked(
            side,
            self.kings[side as usize],
            &self.occupied(),
            &self.sides[!side as usize],
        )
    }

    /// Whether the mover's king is safe after a piece goes to `to` and takes what is on `prey`.
    #[inline]
    pub(super) fn is_safe(&self, from: Cell, to: Cell, prey: Cell) -> bool {
        let (us, king) = (self.turn, self.kings[self.turn as usize]);
        let occupied = self.occupied().without(from).without(prey).with(to);
        !self.is_attacked(
            us,
            if from == king { to } else { king },
            &occupied,
            &self.sides[!us as usize].without(prey),
        )
    }

    #[inline(always)]
    pub(super) fn dangers(&self, occupied: &CellSet<W>) -> Dangers<W> {
        let (us, king) = (self.turn, self.kings[self.turn as usize]);
        let mut dangers = Dangers { evasions: None, pinned: CellSet::EMPTY };
        for (power, &pieces) in self.rules.powers.iter().zip(&self.powers) {
            let pieces = pieces & self.sides[!us as usize];
            if !Self::may_reach(power, &pieces, king) {
                continue;
            }
            let seen = self.sources(power, us, king, occupied);
            if seen.intersects(&pieces) {
                dangers.evasions = Some(seen);
            } else if let Power::Ride(..) = power {
                let shields = seen & self.sides[us as usize];
                if !shields.is_empty()
                    && self.sources(power, us, king, &(*occupied - shields)).intersects(&pieces)
                {
                    let is_pinned = |&cell: &Cell| {
                        self.sources(power, us, king, &occupied.without(cell)).intersects(&pieces)
                    };
                    dangers.pinned |= shields.iter().filter(is_pinned).collect();
                }
            }
        }
        dangers
    }
}
