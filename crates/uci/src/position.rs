//! The `position` command.
//!
//! Match runners look for the words `Invalid FEN` and `Invalid move`.

use crate::Board;
use crate::output::quoted;
use std::sync::Arc;

/// The game that the next search starts from.
pub(crate) struct Position<B: Board> {
    pub(crate) board: B,
    /// `None` after a refused `position` command. Searching the previous game would give a move that
    /// the runner takes for an answer to the new one.
    pub(crate) game: Option<Arc<B::Game>>,
    /// The words of the last `position` command, before `moves` and after it.
    start: String,
    moves: Vec<String>,
}

impl<B: Board> Position<B> {
    pub(crate) fn new(board: B) -> Self {
        let mut position = Self { board, game: None, start: String::new(), moves: Vec::new() };
        position.reset();
        position
    }

    pub(crate) fn reset(&mut self) {
        self.game = None;
        self.set(&["startpos"]).ok();
    }

    pub(crate) fn set(&mut self, words: &[&str]) -> Result<(), String> {
        let mut parts = words.splitn(2, |&word| word == "moves");
        let (start, moves) = match (parts.next().unwrap_or_default(), parts.next()) {
            ([], Some(moves)) => ("startpos".into(), moves),
            (start, moves) => (start.join(" "), moves.unwrap_or_default()),
        };
        // A runner sends the whole game at every turn, but only its new moves need to be played.
        let goes_on = start == self.start
            && moves.get(..self.moves.len()).is_some_and(|earlier| self.moves == earlier);
        if !goes_on || self.game.is_none() {
            (self.game, self.start) = (None, start);
            self.moves.clear();
        }
        let played = self.moves.len();
        self.moves.extend(moves[played..].iter().map(|&word| word.into()));
        self.play_from(played)
    }

    /// Reads the last command again, after the rules have changed.
    pub(crate) fn read_again(&mut self) -> Result<(), String> {
        self.game = None;
        self.play_from(0)
    }

    fn play_from(&mut self, played: usize) -> Result<(), String> {
        let mut game = self.game.take().map_or_else(|| self.read_start(), Ok)?;
        for (number, word) in (1..).zip(&self.moves).skip(played) {
            B::play(Arc::make_mut(&mut game), word).map_err(|cause| {
                format!("Invalid move {} (number {number}): {cause}", quoted(word))
            })?;
        }
        self.game = Some(game);
        Ok(())
    }

    fn read_start(&self) -> Result<Arc<B::Game>, String> {
        const EXPECTED: &str = "Invalid command: expected position startpos|fen FEN [moves ...]";
        let fen = match self.start.split_once(' ').unwrap_or((&self.start, "")) {
            ("startpos", "") => None,
            ("fen" | "fen4", fen) => Some(fen),
            _ => return Err(EXPECTED.into()),
        };
        self.board.start(fen).map(Arc::new).map_err(|cause| format!("Invalid FEN: {cause}"))
    }
}
