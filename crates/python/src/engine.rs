//! The engines for four players and for other boards, behind Python's one `Engine`.

use crate::board::Board;
use crate::convert::within;
use crate::errors::{GameOverError, setting};
use crate::game::Game;
use crate::interrupt::interruptible;
use crate::moves::from_move;
use pyo3::prelude::*;
use pyo3::types::PyTuple;
use quadrille::engine;
use quadrille::hyperengine;
use quadrille_search::{Limits, Report, Score};
use std::fmt::Display;
use std::time::Duration;

/// The caller's depth, nodes and seconds, and the number of lines wanted.
type Request = (Option<i128>, Option<i128>, Option<f64>, i128);
/// A number for each player, which Python gets as a tuple.
type Four = (f32, f32, f32, f32);

fn limits<M>((depth, nodes, time, lines): Request) -> PyResult<Limits<M>> {
    let mut limits = Limits::new().lines(within("lines", lines, 1..=256)?);
    if let Some(depth) = depth {
        limits = limits.depth(within("depth", depth, 1..=1000)?);
    }
    if let Some(nodes) = nodes {
        limits = limits.nodes(within("nodes", nodes, 1..=u64::MAX)?);
    }
    match time {
        None => Ok(limits),
        Some(seconds @ 0.0..=1e9) => Ok(limits.time(Duration::from_secs_f64(seconds))),
        Some(other) => {
            Err(setting(format!("time must be from 0 to a billion seconds, not {other}")))
        }
    }
}

/// A report as Python's `Analysis`. `forecast` holds the fields that only free-for-all has.
fn analysis<'py, M: Copy, P: Copy, T: IntoPyObject<'py>>(
    py: Python<'py>,
    report: &Report<M, P>,
    to_python: impl Fn(M) -> PyResult<T>,
    (places, first, claim): (Option<Four>, Option<Four>, bool),
) -> PyResult<Bound<'py, PyAny>> {
    let (classes, mut lines) = (py.import("quadrille._engine")?, Vec::new());
    for line in report.lines() {
        let (win, loss) = match line.score() {
            Score::WinIn(plies) => (Some(plies), None),
            Score::LossIn(plies) => (None, Some(plies)),
            _ => (None, None),
        };
        let score = (line.score().centipawns(), win, loss, line.score().to_string());
        let moves = line.moves().iter().map(|&mv| to_python(mv)).collect::<PyResult<Vec<_>>>()?;
        let fields = (classes.call_method1("Score", score)?, PyTuple::new(py, moves)?);
        lines.push(classes.call_method1("Line", fields)?);
    }
    let fields = (PyTuple::new(py, lines)?, report.depth(), report.nodes(), places, first, claim);
    classes.call_method1("Analysis", fields)
}

fn game_over(reason: impl Display, position: impl Display) -> PyErr {
    GameOverError::new_err(format!("the game is over by {reason}, in {position}"))
}

#[pyclass(module = "quadrille._native")]
pub(crate) struct Engine(std::sync::Mutex<Box<Engines>>);

struct Engines {
    four_players: engine::Engine,
    /// The engine of the last `Board`. Making one works out the values of the variant's pieces.
    board: Option<hyperengine::Engine>,
}

impl Engine {
    fn engines(&mut self) -> &mut Engines {
        self.0.get_mut().unwrap_or_else(std::sync::PoisonError::into_inner)
    }

    fn engine(&mut self) -> &mut engine::Engine {
        &mut self.engines().four_players
    }
}

#[pymethods]
impl Engine {
    #[new]
    fn new(py: Python<'_>, hash_mb: i128, threads: i128, claims: bool) -> PyResult<Self> {
        let mut engine = engine::Engine::new();
        engine.set_claims(claims);
        engine.set_threads(within("threads", threads, 1..=64)?).map_err(setting)?;
        let megabytes = within("hash_mb", hash_mb, 1..=1 << 24)?;
        py.detach(|| engine.set_hash(megabytes)).map_err(setting)?;
        Ok(Self(Box::new(Engines { four_players: engine, board: None }).into()))
    }

    fn clear(&mut self, py: Python<'_>) {
        py.detach(|| self.engine().clear());
    }

    /// Searches a `Game` or a `Board`.
    fn search<'py>(
        &mut self,
        game: &Bound<'py, PyAny>,
        request: Request,
    ) -> PyResult<Bound<'py, PyAny>> {
        let py = game.py();
        if let Ok(board) = game.cast::<Board>() {
            let game = board.try_borrow()?.0.clone();
            if let Some(outcome) = game.outcome() {
                return Err(game_over(outcome.ending(), game.position()));
            }
            let (limits, variant, kept) =
                (limits(request)?, game.variant(), &mut self.engines().board);
            let report = interruptible(py, |stop| {
                kept.take_if(|engine| engine.variant().file() != variant.file());
                let engine = kept.get_or_insert_with(|| hyperengine::Engine::new(variant));
                engine.clear();
                engine.search_with(&game, &limits, stop, |_| {})
            })?;
            return analysis(py, &report, |mv| Ok(variant.move_text(mv)), (None, None, false));
        }
        let game = game.cast::<Game>()?.try_borrow()?.0.fork();
        if let Some(outcome) = game.outcome() {
            return Err(game_over(outcome.reason(), game.position()));
        }
        let (limits, engine) = (limits(request)?, self.engine());
        let report = interruptible(py, |stop| engine.search_with(&game, &limits, stop, |_| {}))?;
        let places = report.prospects().map(|it| it.places().into_array().into());
        let first = report.prospects().map(|it| it.first().into_array().into());
        analysis(py, &report, |mv| from_move(py, mv), (places, first, report.claim()))
    }
}
