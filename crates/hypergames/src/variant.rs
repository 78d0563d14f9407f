//! A variant: the rules of a game, and its starting position.

use crate::error::AtKey;
use crate::rules::castling::check_fixed_starts;
use crate::rules::{Layout, Rules};
use crate::{GameError, GameErrorKind, MAX_FILE_BYTES, Move, PieceRules, Position, fen, file};
use quadrille_hyperboard::{Attacks, Cell, Method, Shape};
use std::sync::{Arc, OnceLock};
use std::{fmt, str::FromStr};

macro_rules! built_in {
    ($($name:literal),*) => { &[$(($name, include_str!(concat!("../games/", $name, ".toml")))),*] };
}

const BUILT_IN: &[(&str, &str)] = built_in!(
    "chess",
    "capablanca",
    "losalamos",
    "gardner",
    "cylinder",
    "raumschach",
    "tesschess",
    "penteract",
    "strip",
    "torus",
    "tiger",
    "shatranj",
    "makruk",
    "nightrider",
    "grasshopper",
    "berolina",
    "xiangqi",
    "chess960",
    "omega"
);

/// A set of rules: the board, the pieces, the starting position and the ways to end a game. Read one
/// from the text of a game file with [`parse`](str::parse), or take a [built-in](Self::built_in) one.
///
/// A clone is cheap, because all clones and all their positions share the same tables.
#[derive(Clone)]
pub struct Variant {
    pub(crate) rules: Arc<Rules>,
    start: Arc<Layout>,
    file: Arc<str>,
}

impl fmt::Debug for Variant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (name, shape) = (self.name(), self.shape());
        f.debug_struct("Variant").field("name", &name).field("shape", shape).finish_non_exhaustive()
    }
}

impl Variant {
    /// The name and the game file of each built-in variant.
    pub fn built_in_files() -> impl Iterator<Item = (&'static str, &'static str)> {
        BUILT_IN.iter().copied()
    }

    /// The built-in variant with this name, in either letter case. Its tables are built on the first
    /// call, and kept until the program ends.
    pub fn built_in(name: &str) -> Option<Self> {
        Self::kept(BUILT_IN.iter().position(|(known, _)| known.eq_ignore_ascii_case(name))?)
    }

    fn kept(index: usize) -> Option<Self> {
        static KEPT: [OnceLock<Option<Variant>>; BUILT_IN.len()] = [const { OnceLock::new() }; _];
        KEPT[index].get_or_init(|| Self::from_toml(BUILT_IN[index].1, None).ok()).clone()
    }

    /// Reads a game file. `method` is the way to find riders' attacks, and `None` chooses the
    /// fastest.
    ///
    /// ```
    /// use quadrille_hypergames::{Variant, GameErrorKind};
    ///
    /// let (_, file) = Variant::built_in_files().next().unwrap();
    /// assert_eq!(Variant::from_toml(file, None)?.start().count_legal_moves(), 20);
    ///
    /// let error = Variant::from_toml("shape = [8, 8]\nsize = 3", None).unwrap_err();
    /// assert!(matches!(error.kind(), GameErrorKind::Syntax { line: Some(2), .. }));
    /// # Ok::<(), quadrille_hypergames::GameError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the text is too long, is not TOML, or does not describe a valid variant.
    pub fn from_toml(text: &str, method: Option<Method>) -> Result<Self, GameError> {
        if text.len() > MAX_FILE_BYTES {
            let cause = format!("it may be {} KiB at most", MAX_FILE_BYTES / 1024);
            return Err(GameError::new("the file", cause).of_kind(GameErrorKind::TooLong));
        }
        let file = file::text::plain(text);
        let read = || {
            let (rules, start) = file::read(&file, method)?;
            let variant =
                Self { rules: rules.into(), start: start.into(), file: file.as_str().into() };
            Position::new(&variant, &variant.start).at("setup")?;
            Ok(variant)
        };
        read().map_err(|error| file::text::locate(error, &file))
    }

    /// The name of the built-in variant whose file this is, if there is one.
    pub fn name(&self) -> Option<&'static str> {
        Self::built_in_files().find(|&(_, file)| file == self.file()).map(|(name, _)| name)
    }

    /// The text of the game file.
    pub fn file(&self) -> &str {
        &self.file
    }

    /// The board.
    pub fn shape(&self) -> &Shape {
        self.rules.shape()
    }

    /// The board's attack tables.
    pub fn attacks(&self) -> &Attacks {
        &self.rules.attacks
    }

    pub(crate) fn has_the_file_of(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.file, &other.file) || self.file == other.file
    }

    /// The position before the first move.
    pub fn start(&self) -> Position {
        Position::new(self, &self.start).expect("the start was checked as the game was read")
    }

    /// Reads a position from FEN, the form in which a [`Position`] is displayed.
    ///
    /// # Errors
    ///
    /// If the text is not a legal position of this variant.
    pub fn read_fen(&self, text: &str) -> Result<Position, GameError> {
        let in_fen = |cause| GameError::new("FEN", cause).of_kind(GameErrorKind::Fen);
        let piece = |letter| self.rules.piece_or_alias(letter);
        let layout = fen::read(text, self.shape(), &piece).map_err(in_fen)?;
        check_fixed_starts(&self.rules, &layout).map_err(in_fen)?;
        Position::new(self, &layout).map_err(in_fen)
    }

    /// The FEN letter of each piece, White's capitals first.
    pub fn pieces(&self) -> impl Iterator<Item = char> + '_ {
        ('A'..='Z').chain('a'..='z').filter(|&letter| self.rules.piece(letter).is_some())
    }

    /// The rules for the piece with the FEN letter `piece`, while it stands on `cell`. `None` if the
    /// variant has no such piece or cell.
    pub fn piece(&self, piece: char, cell: Cell) -> Option<PieceRules<'_>> {
        let piece = self.rules.piece(piece).filter(|_| cell.index() < self.shape().cell_count())?;
        let kind = self.rules.kind(self.rules.kind_on(piece, cell));
        Some(PieceRules { rules: &self.rules, kind, cell })
    }

    /// A move in coordinates: `e2e4` or `e7e8q` where cells [have names](Shape::has_names), and
    /// otherwise `0,1,0-0,2,0` or `0,3,4-0,4,4=Q`.
    pub fn move_text(&self, mv: Move) -> String {
        let shape = self.shape();
        let (from, to) = (shape.name(mv.from), shape.name(mv.to));
        let mut text = from + if shape.has_names() { "" } else { "-" } + &to;
        match mv.promotion() {
            Some(letter) if shape.has_names() => text.push(letter.to_ascii_lowercase()),
            Some(letter) => text.extend(['=', letter]),
            None => {}
        }
        text
    }
}

impl FromStr for Variant {
    type Err = GameError;

    fn from_str(text: &str) -> Result<Self, GameError> {
        // Most saved games hold the file of a built-in variant.
        let built_in = BUILT_IN.iter().position(|&(_, file)| file == text).and_then(Self::kept);
        built_in.map_or_else(|| Self::from_toml(text, None), Ok)
    }
}
