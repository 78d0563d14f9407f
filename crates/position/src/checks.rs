//! Questions about attacks and checks.

use crate::after_move::AfterMove;
use crate::threats::Threats;
use crate::{Move, Position};
use quadrille_attacks::{Backend, on_best_backend};
use quadrille_geometry::cpu::Cpu;
use quadrille_geometry::{Color, ColorSet, Square, SquareSet, Wide};

impl Position {
    /// The pieces of every colour that attack `square`. Inert pieces attack nothing.
    #[inline]
    pub fn attackers(&self, square: Square) -> SquareSet {
        self.attackers_among(square, self.occupied())
    }

    /// The [`attackers`](Self::attackers) if only the pieces on `occupied` were left, as an
    /// exchange evaluation needs them.
    pub fn attackers_among(&self, square: Square, occupied: SquareSet) -> SquareSet {
        on_best_backend!(|backend| {
            let occupied = backend.wide(occupied);
            Threats::new(self, occupied - self.inert()).attackers(square, occupied).get()
        })
    }

    /// The enemy pieces that attack `color`'s king. None if that king has no turn.
    pub fn checkers(&self, color: Color) -> SquareSet {
        on_best_backend!(|backend| self.checkers_on(backend.cpu(), color).get())
    }

    /// Whether the player to move is in check.
    #[inline]
    pub fn in_check(&self) -> bool {
        self.is_checked(self.turn())
    }

    /// Whether `color`'s king is in check, whoever is to move.
    pub fn is_checked(&self, color: Color) -> bool {
        on_best_backend!(|backend| !self.checkers_on(backend.cpu(), color).is_empty())
    }

    /// Whether the legal move `mv` newly checks an enemy king, with the piece moved or with any
    /// that it uncovers, a partner's or another player's included.
    ///
    /// A check that already stood does not count; see [`checks_given`](Self::checks_given).
    pub fn gives_check(&self, mv: Move) -> bool {
        !self.newly_checked(mv, !self.mode().allies(self.turn())).is_empty()
    }

    /// The other players whose king the legal move `mv` leaves attacked by the piece that moved, or
    /// by anyone's piece that did not attack it before. The mover's partner may be among them.
    pub fn checks_given(&self, mv: Move) -> ColorSet {
        self.newly_checked(mv, ColorSet::ALL)
    }

    fn newly_checked(&self, mv: Move, colors: ColorSet) -> ColorSet {
        on_best_backend!(|backend| AfterMove::new(backend.cpu(), self, mv).newly_checked(colors))
    }

    /// Whether a move that its piece can make leaves that piece's king as safe as the rules ask.
    #[doc(hidden)]
    #[inline(always)]
    pub fn is_safe<C: Cpu>(&self, cpu: C, mv: Move) -> bool {
        AfterMove::new(cpu, self, mv).is_safe()
    }

    #[inline(always)]
    pub(crate) fn checkers_on<C: Cpu>(&self, cpu: C, color: Color) -> Wide<C> {
        if !self.movers().contains(color) {
            return Wide::new(cpu, SquareSet::EMPTY);
        }
        let threats = Threats::new(self, self.wide_enemies(cpu, color));
        threats.attackers(self.kings[color], Wide::new(cpu, self.occupied()))
    }
}
