//! The one legal move generator.
//!
//! Checks and pins are found once. They narrow each piece's destinations, so no move is tried and
//! taken back. The two kinds of move that can remove attackers from other squares, en passant and
//! king capture, are left out of that and tested one by one.

pub(crate) mod king;
mod pawns;
mod pieces;
mod rare;

use crate::Selection;
use crate::sink::Sink;
use quadrille_attacks::Backend;
use quadrille_geometry::internal::{Wide, rarely};
use quadrille_geometry::{Color, Square, SquareSet, king_attacks};
use quadrille_position::internal::Threats;
use quadrille_position::{PieceKind, Position};

/// What every part of the generator needs to know.
#[derive(Clone, Copy)]
struct Node<'a, B: Backend> {
    backend: B,
    position: &'a Position,
    us: Color,
    king: Square,
    selection: Selection,
    ours: Wide<B::Cpu>,
    occupied: Wide<B::Cpu>,
}

impl<B: Backend> Node<'_, B> {
    #[inline(always)]
    fn enemy_kings(&self) -> Wide<B::Cpu> {
        self.position.wide_enemies(self.backend.cpu(), self.us) & self.kind(PieceKind::King)
    }

    #[inline(always)]
    fn kind(&self, kind: PieceKind) -> Wide<B::Cpu> {
        self.backend.wide(self.position.by_kind(kind))
    }
}

/// Gives `sink` the selected moves of `us`, who has a turn in a game that is not over.
#[inline(always)]
pub(crate) fn generate<B: Backend>(
    backend: B,
    position: &Position,
    us: Color,
    selection: Selection,
    sink: &mut impl Sink<B::Cpu>,
) {
    let king = position.king_in_play(us);
    let (ours, occupied) = (backend.wide(position.by_color(us)), backend.wide(position.occupied()));
    let node = Node { backend, position, us, king, selection, ours, occupied };
    let enemies = position.wide_enemies(backend.cpu(), us);
    let threats = Threats::new(position, enemies);
    let checks = threats.checks(king, ours);

    let unfriendly = backend.wide(SquareSet::ALL) ^ position.wide_friends(backend.cpu(), us);
    let mut wanted = match selection {
        Selection::All => unfriendly,
        Selection::Captures => unfriendly & occupied,
        Selection::Quiets => unfriendly - occupied,
    };
    if checks.in_check {
        rarely();
        wanted -= node.enemy_kings();
    }
    let targets = wanted & checks.evasions;
    let free = ours ^ checks.pinned;

    let pawn_targets = targets - node.en_passant(sink);
    node.pawn_moves(free, pawn_targets, sink);
    if sink.is_satisfied() {
        return;
    }
    node.knight_moves(free, targets, sink);
    node.slider_moves(free, targets, unfriendly, sink);
    if sink.is_satisfied() {
        return;
    }
    let steps = wanted & king_attacks(king);
    if !steps.is_empty() {
        node.king_steps(&threats, steps, sink);
        if !checks.in_check && selection != Selection::Captures {
            node.castles(&threats, sink);
        }
    }
    if !checks.pinned.is_empty() {
        node.pinned_moves(checks.pinned, targets, pawn_targets, sink);
    }
    if checks.in_check && selection != Selection::Quiets {
        rarely();
        node.king_captures(sink);
    }
}
