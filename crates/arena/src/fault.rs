//! What a bot can do wrong.

use std::fmt;

/// The most characters of a cause. It may quote a bot, whose lines can have any length.
const LONGEST_CAUSE: usize = 200;

/// The kinds of fault.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum FaultKind {
    /// The program ended, or closed its output.
    Crash,
    /// It gave no answer in time.
    Timeout,
    /// It wrote far too much without an answer.
    Flood,
    /// It played an illegal move, refused a legal one, or wrongly said that the game was over.
    Illegal,
}

impl FaultKind {
    pub(crate) const ALL: [Self; 4] = [Self::Crash, Self::Timeout, Self::Flood, Self::Illegal];

    /// The word for it in records and in JSON: `crash`, `timeout`, `flood` or `illegal`.
    pub fn name(self) -> &'static str {
        ["crash", "timeout", "flood", "illegal"][self as usize]
    }
}

/// What a bot did wrong. It is displayed as the words that follow the bot's name, on one line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    kind: FaultKind,
    cause: String,
}

impl Fault {
    pub(crate) fn new(kind: FaultKind, cause: impl fmt::Display) -> Self {
        let printable = |it: char| if it.is_control() { '\u{fffd}' } else { it };
        let whole = cause.to_string();
        let mut cause = String::from_iter(whole.chars().take(LONGEST_CAUSE).map(printable));
        cause.extend(whole.chars().nth(LONGEST_CAUSE).map(|_| '…'));
        Self { kind, cause }
    }

    pub(crate) fn illegal_move(text: &str, cause: impl fmt::Display) -> Self {
        Self::new(FaultKind::Illegal, format_args!("played `{text:.40}`: {cause}"))
    }

    /// Its kind.
    pub fn kind(&self) -> FaultKind {
        self.kind
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let did = ["crashed", "ran out of time", "flooded its output", "broke a rule"];
        write!(f, "{}: {}", did[self.kind as usize], self.cause)
    }
}

/// Why a [`Bot`](crate::Bot) gave no move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum NoMove {
    /// It answered `bestmove resign`.
    Resigns,
    /// It did something wrong, and has been stopped.
    Fault(Fault),
    /// The caller set the stop flag.
    Stopped,
}

impl From<Fault> for NoMove {
    fn from(fault: Fault) -> Self {
        Self::Fault(fault)
    }
}
