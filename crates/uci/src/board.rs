//! What the protocol needs to know of a game.

use crate::UciOption;
use quadrille_play::Play;

/// A family of games as UCI reads and writes them, with the options that choose the rules.
///
/// Each error is a cause that fits in one line of an `info string`.
#[expect(clippy::missing_errors_doc, reason = "the trait's docs cover all its errors")]
pub trait Board: Sized + 'static {
    /// A game in progress.
    type Game: Play<Move = Self::Move> + Clone + Send + Sync + 'static;
    /// A move of that game.
    type Move: Copy + Eq + Send + Sync + 'static;

    /// The values that this family adds to the option `UCI_Variant`, its present game first.
    fn variants(&self) -> Vec<&'static str>;

    /// Chooses one of the [`variants`](Self::variants).
    fn set_variant(&mut self, name: &'static str) -> Result<(), String>;

    /// The other options that change what a position means.
    fn options() -> Vec<UciOption<Self>>;

    /// A game from `fen`, or from the usual start. It should go on past a draw by rule, since it is
    /// for the match runner to call one.
    fn start(&self, fen: Option<&str>) -> Result<Self::Game, String>;

    /// Plays one word of a list of moves.
    fn play(game: &mut Self::Game, word: &str) -> Result<(), String>;

    /// The move that `word` stands for.
    fn read_move(game: &Self::Game, word: &str) -> Option<Self::Move>;

    /// The text of a move of `game`, at this turn or a later one.
    fn move_text(game: &Self::Game, mv: Self::Move) -> String;

    /// The first letters of the mover's clocks in `go`, such as `w` for `wtime`. The earliest that is
    /// given counts.
    fn clock_letters(game: &Self::Game) -> &'static str;

    /// The position as a diagram, and as FEN.
    fn diagram_and_fen(game: &Self::Game) -> (String, String);

    /// Counts the sequences of `depth` moves, and gives `report` the count for each first move.
    fn perft(
        game: &Self::Game,
        depth: u32,
        report: &mut dyn FnMut(Self::Move, u128),
    ) -> Result<u128, String>;

    /// The answer to `go` if the game is over.
    fn final_answer(game: &Self::Game) -> Option<String>;
}
