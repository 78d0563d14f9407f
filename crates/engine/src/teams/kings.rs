//! Who is in check at a node. With four kings, the mover's is not the only one that matters.

use quadrille_geometry::ColorSet;
use quadrille_position::Position;

/// The checks on all four kings. The player who has just moved is never in check.
#[derive(Clone, Copy, Default)]
pub(super) struct Checks {
    pub(super) checked: ColorSet,
    /// The mover can take the next player's king.
    pub(super) king_hangs: bool,
    /// The mover is in check, or the next player is about to take the partner's king.
    pub(super) must_respond: bool,
}

impl Checks {
    /// Finds the checks. The caller promises that the players in `known` are in check, and that no
    /// others are but perhaps those in `suspects`.
    #[inline(always)]
    pub(super) fn new(position: &Position, known: ColorSet, suspects: ColorSet) -> Self {
        if (known | suspects).is_empty() {
            return Self::default();
        }
        let us = position.turn();
        let mut checks =
            Self { checked: known, king_hangs: false, must_respond: known.contains(us) };
        // It matters who gives a check only if another player moves before the victim.
        for victim in (suspects - known) | known.without(us) {
            let checkers = position.checkers(victim);
            if checkers.is_empty() {
                continue;
            }
            checks.checked = checks.checked.with(victim);
            let taken_first = checkers.intersects(position.by_color(victim.after(3)));
            checks.king_hangs |= victim == us.next() && taken_first;
            checks.must_respond |= victim == us || victim == us.opposite() && taken_first;
        }
        checks
    }

    #[inline(always)]
    pub(super) fn are_absent(self) -> bool {
        self.checked.is_empty()
    }
}
