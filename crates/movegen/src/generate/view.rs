//! Generating on a view: a position and one move that has not been made.
//!
//! A view patches the few sets that the generator reads. That serves a move which changes only its
//! own two squares, and a player who has no exception to settle.

use super::Context;
use crate::Selection;
use crate::sink::{Destinations, Sink};
use quadrille_attacks::Backend;
use quadrille_geometry::internal::cold_path;
use quadrille_geometry::{SquareSet, Wide, for_squares};
use quadrille_position::internal::{Checks, Threats};
use quadrille_position::{Move, PieceKind};

impl<'a, B: Backend> Context<'a, B> {
    /// The occupied squares after `mv`.
    #[inline(always)]
    pub(crate) fn occupied_after(&self, mv: Move) -> SquareSet {
        (self.occupied ^ mv.from() | mv.to()).get()
    }

    /// The view after an enemy's move that takes no friend, and leaves the squares `occupied`.
    #[inline(always)]
    pub(crate) fn with_occupied<'b>(&self, occupied: &'b SquareSet) -> Context<'b, B>
    where
        'a: 'b,
    {
        let (selection, wide) = (Selection::All, self.backend.wide(*occupied));
        Context { selection, occupied: wide, occupied_ref: occupied, ..*self }
    }

    /// The view after any move of an enemy, which leaves the squares `occupied`.
    #[inline(always)]
    pub(crate) fn after<'b>(&self, mv: Move, occupied: &'b SquareSet) -> Context<'b, B>
    where
        'a: 'b,
    {
        let (ours, friends) = (self.ours - mv.to(), self.friends - mv.to());
        Context { ours, friends, ..self.with_occupied(occupied) }
    }

    /// The king's steps and castling moves to `squares` under `threats`. A castling must also cross
    /// one of `squares`.
    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn king_destinations(
        &self,
        threats: &Threats<'_, B::Cpu>,
        squares: Wide<B::Cpu>,
        in_check: bool,
    ) -> Wide<B::Cpu> {
        let mut moves = Destinations(self.backend.wide(SquareSet::EMPTY));
        self.king_moves(threats, self.wanted() & squares, in_check, &mut moves);
        moves.0
    }

    /// Generates the moves of all pieces but the king. No en passant capture may be possible.
    ///
    /// Gives `false` if a move would have to be tested on the board that it leaves. The sink then
    /// lacks some moves.
    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn army_moves(&self, checks: &Checks<B::Cpu>, sink: &mut impl Sink<B::Cpu>) -> bool {
        let (free, promoting) = (self.ours - checks.pinned, self.promoting_pawns());
        let targets = self.wanted() & checks.evasions;
        self.pawn_moves(free - promoting, targets, sink);
        self.knight_moves(free, targets, sink);
        self.slider_moves(free, targets, checks.in_check, sink);
        if checks.has_pins || checks.in_check || !promoting.is_empty() {
            cold_path();
            for_squares!(from in promoting => {
                sink.promotions(from, self.pawn_reach(from) & targets, self.position.rules());
            });
            let king_attackers = self.pinned_moves(checks.pinned, targets & checks.pin_paths, sink);
            return (king_attackers | promoting & checks.pinned).is_empty()
                && !(checks.in_check && self.attacks_a_waiting_king());
        }
        true
    }

    #[inline(always)]
    pub(crate) fn promoting_pawns(&self) -> Wide<B::Cpu> {
        self.ours & self.kind(PieceKind::Pawn) & self.promoting_row()
    }

    /// The enemy kings but that of the player to move, which a legal move leaves out of attack.
    #[inline(always)]
    pub(crate) fn waiting_kings(&self) -> Wide<B::Cpu> {
        self.enemy_kings() - self.position.by_color(self.position.turn())
    }

    #[cfg_attr(optimized, inline(always))]
    fn attacks_a_waiting_king(&self) -> bool {
        let our_threats = Threats::new(self.position, self.ours);
        for_squares!(king in self.waiting_kings() => {
            if our_threats.attack(king, self.occupied) {
                return true;
            }
        });
        false
    }
}
