//! `Game`.

use crate::convert::{self, from_color, from_colors, from_piece, to_color, to_draws};
use crate::errors::{quoted, read_error, refusal, setting, unreadable, warn};
use crate::interrupt::interruptible;
use crate::moves::{Move, from_move};
use crate::{perft, starts};
use numpy::{PyArray1, PyArray3, ToPyArray, ndarray};
use pyo3::exceptions::{PyIndexError, PyTypeError};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString, PyTuple, PyType};
use quadrille::game::{self, Action, MoveError};
use quadrille::learning::{actions, planes};
use quadrille::movegen::{Perft, perft_split};
use quadrille::pgn4::{self, Record, Style};
use quadrille::picture::Picture;
use quadrille::play::Draws;
use quadrille::position::{self, Departure, PackedPosition};
use quadrille::prelude::{Color, Position, Rules, Square};
use std::fmt::Display;

/// A game of four-player chess.
///
/// Args:
///     mode: "teams" or "ffa" (free-for-all). If it is left out, the mode is the one that `start`
///         states or shows, or else Teams. A FEN4 that could be either mode gives a warning.
///     start: A position in FEN4, or the name of one of chess.com's starting positions: 4PC (the
///         standard one), 4PCo, 4PCb, 4PCn or 4PCrg.
///     rules: Rules other than the standard ones, written as in PGN4's RuleVariants tag, such as
///         "EnPassant PromoteTo=QRBN".
///     draws: "automatic" ends the game at a third repetition, after fifty moves, or with too little
///         material. "claimed" lets the game go on there.
///
/// Two games are equal if their positions and their outcomes are equal.
#[pyclass(module = "quadrille")]
pub(crate) struct Game(
    // Boxed, since Python aligns its objects to 16 bytes, and a position needs 32.
    pub(crate) Box<game::Game>,
);

impl From<game::Game> for Game {
    fn from(game: game::Game) -> Self {
        Self(game.into())
    }
}

impl Game {
    fn position(&self) -> &Position {
        self.0.position()
    }

    fn refuse(&self, what: impl Display, cause: impl Display) -> PyErr {
        refusal(self.0.outcome().is_some(), format_args!("{what}: {cause}, in {}", self.position()))
    }

    /// A `Move` is taken as it is, and text must be a legal move.
    fn read_move(&self, mv: &Bound<'_, PyAny>) -> PyResult<position::Move> {
        if let Ok(mv) = mv.cast::<Move>() {
            return Ok(mv.get().0);
        }
        let Ok(text) = mv.cast::<PyString>() else {
            let found = mv.get_type().name()?;
            return Err(PyTypeError::new_err(format!("a move is a Move or a str, not {found}")));
        };
        let text = text.to_str()?;
        game::parse_move(self.position(), text.trim()).map_err(|cause| match cause {
            MoveError::Malformed | MoveError::OffBoard => {
                unreadable(format!("{}: {cause}", quoted(text)))
            }
            _ => self.refuse(quoted(text), cause),
        })
    }

    fn act(&mut self, action: Action) -> PyResult<()> {
        self.0.act(action).map(drop).map_err(|cause| self.refuse(name(action), cause))
    }

    /// The position to count from. A start is taken as it was given, before the game judged a mate or
    /// a draw in it.
    fn perft_root(&self) -> Position {
        if self.0.history().is_empty() { self.0.start() } else { self.position() }.clone()
    }
}

fn name(action: Action) -> &'static str {
    match action.departure() {
        Some(Departure::Resigned) => "resign",
        Some(_) => "flag",
        None => "draw",
    }
}

