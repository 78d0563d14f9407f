//! The builder of positions.

use crate::board::Mailbox;
use crate::piece_code::PieceCode;
use crate::player_status::PlayerStatus;
use crate::{Mode, Piece, PieceKind, Position};
use quadrille_geometry::{ByColor, CastlingSide, Color, ColorSet, Square};

/// Everything that a FEN4 says, not yet checked. [`build`](Self::build) makes it a [`Position`].
///
/// It reads from FEN4 with [`parse`](str::parse), and is displayed as FEN4.
///
/// ```
/// use quadrille_position::geometry::{Color, Square};
/// use quadrille_position::{Piece, PieceKind, Rules, Setup};
///
/// let mut setup = Setup::empty().with_turn(Color::Blue);
/// for (color, square) in Color::ALL.into_iter().zip([Square::H1, Square::A7, Square::G14]) {
///     setup = setup.with_piece(square, Piece::new(color, PieceKind::King));
/// }
/// assert_eq!(setup.build(Rules::TEAMS).unwrap_err().to_string(), "Green has no king and is not out");
/// assert!(setup.with_out(Color::Green.into()).build(Rules::FREE_FOR_ALL).is_ok());
/// ```
#[derive(Clone, PartialEq, Eq)]
#[must_use]
pub struct Setup {
    /// Each code is [as set up](PieceCode::as_set_up).
    pub(crate) pieces: Mailbox,
    pub(crate) turn: Color,
    pub(crate) players: PlayerStatus,
    /// The players who may castle, indexed by [`CastlingSide`].
    pub(crate) castling: [ColorSet; 2],
    /// The square that each player's pawn has just skipped.
    pub(crate) en_passant: ByColor<Option<Square>>,
    pub(crate) points: ByColor<u32>,
    pub(crate) clock: u16,
}

impl Setup {
    /// An empty board, with Red to move and no rights or points.
    ///
    /// ```
    /// # use quadrille_position::{geometry::*, *};
    /// let error = Setup::empty().build(Rules::TEAMS).unwrap_err();
    /// assert_eq!(error, SetupError::NoKing(Color::Red));
    /// ```
    pub fn empty() -> Self {
        Self {
            pieces: Mailbox::filled(PieceCode::EMPTY),
            turn: Color::Red,
            players: PlayerStatus::default(),
            castling: [ColorSet::EMPTY; 2],
            en_passant: ByColor::default(),
            points: ByColor::default(),
            clock: 0,
        }
    }

