//! The position and what can be read from it.

use crate::board::Board;
use crate::piece_code::INERT;
use crate::player_status::PlayerStatus;
use crate::state::{Rights, State};
use crate::turn_change::TurnChange;
use crate::{EnPassant, Mode, Piece, PieceKind, Rules, zobrist};
use core::fmt;
use quadrille_geometry::{ByColor, Color, ColorSet, Square, SquareSet};

/// A valid four-player position with its rules. It is displayed as FEN4.
///
/// It comes from [`start`](Self::start), from FEN4 with [`parse`](str::parse) or
/// [`from_fen4`](Self::from_fen4), or from a [`Setup`](crate::Setup).
#[derive(Clone, Eq)]
#[repr(C)]
pub struct Position {
    pub(crate) board: Board,
    pub(crate) hash: u64,
    pub(crate) state: State,
    /// [`NO_KING`] for a player who is out.
    pub(crate) kings: ByColor<Square>,
    pub(crate) rules: Rules,
    pub(crate) players: PlayerStatus,
    pub(crate) points: ByColor<u32>,
    /// Whether the game is over. It is cached from `players`.
    pub(crate) over: bool,
    /// What each player's move does to the turn. It is cached from `players` and `rules`.
    pub(crate) turn_changes: ByColor<TurnChange>,
}

/// Stands in for the king of a player who is out. Any fixed square would do, as long as equal
/// positions compare equal.
pub(crate) const NO_KING: Square = Square::D1;

impl Position {
    /// The rules that the position is played under.
    ///
    /// ```
    /// # use quadrille_position::{geometry::*, *};
    /// assert_eq!(Position::default().rules(), Rules::TEAMS);
    /// ```
    #[inline(always)]
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// Whether the position is of a Teams game or a free-for-all game.
    ///
    /// ```
    /// # use quadrille_position::{geometry::*, *};
    /// assert_eq!(Position::default().mode(), Mode::Teams);
    /// ```
    #[inline(always)]
    pub fn mode(&self) -> Mode {
        self.rules.mode()
    }

    /// The player to move.
    ///
    /// ```
    /// # use quadrille_position::{geometry::*, *};
    /// let mut position = Position::default();
    /// position.do_move("h2h3".parse()?);
    /// assert_eq!(position.turn(), Color::Blue);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline(always)]
    pub fn turn(&self) -> Color {
        self.state.turn()
    }

    /// This position with `color` to move, to ask what that player threatens. `None` if `color` is
    /// not one of the [`movers`](Self::movers).
    ///
    /// Unlike a [null move](Self::do_null_move), this is allowed in check, and it closes no en
    /// passant slot.
    ///
    /// ```
    /// # use quadrille_position::{geometry::*, *};
    /// let greens = Position::default().with_turn(Color::Green).unwrap();
    /// assert_eq!(greens, Setup::from(Start::Modern).with_turn(Color::Green).build(Rules::TEAMS)?);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    #[must_use]
    pub fn with_turn(&self, color: Color) -> Option<Self> {
        self.movers().contains(color).then(|| {
            let mut state = self.state;
            state.apply(State::turn_change(self.turn(), color));
            let hash = self.hash ^ zobrist::turn(self.turn()) ^ zobrist::turn(color);
            Self { hash, state, ..self.clone() }
        })
    }

    /// The Zobrist hash of the pieces, the turn, castling, en passant and who is in play.
    ///
    /// The clock, the points, the rules and the owners of grey pieces are left out. The value
    /// never changes between releases.
    ///
    /// ```
    /// # use quadrille_position::{geometry::*, *};
    /// let ffa = Position::start(Start::Modern, Rules::FREE_FOR_ALL);
    /// assert_eq!(ffa.hash(), Position::default().hash()); // Only the rules differ.
    /// ```
    #[inline(always)]
    pub fn hash(&self) -> u64 {
        self.hash
    }

    /// The fifty-move clock: the plies since a pawn moved or a piece that was not grey was taken.
    /// It stops at 65,535, and does not count a walking king's moves.
    ///
    /// ```
    /// # use quadrille_position::{geometry::*, *};
    /// let mut position = Position::default();
    /// position.do_move("e1f3".parse()?);
    /// assert_eq!(position.clock(), 1);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline(always)]
    pub fn clock(&self) -> u16 {
        self.state.clock()
    }

    /// Each player's points in free-for-all. Making a move does not change them: `Game` in
    /// `quadrille-game` does the scoring.
    ///
    /// ```
    /// # use quadrille_position::{geometry::*, *};
    /// assert_eq!(Position::default().points().into_array(), [0; 4]);
    /// ```
    #[inline]
    pub fn points(&self) -> ByColor<u32> {
        self.points
    }

