//! The `position` command.
//!
//! Match runners look for the words `Invalid FEN` and `Invalid move`.

use super::quoted;
use crate::game::Game;
use crate::position::{Mode, Move, Position, Rules, Start};

/// The game that the next search starts from.
#[derive(Default)]
pub(super) struct Board {
    game: Game,
    /// `None` leaves it to the position.
    mode: Option<Mode>,
    /// Of the command that gave the game.
    words: Vec<String>,
}

impl Board {
    pub(super) fn game(&self) -> &Game {
        &self.game
    }

    pub(super) fn reset(&mut self) {
        let rules = Rules::new(self.mode.unwrap_or(Mode::Teams));
        self.game = Game::new(Position::start(Start::Modern, rules));
        self.words.clear();
    }

    /// Reads the last position again under `mode`. If that mode cannot hold it, the start is set up.
    pub(super) fn set_mode(&mut self, mode: Option<Mode>) {
        self.mode = mode;
        let words = std::mem::take(&mut self.words);
        if self.set(&words.iter().map(String::as_str).collect::<Vec<_>>()).is_err() {
            self.reset();
        }
    }

    pub(super) fn set(&mut self, words: &[&str]) -> Result<(), String> {
        let end = words.iter().position(|&word| word == "moves").unwrap_or(words.len());
        let fen4 = match &words[..end] {
            ["startpos"] => Start::Modern.alias().into(),
            ["fen", fen4 @ ..] => fen4.join(" "),
            _ => {
                return Err(
                    "Invalid command: expected position startpos|fen FEN4 [moves ...]".into()
                );
            }
        };
        let start = match self.mode {
            Some(mode) => Position::from_fen4(&fen4, Rules::new(mode)),
            None => fen4.parse(),
        };
        let mut game = Game::new(start.map_err(|error| format!("Invalid FEN: {error}"))?);
        for (number, &word) in (1..).zip(words.iter().skip(end + 1)) {
            // Whoever sends another move does not count the game as drawn by a limit.
            game.play_on();
            read_move(word)
                .and_then(|mv| game.play(mv).map_err(|cause| cause.to_string()))
                .map_err(|cause| {
                    format!("Invalid move {} (number {number}): {cause}", quoted(word))
                })?;
        }
        (self.game, self.words) = (game, words.iter().map(|&word| word.into()).collect());
        Ok(())
    }
}

pub(super) fn read_move(word: &str) -> Result<Move, String> {
    word.trim_end_matches(['+', '#']).parse::<Move>().map_err(|cause| cause.to_string())
}
