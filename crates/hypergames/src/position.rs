//! A position of any variant.

use crate::rules::{Layout, Piece, width};
use crate::state::State;
use crate::{Ending, IllegalMove, Move, Outcome, Side, Undo, Variant, fen};
use quadrille_hyperboard::Cell;
use std::fmt;

/// A position of a [`Variant`], from [`start`](Variant::start) or [`read_fen`](Variant::read_fen).
/// It is displayed as its FEN.
#[derive(Clone)]
pub struct Position {
    variant: Variant,
    pub(crate) width: Width,
}

/// The move generator is compiled for sets of 1, 2, 4, 16 and 64 words. A board uses the smallest set
/// that holds its cells.
#[derive(Clone, Debug)]
pub(crate) enum Width {
    One(Box<State<1>>),
    Two(Box<State<2>>),
    Four(Box<State<4>>),
    Sixteen(Box<State<16>>),
    SixtyFour(Box<State<64>>),
}

macro_rules! with_state {
    ($width:expr, |$state:ident| $body:expr) => {{
        use $crate::position::Width::*;
        match $width {
            One($state) => $body,
            Two($state) => $body,
            Four($state) => $body,
            Sixteen($state) => $body,
            SixtyFour($state) => $body,
        }
    }};
}
pub(crate) use with_state;

impl Position {
    pub(crate) fn new(variant: &Variant, layout: &Layout) -> Result<Self, String> {
        let rules = &variant.rules;
        let width = match width(rules.shape()) {
            1 => Width::One(State::new(rules, layout)?.into()),
            2 => Width::Two(State::new(rules, layout)?.into()),
            4 => Width::Four(State::new(rules, layout)?.into()),
            16 => Width::Sixteen(State::new(rules, layout)?.into()),
            _ => Width::SixtyFour(State::new(rules, layout)?.into()),
        };
        Ok(Self { variant: variant.clone(), width })
    }

    /// The rules that apply in this position.
    pub fn variant(&self) -> &Variant {
        &self.variant
    }

    /// The side to move.
    pub fn turn(&self) -> Side {
        with_state!(&self.width, |state| state.turn)
    }

    /// The piece on `cell`, as FEN writes it: a capital for White's.
    #[inline]
    pub fn piece_at(&self, cell: Cell) -> Option<char> {
        with_state!(&self.width, |state| state.piece_at(cell).map(Piece::to_char))
    }

    /// Calls `visit` with each piece and its cell, in no particular order.
    #[inline]
    pub fn for_each_piece(&self, visit: impl FnMut(Cell, char)) {
        with_state!(&self.width, |state| state.for_each_piece(visit));
    }

    /// The cell of `side`'s king. `None` if that side has no royal king.
    pub fn king(&self, side: Side) -> Option<Cell> {
        with_state!(&self.width, |state| state.kings[side as usize])
    }

    /// The halfmove clock: the plies since a capture, a promotion or a pawn's move.
    pub fn clock(&self) -> u32 {
        with_state!(&self.width, |state| state.flags.clock)
    }

    /// Makruk's count, once it has begun: the plies counted so far, and the limit. The game is drawn
    /// when the plies pass the limit.
    pub fn count(&self) -> Option<(u32, u32)> {
        let count = with_state!(&self.width, |state| state.flags.count);
        (count.limit != 0).then(|| (count.plies.into(), count.limit.into()))
    }

    /// The number of the move to be made. It goes up after each move by Black.
    pub fn move_number(&self) -> u32 {
        with_state!(&self.width, |state| state.flags.move_number)
    }

    /// How many more checks `side` must give to win, in a game that counts them.
    pub fn checks_left(&self, side: Side) -> Option<u8> {
        let left = with_state!(&self.width, |state| state.flags.checks_left[side as usize]);
        (self.variant.rules.endings.checks != 0).then_some(left)
    }

    /// A hash of what repetition looks at: the pieces, the turn, the castling rights, the checks
    /// left, and the cells on which a legal move takes en passant. It may change between releases.
    pub fn key(&self) -> u64 {
        with_state!(&self.width, |state| state.key())
    }

    /// The cells that the piece on `cell` attacks, including cells with pieces of its own side.
    pub fn attacks_from(&self, cell: Cell) -> Vec<Cell> {
        with_state!(&self.width, |state| state.attacked_cells(cell))
    }

