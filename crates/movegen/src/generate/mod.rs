//! The legal move generator.
//!
//! Checks and pins are found first. They narrow each piece's destinations, so no move has to be
//! tried and taken back. A few pieces need more care, and are called exceptions: pawns that promote
//! or may take en passant, and pinned pieces that attack a king.

mod exceptions;
mod king;
mod pawns;
mod pieces;
mod view;

use crate::Selection;
use crate::sink::Sink;
use quadrille_attacks::Backend;
use quadrille_geometry::internal::cold_path;
use quadrille_geometry::{Color, Square, SquareSet, Wide};
use quadrille_position::internal::{Checks, Threats};
use quadrille_position::{PieceKind, Position};

/// What every part of the generator needs to know.
#[derive(Clone, Copy)]
pub(crate) struct Context<'a, B: Backend> {
    pub(crate) backend: B,
    /// On a [view](view), this is the position before the move.
    pub(crate) position: &'a Position,
    pub(crate) us: Color,
    pub(crate) king: Square,
    selection: Selection,
    pub(crate) ours: Wide<B::Cpu>,
    pub(crate) friends: Wide<B::Cpu>,
    pub(crate) occupied: Wide<B::Cpu>,
    /// `occupied` in memory, where a back end can read a single rank of it.
    pub(crate) occupied_ref: &'a SquareSet,
}

impl<'a, B: Backend> Context<'a, B> {
    #[inline(always)]
    pub(crate) fn new(backend: B, position: &'a Position, us: Color, selection: Selection) -> Self {
        Self {
            backend,
            position,
            us,
            king: position.king_in_play(us),
            selection,
            ours: backend.wide(position.by_color(us)),
            friends: position.wide_friends(backend.cpu(), us),
            occupied: backend.wide(position.occupied()),
            occupied_ref: position.occupied_ref(),
        }
    }

    #[inline(always)]
    fn enemy_kings(&self) -> Wide<B::Cpu> {
        self.position.wide_enemies(self.backend.cpu(), self.us) & self.kind(PieceKind::King)
    }

    #[inline(always)]
    pub(crate) fn kind(&self, kind: PieceKind) -> Wide<B::Cpu> {
        self.backend.wide(self.position.by_kind(kind))
    }

