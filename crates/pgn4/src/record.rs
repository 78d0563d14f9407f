//! A game record whose moves are known to be legal.

use crate::replayer::Replayer;
use crate::result::ResultTag;
use crate::syntax::tags::{Tag, Tags, is_setting, tag_name_length};
use crate::{Line, TagError, Turn, Warning};
use quadrille_game::{Action, Game, MoveError};

/// A game with its tags, comments and variations, all of it checked. It is displayed as PGN4.
///
/// ```
/// use quadrille_pgn4::Record;
///
/// let record: Record = "[Variant \"Teams\"] [StartFen4 \"4PC\"] 1. h3 .. c7 .. R".parse()?;
/// assert!(record.to_string().ends_with("1. h2-h3 .. b7-c7 .. R\n"));
/// # Ok::<(), quadrille_pgn4::ReadError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Record {
    pub(crate) tags: Tags,
    pub(crate) main: Line,
    pub(crate) game: Game,
    pub(crate) warnings: Vec<Warning>,
    pub(crate) title: Vec<String>,
    /// A result after the moves, as in two-player PGN.
    pub(crate) result: Option<String>,
    pub(crate) notes: Vec<String>,
}

fn apply<'a>(turns: impl IntoIterator<Item = &'a Turn>, game: &mut Game) {
    for turn in turns {
        turn.apply(game).expect("a record's turns were checked as they were added");
    }
}

impl Record {
    /// The game after the main line's last turn.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The game after the first `turns` turns of the main line, if it has that many.
    ///
    /// An end that no turn holds, such as an adjudication, is only in [`game`](Self::game).
    pub fn game_after(&self, turns: usize) -> Option<Game> {
        Some(self.replay(self.main.turns.get(..turns)?))
    }

    /// The game after `turns`, which must be a line of this record from its start.
    pub(crate) fn replay<'a>(&self, turns: impl IntoIterator<Item = &'a Turn>) -> Game {
        let mut game = self.game.restarted();
        apply(turns, &mut game);
        game
    }

    /// The main line.
    pub fn turns(&self) -> &[Turn] {
        &self.main.turns
    }

    /// The lines of text that stood above the game.
    pub fn title(&self) -> &[String] {
        &self.title
    }

    /// The lines of text that closed the file. Lines between two games are the second game's title.
    pub fn notes(&self) -> &[String] {
        &self.notes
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
    /// # Errors
    ///
    /// If an action is illegal. The record is then as it was.
    ///
    /// # Panics
    ///
    /// If there is no such turn.
    pub fn add_variation(
        &mut self,
        index: usize,
        actions: impl IntoIterator<Item = Action>,
    ) -> Result<(), MoveError> {
        self.add_variations([(index, actions)]).remove(0)
    }

    /// Does [`add_variation`](Self::add_variation) for each index and its actions, and gives each
    /// one's result. If the indices rise, the main line is replayed only once.
    ///
    /// # Panics
    ///
    /// If there is no turn at an index.
    pub fn add_variations(
        &mut self,
        lines: impl IntoIterator<Item = (usize, impl IntoIterator<Item = Action>)>,
    ) -> Vec<Result<(), MoveError>> {
        let (mut game, mut played) = (self.game.restarted(), 0);
        let add = |(index, actions)| {
            if index < played {
                (game, played) = (self.game.restarted(), 0);
            }
            apply(&self.main.turns[played..index], &mut game);
            played = index;
            let mut line = Line::default();
            Replayer::new(game.fork()).transcribe(actions, ResultTag::Nothing, &mut line.turns)?;
            self.main.turns[index].variations.push(line);
            Ok(())
        };
        lines.into_iter().map(add).collect()
    }

    /// Keeps only those variations of the main line's turn at `index` that pass `test`.
    pub fn retain_variations(&mut self, index: usize, test: impl FnMut(&Line) -> bool) {
        if let Some(turn) = self.main.turns.get_mut(index) {
            turn.variations.retain(test);
        }
    }

    /// The comments that close a variation of the main line's turn at `index`, to change.
    pub fn comments_after_variation(
        &mut self,
        index: usize,
        variation: usize,
    ) -> Option<&mut Vec<String>> {
        Some(self.main.turns.get_mut(index)?.variations.get_mut(variation)?.last_comments())
    }

    /// What the reader found at odds with the replay, or had to assume.
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }

    /// Each tag's name and value, in order.
    pub fn tags(&self) -> impl Iterator<Item = (&str, &str)> {
        self.tags.0.iter().map(|tag| (&*tag.name, &*tag.value))
    }

    /// The value of the tag called `name`, in any case.
    pub fn tag(&self, name: &str) -> Option<&str> {
        self.tags.get(name)
    }

    /// Sets a tag to any text.
    ///
    /// # Errors
    ///
    /// If `name` is no tag name, or is `Variant`, `RuleVariants` or `StartFen4`.
    pub fn set_tag(&mut self, name: &str, value: impl Into<String>) -> Result<(), TagError> {
        if name.is_empty() || tag_name_length(name) != name.len() {
            return Err(TagError::Name(name.into()));
        }
        if is_setting(name) {
            return Err(TagError::Fixed(name.into()));
        }
        match self.tags.0.iter_mut().find(|tag| tag.is(name)) {
            Some(tag) => tag.value = value.into(),
            None => self.tags.0.push(Tag::new(name, value)),
        }
        Ok(())
    }

    /// Removes the tag called `name`, in any case. The writer always states the rules and the start.
    pub fn remove_tag(&mut self, name: &str) {
        self.tags.0.retain(|tag| !tag.is(name));
    }
}
