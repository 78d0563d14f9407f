//! The one legal move generator.
//!
//! Checks and pins are found once. They narrow each piece's destinations, so no move is tried and
//! taken back. The few pieces that need more care are set aside as exceptions.

mod exceptions;
pub(crate) mod king;
mod pawns;
mod pieces;

use crate::Selection;
use crate::sink::Sink;
use exceptions::SetAside;
use quadrille_attacks::Backend;
use quadrille_geometry::internal::rarely;
use quadrille_geometry::{Color, Square, SquareSet, Wide};
use quadrille_position::internal::{Generation, Threats};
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

impl<'a, B: Backend> Node<'a, B> {
    #[inline(always)]
    fn new(backend: B, position: &'a Position, us: Color, selection: Selection) -> Self {
        let (ours, occupied) =
            (backend.wide(position.by_color(us)), backend.wide(position.occupied()));
        Self { backend, position, us, king: position.king_in_play(us), selection, ours, occupied }
    }

    #[inline(always)]
    fn friends(&self) -> Wide<B::Cpu> {
        self.position.wide_friends(self.backend.cpu(), self.us)
    }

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
    let node = Node::new(backend, position, us, selection);
    let threats = Threats::new(position, position.wide_enemies(backend.cpu(), us));
    let checks = threats.checks(node.king, node.ours);

    let unfriendly = node.friends() ^ SquareSet::ALL;
    let mut wanted = match selection {
        Selection::All => unfriendly,
        Selection::Captures => unfriendly & node.occupied,
        Selection::Quiets => unfriendly - node.occupied,
    };
    if checks.in_check {
        rarely();
        wanted -= node.enemy_kings();
    }

    // The king goes first, which frees the registers that hold the threats. But its moves cost the
    // most, so it goes last when any one move will do.
    if !sink.wants_only_one() {
        node.king_moves(&threats, wanted, checks.in_check, sink);
    }

    let exceptions = checks.pinned | node.exceptional_pawns();
    let (free, targets) = (node.ours ^ exceptions, wanted & checks.evasions);
    node.pawn_moves(free, targets, sink);
    node.knight_moves(free, targets, sink);
    if sink.is_satisfied() {
        return;
    }
    node.slider_moves(free, targets, unfriendly, sink);
    if sink.wants_only_one() && !sink.is_satisfied() {
        node.king_moves(&threats, wanted, checks.in_check, sink);
    }

    if checks.in_check || !exceptions.is_empty() {
        rarely();
        let set_aside = SetAside { pieces: exceptions, wanted, checks };
        sink.aside(|sink| finish_exceptions(backend, position, us, selection, &set_aside, sink));
    }
}

/// Out of line, so that the usual path stays small and keeps its sets in registers.
#[inline(never)]
fn finish_exceptions<B: Backend>(
    backend: B,
    position: &Position,
    us: Color,
    selection: Selection,
    set_aside: &SetAside<B::Cpu>,
    sink: &mut impl Sink<B::Cpu>,
) {
    backend.enter(
        #[inline(always)]
        move || Node::new(backend, position, us, selection).exceptions(set_aside, sink),
    );
}