    /// Replaces the [`points`](Self::points).
    ///
    /// ```
    /// # use quadrille_position::{geometry::*, *};
    /// let mut position = Position::start(Start::Modern, Rules::FREE_FOR_ALL);
    /// position.set_points(ByColor::new([0, 20, 3, 9]));
    /// assert_eq!(position.points()[Color::Blue], 20);
    /// ```
    #[inline]
    pub fn set_points(&mut self, points: ByColor<u32>) {
        self.points = points;
    }

    /// The piece on `square`.
    ///
    /// ```
    /// # use quadrille_position::{geometry::*, *};
    /// let king = Position::default().piece_at(Square::H1);
    /// assert_eq!(king, Some(Piece::new(Color::Red, PieceKind::King)));
    /// ```
    #[inline(always)]
    pub fn piece_at(&self, square: Square) -> Option<Piece> {
        self.board.code_at(square).piece()
    }

    /// Every square with a piece on it.
    ///
    /// ```
    /// # use quadrille_position::{geometry::*, *};
    /// assert_eq!(Position::default().occupied().len(), 64);
    /// ```
    #[inline(always)]
    pub fn occupied(&self) -> SquareSet {
        self.board.occupied
    }

    /// The squares of the pieces that `color` moves and attacks with. [Inert](Self::inert) pieces
    /// are left out.
    ///
    /// ```
    /// # use quadrille_position::{geometry::*, *};
    /// let red = Position::default().by_color(Color::Red);
    /// assert_eq!(red, SquareSet::rank(0) | SquareSet::rank(1));
    /// ```
    #[inline(always)]
    pub fn by_color(&self, color: Color) -> SquareSet {
        self.board.side(color.index())
    }

    /// The squares of all pieces of one kind, [inert](Self::inert) pieces included.
    ///
    /// ```
    /// # use quadrille_position::{geometry::*, *};
    /// assert_eq!(Position::default().by_kind(PieceKind::Pawn).len(), 32);
    /// ```
    #[inline(always)]
    pub fn by_kind(&self, kind: PieceKind) -> SquareSet {
        self.board.kind(kind)
    }

    /// The squares of the pieces of one kind that `color` moves.
    ///
    /// ```
    /// # use quadrille_position::{geometry::*, *};
    /// let rooks = Position::default().pieces(Color::Red, PieceKind::Rook);
    /// assert!(rooks.iter().eq([Square::D1, Square::K1]));
    /// ```
    #[inline(always)]
    pub fn pieces(&self, color: Color, kind: PieceKind) -> SquareSet {
        self.by_color(color) & self.by_kind(kind)
    }

    /// The squares of the pieces that nobody moves: grey pieces, and resigned kings under rules
    /// without walking kings.
    ///
    /// ```
    /// # use quadrille_position::{geometry::*, *};
    /// let mut position = Position::start(Start::Modern, Rules::FREE_FOR_ALL);
    /// position.do_departure(Color::Blue, Departure::Out);
    /// assert_eq!(position.inert(), SquareSet::file(0) | SquareSet::file(1));
    /// ```
    #[inline(always)]
    pub fn inert(&self) -> SquareSet {
        self.board.side(INERT)
    }

    /// The squares of the pieces that `color` cannot take: its own and, in Teams, its partner's.
    ///
    /// ```
    /// # use quadrille_position::{geometry::*, *};
    /// assert!(Position::default().friends(Color::Red).contains(Square::G14)); // Yellow's king.
    /// ```
    #[inline(always)]
    pub fn friends(&self, color: Color) -> SquareSet {
        self.by_color(color) | self.by_color(self.mode().partner_or_self(color))
    }

    /// The squares of the pieces that could give check to `color`: all but its friends and the
    /// inert pieces.
    ///
    /// ```
    /// # use quadrille_position::{geometry::*, *};
    /// assert_eq!(Position::default().enemies(Color::Red).len(), 32);
    /// let ffa = Position::start(Start::Modern, Rules::FREE_FOR_ALL);
    /// assert_eq!(ffa.enemies(Color::Red).len(), 48);
    /// ```
    #[inline(always)]
    pub fn enemies(&self, color: Color) -> SquareSet {
        self.occupied() ^ self.friends(color) ^ self.inert()
    }

    /// Where `color`'s king stands, unless that player is out.
    ///
    /// ```
    /// # use quadrille_position::{geometry::*, *};
    /// assert_eq!(Position::default().king(Color::Blue), Some(Square::A7));
    /// ```
    #[inline(always)]
    pub fn king(&self, color: Color) -> Option<Square> {
        (!self.players.out.contains(color)).then_some(self.kings[color])
    }

