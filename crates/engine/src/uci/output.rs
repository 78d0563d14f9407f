//! What the engine says.

use crate::Report;
use crate::game::{Game, Outcome};
use crate::geometry::Color;
use crate::position::{Mode, Move};
use std::fmt::{self, Display};
use std::io::{self, Write};
use std::sync::{Mutex, MutexGuard, PoisonError};

/// Whole lines from any thread. After a failed write, it holds the error in place of the writer.
pub(super) struct Output<'a>(Mutex<io::Result<Box<dyn Write + Send + 'a>>>);

impl<'a> Output<'a> {
    pub(super) fn new(writer: impl Write + Send + 'a) -> Self {
        Self(Mutex::new(Ok(Box::new(writer))))
    }

    fn lock(&self) -> MutexGuard<'_, io::Result<Box<dyn Write + Send + 'a>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn has_failed(&self) -> bool {
        self.lock().is_err()
    }

    pub(super) fn finish(self) -> io::Result<()> {
        self.0.into_inner().unwrap_or_else(PoisonError::into_inner).map(drop)
    }

    pub(super) fn say(&self, line: impl Display) {
        let (text, mut state) = (format!("{line}\n"), self.lock());
        if let Ok(writer) = &mut *state
            && let Err(error) = writer.write_all(text.as_bytes()).and_then(|()| writer.flush())
        {
            *state = Err(error);
        }
    }

    pub(super) fn note(&self, message: impl Display) {
        self.say(format_args!("info string {message}"));
    }

    pub(super) fn report(&self, report: &Report) {
        for (number, line) in (1..).zip(report.lines()) {
            let moves: String = line.moves().iter().map(|&mv| format!(" {}", dashed(mv))).collect();
            self.say(format_args!(
                "info depth {} seldepth {} multipv {number} score {} nodes {} nps {} time {} pv{moves}",
                report.depth(),
                report.selective_depth(),
                line.score(),
                report.nodes(),
                report.nodes_per_second(),
                report.time().as_millis(),
            ));
        }
    }

    /// The dialect knows one word for a draw, whatever its reason.
    pub(super) fn completed(&self, game: &Game, outcome: Outcome) {
        let winners = outcome.winners();
        let verdict = match game.position().mode() {
            Mode::Teams if winners.is_empty() => "Stalemate".into(),
            Mode::Teams if winners.contains(Color::Red) => "RY won".into(),
            Mode::Teams => "BG won".into(),
            Mode::FreeForAll => {
                winners.iter().map(Color::name).collect::<Vec<_>>().join(" and ") + " won"
            }
        };
        self.note(format_args!("Game completed. {verdict}."));
    }
}

/// A move as the dialect writes it: `h2-h3`, `g10-g11=Q`.
pub fn dashed(mv: Move) -> impl Display {
    fmt::from_fn(move |f| {
        write!(f, "{}-{}", mv.from(), mv.to())?;
        mv.promotion().map_or(Ok(()), |kind| write!(f, "={}", kind.letter()))
    })
}