fn from_action(py: Python<'_>, action: Action) -> PyResult<Bound<'_, PyAny>> {
    Ok(match action {
        Action::Move(mv) => from_move(py, mv)?.clone().into_any(),
        other => PyString::new(py, name(other)).into_any(),
    })
}

#[pymethods]
impl Game {
    #[new]
    #[pyo3(signature = (mode = None, start = "4PC", *, rules = None, draws = "automatic"))]
    fn new(
        py: Python<'_>,
        mode: Option<&str>,
        start: &str,
        rules: Option<&str>,
        draws: &str,
    ) -> PyResult<Self> {
        let start = starts::position(py, mode, start, rules)?;
        Ok(game::Game::new(start).with_draws(to_draws(draws)?).into())
    }

    /// The game in a PGN4 text, at its end. `read_pgn4` reads files, and keeps the tags.
    ///
    /// Anything in the text that is unusual but can still be read gives a `UserWarning`.
    #[staticmethod]
    fn from_pgn4(py: Python<'_>, text: &str) -> PyResult<Self> {
        let record: Record = text.parse().map_err(|error| read_error("the PGN4", &error))?;
        for warning in record.warnings() {
            warn(py, format_args!("the PGN4, {warning}"))?;
        }
        Ok(record.game().clone().into())
    }

    /// A game from the bytes that `packed` returns, which are also a row of a shard's `position`.
    #[staticmethod]
    fn from_packed(packed: &[u8]) -> PyResult<Self> {
        Ok(game::Game::new(perft::unpack(packed)?).into())
    }

    /// "teams" or "ffa".
    #[getter]
    fn mode(&self) -> String {
        self.position().mode().to_string()
    }

    /// The rules, as a RuleVariants tag lists them.
    #[getter]
    fn rules(&self) -> String {
        pgn4::rule_variants(self.position().rules())
    }

    /// The player to move. Turns skip those who are out.
    #[getter]
    fn turn<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        from_color(py, self.position().turn())
    }

    /// The players who are still in the game. If `turn` is not among them, that player has resigned or
    /// lost on time, and only their king still moves.
    #[getter]
    fn live<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        from_colors(py, self.position().live())
    }

    /// The points of Red, Blue, Yellow and Green. Teams has none.
    #[getter]
    fn points<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(py, self.position().points().into_array())
    }

    /// A new list of the legal moves. It is empty once the game is over.
    #[getter]
    fn legal_moves<'py>(&self, py: Python<'py>) -> PyResult<Vec<&'py Bound<'py, Move>>> {
        self.0.legal_moves().iter().map(|&mv| from_move(py, mv)).collect()
    }

    /// Every turn so far: a `Move`, or the text "resign", "flag" or "draw".
    #[getter]
    fn move_stack<'py>(&self, py: Python<'py>) -> PyResult<Vec<Bound<'py, PyAny>>> {
        self.0.history().iter().map(|step| from_action(py, step.action())).collect()
    }

    /// Plays a legal move: a `Move`, or text such as `h2h3`, `h2-h3`, `Qg1xQn8`, `Nf3` or `O-O`.
    #[pyo3(signature = (r#move, /))]
    fn push(&mut self, r#move: &Bound<'_, PyAny>) -> PyResult<()> {
        let mv = self.read_move(r#move)?;
        self.0.play(mv).map(drop).map_err(|cause| self.refuse(mv, cause))
    }

    /// Takes back the last entry of `move_stack`, and returns that entry.
    fn pop<'py>(&mut self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let step = self.0.undo().ok_or_else(|| PyIndexError::new_err("there is no move to pop"))?;
        from_action(py, step.action())
    }

    /// The player to move resigns. In free-for-all their king may go on moving, as a walking king.
    /// It still gets its turns, and you `push` its moves like any others.
    fn resign(&mut self) -> PyResult<()> {
        self.act(Action::Resign)
    }

    /// The player to move loses on time.
    fn flag(&mut self) -> PyResult<()> {
        self.act(Action::Flag)
    }

    /// The players agree to a draw.
    fn agree_draw(&mut self) -> PyResult<()> {
        self.act(Action::AgreeDraw)
    }

    /// Whether a third repetition, the fifty-move rule or too little material ends the game.
    ///
    /// With "automatic" the game ends at once. With "claimed" it goes on, and `claimable_draw` tells
    /// of the draw. Setting this judges the current position again, so it can lift or declare a draw.
    #[getter]
    fn draws(&self) -> &'static str {
        if self.0.draws() == Draws::Claimed { "claimed" } else { "automatic" }
    }

    #[setter]
    fn set_draws(&mut self, draws: &str) -> PyResult<()> {
        to_draws(draws).map(|draws| self.0.set_draws(draws))
    }

    /// With `draws="claimed"`, why the game could be drawn here, such as "repetition". Otherwise `None`.
    fn claimable_draw(&self) -> Option<String> {
        self.0.claimable_draw().map(|reason| reason.to_string())
    }

    /// How the game has ended, or `None`.
    fn outcome<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyAny>>> {
        let make = |outcome: game::Outcome| {
            let winners = from_colors(py, outcome.winners())?;
            convert::class(py, "Outcome")?.call1((outcome.reason().to_string(), winners))
        };
        self.0.outcome().map(make).transpose()
    }

    /// The places of Red, Blue, Yellow and Green as things stand, where 1 is first. Players who tie
    /// share the better place. In Teams the winners are 1 and the losers 3.
    fn ranking<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(py, self.0.ranking().into_array())
    }

    /// Whether the game has an outcome.
    fn is_game_over(&self) -> bool {
        self.0.outcome().is_some()
    }

    /// Whether the player to move is in check.
    fn is_check(&self) -> bool {
        self.position().in_check()
    }

    /// The piece on a square such as `"h2"`, or `None`.
    fn piece_at<'py>(&self, py: Python<'py>, square: &str) -> PyResult<Option<Bound<'py, PyAny>>> {
        let square: Square =
            square.parse().map_err(|cause| unreadable(format!("{}: {cause}", quoted(square))))?;
        self.position().piece_at(square).map(|piece| from_piece(py, piece)).transpose()
    }

    /// Every piece, by its square.
    fn piece_map<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let pieces = PyDict::new(py);
        for square in self.position().occupied() {
            if let Some(piece) = self.position().piece_at(square) {
                pieces.set_item(square.name(), from_piece(py, piece)?)?;
            }
        }
        Ok(pieces)
    }

    /// A legal move as chess.com writes it, such as `Qg1xQn8+`.
    #[pyo3(signature = (r#move, /))]
    fn san(&self, r#move: &Bound<'_, PyAny>) -> PyResult<String> {
        let mv = self.read_move(r#move)?;
        pgn4::move_text(self.position(), mv, Style::ChessCom)
            .map_err(|cause| self.refuse(mv, cause))
    }

    /// The position as chess.com's FEN4, which does not hold the mode or the rules.
    fn fen4(&self) -> String {
        self.position().to_string()
    }

    /// The FEN4 followed by its mode and rules, which `Game(start=...)` and the program read back.
    fn fen4_line(&self) -> String {
        pgn4::fen4_line(self.position())
    }

    /// The position with its mode and rules, in the bytes that `from_packed` reads.
    fn packed(&self) -> [u8; PackedPosition::BYTES] {
        self.position().pack().to_bytes()
    }

    /// The whole game as PGN4, with more tags if given: `pgn4(Red="me")`.
    #[pyo3(signature = (**tags))]
    fn pgn4(&self, tags: Option<&Bound<'_, PyDict>>) -> PyResult<String> {
        let mut record = Record::from(&*self.0);
        for (name, value) in tags.into_iter().flatten() {
            record.set_tag(name.extract()?, value.str()?.to_str()?).map_err(setting)?;
        }
        record.checked_text(Style::ChessCom).map_err(setting)
    }

    /// A picture of the position, with `view` at the bottom.
    #[pyo3(signature = (view = None))]
    pub(crate) fn svg(&self, view: Option<&Bound<'_, PyAny>>) -> PyResult<String> {
        let view = view.map_or(Ok(Color::Red), to_color)?;
        let mut picture = Picture::new(self.position()).viewed_by(view);
        for color in Color::ALL {
            if let Some(mv) = self.0.last_move(color) {
                picture = picture.with_last_move(color, mv);
            }
        }
        Ok(picture.to_string())
    }

    /// Counts the sequences of `depth` legal moves from this position.
    ///
    /// `threads=0` uses one thread for each core. `hash_mb` is the size of a table of counts to reuse.
    #[pyo3(signature = (depth, *, threads = 1, hash_mb = 0))]
    fn perft(slf: &Bound<'_, Self>, depth: i128, threads: i128, hash_mb: i128) -> PyResult<u128> {
        let root = slf.try_borrow()?.perft_root();
        let (plies, threads) = (perft::depth(depth)?, convert::thread_count(threads)?);
        let megabytes = convert::within("hash_mb", hash_mb, 0..=1 << 24)?;
        let count = interruptible(slf.py(), |stop| {
            let perft = Perft::new().with_reuse(true).with_threads(threads)?;
            perft.with_hash(megabytes)?.count_until(&root, plies, stop)
        })?;
        count.map_err(setting)
    }

    /// The distinct positions after `plies` moves, packed, each with the number of ways to reach it.
    fn _perft_split(
        slf: &Bound<'_, Self>,
        plies: i128,
    ) -> PyResult<Vec<([u8; PackedPosition::BYTES], u128)>> {
        let (root, plies) = (slf.try_borrow()?.perft_root(), perft::depth(plies)?);
        slf.py().detach(|| {
            let parts = perft_split(&root, plies).map_err(setting)?;
            Ok(parts.map(|(position, weight)| (position.pack().to_bytes(), weight)).collect())
        })
    }

    /// The position as a network's input, seen by `player`, who by default is the player to move.
    ///
    #[doc = include_str!("planes.md")]
    #[pyo3(signature = (player = None))]
    fn observation<'py>(
        &self,
        py: Python<'py>,
        player: Option<&Bound<'_, PyAny>>,
    ) -> PyResult<Bound<'py, PyArray3<u8>>> {
        let mut input = planes::EMPTY;
        let viewer = player.map_or(Ok(self.position().turn()), to_color)?;
        planes::write_for(&self.0, viewer, &mut input);
        Ok(ndarray::arr3(&input).to_pyarray(py))
    }

    /// The action of each of the `legal_moves`, in their order.
    fn legal_actions<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray1<i64>> {
        PyArray1::from_iter(py, actions::legal(&self.0).map(|action| action as i64))
    }

    /// Whether each of the `ACTION_COUNT` actions is legal.
    fn legal_action_mask<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray1<bool>> {
        let mut mask = [false; actions::COUNT];
        actions::legal(&self.0).for_each(|action| mask[action] = true);
        PyArray1::from_slice(py, &mask)
    }

    /// The action that stands for a legal move of the player to move.
    ///
    #[doc = include_str!("actions.md")]
    #[pyo3(signature = (r#move, /))]
    fn move_to_action(&self, r#move: &Bound<'_, PyAny>) -> PyResult<Option<usize>> {
        let mv = self.read_move(r#move)?;
        self.0.preview(mv).map_err(|cause| self.refuse(mv, cause))?;
        Ok(actions::index(self.position(), mv))
    }

    /// The move that an action stands for when the player to move takes it. The move may be illegal.
    #[pyo3(signature = (action, /))]
    fn action_to_move<'py>(&self, py: Python<'py>, action: i128) -> PyResult<Bound<'py, Move>> {
        let mv = usize::try_from(action).ok().and_then(|it| actions::to_move(self.position(), it));
        let missing = || self.refuse(format!("action {action}"), "there is no such action");
        from_move(py, mv.ok_or_else(missing)?).cloned()
    }

    /// An independent copy of the game, with its history.
    fn copy(&self) -> Self {
        Self(self.0.clone())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyType>, (), String)> {
        let state = serde_json::to_string(&self.0).map_err(unreadable)?;
        Ok((py.get_type::<Self>(), (), state))
    }

    fn __setstate__(&mut self, state: &str) -> PyResult<()> {
        let damaged = |cause| unreadable(format!("the pickled game is damaged: {cause}"));
        self.0 = serde_json::from_str(state).map_err(damaged)?;
        Ok(())
    }

    fn __copy__(&self) -> Self {
        self.copy()
    }

    fn __eq__(&self, other: PyRef<'_, Self>) -> bool {
        self.position() == other.position() && self.0.outcome() == other.0.outcome()
    }

    fn __str__(&self) -> String {
        self.position().diagram().to_string()
    }

    fn __repr__(&self) -> String {
        let (mode, position) = (self.mode(), self.position());
        let mut text = format!("Game('{mode}', '{position}'");
        if position.rules() != Rules::new(position.mode()) {
            text += &format!(", rules='{}'", self.rules());
        }
        text + if self.0.draws() == Draws::Claimed { ", draws='claimed')" } else { ")" }
    }

    fn _repr_svg_(&self) -> PyResult<String> {
        self.svg(None)
    }
}