    #[inline(always)]
    pub(crate) fn threats(&self) -> Threats<'a, B::Cpu> {
        Threats::new(self.position, self.position.wide_enemies(self.backend.cpu(), self.us))
    }

    /// The destinations that the caller has selected.
    #[inline(always)]
    pub(crate) fn wanted(&self) -> Wide<B::Cpu> {
        let unfriendly = self.friends ^ SquareSet::ALL;
        match self.selection {
            Selection::Captures => unfriendly & self.occupied,
            Selection::Quiets => unfriendly - self.occupied,
            _ => unfriendly,
        }
    }

    /// The fast path, for the many positions with no check and no exception. Other positions go on
    /// to [`slow_path`].
    #[cfg_attr(optimized, inline(always))]
    fn usual_moves(&self, sink: &mut impl Sink<B::Cpu>) {
        if !self.has_exceptional_pawns() {
            let threats = self.threats();
            let checks = threats.checks(self.king, self.ours);
            if !checks.in_check {
                let wanted = self.wanted();
                self.plain_moves(&threats, &checks, self.ours, wanted, wanted, sink);
                if !checks.has_pins || sink.is_satisfied() {
                    return;
                }
                let king_attackers =
                    self.pinned_moves(checks.pinned, wanted & checks.pin_paths, sink);
                if !king_attackers.is_empty() {
                    self.take_slow_path(Some(king_attackers), sink);
                }
                return;
            }
        }
        self.take_slow_path(None, sink);
    }

    /// Generates the moves of any position, checks and exceptions included, in the same order as
    /// [`usual_moves`](Self::usual_moves).
    ///
    /// Unless `with_king` is set, the king's moves may be left out.
    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn all_moves<S: Sink<B::Cpu>>(&self, with_king: bool, sink: &mut S) {
        let threats = self.threats();
        let (checks, guarded) = if S::SERVES_RANDOM_GAMES && with_king {
            threats.survey(self.backend, self.king, self.ours)
        } else {
            let barred = if with_king { SquareSet::EMPTY } else { SquareSet::ALL };
            (threats.checks(self.king, self.ours), self.backend.wide(barred))
        };
        let mut wanted = self.wanted();
        if checks.in_check {
            wanted -= self.enemy_kings();
        }
        let (mut exceptions, targets) = (self.exceptional_pawns(), wanted & checks.evasions);
        let (pieces, unguarded) = (sink.narrow(self.ours - exceptions), wanted - guarded);
        self.plain_moves(&threats, &checks, pieces, unguarded, targets, sink);
        if checks.has_pins {
            exceptions |=
                self.pinned_moves(checks.pinned - exceptions, targets & checks.pin_paths, sink);
        }
        if (checks.in_check || !exceptions.is_empty()) && !sink.is_satisfied() {
            self.exceptions(exceptions, wanted, &checks, sink);
        }
    }

    /// Calls [`slow_path`] for the moves of the pieces in `exceptions`, or for all moves if that is
    /// `None`.
    #[inline(always)]
    fn take_slow_path(&self, exceptions: Option<Wide<B::Cpu>>, sink: &mut impl Sink<B::Cpu>) {
        cold_path();
        let Self { backend, position, us, selection, .. } = *self;
        sink.lend(|sink| slow_path(backend, position, us, selection, exceptions, sink));
    }

    /// The king's moves to `wanted`, and the moves to `targets` of the unpinned pieces among
    /// `pieces`.
    #[cfg_attr(optimized, inline(always))]
    fn plain_moves<S: Sink<B::Cpu>>(
        &self,
        threats: &Threats<'_, B::Cpu>,
        checks: &Checks<B::Cpu>,
        pieces: Wide<B::Cpu>,
        wanted: Wide<B::Cpu>,
        targets: Wide<B::Cpu>,
        sink: &mut S,
    ) {
        // The king goes first, which frees the registers that hold the threats. But its moves cost
        // the most, so it goes last when any one move will do.
        if !S::WANTS_ONLY_ONE {
            self.king_moves(threats, wanted, checks.in_check, sink);
        }
        let free = pieces - checks.pinned;
        self.pawn_moves(free, targets, sink);
        self.knight_moves(free, targets, sink);
        if sink.is_satisfied() {
            return;
        }
        self.slider_moves(free, targets, checks.in_check, sink);
        if S::WANTS_ONLY_ONE && !sink.is_satisfied() {
            self.king_moves(threats, wanted, checks.in_check, sink);
        }
    }
}

/// Gives `sink` the selected moves of `us`, who has a turn in a game that is not over.
#[inline(always)]
pub(crate) fn generate<B: Backend, S: Sink<B::Cpu>>(
    backend: B,
    position: &Position,
    us: Color,
    selection: Selection,
    sink: &mut S,
) {
    let context = Context::new(backend, position, us, selection);
    if S::SERVES_RANDOM_GAMES { context.all_moves(true, sink) } else { context.usual_moves(sink) }
}

/// Handles checks and exceptions. It is never inlined, so that the fast path stays small and keeps
/// its sets in registers.
#[inline(never)]
fn slow_path<B: Backend>(
    backend: B,
    position: &Position,
    us: Color,
    selection: Selection,
    exceptions: Option<Wide<B::Cpu>>,
    sink: &mut impl Sink<B::Cpu>,
) {
    backend.enter(
        #[inline(always)]
        move || {
            let context = Context::new(backend, position, us, selection);
            let Some(pieces) = exceptions else { return context.all_moves(true, sink) };
            let checks = context.threats().checks(context.king, context.ours);
            context.exceptions(pieces, context.wanted(), &checks, sink);
        },
    );
}
