//! The moves that the generator cannot select by itself: forcing moves, promotions, and the moves
//! between given squares. They are sifted from the legal moves.

use crate::sieve::Sieve;
use crate::sift::{Visit, sift};
use crate::sink::Sink;
use crate::{MoveGroup, Selection, forcing};
use core::ops::ControlFlow;
use quadrille_attacks::{Backend, on_best_backend};
use quadrille_geometry::{Color, SquareSet, Wide};
use quadrille_position::{PieceKind, Position};

/// Where a move must start, and where it must land.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Masks {
    pub(crate) origins: SquareSet,
    pub(crate) destinations: SquareSet,
}

impl Masks {
    pub(crate) const ALL: Self = Self { origins: SquareSet::ALL, destinations: SquareSet::ALL };
}

/// The pawns of `us` whose every move promotes. No other move does.
#[inline(always)]
pub(crate) fn promoting_pawns<B: Backend>(
    backend: B,
    position: &Position,
    us: Color,
) -> Wide<B::Cpu> {
    let row = SquareSet::row(us, position.rules().promotion_rank() - 2);
    backend.wide(row) & position.by_color(us) & position.by_kind(PieceKind::Pawn)
}

/// Gives `sink` the moves of `us`, who must have a turn in a game that is not over. Only the sink
/// runs on `backend`.
#[inline(always)]
pub(crate) fn generate_into<B: Backend>(
    backend: B,
    position: &Position,
    us: Color,
    selection: Selection,
    masks: &Masks,
    sink: &mut impl Sink<B::Cpu>,
) {
    generate(position, us, selection, masks, &mut |group| {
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
fn generate(position: &Position, us: Color, selection: Selection, masks: &Masks, visit: Visit<'_>) {
    let masked = &mut |group: MoveGroup| {
        let to = group.to & masks.destinations;
        match masks.origins.contains(group.from) && !to.is_empty() {
            true => visit(MoveGroup { to, ..group }),
            false => ControlFlow::Continue(()),
        }
    };
    match selection {
        Selection::Mates => forcing::mates(position, us, masked),
        Selection::Checks => forcing::checks(position, us, masked),
        _ => {
            _ = on_best_backend!(|backend| by_piece(
                backend, position, us, selection, masks, visit
            ));
        }
    }
}

/// Generates a selection that is settled by which piece moves, and by whether it captures.
#[inline(always)]
fn by_piece<B: Backend>(
    backend: B,
    position: &Position,
    us: Color,
    selection: Selection,
    masks: &Masks,
    visit: Visit<'_>,
) -> ControlFlow<()> {
    let origins = backend.wide(masks.origins) & position.by_color(us);
    let (promoting, none) =
        (promoting_pawns(backend, position, us), backend.wide(SquareSet::EMPTY));
    let (promoting, others) = (origins & promoting, origins - promoting);
    let stages = match selection {
        Selection::Promotions => [(promoting, Selection::All), (none, Selection::All)],
        Selection::CapturesAndPromotions => {
            [(promoting, Selection::All), (others, Selection::Captures)]
        }
        Selection::QuietsWithoutPromotions => [(others, Selection::Quiets), (none, Selection::All)],
        plain => [(origins, plain), (none, Selection::All)],
    };
    let sieve = Sieve { origins: none, targets: [backend.wide(masks.destinations); 7] };
    for (pieces, selection) in stages {
        if !pieces.is_empty() {
            sift(backend, position, us, (selection, pieces), &sieve, visit)?;
        }
    }
    ControlFlow::Continue(())
}
