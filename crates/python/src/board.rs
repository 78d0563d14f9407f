//! `Board`.

use crate::errors::{
    GameOverError, IllegalMoveError, io_error, printable, quoted, setting, unreadable, warn,
};
use crate::interrupt::interruptible;
use crate::{convert, perft};
use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple};
use quadrille::hypergames::{
    Ending, Game, MAX_FILE_BYTES, Move, Position, Record, SavedGame, Side,
};
use quadrille::pgn4::read_text_and_warning;
use quadrille::picture::BoardPicture;
use std::fs::File;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::Arc;

type Boxed<'a> = Box<Record<'a>>;

self_cell::self_cell!(
    /// A record with the rules that it borrows.
    struct Played {
        owner: Arc<Game>,
        #[covariant]
        dependent: Boxed,
    }
);

/// A two-player game on any board of up to six dimensions.
///
/// `game` is one of `Board.games()`, or the path of a game file. Moves and cells are text. Boards are
/// equal if their rules, positions and outcomes are.
#[pyclass(module = "quadrille")]
pub(crate) struct Board(Played);

fn open(name: &Path) -> PyResult<Game> {
    if let Some(game) = name.to_str().and_then(Game::built_in) {
        return Ok(game);
    }
    let shown = name.display();
    let text = File::open(name).and_then(|file| read_text_and_warning(file, MAX_FILE_BYTES));
    let (text, warning) = text.map_err(|cause| match cause.kind() {
        ErrorKind::NotFound if name.extension().is_none() => setting(format!(
            "there is no game '{shown}'; those built in are {}",
            Board::games().join(", ")
        )),
        _ if cause.raw_os_error().is_none() => unreadable(format!("{shown}: {cause}")),
        _ => io_error(name, &cause),
    })?;
    if let Some(warning) = warning {
        Python::attach(|py| warn(py, format_args!("{shown}, {warning}")))?;
    }
    Game::from_toml(&text, None).map_err(|cause| unreadable(format!("{shown}: {cause}")))
}

fn side(side: Side) -> &'static str {
    if side == Side::White { "white" } else { "black" }
}

impl Board {
    fn begin(game: Arc<Game>, fen: Option<&str>) -> PyResult<Self> {
        let played = Played::try_new(game, |game| {
            let read =
                |fen| game.read_fen(fen).map_err(|it| unreadable(format!("{}: {it}", quoted(fen))));
            Ok::<_, PyErr>(Record::new(fen.map_or_else(|| Ok(game.start()), read)?).into())
        });
        played.map(Self)
    }

    /// Plays `record` again under `game`, which has the same rules.
    fn replay(game: Arc<Game>, record: &Record<'_>) -> PyResult<Self> {
        let mut board = Self::begin(game, Some(&record.start().to_string()))?;
        board.0.with_dependent_mut(|_, copy| {
            record.moves().iter().try_for_each(|&mv| copy.play_move(mv)).map_err(unreadable)?;
            let resignation = record.outcome().filter(|it| it.ending() == Ending::Resignation);
            if let Some(winner) = resignation.and_then(|it| it.winner()) {
                copy.resign(!winner);
            }
            Ok::<_, PyErr>(())
        })?;
        Ok(board)
    }

    pub(crate) fn record(&self) -> &Record<'_> {
        self.0.borrow_dependent()
    }

    fn position(&self) -> &Position<'_> {
        self.record().position()
    }

    fn game(&self) -> &Game {
        self.0.borrow_owner()
    }

    fn refuse(&self, cause: impl std::fmt::Display) -> PyErr {
        let text = printable(format_args!("{cause}, in {}", self.position()));
        if self.record().is_finished() {
            GameOverError::new_err(text)
        } else {
            IllegalMoveError::new_err(text)
        }
    }

    fn parse(&self, text: &str) -> PyResult<Move> {
        self.record().parse_move(text.trim()).map_err(|cause| self.refuse(cause))
    }
}

#[pymethods]
impl Board {
    #[new]
    #[pyo3(signature = (game = "chess".into(), fen = None), text_signature = "(game='chess', fen=None)")]
    fn new(py: Python<'_>, game: PathBuf, fen: Option<&str>) -> PyResult<Self> {
        Self::begin(py.detach(|| open(&game))?.into(), fen)
    }

