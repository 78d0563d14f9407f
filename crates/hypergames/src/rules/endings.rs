//! What ends a game, besides checkmate.

use super::Region;
use crate::Side;
use serde::Deserialize;

/// What an ending means for the side that it befalls.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Fate {
    Win,
    #[default]
    Draw,
    Loss,
}

impl Fate {
    pub(crate) fn winner(self, side: Side) -> Option<Side> {
        match self {
            Self::Win => Some(side),
            Self::Draw => None,
            Self::Loss => Some(!side),
        }
    }
}

/// Some of a side's kinds, a bit for each.
pub(crate) type Kinds = u64;

#[derive(Clone, Debug)]
pub(crate) struct Endings {
    pub(crate) stalemate: Fate,
    /// How many occurrences of a position draw.
    pub(crate) repetition: Option<u32>,
    /// How many plies without a capture, a promotion or a pawn's move draw.
    pub(crate) ply_limit: Option<u32>,
    pub(crate) bare_king: bool,
    /// How many checks win; 0 if none do.
    pub(crate) checks: u8,
    /// By side: it wins with a piece of these kinds on one of these cells.
    pub(crate) goals: [Vec<(Kinds, Region)>; 2],
    /// By side: it loses when it has no piece left in any one of these groups.
    pub(crate) vital: [Vec<Kinds>; 2],
    /// Whether any of the last four applies, and so a game may end where there are moves.
    pub(crate) are_sudden: bool,
}
