//! The file of a played game. docs/formats.md describes it.

mod version_1;

use crate::error::AtKey;
use crate::file::text;
use crate::{Game, GameError, GameErrorKind, MAX_FILE_BYTES, Record, Side};
use serde::{Deserialize, Serialize};
use std::{fmt, str::FromStr};

/// The longest saved game that is read: 4 MiB.
pub const MAX_SAVED_BYTES: usize = 16 * MAX_FILE_BYTES;
const VERSION: u32 = 2;
const UNFINISHED: &str = "*";

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    version: u32,
    start: String,
    moves: String,
    result: String,
    ending: Option<String>,
    rules: String,
}

impl fmt::Display for Record<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let game = self.start().game();
        let moves: Vec<String> = self.moves().iter().map(|&mv| game.move_text(mv)).collect();
        let file = File {
            version: VERSION,
            start: self.start().to_string(),
            moves: moves.chunks(2).map(|pair| pair.join(" ") + "\n").collect(),
            result: self.outcome().map_or(UNFINISHED, |outcome| outcome.result()).into(),
            ending: self.outcome().map(|outcome| outcome.ending().to_string()),
            rules: game.file().into(),
        };
        f.write_str(&toml::to_string(&file).map_err(|_| fmt::Error)?)
    }
}

/// A [`Record`] that has been read back. It holds its own rules, so it needs no game file.
///
/// ```
/// use quadrille_hypergames::{Game, Record, SavedGame};
///
/// let xiangqi = Game::built_in("xiangqi").unwrap();
/// let mut record = Record::new(xiangqi.start());
/// record.play("h3e3")?;
///
/// let saved: SavedGame = record.to_string().parse()?;
/// assert_eq!(saved.record().position().to_string(), record.position().to_string());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct SavedGame {
    game: Game,
    file: File,
}

impl SavedGame {
    /// The rules that it was played by.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The game after its last move.
    pub fn record(&self) -> Record<'_> {
        self.replay().expect("it was replayed as it was read")
    }

    fn read(text: &str) -> Result<Self, GameError> {
        // A later version may have other keys.
        #[derive(Deserialize)]
        struct Head {
            version: u32,
        }
        let Head { version } = text::parse(text)?;
        if !(1..=VERSION).contains(&version) {
            return Err(format!("this program reads versions 1 to {VERSION}, not {version}"))
                .at("version");
        }
        let mut file: File = text::parse(text)?;
        if version == 1 {
            file.rules = version_1::upgrade(&file.rules);
        }
        let saved = Self { game: file.rules.parse::<Game>().at("rules")?, file };
        saved.replay()?;
        Ok(saved)
    }

    fn replay(&self) -> Result<Record<'_>, GameError> {
        let File { start, moves, result, ending, .. } = &self.file;
        let mut record = Record::new(self.game.read_fen(start).at("start")?);
        for (ply, text) in (1..).zip(moves.split_whitespace()) {
            if let Some(outcome) = record.outcome().filter(|it| it.is_final()) {
                return Err(format!("ply {ply}: `{text:.40}` follows the end: {outcome}"))
                    .at("moves");
            }
            record.play(text).map_err(|error| format!("ply {ply}: {error}")).at("moves")?;
        }
        if ending.as_deref() == Some("resignation") {
            record.resign(if result == "1-0" { Side::Black } else { Side::White });
        }
        let found = record.outcome().map_or(UNFINISHED, |outcome| outcome.result());
        // Nobody need have claimed what the last position allows.
        let goes_on = result == UNFINISHED && !record.is_finished();
        if found != result && !goes_on {
            return Err(format!("the moves give `{found}`, not `{result:.40}`")).at("result");
        }
        let found = record.outcome().map(|outcome| outcome.ending().to_string());
        if let Some(ending) = ending.as_ref().filter(|_| found != *ending) {
            return Err(format!("the moves do not end by `{ending:.40}`")).at("ending");
        }
        Ok(record)
    }
}

impl FromStr for SavedGame {
    type Err = GameError;

    fn from_str(text: &str) -> Result<Self, GameError> {
        if text.len() > MAX_SAVED_BYTES {
            let cause = format!("it may be {} MiB at most", MAX_SAVED_BYTES >> 20);
            return Err(GameError::new("the file", cause).of_kind(GameErrorKind::TooLong));
        }
        let text = text::plain(text);
        Self::read(&text).map_err(|error| error.in_file(&text))
    }
}
