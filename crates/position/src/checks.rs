//! Questions about attacks and checks.

use crate::threats::Threats;
use crate::{Move, PieceKind, Position};
use bitboard256::cpu::Cpu;
use quadrille_attacks::{Backend, bishop_attacks, on_best_backend, queen_attacks, rook_attacks};
use quadrille_geometry::{Color, ColorSet, Square, SquareSet, Wide};

impl Position {
    /// The squares that the piece on `square` attacks, including squares that hold its own side's
    /// pieces. The set is empty for an empty square or an [inert](Self::inert) piece.
    ///
    /// ```
    /// use quadrille_position::{Position, geometry::Square};
    ///
    /// let attacked = Position::default().attacks_from(Square::D1);
    /// assert!(attacked.iter().eq([Square::E1, Square::D2]));
    /// ```
    pub fn attacks_from(&self, square: Square) -> SquareSet {
        let code = self.board.code_at(square);
        let Some(piece) = code.piece().filter(|_| !self.inert().contains(square)) else {
            return SquareSet::EMPTY;
        };
        match piece.kind() {
            PieceKind::Bishop => bishop_attacks(square, self.occupied()),
            PieceKind::Rook => rook_attacks(square, self.occupied()),
            PieceKind::Queen | PieceKind::OnePointQueen => queen_attacks(square, self.occupied()),
            leaper => leaper.empty_board_attacks(code.owner(), square),
        }
    }

    /// The pieces of `color` that are pinned: each stands alone between its king and an enemy rook,
    /// bishop or queen.
    ///
    /// ```
    /// # use quadrille_position::{geometry::*, *};
    /// let mut position = Position::default();
    /// position.do_move("h2h3".parse()?); // Red's queen now aims at Green's king.
    /// assert_eq!(position.pinned(Color::Green), Square::M7.into());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn pinned(&self, color: Color) -> SquareSet {
        let Some(king) = self.king(color) else { return SquareSet::EMPTY };
        on_best_backend!(|backend| {
            let threats = Threats::new(self, self.wide_enemies(backend.cpu(), color));
            threats.checks(king, backend.wide(self.by_color(color))).pinned.get()
        })
    }

    /// The pieces of every colour that attack `square`. Inert pieces attack nothing.
    ///
    /// ```
    /// # use quadrille_position::{geometry::*, *};
    /// let attackers = Position::default().attackers(Square::D3);
    /// assert!(attackers.iter().eq([Square::E1, Square::E2]));
    /// ```
    #[inline]
    pub fn attackers(&self, square: Square) -> SquareSet {
        self.attackers_among(square, self.occupied())
    }

    /// The pieces that would attack `square` if only the pieces on `occupied` were left on the
    /// board. A static exchange evaluation uses this to find attackers that stand behind others.
    ///
    /// ```
    /// # use quadrille_position::{geometry::*, *};
    /// let position = Position::default();
    /// let opened = position.occupied().without(Square::D2);
    /// assert!(position.attackers_among(Square::D3, opened).contains(Square::D1));
    /// ```
    pub fn attackers_among(&self, square: Square, occupied: SquareSet) -> SquareSet {
        on_best_backend!(|backend| {
            let occupied = backend.wide(occupied);
            Threats::new(self, occupied - self.inert()).attackers(square, occupied).get()
        })
    }

    /// The enemy pieces that attack `color`'s king. The set is empty if that player no longer gets
    /// a turn.
    ///
    /// ```
    /// # use quadrille_position::{geometry::*, *};
    /// let setup = Setup::from(Start::Modern).with_piece(Square::G3, "bN".parse::<Piece>()?);
    /// assert_eq!(setup.build(Rules::TEAMS)?.checkers(Color::Red), Square::G3.into());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn checkers(&self, color: Color) -> SquareSet {
        on_best_backend!(|backend| self.checkers_on(backend.cpu(), color).get())
    }

    /// Whether the player to move is in check.
    ///
    /// ```
    /// # use quadrille_position::{geometry::*, *};
    /// let setup = Setup::from(Start::Modern).with_piece(Square::G3, "bN".parse::<Piece>()?);
    /// assert!(setup.build(Rules::TEAMS)?.in_check());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn in_check(&self) -> bool {
        self.is_checked(self.turn())
    }

    /// Whether `color`'s king is in check, whoever is to move.
    ///
    /// ```
    /// # use quadrille_position::{geometry::*, *};
    /// let setup = Setup::from(Start::Modern).with_piece(Square::L7, "rN".parse::<Piece>()?);
    /// let position = setup.build(Rules::TEAMS)?;
    /// assert!(position.is_checked(Color::Green) && !position.in_check());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn is_checked(&self, color: Color) -> bool {
        on_best_backend!(|backend| !self.checkers_on(backend.cpu(), color).is_empty())
    }

    /// Whether the legal move `mv` gives a new check to an enemy king. The check may come from the
    /// piece that moves, or from any player's piece that the move uncovers.
    ///
    /// A check that was already there does not count. [`checks_given`](Self::checks_given) tells
    /// who is checked.
    ///
    /// ```
    /// # use quadrille_position::{geometry::*, *};
    /// let position = Setup::from(Start::Modern).with_piece(Square::H2, None).build(Rules::TEAMS)?;
    /// assert!(position.gives_check("g1m7".parse()?));
    /// assert!(!position.gives_check("g1l6".parse()?));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn gives_check(&self, mv: Move) -> bool {
        !(self.checks_given(mv) - self.mode().allies(self.turn())).is_empty()
    }

    /// The players to whom the legal move `mv` gives a new check, by the piece that moves or by any
    /// player's piece that the move uncovers. The mover's partner may be among them.
    ///
    /// To ask about many moves of one position, [`CheckInfo`](crate::CheckInfo) is faster.
    ///
    /// ```
    /// # use quadrille_position::{geometry::*, *};
    /// let position = Setup::from(Start::Modern).with_piece(Square::H2, None).build(Rules::TEAMS)?;
    /// assert_eq!(position.checks_given("g1m7".parse()?), Color::Green.into());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn checks_given(&self, mv: Move) -> ColorSet {
        on_best_backend!(|backend| self.checks_given_on(backend, mv))
    }

    /// Makes it the turn of `player`, who must be one of the [`movers`](Self::movers), and changes
    /// nothing else. This lets a mate by a player who is not to move be tried.
    #[doc(hidden)]
    #[inline]
    pub fn hand_turn_to(&mut self, player: Color) {
        while self.turn() != player {
            self.pass_turn();
        }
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
