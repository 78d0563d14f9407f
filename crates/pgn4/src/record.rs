//! A game record whose moves are known to be legal.

use crate::game::{Action, Game, Step};
use crate::play::Player;
use crate::read::tag_name_length;
use crate::settings::is_setting;
use crate::{Line, MoveError, TagError, Turn, Warning};

/// A game with its tags, comments and variations, all of it checked. It is displayed as PGN4.
#[derive(Clone, Debug)]
pub struct Record {
    pub(crate) tags: Vec<(String, String)>,
    pub(crate) main: Line,
    pub(crate) game: Game,
    pub(crate) warnings: Vec<Warning>,
}

impl Record {
    /// The game after the main line's last turn.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The game after the first `turns` turns of the main line, if it has that many.
    pub fn game_after(&self, turns: usize) -> Option<Game> {
        Some(self.replay(self.main.turns.get(..turns)?))
    }

    fn replay(&self, turns: &[Turn]) -> Game {
        let mut game = Game::new(self.game.start().clone());
        for turn in turns {
            turn.apply(&mut game).expect("a record's turns were checked as they were added");
        }
        game
    }

    /// The main line.
    pub fn turns(&self) -> &[Turn] {
        &self.main.turns
    }

    /// The comments before the first turn.
    pub fn comments(&self) -> &[String] {
        &self.main.comments
    }

    /// The comments after the first `turns` turns, to change; 0 gives those before the first turn.
    /// Any text is safe to write.
    pub fn comments_after(&mut self, turns: usize) -> Option<&mut Vec<String>> {
        match turns.checked_sub(1) {
            None => Some(&mut self.main.comments),
            Some(index) => self.main.turns.get_mut(index).map(|turn| &mut turn.comments),
        }
    }

    /// Adds a line that could have been played in place of the main line's turn at `index`.
    ///
    /// # Panics
    ///
    /// If there is no such turn.
    pub fn add_variation(
        &mut self,
        index: usize,
        actions: impl IntoIterator<Item = Action>,
    ) -> Result<(), MoveError> {
        let turns = Player::new(self.replay(&self.main.turns[..index])).transcribe(actions)?;
        self.main.turns[index].variations.push(Line { comments: Vec::new(), turns });
        Ok(())
    }

    /// What the reader found at odds with the replay, or had to assume.
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }

    /// Each tag's name and value, in order.
    pub fn tags(&self) -> impl Iterator<Item = (&str, &str)> {
        self.tags.iter().map(|(name, value)| (name.as_str(), value.as_str()))
    }

    /// The value of the tag called `name`, in any case.
    pub fn tag(&self, name: &str) -> Option<&str> {
        self.tags().find(|(found, _)| found.eq_ignore_ascii_case(name)).map(|(_, value)| value)
    }

    /// Sets a tag to any text. `Variant`, `RuleVariants` and `StartFen4` cannot be set.
    pub fn set_tag(&mut self, name: &str, value: impl Into<String>) -> Result<(), TagError> {
        if name.is_empty() || tag_name_length(name) != name.len() {
            return Err(TagError::Name(name.into()));
        }
        if is_setting(name) {
            return Err(TagError::Fixed(name.into()));
        }
        match self.tags.iter_mut().find(|(found, _)| found.eq_ignore_ascii_case(name)) {
            Some((_, old)) => *old = value.into(),
            None => self.tags.push((name.into(), value.into())),
        }
        Ok(())
    }

    /// Removes the tag called `name`, in any case. The writer always states the rules and the start.
    pub fn remove_tag(&mut self, name: &str) {
        self.tags.retain(|(found, _)| !found.eq_ignore_ascii_case(name));
    }
}

/// Writes down a game that was played with legal moves. A finished Teams game gets a `Result` tag.
impl From<&Game> for Record {
    fn from(game: &Game) -> Self {
        let mut player = Player::new(Game::new(game.start().clone()));
        let turns = player.transcribe(game.history().iter().map(Step::action));
        let main =
            Line { comments: Vec::new(), turns: turns.expect("a game holds only legal actions") };
        let result = crate::teams_result(&player.game).filter(|&result| result != "*");
        let tags = result.map(|result| ("Result".into(), result.into())).into_iter().collect();
        Self { tags, main, game: player.game, warnings: Vec::new() }
    }
}