    /// Whether `side` would give check to an enemy king on `cell`, which must be a cell of the board.
    pub fn is_attacked_by(&self, side: Side, cell: Cell) -> bool {
        with_state!(&self.width, |state| state.attacks_cell(side, cell))
    }

    /// Every legal move. There is none after a win by a bare king, a goal, checks or extinction.
    pub fn legal_moves(&self) -> Vec<Move> {
        let mut moves = Vec::with_capacity(64);
        self.append_legal_moves(&mut moves);
        moves
    }

    /// Adds every legal move to `moves`. Nothing else is allocated.
    pub fn append_legal_moves(&self, moves: &mut Vec<Move>) {
        with_state!(&self.width, |state| state.append_moves(false, moves));
    }

    /// Adds the legal captures and promotions to `moves`.
    pub fn append_captures_and_promotions(&self, moves: &mut Vec<Move>) {
        with_state!(&self.width, |state| state.append_moves(true, moves));
    }

    /// The piece that a legal move captures, including a pawn that is taken en passant.
    pub fn captured_by(&self, mv: Move) -> Option<char> {
        with_state!(&self.width, |state| state.captured_by(mv).map(Piece::to_char))
    }

    /// The number of legal moves. Counting is faster than listing them.
    pub fn count_legal_moves(&self) -> usize {
        with_state!(&self.width, |state| state.count_moves())
    }

    /// Whether the side to move is in check.
    pub fn in_check(&self) -> bool {
        with_state!(&self.width, |state| state.is_in_check(state.turn))
    }

    /// Whether the side to move is in check and has no move, and no other rule has ended the game.
    pub fn is_checkmate(&self) -> bool {
        self.outcome().is_some_and(|outcome| outcome.ending() == Ending::Checkmate)
    }

    /// Whether the side to move is not in check and has no move, and no other rule has ended the
    /// game.
    pub fn is_stalemate(&self) -> bool {
        self.outcome().is_some_and(|outcome| outcome.ending() == Ending::Stalemate)
    }

    /// The ending that this position shows by itself, claimable or not. Only a [`Game`](crate::Game)
    /// knows of repetitions, and of checks that do not count toward the move limit.
    pub fn outcome(&self) -> Option<Outcome> {
        self.outcome_given(self.count_legal_moves() > 0)
    }

    /// The [`outcome`](Self::outcome), for a search that knows whether there is a legal move.
    pub fn outcome_given(&self, has_moves: bool) -> Option<Outcome> {
        with_state!(&self.width, |state| state.outcome(has_moves))
    }

    /// Whether `mv` is one of the legal moves. It may come from any position, as a hash table's does.
    pub fn is_legal(&self, mv: Move) -> bool {
        with_state!(&self.width, |state| state.is_legal(mv))
    }

    /// Makes one of the legal moves, without checking it. Any other move is memory-safe, but may
    /// panic or leave a meaningless position.
    ///
    /// # Panics
    ///
    /// If the move is illegal, and debug assertions are on.
    pub fn do_move(&mut self, mv: Move) -> Undo {
        debug_assert!(self.is_legal(mv), "{mv:?} is not a legal move in {self}");
        with_state!(&mut self.width, |state| state.do_move(mv))
    }

    /// Takes back the latest move, given the value that [`do_move`](Self::do_move) returned for it.
    pub fn undo_move(&mut self, undo: Undo) {
        with_state!(&mut self.width, |state| state.undo_move(undo));
    }

    /// Makes the legal move with this [text](Self::parse_move).
    ///
    /// # Errors
    ///
    /// If no legal move has that text.
    pub fn play(&mut self, text: &str) -> Result<Undo, IllegalMove> {
        Ok(self.do_move(self.parse_move(text)?))
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&with_state!(&self.width, |state| fen::write(&self.variant.rules, state)))
    }
}

/// Positions are equal if their game files and their FENs are.
impl PartialEq for Position {
    fn eq(&self, other: &Self) -> bool {
        self.variant.has_the_file_of(&other.variant)
            && match (&self.width, &other.width) {
                (Width::One(one), Width::One(other)) => one == other,
                (Width::Two(one), Width::Two(other)) => one == other,
                (Width::Four(one), Width::Four(other)) => one == other,
                (Width::Sixteen(one), Width::Sixteen(other)) => one == other,
                (Width::SixtyFour(one), Width::SixtyFour(other)) => one == other,
                _ => false,
            }
    }
}

impl Eq for Position {}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Position({} {self})", self.variant.name().unwrap_or("of a game file"))
    }
}
