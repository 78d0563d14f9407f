//! Questions about attacks and checks. Each chooses the best back end, and asks an [`AttackView`].

use crate::{AttackView, Move, Position};
use quadrille_attacks::with_best_backend;
use quadrille_geometry::{Color, ColorSet, Square, SquareSet};

/// Evaluates a query of a view, which enters its back end by itself.
macro_rules! ask {
    ($position:ident.$($query:tt)*) => {
        with_best_backend!(|backend| AttackView::new(backend, $position).$($query)*)
    };
}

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
    #[inline]
    pub fn attacks_from(&self, square: Square) -> SquareSet {
        self.attacks_by_kind(
            square,
            || ask!(self.slider_attacks::<true, false>(square)),
            || ask!(self.slider_attacks::<false, true>(square)),
            || ask!(self.slider_attacks::<true, true>(square)),
        )
    }

    /// Every square that a piece of `color` attacks, including squares that hold its own side's
    /// pieces.
    ///
    /// ```
    /// # use quadrille_position::{geometry::*, *};
    /// let attacked = Position::default().attacked_by(Color::Red);
    /// assert!(SquareSet::rank(2).is_subset(attacked) && !attacked.contains(Square::H4));
    /// ```
    pub fn attacked_by(&self, color: Color) -> SquareSet {
        ask!(self.attacked_by(color))
    }

    /// Every square that a pawn of `color` attacks.
    ///
    /// ```
    /// # use quadrille_position::{geometry::*, *};
    /// assert_eq!(Position::default().pawn_attacks(Color::Red), SquareSet::rank(2));
    /// ```
    pub fn pawn_attacks(&self, color: Color) -> SquareSet {
        ask!(self.pawn_attacks(color))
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
        ask!(self.pinned(color))
    }

    /// The pieces of every colour that attack `square`. Inert pieces attack nothing.
    ///
    /// ```
    /// # use quadrille_position::{geometry::*, *};
    /// let attackers = Position::default().attackers(Square::D3);
    /// assert!(attackers.iter().eq([Square::E1, Square::E2]));
    /// ```
    pub fn attackers(&self, square: Square) -> SquareSet {
        ask!(self.attackers(square))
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
        ask!(self.attackers_among(square, occupied))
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
        ask!(self.checkers(color))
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
        ask!(self.is_checked(color))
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
        self.has_enemy(self.checks_given(mv))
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
        ask!(self.checks_given(mv))
    }
}
