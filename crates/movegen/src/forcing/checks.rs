//! The moves that give check.

use super::is_check;
use crate::sieve::{Sieve, kind_on};
use crate::sift::{Visit, sift, visit_if};
use crate::{MoveGroup, Selection};
use quadrille_attacks::Backend;
use quadrille_geometry::Color;
use quadrille_position::{CheckInfo, PieceKind, Position};

#[inline(always)]
pub(super) fn find<B: Backend>(backend: B, position: &Position, us: Color, visit: Visit<'_>) {
    let (checks, ours) = (CheckInfo::for_player(backend, position, us), position.by_color(us));
    // Check squares do not settle special moves, nor those of discoverers, nor those of a piece
    // that gives check already, and so hides the check squares behind it.
    let mut doubtful = Sieve::of_special_moves(backend.cpu(), position, us);
    doubtful.origins = checks.discoverers();
    let mut sieve = doubtful;
    for kind in PieceKind::ALL {
        doubtful.origins |= checks.squares(kind) & position.by_kind(kind) & ours;
        sieve.targets[kind.index()] |= checks.squares(kind);
    }
    sieve.origins = doubtful.origins;
    _ = sift(
        backend,
        position,
        us,
        (Selection::All, backend.wide(ours)),
        &sieve,
        &mut |group: MoveGroup| {
            let is_settled = backend.enter(
                #[inline(always)]
                || {
                    let kind = kind_on(position, group.from);
                    doubtful.pass(kind, group.from, backend.wide(group.to)).is_empty()
                },
            );
            match is_settled {
                true => visit(group),
                false => visit_if(group, &mut |mv| is_check(position, us, mv), visit),
            }
        },
    );
}
