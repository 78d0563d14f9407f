//! Files of positions, each on one line or on several.

use crate::input::{Input, Lines, is_blank};
use crate::options::PositionArgs;
use anyhow::Result;
use quadrille::position::{MAX_FEN4_BYTES, Position};

pub(crate) struct Fen4File {
    lines: Lines,
    /// The first line of the next position, which was read to find the end of the last.
    held: Option<String>,
}

impl Fen4File {
    pub(crate) fn new(input: Input) -> Self {
        Self { lines: Lines::new(input), held: None }
    }

    pub(crate) fn next_position(&mut self, args: &PositionArgs) -> Result<Option<Position>> {
        let mut text = self.held.take().unwrap_or_default();
        let mut first_line = self.lines.number;
        while text.len() <= MAX_FEN4_BYTES
            && let Some(line) = self.lines.next_line()?
        {
            // A perft suite's counts are not part of the position.
            let line =
                if is_blank(&line) { "" } else { line.split(";D").next().unwrap_or_default() };
            if text.is_empty() {
                (text, first_line) = (line.into(), self.lines.number);
            } else if starts_a_position(line) {
                self.held = Some(line.into());
                break;
            } else {
                text.extend(["\n", line]);
            }
        }
        if text.is_empty() {
            return Ok(None);
        }
        args.read(&text).map(Some).map_err(|error| self.lines.locate(first_line, &error))
    }
}

/// Whether a line opens as no rank does: with an alias, or with a turn and a dash.
pub(crate) fn starts_a_position(line: &str) -> bool {
    let line = line.trim_start_matches(|c: char| !c.is_alphanumeric());
    let mut start = line.chars().filter(|c| !c.is_whitespace()).map(|c| c.to_ascii_uppercase());
    matches!(
        [start.next(), start.next(), start.next()],
        [Some('4'), Some('P'), Some('C')]
            | [Some('A'..='Z'), Some('-' | '\u{2010}'..='\u{2015}' | '\u{2212}'), _]
    )
}

/// Whether a text that starts so is PGN4 rather than FEN4, which has neither tags nor dots.
pub(crate) fn is_pgn4(start: &str) -> bool {
    let mut lines = start.lines().filter(|line| !is_blank(line)).peekable();
    let shows_pgn4 = |line: &str| {
        line.trim_start().starts_with('[') || line.contains("..") || line.contains("1. ")
    };
    let is_fen4 = |first: &&str| starts_a_position(first) && first.contains(['/', 'P']);
    !lines.peek().is_some_and(is_fen4) && lines.any(shows_pgn4)
}