    /// The players who have not resigned, lost on time or gone [out](Self::out).
    ///
    /// ```
    /// # use quadrille_position::{geometry::*, *};
    /// let mut position = Position::start(Start::Modern, Rules::FREE_FOR_ALL);
    /// position.do_departure(Color::Blue, Departure::Resigned);
    /// assert_eq!(position.live(), ColorSet::ALL.without(Color::Blue));
    /// ```
    #[inline(always)]
    pub fn live(&self) -> ColorSet {
        self.players.live()
    }

    /// The players who get a turn: the [live](Self::live) players, and those whose king walks on
    /// after they have resigned or lost on time.
    ///
    /// ```
    /// # use quadrille_position::{geometry::*, *};
    /// let mut position = Position::start(Start::Modern, Rules::FREE_FOR_ALL);
    /// position.do_departure(Color::Blue, Departure::Resigned);
    /// assert!(position.movers().contains(Color::Blue));
    /// ```
    #[inline(always)]
    pub fn movers(&self) -> ColorSet {
        self.players.movers(self.rules)
    }

    /// The players whose king has been taken, mated or stalemated.
    ///
    /// ```
    /// # use quadrille_position::{geometry::*, *};
    /// let mut position = Position::start(Start::Modern, Rules::FREE_FOR_ALL);
    /// position.do_departure(Color::Green, Departure::Out);
    /// assert_eq!((position.out(), position.king(Color::Green)), (Color::Green.into(), None));
    /// ```
    #[inline(always)]
    pub fn out(&self) -> ColorSet {
        self.players.out
    }

    /// The players who have resigned, including any who have since gone [out](Self::out).
    ///
    /// ```
    /// # use quadrille_position::{geometry::*, *};
    /// let mut position = Position::start(Start::Modern, Rules::FREE_FOR_ALL);
    /// position.do_departure(Color::Blue, Departure::Resigned);
    /// assert_eq!((position.resigned(), position.out()), (Color::Blue.into(), ColorSet::EMPTY));
    /// ```
    #[inline]
    pub fn resigned(&self) -> ColorSet {
        self.players.resigned
    }

    /// The players who have lost on time, including any who have since gone [out](Self::out).
    ///
    /// ```
    /// # use quadrille_position::{geometry::*, *};
    /// let mut position = Position::start(Start::Modern, Rules::FREE_FOR_ALL);
    /// position.do_departure(Color::Blue, Departure::Flagged);
    /// assert_eq!(position.flagged(), Color::Blue.into());
    /// ```
    #[inline]
    pub fn flagged(&self) -> ColorSet {
        self.players.flagged
    }

    /// Whether too few players are [live](Self::live) to go on: fewer than four in Teams, or fewer
    /// than two in free-for-all. Such a position has no moves.
    ///
    /// A position does not detect checkmates or draws. `Game` in `quadrille-game` does.
    ///
    /// ```
    /// # use quadrille_position::{geometry::*, *};
    /// let mut position = Position::default();
    /// position.do_departure(Color::Blue, Departure::Resigned);
    /// assert!(position.is_over());
    /// ```
    #[inline(always)]
    pub fn is_over(&self) -> bool {
        self.over
    }

    /// The en passant slot that `color`'s last move opened, whether or not anyone can take the
    /// pawn. It closes when that player moves again.
    ///
    /// ```
    /// # use quadrille_position::{geometry::*, *};
    /// let mut position = Position::default();
    /// position.do_move("h2h4".parse()?);
    /// assert_eq!(position.en_passant(Color::Red).map(EnPassant::skipped), Some(Square::H3));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn en_passant(&self, color: Color) -> Option<EnPassant> {
        self.state.held(Rights::slots(color)).slot().map(|(_, slot)| slot)
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Position({} {self})", self.mode())
    }
}

/// The fields that are left out follow from the others.
impl PartialEq for Position {
    fn eq(&self, other: &Self) -> bool {
        let facts = |it: &Self| (it.hash, it.state, it.rules, it.players, it.points);
        let same = facts(self) == facts(other) && self.board == other.board;
        let rest = |it: &Self| (it.board.bitboards(), it.kings, it.over, it.turn_changes);
        debug_assert!(!same || rest(self) == rest(other), "the fields of {self} disagree");
        same
    }
}

impl core::hash::Hash for Position {
    fn hash<H: core::hash::Hasher>(&self, hasher: &mut H) {
        hasher.write_u64(self.hash);
    }
}
