//! What a match needs to know of a game, beyond playing it.

mod any_board;
mod cross;

use quadrille_play::Play;
use quadrille_uci::Service;

/// A game that matches can be played in: `quadrille_game::Game` or `quadrille_hypergames::Game`.
pub trait Contest: Rules {}

impl<G: Rules> Contest for G {}

/// A UCI option by which a program learns what game it plays.
#[derive(Debug, PartialEq)]
pub struct GameOption {
    pub(crate) name: &'static str,
    pub(crate) value: String,
    /// It is sent even to a program that does not declare it, since the program would otherwise
    /// assume another game.
    pub(crate) is_needed: bool,
}

impl GameOption {
    fn new(name: &'static str, value: impl Into<String>, is_needed: bool) -> Self {
        Self { name, value: value.into(), is_needed }
    }
}

/// What a move wins at once. The game is as before when it returns.
pub(crate) type Gain<G> = Box<dyn Fn(&mut G, <G as Play>::Move) -> i64 + Send>;

/// The private part of [`Contest`].
pub trait Rules: Play<Move: Send> + Clone + Send + Sync + 'static {
    /// A position.
    type Start: Clone + PartialEq + Send;

    /// The seats' names. In lower case, their first letters are those of their clocks in UCI.
    const SEATS: &[&str];
    /// The length of an opening, unless the match sets another.
    const OPENING_PLIES: usize;

    /// The number of sides that get a place. Seat `n` belongs to side `n % sides`.
    fn sides(&self) -> usize;

    /// The position before the first turn.
    fn start(&self) -> &Self::Start;

    /// Each turn so far: its move, or `None` for a resignation or a loss on time.
    fn turns(&self) -> impl ExactSizeIterator<Item = Option<Self::Move>>;

    /// The position after the first `turns` turns.
    fn fen_after(&self, turns: usize) -> String;

    /// A move as UCI writes it.
    fn uci_move(&self, mv: Self::Move) -> String;

    /// The legal move that `text` stands for, or why there is none.
    fn legal_move(&self, text: &str) -> Result<Self::Move, String>;

    /// The move that a program means when it says `message` in place of a move.
    fn announced_move(&self, _message: &str) -> Option<Self::Move> {
        None
    }

    /// Whether the seat to move has left the game, and its king moves at random.
    fn is_walking(&self) -> bool {
        false
    }

    /// The seat to move leaves the game, by resigning or else for a fault.
    fn leave(&mut self, resigns: bool);

    /// Draws a game that has reached the limit on plies.
    fn call_draw(&mut self) {}

    /// The game as PGN4 or PGN. The tags come first, and a comment that says how the game ended closes
    /// the moves.
    fn record(&self, tags: &[(&str, String)], has_fault: bool) -> String;

    /// Whether the last line of a [`record`](Self::record) is whole.
    fn ends_a_record(line: &str) -> bool;

    /// The rules, as options. The file is that of a game that is not built in.
    fn options(&self) -> (Vec<GameOption>, Option<&str>);

    /// Endless openings from this game.
    fn openings(&self, plies: usize, seed: u64) -> impl Iterator<Item = Self> + Send + use<Self>;

    /// What `greedy` values.
    fn gain(&self) -> Gain<Self>;

    /// Quadrille's engine for this game.
    fn service(&self) -> Service;
}
