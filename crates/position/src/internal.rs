//! What the move generator shares with this crate. Not public API.

pub use crate::threats::{Checks, Threats};

use crate::after_move::AfterMove;
use crate::state::Rights;
use crate::{Move, Position};
use quadrille_geometry::cpu::Cpu;
use quadrille_geometry::{Castle, Color, Square, SquareSet, Wide};

/// The bytes of static tables in this crate.
pub const TABLE_BYTES: usize = size_of::<crate::tables::Tables>() + crate::threats::TABLE_BYTES;

/// The forms of a position's facts that the generator's hot path needs.
pub trait Generation {
    /// Whether a move that its piece can make leaves that piece's king as safe as the rules ask.
    fn is_safe<C: Cpu>(&self, cpu: C, mv: Move) -> bool;

    /// The castles that `color` has the right to.
    fn castles(&self, color: Color) -> [Option<&'static Castle>; 2];

    fn skipped_by_enemies(&self, color: Color) -> impl Iterator<Item = Square>;

    /// The king of a player who is known not to be out.
    fn king_in_play(&self, color: Color) -> Square;

    fn wide_friends<C: Cpu>(&self, cpu: C, color: Color) -> Wide<C>;

    fn wide_enemies<C: Cpu>(&self, cpu: C, color: Color) -> Wide<C>;

    fn occupied_in_place(&self) -> &SquareSet;

    /// The rights to castle, and the en passant slots that [the book key](Position::book_key) counts.
    fn usable_rights(&self) -> u64;

    /// Resets the clock and closes the other slots, which changes no later legal move.
    fn forget_the_past(&mut self);
}

impl Generation for Position {
    #[inline(always)]
    fn is_safe<C: Cpu>(&self, cpu: C, mv: Move) -> bool {
        AfterMove::new(cpu, self, mv).is_safe()
    }

    #[inline(always)]
    fn castles(&self, color: Color) -> [Option<&'static Castle>; 2] {
        if !self.state.held(Rights::rooks(color)).any() {
            return [None; 2];
        }
        let [lower, higher] = Castle::both(color, self.kings[color]);
        let held = |end| self.state.held(Rights::rook(color, end)).any();
        [held(0).then_some(lower), held(1).then_some(higher)]
    }

    #[inline(always)]
    fn skipped_by_enemies(&self, color: Color) -> impl Iterator<Item = Square> {
        self.state.held(Rights::ALL).skipped_squares_but(color, self.mode().partner_or_self(color))
    }

    #[inline(always)]
    fn king_in_play(&self, color: Color) -> Square {
        self.kings[color]
    }

    #[inline(always)]
    fn wide_friends<C: Cpu>(&self, cpu: C, color: Color) -> Wide<C> {
        Wide::new(cpu, self.by_color(color)) | self.by_color(self.mode().partner_or_self(color))
    }

    #[inline(always)]
    fn wide_enemies<C: Cpu>(&self, cpu: C, color: Color) -> Wide<C> {
        self.wide_friends(cpu, color) ^ self.occupied() ^ self.inert()
    }

    #[inline(always)]
    fn occupied_in_place(&self) -> &SquareSet {
        &self.board.occupied
    }

    fn usable_rights(&self) -> u64 {
        self.state.held(Rights::ALL).bits() ^ self.unusable_slots().bits()
    }

    fn forget_the_past(&mut self) {
        self.lose(self.unusable_slots());
        self.state.reset_clock();
    }
}
