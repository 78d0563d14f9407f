//! `Board`, a two-player game on any board.

use crate::errors::{io_error, quoted, refusal, setting, unreadable, warn};
use crate::interrupt::interruptible;
use crate::{convert, perft};
use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple};
use quadrille::hypergames::{Draws, Game, MAX_FILE_BYTES, Move, Position, Side, Variant};
use quadrille::pgn4::read_text_and_warning;
use quadrille::picture::BoardPicture;
use std::fs::File;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

/// A two-player game on any board of up to six dimensions.
///
/// `game` is one of `Board.games()`, or the path of a game file. Moves and cells are text. Boards are
/// equal if their rules, positions and outcomes are.
#[pyclass(module = "quadrille")]
pub(crate) struct Board(pub(crate) Game);

fn open(name: &Path) -> PyResult<Variant> {
    if let Some(variant) = name.to_str().and_then(Variant::built_in) {
        return Ok(variant);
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
    Variant::from_toml(&text, None).map_err(|cause| unreadable(format!("{shown}: {cause}")))
}

fn side(side: Side) -> &'static str {
    if side == Side::White { "white" } else { "black" }
}

impl Board {
    /// Python's boards report a draw by rule, and let play go on past it.
    fn of(game: Game) -> Self {
        Self(game.with_draws(Draws::Claimed))
    }

    fn begin(variant: &Variant, fen: Option<&str>) -> PyResult<Self> {
        let read =
            |fen| variant.read_fen(fen).map_err(|it| unreadable(format!("{}: {it}", quoted(fen))));
        Ok(Self::of(Game::new(fen.map_or_else(|| Ok(variant.start()), read)?)))
    }

    fn position(&self) -> &Position {
        self.0.position()
    }

    fn variant(&self) -> &Variant {
        self.0.variant()
    }

    fn refuse(&self, cause: impl std::fmt::Display) -> PyErr {
        refusal(self.0.outcome().is_some(), format_args!("{cause}, in {}", self.position()))
    }

    fn parse(&self, text: &str) -> PyResult<Move> {
        self.0.parse_move(text.trim()).map_err(|cause| self.refuse(cause))
    }
}

#[pymethods]
impl Board {
    #[new]
    #[pyo3(signature = (game = "chess".into(), fen = None), text_signature = "(game='chess', fen=None)")]
    fn new(py: Python<'_>, game: PathBuf, fen: Option<&str>) -> PyResult<Self> {
        Self::begin(&py.detach(|| open(&game))?, fen)
    }

    /// The names of the built-in games.
    #[staticmethod]
    fn games() -> Vec<&'static str> {
        Variant::built_in_files().map(|(name, _)| name).collect()
    }

    /// Starts a game under the rules in `text`, the contents of a game file.
    #[staticmethod]
    #[pyo3(signature = (text, fen = None))]
    fn from_toml(py: Python<'_>, text: &str, fen: Option<&str>) -> PyResult<Self> {
        Self::begin(&py.detach(|| text.parse()).map_err(unreadable)?, fen)
    }

    /// Reads a saved game, as `saved` and `quadrille board play` write it.
    #[staticmethod]
    fn from_saved(py: Python<'_>, text: &str) -> PyResult<Self> {
        py.detach(|| text.parse()).map(Self::of).map_err(unreadable)
    }

    /// The length of each axis.
    #[getter]
    fn shape<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(py, self.variant().shape().lengths())
    }

    /// The side to move: "white" or "black".
    #[getter]
    fn turn(&self) -> &'static str {
        side(self.position().turn())
    }

    /// A new list of the legal moves. It is empty once the game cannot go on.
    #[getter]
    fn legal_moves(&self) -> Vec<String> {
        self.0.legal_moves().into_iter().map(|mv| self.variant().move_text(mv)).collect()
    }

    /// The moves that have been played.
    #[getter]
    fn move_stack(&self) -> Vec<String> {
        self.0.moves().iter().map(|&mv| self.variant().move_text(mv)).collect()
    }

    /// Plays a legal move, given in coordinates ("g1f3", "g1-f3") or SAN ("Nf3").
    #[pyo3(signature = (r#move, /))]
    fn push(&mut self, r#move: &str) -> PyResult<()> {
        self.0.play(r#move.trim()).map(drop).map_err(|cause| self.refuse(cause))
    }

    /// A legal move in standard algebraic notation, such as "Nf3".
    #[pyo3(signature = (r#move, /))]
    fn san(&self, r#move: &str) -> PyResult<String> {
        Ok(self.position().san(self.parse(r#move)?))
    }

    /// The legal move that `push` would play for this text, in coordinates.
    #[pyo3(signature = (san, /))]
    fn parse_san(&self, san: &str) -> PyResult<String> {
        Ok(self.variant().move_text(self.parse(san)?))
    }

    /// Takes back the last move, and a resignation after it, and returns the move.
    fn pop(&mut self) -> PyResult<String> {
        let last = self.0.moves().last().map(|&mv| self.variant().move_text(mv));
        let last = last.ok_or_else(|| PyIndexError::new_err("there is no move to pop"))?;
        self.0.undo();
        Ok(last)
    }

    /// The side to move resigns.
    fn resign(&mut self) -> PyResult<()> {
        if self.0.outcome().is_some() {
            return Err(self.refuse("resign: the game is over"));
        }
        self.0.resign(self.position().turn());
        Ok(())
    }

    /// How the game has ended, or `None`. Play may go on past a repetition, the move limit or a count.
    fn outcome<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyAny>>> {
        let Some(outcome) = self.0.outcome_if_claimed() else { return Ok(None) };
        let fields = (outcome.ending().to_string(), outcome.winner().map(side), outcome.result());
        convert::class(py, "BoardOutcome")?.call1(fields).map(Some)
    }

    /// Whether the game has an outcome.
    fn is_game_over(&self) -> bool {
        self.0.outcome_if_claimed().is_some()
    }

    /// Whether the side to move is in check.
    fn is_check(&self) -> bool {
        self.position().in_check()
    }

    /// The letter of every piece, keyed by its cell. White's pieces have capital letters.
    fn piece_map<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let (pieces, shape) = (PyDict::new(py), self.variant().shape());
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
        self.0.to_string()
    }

    /// A picture of the position, as SVG.
    fn svg(&self) -> String {
        BoardPicture::from(self.position()).to_string()
    }

    /// How many sequences of `depth` legal moves there are.
    fn perft(slf: &Bound<'_, Self>, depth: i128) -> PyResult<u128> {
        let (position, depth) = (slf.try_borrow()?.position().clone(), perft::depth(depth)?);
        interruptible(slf.py(), |stop| position.perft_until(depth, stop))?.map_err(setting)
    }

    /// An independent copy of the board, with the same history.
    fn copy(&self) -> Self {
        Self(self.0.clone())
    }

    fn __copy__(&self) -> Self {
        self.copy()
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, (String,))> {
        Ok((py.get_type::<Self>().getattr("from_saved")?, (self.saved(),)))
    }

    fn __eq__(&self, other: PyRef<'_, Self>) -> bool {
        self.position() == other.position()
            && self.0.outcome_if_claimed() == other.0.outcome_if_claimed()
    }

    fn __str__(&self) -> String {
        self.variant().shape().diagram(|cell| [self.position().piece_at(cell).unwrap_or('.'), ' '])
    }

    fn __repr__(&self) -> String {
        match self.variant().name() {
            Some(name) => format!("Board('{name}', '{}')", self.position()),
            None => format!("<Board of a game file: '{}'>", self.position()),
        }
    }

    fn _repr_svg_(&self) -> String {
        self.svg()
    }
}
