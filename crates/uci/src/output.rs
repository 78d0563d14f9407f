//! The engine's answers.

use quadrille_search::Report;
use std::fmt::Display;
use std::io::{self, Write};
use std::sync::{Mutex, MutexGuard, PoisonError};

/// How `info` lines are written. The commands are the same in every dialect.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Dialect {
    /// The form in the UCI specification, with `score cp 31` before the `pv`.
    #[default]
    Standard,
    /// The form that the Python wrapper of obryanlouis/4pchess reads, with `score 31` after the `pv`.
    FourPChess,
}

/// What 4pchess reports for a mate, however far off.
const FOUR_P_CHESS_MATE: i32 = 100_000_000;

/// Writes whole lines, from any thread.
pub(crate) struct Output<'a> {
    /// The writer, or the error once a write has failed.
    writer: Mutex<io::Result<Box<dyn Write + Send + 'a>>>,
    dialect: Dialect,
}

impl<'a> Output<'a> {
    pub(crate) fn new(writer: impl Write + Send + 'a, dialect: Dialect) -> Self {
        Self { writer: Mutex::new(Ok(Box::new(writer))), dialect }
    }

    fn lock(&self) -> MutexGuard<'_, io::Result<Box<dyn Write + Send + 'a>>> {
        self.writer.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(crate) fn has_failed(&self) -> bool {
        self.lock().is_err()
    }

    pub(crate) fn finish(self) -> io::Result<()> {
        self.writer.into_inner().unwrap_or_else(PoisonError::into_inner).map(drop)
    }

    pub(crate) fn say(&self, line: impl Display) {
        let (text, mut state) = (format!("{line}\n"), self.lock());
        if let Ok(writer) = &mut *state
            && let Err(error) = writer.write_all(text.as_bytes()).and_then(|()| writer.flush())
        {
            *state = Err(error);
        }
    }

    /// Writes an `info string`. A cause may quote a user's file, which must not start a line of its own.
    pub(crate) fn note(&self, message: impl Display) {
        self.say(format_args!(
            "info string {}",
            message.to_string().replace(char::is_control, " ")
        ));
    }

    pub(crate) fn report<M: Copy, P: Copy>(
        &self,
        report: &Report<M, P>,
        text: impl Fn(M) -> String,
    ) {
        let (depth, nodes, time) = (report.depth(), report.nodes(), report.time().as_millis());
        let (seldepth, nps) = (report.selective_depth(), report.nodes_per_second());
        for (number, line) in (1..).zip(report.lines()) {
            let pv: String = line.moves().iter().map(|&mv| format!(" {}", text(mv))).collect();
            let (lead, mate) =
                (line.score().centipawns(), line.score().mate_in_moves().unwrap_or(0));
            if self.dialect == Dialect::Standard {
                let score =
                    lead.map_or_else(|| format!("mate {mate}"), |lead| format!("cp {lead}"));
                self.say(format_args!(
                    "info depth {depth} seldepth {seldepth} multipv {number} score {score} \
                     nodes {nodes} nps {nps} time {time} pv{pv}"
                ));
            } else if number == 1 {
                // Only the best line is written, because the wrapper takes the last that it sees.
                let score = lead.unwrap_or(mate.signum() * FOUR_P_CHESS_MATE);
                self.say(format_args!(
                    "info depth {depth} time {time} nodes {nodes} pv{pv} score {score} nps {nps}"
                ));
            }
        }
    }
}

/// A user's word, cut short and made safe for a message of one line.
pub(crate) fn quoted(word: &str) -> String {
    const LONGEST: usize = 40;
    let shown: String = word.chars().take(LONGEST).flat_map(char::escape_debug).collect();
    format!("'{shown}{}'", if word.chars().nth(LONGEST).is_some() { "..." } else { "" })
}
