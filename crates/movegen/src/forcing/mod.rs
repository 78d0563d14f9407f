//! Forcing moves: those that give check, and those that mate.
//!
//! Both are sifted from the legal moves. A sieve holds back nearly all of those, a whole set of
//! destinations at a time, and the few that pass get an exact test.

mod checks;
mod mated;
mod mates;

pub(crate) use mated::{has_flight, mated_among};

use crate::sift::Visit;
use quadrille_attacks::on_best_backend;
use quadrille_geometry::{Color, ColorSet};
use quadrille_position::{Move, Position};

/// Gives `visit` the checks of `us`, who must have a turn in a game that is not over.
pub(crate) fn checks(position: &Position, us: Color, visit: Visit<'_>) {
    on_best_backend!(|backend| checks::find(backend, position, us, visit));
}

/// Gives `visit` the mates of `us`, who must have a turn in a game that is not over.
pub(crate) fn mates(position: &Position, us: Color, visit: Visit<'_>) {
    on_best_backend!(|backend| mates::find(backend, position, us, visit));
}

/// Whether the legal move `mv` of `us` checks an enemy king.
pub(crate) fn is_check(position: &Position, us: Color, mv: Move) -> bool {
    !(position.checks_given(mv) - position.mode().allies(us)).is_empty()
}

/// Whether the legal move `mv` of `us` mates any of `suspects`. It makes the move on a copy.
#[inline(never)]
pub(crate) fn is_mate(position: &Position, us: Color, mv: Move, suspects: ColorSet) -> bool {
    position.with_turn(us).as_mut().is_some_and(|after| {
        after.do_move(mv);
        !mated_among(after, suspects).is_empty()
    })
}
