//! Files of positions, each on one line or on several.

pub(crate) mod lines;
mod rules;

pub use rules::{ModeSource, fen4_line};

use crate::file::Source;
use crate::warning::WarningLimit;
use crate::{RuleError, Warning, WarningKind, parse_rule_variants};
use lines::{LineParts, is_alias, is_prose, starts_position};
use quadrille_game::notation::excerpt;
use quadrille_position::text::is_blank;
use quadrille_position::{Fen4Error, MAX_FEN4_BYTES, Mode, Position, Setup};
use rules::{CallerRules, StatedRules};
use std::io::{self, Read};

/// An iterator over the positions of a FEN4 file.
///
/// Blank lines, `#` comments and markup are passed over, and titles with a warning. A broken
/// position is an `Err`, and those after it are still read.
///
/// ```
/// use quadrille_pgn4::Fen4Reader;
///
/// let file = "My openings\n```\n4PC\n4PCo ;D1 20\n```";
/// let entries: Vec<_> = Fen4Reader::new(file.as_bytes()).collect::<Result<_, _>>()?;
/// assert_eq!((entries.len(), entries[1].line, entries[1].suffix.as_str()), (2, 4, "D1 20"));
/// # Ok::<(), quadrille_pgn4::Fen4FileError>(())
/// ```
#[derive(Debug)]
pub struct Fen4Reader<R> {
    source: Source<R>,
    choice: CallerRules,
    warning_limit: WarningLimit,
}

/// A position as it stands in a file.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fen4Entry {
    /// The position.
    pub position: Position,
    /// The line on which the position starts, from 1.
    pub line: usize,
    /// What follows the FEN4 after a `;`, such as a perft suite's counts.
    pub suffix: String,
    /// Warnings of a title or note around it, a guess at the encoding, or stated rules that do not apply.
    pub warnings: Vec<Warning>,
    /// Whether the position's mode is known, or only assumed.
    pub mode_source: ModeSource,
}

impl Fen4Entry {
    /// The fields of the [`suffix`](Self::suffix), but for those that state the mode and the rules.
    pub fn remarks(&self) -> impl Iterator<Item = &str> {
        let is_remark = |it: &&str| !it.is_empty() && !matches!(StatedRules::read(it), Some(Ok(_)));
        self.suffix.split(';').map(|field| field.trim_matches(is_blank)).filter(is_remark)
    }
}

/// Why a file gives no position where one should be. It displays the place and the cause.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Fen4FileError {
    /// The source failed or cannot be decoded, and nothing more is read.
    #[error("line {line}: cannot read on: {error}")]
    #[non_exhaustive]
    Io {
        /// The line in the file, from 1.
        line: usize,
        /// What the source said.
        error: io::Error,
    },
    /// The text is no position. After a text that is over [`MAX_FEN4_BYTES`], nothing more is read.
    #[error("line {line}{}: {}", column.map_or(String::new(), |at| format!(", column {at}")), error.message())]
    #[non_exhaustive]
    Fen4 {
        /// The line in the file, from 1.
        line: usize,
        /// The character in that line, unless the fault is of the whole position.
        column: Option<usize>,
        /// The fault, with its place in the position's own text.
        error: Fen4Error,
    },
}

/// The lines of one position, and the prose around it.
#[derive(Default)]
struct EntryLines {
    text: String,
    line: usize,
    /// The number of the last line in `text`.
    last_line: usize,
    suffix: Option<String>,
    slashes: usize,
    /// Whether a `{` of the FEN4's extra fields is still open.
    in_extras: bool,
    /// No further line can belong to this position.
    closed: bool,
    warnings: Vec<Warning>,
    /// The first line of prose, to blame if there is no position at all.
    prose: Option<(usize, String)>,
}

impl EntryLines {
    /// Takes in a line, unless it belongs to the next position.
    fn take(&mut self, number: usize, line: &str) -> bool {
        let LineParts { label, text, suffix } = LineParts::of(line, self.in_extras);
        let (started, starts) = (!self.text.is_empty(), starts_position(&text));
        let unfinished = started && !self.closed && (self.slashes < 13 || self.awaits_rank());
        if text.chars().all(is_blank) {
            if started && self.suffix.is_none() && number == self.last_line + 1 {
                self.suffix = suffix.map(Into::into);
            }
        } else if !starts && !unfinished && is_prose(&text) {
            self.note(number, &text);
            self.prose.get_or_insert((number, text));
            self.closed = started;
        } else if started && (starts || self.closed) {
            return false;
        } else {
            if !started {
                (self.line, self.last_line) = (number, number);
            }
            if label.contains(char::is_alphabetic) {
                self.note(number, label);
            }
            self.append(number, &text);
            self.closed = suffix.is_some() || is_alias(&text);
            self.suffix = suffix.map(Into::into);
        }
        true
    }

