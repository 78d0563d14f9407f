//! Bundles: five terms that are each counted once or not at all, and that are found together.
//!
//! An evaluator sums the weights of every subset of a bundle in advance, so it adds the five terms
//! in one step. A subset has a bit for each term, with the first term's lowest.

use super::ffa::terms as ffa;
use super::terms::{self as teams, Group};

/// The five `RING_ATTACKER` terms of Teams, by side.
pub(super) const RING_ATTACKERS: Group<1> = Group { first: 0, shape: [2] };
/// The four `SAFE_CHECK` terms of Teams and its `CONTACT_CHECK`, by seat and side.
pub(super) const SAFE_CHECKS: Group<2> = Group { first: 2, shape: [4, 2] };
/// The four `SAFE_CHECK` terms of free-for-all and its `CONTACT_CHECK`, by urgency and side.
pub(super) const FFA_SAFE_CHECKS: Group<2> = Group { first: 10, shape: [2, 3] };
pub(super) const BUNDLES: usize = 16;
pub(super) const SUBSETS: usize = 1 << 5;

/// The subset of the terms that hold.
#[inline(always)]
pub(super) fn subset([a, b, c, d, e]: [bool; 5]) -> usize {
    let bit = usize::from;
    bit(a) + 2 * (bit(b) + 2 * (bit(c) + 2 * (bit(d) + 2 * bit(e))))
}

/// The terms in a subset of `bundle`.
pub(super) fn terms(bundle: usize, subset: usize) -> impl Iterator<Item = usize> {
    // In every bundle the first four terms follow each other.
    let (first, last) = if let Some(index) = bundle.checked_sub(FFA_SAFE_CHECKS.first) {
        let (urgency, side) = (index / 3, index % 3);
        (ffa::SAFE_CHECK.at([urgency, side, 0]), ffa::CONTACT_CHECK.at([urgency, side]))
    } else if let Some(index) = bundle.checked_sub(SAFE_CHECKS.first) {
        let (seat, side) = (index / 2, index % 2);
        (teams::SAFE_CHECK.at([seat, side, 0]), teams::CONTACT_CHECK.at([seat, side]))
    } else {
        (teams::RING_ATTACKER.at([bundle, 0]), teams::RING_ATTACKER.at([bundle, 4]))
    };
    let all = [first, first + 1, first + 2, first + 3, last];
    (0..5).filter(move |bit| subset >> bit & 1 != 0).map(move |bit| all[bit])
}
