//! What a search has found.

use crate::{NodeCounter, Score};
use std::time::Duration;

/// What a search has found, after an iteration or at its end.
///
/// `M` is the game's type of move. `P` holds each player's prospects in a game such as free-for-all,
/// where one score cannot tell how everybody stands. Games of two sides have no prospects.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Report<M, P = ()> {
    lines: Vec<Line<M, P>>,
    depth: u32,
    selective_depth: u32,
    nodes: u64,
    time: Duration,
    /// How the game ends if the mover claims the win.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    claim: Option<P>,
}

/// The report for a game that is over: it has no lines.
impl<M, P> Default for Report<M, P> {
    fn default() -> Self {
        let time = Duration::ZERO;
        Self { lines: Vec::new(), depth: 0, selective_depth: 0, nodes: 0, time, claim: None }
    }
}

impl<M: Copy, P: Copy> Report<M, P> {
    /// The move to play. `None` only if the game is over.
    pub fn best_move(&self) -> Option<M> {
        self.lines.first().map(|line| line.moves[0])
    }

    /// The best line's score. `None` only if the game is over.
    pub fn score(&self) -> Option<Score> {
        self.lines.first().map(Line::score)
    }

    /// In free-for-all, what each player may expect from the game.
    ///
    /// If the mover can [`claim`](Self::claim) the win, this is that result. Otherwise it is the
    /// [prospects](Line::prospects) of the best line.
    pub fn prospects(&self) -> Option<P> {
        self.claim.or(self.lines.first()?.prospects)
    }

    /// In free-for-all, whether the mover can claim the win: resigning now would end the game with the
    /// mover alone in first place. Claiming is then at least as good as the best move.
    pub fn claim(&self) -> bool {
        self.claim.is_some()
    }

    /// The best lines, best first. Each begins with a different move.
    pub fn lines(&self) -> &[Line<M, P>] {
        &self.lines
    }

    /// The depth of the last completed iteration, in plies.
    pub fn depth(&self) -> u32 {
        self.depth
    }

    /// The length of the longest line that the search followed, in plies.
    pub fn selective_depth(&self) -> u32 {
        self.selective_depth
    }

    /// The number of positions searched, on all threads.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// How long the search has run.
    pub fn time(&self) -> Duration {
        self.time
    }

    /// The speed of the search.
    pub fn nodes_per_second(&self) -> u64 {
        (u128::from(self.nodes) * 1_000_000 / self.time.as_micros().max(1)) as u64
    }
}

/// How an engine makes a report.
impl<M, P> Report<M, P> {
    /// A report of `lines` after the iteration at `depth`. The nodes and the time come from `counter`,
    /// whose limits are [checked](NodeCounter::check_limits) on the way.
    ///
    /// Free-for-all ranks lines by place, and a worse place can come with more points. Readers expect
    /// scores never to rise down the list, so each is capped by the one above.
    pub fn new(mut lines: Vec<Line<M, P>>, depth: u32, counter: &mut NodeCounter<'_>) -> Self {
        for index in 1..lines.len() {
            lines[index].score = lines[index].score.min(lines[index - 1].score);
        }
        counter.check_limits();
        let (nodes, time) = (counter.control.nodes(), counter.control.elapsed());
        Self { lines, depth, selective_depth: counter.deepest as u32, nodes, time, claim: None }
    }

    /// Sets the final node count, which is known only once every thread has stopped.
    #[must_use]
    pub fn with_nodes(self, nodes: u64) -> Self {
        Self { nodes, ..self }
    }

    /// Sets the result that the mover can [`claim`](Self::claim), if there is one.
    #[must_use]
    pub fn with_claim(self, claim: Option<P>) -> Self {
        Self { claim, ..self }
    }
}

/// A move, the play that the engine expects after it, and the score that this play leads to.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Line<M, P = ()> {
    score: Score,
    moves: Vec<M>,
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    prospects: Option<P>,
}

impl<M, P: Copy> Line<M, P> {
    /// The score for the player who makes the first move.
    pub fn score(&self) -> Score {
        self.score
    }

    /// In free-for-all, what each player may expect after the first move. Free-for-all lines are
    /// ranked by these prospects, and not by their scores.
    pub fn prospects(&self) -> Option<P> {
        self.prospects
    }

    /// The moves in the order of play. There is at least one, and all are legal.
    pub fn moves(&self) -> &[M] {
        &self.moves
    }
}

/// How an engine makes a line.
impl<M, P> Line<M, P> {
    /// A line without prospects.
    ///
    /// # Panics
    ///
    /// If `moves` is empty.
    pub fn new(score: Score, moves: Vec<M>) -> Self {
        assert!(!moves.is_empty(), "a line has at least one move");
        Self { score, moves, prospects: None }
    }

    /// Adds the prospects after the first move.
    #[must_use]
    pub fn with_prospects(self, prospects: P) -> Self {
        Self { prospects: Some(prospects), ..self }
    }
}
