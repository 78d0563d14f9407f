//! A position of any game.

use crate::hyperboard::Cell;
use crate::rules::Layout;
use crate::state::State;
use crate::{Game, IllegalMove, Move, Side, Undo};

/// A position of a [`Game`], from [`start`](Game::start) or [`read_fen`](Game::read_fen).
#[derive(Clone, Debug)]
pub struct Position<'g> {
    game: &'g Game,
    pub(crate) width: Width<'g>,
}

/// The generator is compiled for a few sizes of set, and a board takes the least that holds it.
#[derive(Clone, Debug)]
pub(crate) enum Width<'g> {
    One(Box<State<'g, 1>>),
    Two(Box<State<'g, 2>>),
    Four(Box<State<'g, 4>>),
    Sixteen(Box<State<'g, 16>>),
    SixtyFour(Box<State<'g, 64>>),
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

impl<'g> Position<'g> {
    pub(crate) fn new(game: &'g Game, layout: &Layout) -> Result<Self, String> {
        let rules = &game.rules;
        let width = match rules.shape().words() {
            1 => Width::One(State::new(rules, layout)?.into()),
            2 => Width::Two(State::new(rules, layout)?.into()),
            3..=4 => Width::Four(State::new(rules, layout)?.into()),
            5..=16 => Width::Sixteen(State::new(rules, layout)?.into()),
            _ => Width::SixtyFour(State::new(rules, layout)?.into()),
        };
        Ok(Self { game, width })
    }

    /// The game that this is a position of.
    pub fn game(&self) -> &'g Game {
        self.game
    }

    /// The side to move.
    pub fn turn(&self) -> Side {
        with_state!(&self.width, |state| state.turn)
    }

    /// The piece on `cell`, as FEN writes it: a capital for White's.
    pub fn piece_at(&self, cell: Cell) -> Option<char> {
        with_state!(&self.width, |state| state
            .men
            .get(cell.index())
            .copied()?
            .map(|man| man.0.get().into()))
    }

    /// What the piece on `cell` attacks, whatever stands there.
    pub fn attacks_from(&self, cell: Cell) -> Vec<Cell> {
        self.piece_at(cell)
            .map_or(Vec::new(), |_| with_state!(&self.width, |state| state.attacked_cells(cell)))
    }

    /// Every legal move.
    pub fn legal_moves(&self) -> Vec<Move> {
        let mut moves = Vec::new();
        self.append_legal_moves(&mut moves);
        moves
    }

    /// Adds every legal move to `moves`. Nothing else is allocated.
    pub fn append_legal_moves(&self, moves: &mut Vec<Move>) {
        with_state!(&self.width, |state| state.append_moves(moves));
    }

    /// How many legal moves there are. Faster than listing them.
    pub fn count_legal_moves(&self) -> usize {
        with_state!(&self.width, |state| state.count_moves())
    }

    /// Whether the side to move is in check.
    pub fn in_check(&self) -> bool {
        with_state!(&self.width, |state| state.is_in_check(state.turn))
    }

    /// Whether the side to move is in check and has no move.
    pub fn is_checkmate(&self) -> bool {
        self.in_check() && self.count_legal_moves() == 0
    }

    /// Whether the side to move is not in check and has no move.
    pub fn is_stalemate(&self) -> bool {
        !self.in_check() && self.count_legal_moves() == 0
    }

    /// Makes one of the legal moves, without checking it. Any other move is memory-safe, but may
    /// panic or leave a meaningless position.
    pub fn do_move(&mut self, mv: Move) -> Undo {
        with_state!(&mut self.width, |state| state.do_move(mv))
    }

    /// Takes back the last move that is still made.
    pub fn undo_move(&mut self, undo: Undo) {
        with_state!(&mut self.width, |state| state.undo_move(undo));
    }

    /// Makes the legal move with this [text](Game::move_text).
    ///
    /// # Errors
    ///
    /// If no legal move has that text.
    pub fn play(&mut self, text: &str) -> Result<Undo, IllegalMove> {
        let named = self.legal_moves().into_iter().find(|&mv| self.game.move_text(mv) == text);
        Ok(self.do_move(named.ok_or_else(|| IllegalMove(text.into()))?))
    }
}