    /// Whether only the last of the 14 ranks is missing.
    fn awaits_rank(&self) -> bool {
        self.slashes == 13 && self.text.trim_end_matches(is_blank).ends_with('/')
    }

    fn append(&mut self, number: usize, text: &str) {
        let breaks = (number - self.last_line).min(MAX_FEN4_BYTES);
        self.text.extend(std::iter::repeat_n('\n', breaks));
        self.text += text;
        self.last_line = number;
        self.slashes += text.matches('/').count();
        self.in_extras = text.rfind(['{', '}']).map_or(self.in_extras, |at| &text[at..=at] == "{");
    }

    /// Warns of the first line of prose before the position, and of the first after it.
    fn note(&mut self, number: usize, text: &str) {
        if self.warnings.last().is_none_or(|last| last.line() <= self.line && number > self.line) {
            let message = format!("`{}` is passed over as a title or note", excerpt(text));
            self.warnings.push(Warning::new(WarningKind::Prose, number, message));
        }
    }
}

impl<R: Read> Fen4Reader<R> {
    /// Reads from `source`, which is decoded as the [`Reader`](crate::Reader) decodes it.
    ///
    /// Each position gets the mode and the rules that [its line](crate::fen4_line) states. Without
    /// those it gets today's rules for the mode that it [shows](Setup::likely_mode).
    pub fn new(source: R) -> Self {
        Self::on(Source::new(source))
    }

    pub(crate) fn on(source: Source<R>) -> Self {
        Self { source, choice: CallerRules::default(), warning_limit: WarningLimit::default() }
    }

    /// Takes a user's choice of a mode and of a `RuleVariants` list, each of which overrules the
    /// file. What is `None` is left to the file.
    ///
    /// # Errors
    ///
    /// If the list cannot be played.
    pub fn with_choice(
        mut self,
        mode: Option<Mode>,
        list: Option<&str>,
    ) -> Result<Self, RuleError> {
        let parse = |mode| list.map(|list| parse_rule_variants(mode, list)).transpose();
        self.choice.rules = parse(Mode::Teams)?.zip(parse(Mode::FreeForAll)?).map(Into::into);
        self.choice.mode = mode;
        Ok(self)
    }

    /// Reads in `mode`, and not in Teams, each position whose mode has to be
    /// [assumed](ModeSource::Assumed).
    #[must_use]
    pub fn assuming(mut self, mode: Mode) -> Self {
        self.choice.assumed = Some(mode);
        self
    }

    fn gather(&mut self) -> EntryLines {
        let mut gathered = EntryLines::default();
        while gathered.text.len() <= MAX_FEN4_BYTES {
            self.source.fill(MAX_FEN4_BYTES + 4);
            let (number, unread) = (self.source.place(0).0, self.source.unread());
            let Some(line) = unread.split_inclusive('\n').next() else { break };
            let text = line.trim_end_matches('\n');
            if text.len() > MAX_FEN4_BYTES && gathered.text.is_empty() {
                (gathered.text, gathered.line) = (text.into(), number);
            } else if text.len() > MAX_FEN4_BYTES || !gathered.take(number, text) {
                break;
            }
            self.source.consume(line.len());
        }
        gathered
    }
}

impl<R: Read> Iterator for Fen4Reader<R> {
    type Item = Result<Fen4Entry, Fen4FileError>;

    fn next(&mut self) -> Option<Self::Item> {
        let EntryLines { mut text, mut line, suffix, mut warnings, prose, .. } = self.gather();
        if self.source.unread().is_empty()
            && let Some(error) = self.source.failure.take()
        {
            return Some(Err(Fen4FileError::Io { line: self.source.place(0).0, error }));
        }
        if text.is_empty() {
            (line, text) = prose?;
        }
        if text.len() > MAX_FEN4_BYTES {
            self.source.close();
        }
        let suffix = suffix.unwrap_or_default();
        let read = text.parse().and_then(|setup: Setup| {
            let warn = |message| warnings.push(Warning::new(WarningKind::Assumed, line, message));
            let (rules, mode_source) = self.choice.rules(&setup, &suffix, warn);
            Ok((setup.build(rules)?, mode_source))
        });
        Some(match read {
            Ok((position, mode_source)) => {
                // Only the suffix is kept as text, so only there can a wrong guess at the encoding show.
                warnings.extend(self.source.guess_warning(&suffix, |_| line));
                self.warning_limit.apply(&mut warnings);
                Ok(Fen4Entry { position, line, suffix, warnings, mode_source })
            }
            Err(error) => {
                let (within, column) = error.place().unzip();
                Err(Fen4FileError::Fen4 { line: line + within.unwrap_or(1) - 1, column, error })
            }
        })
    }
}
