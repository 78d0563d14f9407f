//! What a search is asked for, and when it stops.

use crate::budget::less_overhead;
use quadrille_play::Clock;
use std::time::Duration;

/// What a search is asked for, and when it stops. `M` is the game's type of move.
///
/// A search stops at the first limit that it reaches. With no limit, it runs until it is told to stop
/// or has nothing left to find.
///
/// ```
/// use quadrille_search::Limits;
/// use std::time::Duration;
///
/// let limits = Limits::<u16>::new().nodes(1_000_000).time(Duration::from_secs(1)).lines(3);
/// assert_eq!(limits.line_count(), 3);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct Limits<M> {
    depth: Option<u32>,
    pub(crate) nodes: Option<u64>,
    pub(crate) time: Option<Duration>,
    pub(crate) clock: Option<Clock>,
    mate: Option<u32>,
    moves: Vec<M>,
    lines: usize,
}

impl<M> Default for Limits<M> {
    fn default() -> Self {
        Self::new()
    }
}

impl<M> Limits<M> {
    /// No limit, and one line.
    pub fn new() -> Self {
        let moves = Vec::new();
        Self { depth: None, nodes: None, time: None, clock: None, mate: None, moves, lines: 1 }
    }

    /// Stops after searching this many plies deep. 0 counts as 1.
    pub fn depth(self, plies: u32) -> Self {
        Self { depth: Some(plies.max(1)), ..self }
    }

    /// Stops after this many positions. On one thread, such a search always gives the same result.
    pub fn nodes(self, nodes: u64) -> Self {
        Self { nodes: Some(nodes), ..self }
    }

    /// Stops after this much time.
    pub fn time(self, time: Duration) -> Self {
        Self { time: Some(time), ..self }
    }

    /// Lets the engine choose how much of the mover's clock to spend.
    pub fn clock(self, clock: Clock) -> Self {
        Self { clock: Some(clock), ..self }
    }

    /// Looks for a forced win within this many plies, and stops at that depth if there is none.
    pub fn mate(self, plies: u32) -> Self {
        Self { mate: Some(plies.max(1)), ..self }
    }

    /// Chooses among these moves only. Illegal moves are ignored, and if none of the moves is legal,
    /// every legal move is searched.
    pub fn moves(self, moves: impl IntoIterator<Item = M>) -> Self {
        Self { moves: moves.into_iter().collect(), ..self }
    }

    /// Asks for this many best moves, each with its own line and score (MultiPV). 0 counts as 1.
    pub fn lines(self, lines: usize) -> Self {
        Self { lines: lines.max(1), ..self }
    }

    /// Multiplies the limits on nodes and on time by `numerator / denominator`.
    ///
    /// # Panics
    ///
    /// If `denominator` is 0.
    pub fn scaled(self, numerator: u32, denominator: u32) -> Self {
        let nodes =
            |nodes: u64| nodes.saturating_mul(numerator.into()).div_ceil(denominator.into());
        let time = |time: Duration| time.saturating_mul(numerator) / denominator;
        Self { nodes: self.nodes.map(nodes), time: self.time.map(time), ..self }
    }

    /// Leaves `overhead` of each move's time for delays outside the search, such as a network's.
    pub fn with_overhead(self, overhead: Duration) -> Self {
        let time = self.time.map(|time| time.saturating_sub(overhead));
        Self { time, clock: self.clock.map(|clock| less_overhead(clock, overhead)), ..self }
    }

    /// The depth of the last iteration: the lesser of [`depth`](Self::depth) and [`mate`](Self::mate).
    pub fn max_depth(&self) -> Option<u32> {
        self.depth.into_iter().chain(self.mate).min()
    }

    /// The number of plies given to [`mate`](Self::mate).
    pub fn mate_plies(&self) -> Option<u32> {
        self.mate
    }

    /// The number of [`lines`](Self::lines) that are asked for.
    pub fn line_count(&self) -> usize {
        self.lines
    }

    /// The `legal` moves that the search may choose from, in the same order. See [`moves`](Self::moves).
    pub fn root_moves(&self, legal: &[M]) -> Vec<M>
    where
        M: Copy + PartialEq,
    {
        let named: Vec<M> = legal.iter().copied().filter(|mv| self.moves.contains(mv)).collect();
        if named.is_empty() { legal.to_vec() } else { named }
    }
}
