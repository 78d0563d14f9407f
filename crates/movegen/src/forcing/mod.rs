//! Forcing moves: those that give check, and those that mate.
//!
//! Both are sifted from the legal moves. A sieve holds back nearly all of those, a whole set of
//! destinations at a time, and the few that pass get an exact test.

mod checks;
mod mated;
mod mates;
mod sift;

pub(crate) use mated::{has_flight, mated_among};

use crate::sink::Sink;
use crate::{MoveGroup, Selection};
use core::ops::ControlFlow;
use quadrille_attacks::{Backend, on_best_backend};
use quadrille_geometry::{Color, ColorSet};
use quadrille_position::{Move, Position};

/// Receives groups of moves, and says whether to go on.
type Visit<'a> = &'a mut dyn FnMut(MoveGroup) -> ControlFlow<()>;

/// Gives `sink` the mates of `us` if `selection` is [`Selection::Mates`], and otherwise the checks.
/// `us` must have a turn in a game that is not over. Only the sink runs on `backend`.
#[inline(always)]
pub(crate) fn generate_into<B: Backend>(
    backend: B,
    position: &Position,
    us: Color,
    selection: Selection,
    sink: &mut impl Sink<B::Cpu>,
) {
    generate(position, us, selection, &mut |group| {
        backend.enter(
            #[inline(always)]
            || match group.promoting {
                Some(rules) => sink.promotions(group.from, backend.wide(group.to), rules),
                None => sink.piece(group.from, backend.wide(group.to)),
            },
        );
        if sink.is_satisfied() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });
}

/// Nothing here is generic, so all sinks share one copy of the code, on the best back end.
fn generate(position: &Position, us: Color, selection: Selection, visit: Visit<'_>) {
    match selection {
        Selection::Mates => on_best_backend!(|backend| mates::find(backend, position, us, visit)),
        _ => on_best_backend!(|backend| checks::find(backend, position, us, visit)),
    }
}

/// Whether the legal move `mv` of `us` checks an enemy king.
pub(crate) fn is_check(position: &Position, us: Color, mv: Move) -> bool {
    !(position.checks_given(mv) - position.mode().allies(us)).is_empty()
}

/// Whether the legal move `mv` of `us` mates any of `suspects`. It makes the move on a copy.
#[inline(never)]
pub(crate) fn is_mate(position: &Position, us: Color, mv: Move, suspects: ColorSet) -> bool {
    let mut after = position.clone();
    after.hand_turn_to(us);
    after.do_move(mv);
    !mated_among(&after, suspects).is_empty()
}
