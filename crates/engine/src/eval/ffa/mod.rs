//! Evaluation for free-for-all.

pub(super) mod classical;
pub(super) mod endings;
pub(super) mod terms;
