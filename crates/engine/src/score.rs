//! Scores: the search's integers, and what users are shown.

pub(crate) use quadrille_search::value::*;
use std::fmt;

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