    /// The names of the built-in games.
    #[staticmethod]
    fn games() -> Vec<&'static str> {
        Game::built_in_files().map(|(name, _)| name).collect()
    }

    /// A game with the rules in the text of a game file.
    #[staticmethod]
    #[pyo3(signature = (text, fen = None))]
    fn from_toml(py: Python<'_>, text: &str, fen: Option<&str>) -> PyResult<Self> {
        Self::begin(py.detach(|| Game::from_toml(text, None)).map_err(unreadable)?.into(), fen)
    }

    /// The game in a text that `saved` or `quadrille board play` wrote.
    #[staticmethod]
    fn from_saved(py: Python<'_>, text: &str) -> PyResult<Self> {
        py.detach(|| {
            let saved: SavedGame = text.parse().map_err(unreadable)?;
            let game = Game::from_toml(saved.game().file(), None).map_err(unreadable)?;
            Self::replay(game.into(), &saved.record())
        })
    }

    /// The length of each axis.
    #[getter]
    fn shape<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(py, self.game().shape().lengths())
    }

    /// "white" or "black".
    #[getter]
    fn turn(&self) -> &'static str {
        side(self.position().turn())
    }

    /// A new list of the legal moves. It is empty once the game cannot go on.
    #[getter]
    fn legal_moves(&self) -> Vec<String> {
        self.record().legal_moves().into_iter().map(|mv| self.game().move_text(mv)).collect()
    }

    /// The moves that have been played.
    #[getter]
    fn move_stack(&self) -> Vec<String> {
        self.record().moves().iter().map(|&mv| self.game().move_text(mv)).collect()
    }

    /// Plays a legal move, given in coordinates ("g1f3", "g1-f3") or SAN ("Nf3").
    #[pyo3(signature = (r#move, /))]
    fn push(&mut self, r#move: &str) -> PyResult<()> {
        let played = self.0.with_dependent_mut(|_, record| record.play(r#move.trim()));
        played.map(drop).map_err(|cause| self.refuse(cause))
    }

    /// A legal move in standard algebraic notation, such as "Nf3".
    #[pyo3(signature = (r#move, /))]
    fn san(&self, r#move: &str) -> PyResult<String> {
        Ok(self.position().san(self.parse(r#move)?))
    }

    /// The legal move that `push` would play for this text, in coordinates.
    #[pyo3(signature = (san, /))]
    fn parse_san(&self, san: &str) -> PyResult<String> {
        Ok(self.game().move_text(self.parse(san)?))
    }

    /// Takes back the last move, and a resignation after it, and gives the move.
    fn pop(&mut self) -> PyResult<String> {
        let last = self.record().moves().last().map(|&mv| self.game().move_text(mv));
        let last = last.ok_or_else(|| PyIndexError::new_err("there is no move to pop"))?;
        self.0.with_dependent_mut(|_, record| record.undo());
        Ok(last)
    }

    /// The side to move resigns.
    fn resign(&mut self) -> PyResult<()> {
        if self.record().is_finished() {
            return Err(self.refuse("resign: the game is over"));
        }
        self.0.with_dependent_mut(|_, record| record.resign(record.position().turn()));
        Ok(())
    }

    /// How the game has ended, or `None`. Play may go on past a repetition, the move limit or a count.
    fn outcome<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyAny>>> {
        let Some(outcome) = self.record().outcome() else { return Ok(None) };
        let fields = (outcome.ending().to_string(), outcome.winner().map(side), outcome.result());
        convert::class(py, "BoardOutcome")?.call1(fields).map(Some)
    }

    /// Whether the game has an outcome.
    fn is_game_over(&self) -> bool {
        self.record().outcome().is_some()
    }

    /// Whether the side to move is in check.
    fn is_check(&self) -> bool {
        self.position().in_check()
    }

    /// Every piece's letter, by its cell. White's are capitals.
    fn piece_map<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let (pieces, shape) = (PyDict::new(py), self.game().shape());
        for cell in shape.cells() {
            if let Some(letter) = self.position().piece_at(cell) {
                pieces.set_item(shape.name(cell).to_string(), letter)?;
            }
        }
        Ok(pieces)
    }

    /// The position as FEN.
    fn fen(&self) -> String {
        self.position().to_string()
    }

    /// The whole game with its rules, as the text that `from_saved` reads.
    fn saved(&self) -> String {
        self.record().to_string()
    }

    /// A picture of the position.
    fn svg(&self) -> String {
        BoardPicture::from(self.position()).to_string()
    }

    /// How many sequences of `depth` legal moves there are.
    fn perft(slf: &Bound<'_, Self>, depth: i128) -> PyResult<u128> {
        let (board, depth) = (slf.try_borrow()?.copy()?, perft::depth(depth)?);
        interruptible(slf.py(), |stop| board.position().perft_until(depth, stop))?.map_err(setting)
    }

    /// A board of its own, with the same history.
    pub(crate) fn copy(&self) -> PyResult<Self> {
        Self::replay(self.0.borrow_owner().clone(), self.record())
    }

    fn __copy__(&self) -> PyResult<Self> {
        self.copy()
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, (String,))> {
        Ok((py.get_type::<Self>().getattr("from_saved")?, (self.saved(),)))
    }

    fn __eq__(&self, other: PyRef<'_, Self>) -> bool {
        self.game().file() == other.game().file()
            && self.fen() == other.fen()
            && self.record().outcome() == other.record().outcome()
    }

    fn __str__(&self) -> String {
        self.game().shape().diagram(|cell| [self.position().piece_at(cell).unwrap_or('.'), ' '])
    }

    fn __repr__(&self) -> String {
        match Game::built_in_files().find(|&(_, file)| file == self.game().file()) {
            Some((name, _)) => format!("Board('{name}', '{}')", self.position()),
            None => format!("<Board of a game file: '{}'>", self.position()),
        }
    }

    fn _repr_svg_(&self) -> String {
        self.svg()
    }
}
