//! The position and what can be read from it.

use crate::board::Board;
use crate::cell::INERT;
use crate::internal::Generation;
use crate::make::TurnChange;
use crate::roster::Roster;
use crate::state::{Rights, State};
use crate::{EnPassant, Mode, Move, Piece, PieceKind, Rules};
use core::fmt;
use quadrille_geometry::{ByColor, Castle, CastlingSide, Color, ColorSet, Square, SquareSet};

/// A valid four-player position with its rules. It is displayed as FEN4.
///
/// It comes from [`start`](Self::start), from FEN4 with [`parse`](str::parse) or
/// [`from_fen4`](Self::from_fen4), or from a [`Setup`](crate::Setup).
#[derive(Clone, PartialEq, Eq)]
#[repr(C)]
pub struct Position {
    pub(crate) board: Board,
    pub(crate) hash: u64,
    pub(crate) state: State,
    /// [`NO_KING`] for a player who is out.
    pub(crate) kings: ByColor<Square>,
    pub(crate) rules: Rules,
    pub(crate) roster: Roster,
    pub(crate) points: ByColor<u32>,
    /// Follows from the roster.
    pub(crate) over: bool,
    /// Follows from the roster.
    pub(crate) turn_changes: ByColor<TurnChange>,
}

/// Any one square would do: it only keeps equal positions equal.
pub(crate) const NO_KING: Square = Square::D1;

impl Position {
    /// The rules that the position is played under.
    #[inline(always)]
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// Teams or free-for-all.
    #[inline(always)]
    pub fn mode(&self) -> Mode {
        self.rules.mode()
    }

    /// The player to move.
    #[inline(always)]
    pub fn turn(&self) -> Color {
        self.state.turn()
    }

    /// The Zobrist hash of the pieces, the turn, castling, en passant and who is in play.
    ///
    /// The clock, the points, the rules and the owners of grey pieces are left out. The value
    /// never changes between releases.
    #[inline(always)]
    pub fn hash(&self) -> u64 {
        self.hash
    }

    /// The plies since a pawn moved or a piece in play was taken, up to 65,535. A walking king's
    /// moves are not counted.
    #[inline(always)]
    pub fn clock(&self) -> u16 {
        self.state.clock()
    }

    /// The free-for-all points. Moves leave them alone: scoring belongs to a whole game.
    #[inline]
    pub fn points(&self) -> ByColor<u32> {
        self.points
    }

    /// Replaces the [`points`](Self::points).
    #[inline]
    pub fn set_points(&mut self, points: ByColor<u32>) {
        self.points = points;
    }

    /// The piece on `square`.
    #[inline(always)]
    pub fn piece_at(&self, square: Square) -> Option<Piece> {
        self.board.cell(square).piece()
    }

    /// Every square with a piece on it.
    #[inline(always)]
    pub fn occupied(&self) -> SquareSet {
        self.board.occupied
    }

    /// The pieces that `color` moves and attacks with.
    #[inline(always)]
    pub fn by_color(&self, color: Color) -> SquareSet {
        self.board.side(color.index())
    }

    /// The pieces of one kind, [`inert`](Self::inert) ones included.
    #[inline(always)]
    pub fn by_kind(&self, kind: PieceKind) -> SquareSet {
        self.board.kind(kind)
    }

    /// The pieces of one kind that `color` moves.
    #[inline(always)]
    pub fn pieces(&self, color: Color, kind: PieceKind) -> SquareSet {
        self.by_color(color) & self.by_kind(kind)
    }

    /// The pieces that nobody moves: grey ones, and resigned kings that do not walk.
    #[inline(always)]
    pub fn inert(&self) -> SquareSet {
        self.board.side(INERT)
    }

    /// The pieces that `color` cannot take: its own and its partner's.
    #[inline(always)]
    pub fn friends(&self, color: Color) -> SquareSet {
        self.by_color(color) | self.by_color(self.mode().partner_or_self(color))
    }

    /// The pieces that can attack `color`'s king.
    #[inline(always)]
    pub fn enemies(&self, color: Color) -> SquareSet {
        self.occupied() ^ self.friends(color) ^ self.inert()
    }

    /// Where `color`'s king stands, unless that player is out.
    #[inline(always)]
    pub fn king(&self, color: Color) -> Option<Square> {
        (!self.roster.out.contains(color)).then_some(self.kings[color])
    }

    /// The players who have not resigned, flagged or been put out.
    #[inline(always)]
    pub fn live(&self) -> ColorSet {
        self.roster.live()
    }

