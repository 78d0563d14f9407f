//! Scores: the search's integers, and what users are shown.

use std::fmt;

/// Centipawns for the side to move, or a mate counted down from [`MATE`]. It fits 16 bits.
pub(crate) type Value = i32;

/// No line is followed further.
pub(crate) const MAX_PLY: usize = 120;
pub(crate) const DRAW: Value = 0;
pub(crate) const MATE: Value = 32_000;
pub(crate) const INFINITE: Value = MATE + 1;
/// No evaluation is larger, so anything that is must be a mate.
pub(crate) const MAX_EVAL: Value = 30_000;

pub(crate) const fn win_in(plies: usize) -> Value {
    MATE - plies as Value
}

pub(crate) const fn loss_in(plies: usize) -> Value {
    -win_in(plies)
}

pub(crate) const fn is_win(value: Value) -> bool {
    value > MAX_EVAL
}

pub(crate) const fn is_loss(value: Value) -> bool {
    value < -MAX_EVAL
}

pub(crate) const fn is_decisive(value: Value) -> bool {
    value.abs() > MAX_EVAL
}

/// How many plies away the end of the game is, for a decisive value.
pub(crate) const fn plies_to_end(value: Value) -> u32 {
    (MATE - value.abs()) as u32
}

/// How good a line is for the player to move. It is displayed as in UCI: `cp 35`, `mate -2`.
///
/// A better score is the greater, and `-` gives it as the other team sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Score {
    /// An estimate. In Teams, a lead of 400 stands for odds of e to 1 in self-play. In
    /// free-for-all, it is the lead over the rivals in hundredths of a point.
    Centipawns(i32),
    /// The mover's team mates or takes a king by force, this many plies from now.
    WinIn(u32),
    /// The other team does, this many plies from now.
    LossIn(u32),
}

impl Score {
    pub(crate) fn of(value: Value) -> Self {
        match value {
            _ if is_win(value) => Self::WinIn(plies_to_end(value)),
            _ if is_loss(value) => Self::LossIn(plies_to_end(value)),
            _ => Self::Centipawns(value),
        }
    }

    /// The distance of a forced end in the winning team's moves, of which there are two to a round.
    /// It is negative for a loss.
    pub fn mate_in_moves(self) -> Option<i32> {
        match self {
            Self::Centipawns(_) => None,
            Self::WinIn(plies) => Some(plies.div_ceil(2).cast_signed()),
            Self::LossIn(plies) => Some(plies.div_ceil(2).cast_signed().wrapping_neg()),
        }
    }

    /// The score as analysis shows it: `+0.35`, or `#2` and `#-2` for a forced end.
    pub fn text(self) -> String {
        match self {
            Self::Centipawns(lead) => format!("{:+.2}", f64::from(lead) / 100.0),
            _ => format!("#{}", self.mate_in_moves().unwrap_or_default()),
        }
    }

    /// The share of a Teams game that the score promises, from 0 for a loss to 1 for a win.
    pub fn expectation(self) -> f64 {
        match self {
            Self::Centipawns(lead) => 1.0 / (1.0 + (-f64::from(lead) / ODDS_SCALE).exp()),
            Self::WinIn(_) => 1.0,
            Self::LossIn(_) => 0.0,
        }
    }
}

impl std::ops::Neg for Score {
    type Output = Self;

    fn neg(self) -> Self {
        match self {
            Self::Centipawns(lead) => Self::Centipawns(lead.saturating_neg()),
            Self::WinIn(plies) => Self::LossIn(plies),
            Self::LossIn(plies) => Self::WinIn(plies),
        }
    }
}

impl Ord for Score {
    fn cmp(&self, other: &Self) -> std::cmp::Ordering {
        let key = |score: &Self| match *score {
            Self::LossIn(plies) => (0, i64::from(plies)),
            Self::Centipawns(lead) => (1, lead.into()),
            Self::WinIn(plies) => (2, -i64::from(plies)),
        };
        key(self).cmp(&key(other))
    }
}

impl PartialOrd for Score {
    fn partial_cmp(&self, other: &Self) -> Option<std::cmp::Ordering> {
        Some(self.cmp(other))
    }
}

/// The lead that multiplies the odds of winning by e. The weights are fitted to it.
pub const ODDS_SCALE: f64 = 400.0;

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Centipawns(lead) => write!(f, "cp {lead}"),
            _ => write!(f, "mate {}", self.mate_in_moves().unwrap_or_default()),
        }
    }
}