    /// Puts `piece` on `square`, in place of what stood there. `None` clears the square.
    ///
    /// ```
    /// # use quadrille_position::{geometry::*, *};
    /// let queen_odds = Setup::from(Start::Modern).with_piece(Square::G1, None);
    /// assert_eq!(queen_odds.build(Rules::TEAMS)?.by_color(Color::Red).len(), 15);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn with_piece(mut self, square: Square, piece: impl Into<Option<Piece>>) -> Self {
        self.pieces.set(square, piece.into().map_or(PieceCode::EMPTY, PieceCode::from_piece));
        self
    }

    /// Sets the player to move.
    ///
    /// ```
    /// # use quadrille_position::{geometry::*, *};
    /// let setup = Setup::from(Start::Modern).with_turn(Color::Green);
    /// assert_eq!(setup.build(Rules::TEAMS)?.turn(), Color::Green);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn with_turn(self, turn: Color) -> Self {
        Self { turn, ..self }
    }

    /// Sets the players who are out: those whose king has been taken, mated or stalemated.
    ///
    /// ```
    /// # use quadrille_position::{geometry::*, *};
    /// let setup = Setup::from(Start::Modern).with_out(Color::Green.into());
    /// assert_eq!(setup.build(Rules::FREE_FOR_ALL)?.inert().len(), 16);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn with_out(mut self, colors: ColorSet) -> Self {
        self.players.out = colors;
        self
    }

    /// Sets the players who have resigned.
    ///
    /// ```
    /// # use quadrille_position::{geometry::*, *};
    /// let setup = Setup::from(Start::Modern).with_resigned(Color::Green.into());
    /// let position = setup.build(Rules::FREE_FOR_ALL)?;
    /// assert_eq!(position.by_color(Color::Green), Square::N8.into()); // The rest are grey.
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn with_resigned(mut self, colors: ColorSet) -> Self {
        self.players.resigned = colors;
        self
    }

    /// Sets the players who have lost on time.
    ///
    /// ```
    /// # use quadrille_position::{geometry::*, *};
    /// let setup = Setup::from(Start::Modern).with_flagged(Color::Green.into());
    /// assert_eq!(setup.build(Rules::FREE_FOR_ALL)?.live().len(), 3);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn with_flagged(mut self, colors: ColorSet) -> Self {
        self.players.flagged = colors;
        self
    }

    /// Sets the players who may castle to `side`.
    ///
    /// ```
    /// # use quadrille_position::{geometry::*, *};
    /// let side = CastlingSide::Kingside;
    /// let setup = Setup::from(Start::Modern).with_castling(side, Color::Blue.into());
    /// assert!(!setup.build(Rules::TEAMS)?.has_castling_right(Color::Red, side));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn with_castling(mut self, side: CastlingSide, colors: ColorSet) -> Self {
        self.castling[side as usize] = colors;
        self
    }

    /// Sets the square that a pawn of `color` has just skipped. `None` closes the slot.
    ///
    /// ```
    /// # use quadrille_position::{geometry::*, *};
    /// let setup = Setup::from(Start::Modern).with_piece(Square::D5, "bP".parse::<Piece>()?);
    /// let position = setup.with_en_passant(Color::Blue, Square::C5).build(Rules::TEAMS)?;
    /// assert_eq!(position.en_passant(Color::Blue).map(EnPassant::pawn), Some(Square::D5));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn with_en_passant(mut self, color: Color, skipped: impl Into<Option<Square>>) -> Self {
        self.en_passant[color] = skipped.into();
        self
    }

    /// Sets the free-for-all points.
    ///
    /// ```
    /// # use quadrille_position::{geometry::*, *};
    /// let setup = Setup::from(Start::Modern).with_points(ByColor::new([0, 20, 3, 9]));
    /// assert!(setup.to_string().contains("-0,20,3,9-"));
    /// ```
    pub fn with_points(self, points: ByColor<u32>) -> Self {
        Self { points, ..self }
    }

    /// Sets the fifty-move clock: the plies since the last pawn move or capture.
    ///
    /// ```
    /// # use quadrille_position::{geometry::*, *};
    /// let setup = Setup::from(Start::Modern).with_clock(40);
    /// assert_eq!(setup.build(Rules::TEAMS)?.clock(), 40);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn with_clock(self, clock: u16) -> Self {
        Self { clock, ..self }
    }

    /// The piece on `square`.
    ///
    /// ```
    /// # use quadrille_position::{geometry::*, *};
    /// let queen = Setup::from(Start::Classic).piece_at(Square::A7);
    /// assert_eq!(queen, Some(Piece::new(Color::Blue, PieceKind::Queen)));
    /// ```
    pub fn piece_at(&self, square: Square) -> Option<Piece> {
        self.pieces.get(square).piece()
    }

    /// Guesses the mode, which FEN4 does not state. The guess is free-for-all if there is a grey
    /// piece, a 1-point queen, a player with points, or a player who has resigned or lost on time.
    /// Otherwise it is Teams.
    ///
    /// ```
    /// # use quadrille_position::{geometry::*, *};
    /// let setup = Setup::from(Start::Modern);
    /// assert_eq!(setup.likely_mode(), Mode::Teams);
    /// assert_eq!(setup.with_points(ByColor::new([1, 0, 0, 0])).likely_mode(), Mode::FreeForAll);
    /// ```
    pub fn likely_mode(&self) -> Mode {
        let only_in_ffa = |code: &PieceCode| !code.is_in_play() | code.is(PieceKind::OnePointQueen);
        let shown = self.pieces.slots().iter().fold(false, |any, code| any | only_in_ffa(code))
            || !(self.players.resigned | self.players.flagged).is_empty()
            || self.points != ByColor::default();
        if shown { Mode::FreeForAll } else { Mode::Teams }
    }
}

impl From<&Position> for Setup {
    fn from(position: &Position) -> Self {
        let mut castling = [ColorSet::EMPTY; 2];
        for color in Color::ALL {
            for castle in position.castles(color).into_iter().flatten() {
                castling[castle.side() as usize] |= color.into();
            }
        }
        Self {
            pieces: position.board.mailbox.map(PieceCode::as_set_up),
            turn: position.turn(),
            players: position.players,
            castling,
            en_passant: ByColor::from_fn(|color| Some(position.en_passant(color)?.skipped())),
            points: position.points,
            clock: position.clock(),
        }
    }
}

impl core::fmt::Debug for Setup {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        write!(f, "Setup({self})")
    }
}