    /// The players who get a turn: the live ones and the walking kings.
    #[inline(always)]
    pub fn movers(&self) -> ColorSet {
        self.roster.movers(self.rules)
    }

    /// The players whose king has been taken, mated or stalemated.
    #[inline(always)]
    pub fn out(&self) -> ColorSet {
        self.roster.out
    }

    /// The players who have resigned, whether or not they are [`out`](Self::out) since.
    #[inline]
    pub fn resigned(&self) -> ColorSet {
        self.roster.resigned
    }

    /// The players who have lost on time, whether or not they are [`out`](Self::out) since.
    #[inline]
    pub fn flagged(&self) -> ColorSet {
        self.roster.flagged
    }

    /// Whether too few players are live to go on. Such a position has no moves.
    ///
    /// Mates and draws that nobody has judged yet do not show here.
    #[inline(always)]
    pub fn is_over(&self) -> bool {
        self.over
    }

    /// Whether `color` still has the right to castle to `side`, whatever stands in the way.
    pub fn has_castling_right(&self, color: Color, side: CastlingSide) -> bool {
        self.castles(color).into_iter().flatten().any(|castle| castle.side() == side)
    }

    /// `color`'s open en passant slot, whether or not anyone can take the pawn.
    #[inline]
    pub fn en_passant(&self, color: Color) -> Option<EnPassant> {
        self.state.held(Rights::slots(color)).slot().map(|(_, slot)| slot)
    }

    /// Whether the legal move `mv` takes a piece, grey or not.
    #[inline(always)]
    pub fn is_capture(&self, mv: Move) -> bool {
        !self.board.cell(mv.to()).is_empty() || self.en_passant_victim(mv).is_some()
    }

    /// Where the pawn stands that the legal move `mv` takes en passant.
    #[inline(always)]
    pub fn en_passant_victim(&self, mv: Move) -> Option<Square> {
        let mover = self.board.cell(mv.from());
        if !mover.is(PieceKind::Pawn) || !self.state.held(Rights::skipping(mv.to())).any() {
            return None;
        }
        self.passed_pawn(self.state, mover.owner(), mv).map(|(_, square)| square)
    }

    /// The pieces that the legal move `mv` takes: the one on its destination, and a pawn en passant.
    ///
    /// ```
    /// # use quadrille_position::{PieceKind, Position};
    /// let mut position = Position::default();
    /// for mv in ["h2h3", "b7c7", "g13g12", "m8l8"] {
    ///     position.do_move(mv.parse()?);
    /// }
    /// let [taken, en_passant] = position.captured("g1m7".parse()?);
    /// assert_eq!((taken.unwrap().kind(), en_passant), (PieceKind::Pawn, None));
    /// # Ok::<(), quadrille_position::ParseMoveError>(())
    /// ```
    #[inline(always)]
    pub fn captured(&self, mv: Move) -> [Option<Piece>; 2] {
        let Some(pawn) = self.en_passant_victim(mv) else { return [self.piece_at(mv.to()), None] };
        [self.piece_at(mv.to()), self.piece_at(pawn)]
    }

    /// The castling that the legal move `mv` makes.
    #[inline(always)]
    pub fn castling(&self, mv: Move) -> Option<&'static Castle> {
        let mover = self.board.cell(mv.from());
        if mover.is(PieceKind::King) { castle_of(mover.owner(), mv) } else { None }
    }

    /// The pawn that a move by a pawn of `color` takes en passant, given the slots in `state`.
    #[inline]
    pub(crate) fn passed_pawn(
        &self,
        state: State,
        color: Color,
        mv: Move,
    ) -> Option<(Color, Square)> {
        let (owner, slot) = state.held(Rights::skipping(mv.to())).slot()?;
        let diagonal = mv.from().file() != mv.to().file() && mv.from().rank() != mv.to().rank();
        (diagonal && !self.mode().allies(color).contains(owner)).then_some((owner, slot.pawn()))
    }
}

/// The castling that a king's move stands for.
#[inline]
pub(crate) fn castle_of(color: Color, mv: Move) -> Option<&'static Castle> {
    let is_it = |way: &&Castle| (way.king_from(), way.king_to()) == (mv.from(), mv.to());
    Castle::both(color, mv.from()).iter().find(is_it)
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Position({} {self})", self.mode())
    }
}

impl core::hash::Hash for Position {
    fn hash<H: core::hash::Hasher>(&self, hasher: &mut H) {
        hasher.write_u64(self.hash);
    }
}
