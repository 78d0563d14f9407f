//! Move ordering. Moves are generated in stages, since most nodes are settled by the first few.

use super::Search;
use super::checks::{CheckSquares, Checks};
use crate::exchange::{booty, wins_at_least, worth};
use crate::geometry::SquareSet;
use crate::movegen::attacks::Backend;
use crate::movegen::{MoveGen, Selection};
use crate::position::{Move, PieceKind, Position};

/// Lifts a safe check above most quiet moves: here a check wins a tempo for two attackers.
const CHECK_BONUS: i32 = 12_000;

/// A capture, or a promotion to a queen.
#[inline(always)]
pub(super) fn is_noisy(position: &Position, mv: Move) -> bool {
    position.is_capture(mv) || mv.promotion() == Some(PieceKind::Queen)
}

#[derive(Clone, Copy)]
pub(super) struct Candidate {
    mv: Move,
    rank: i32,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Stage {
    Hashed,
    GenerateNoisy,
    WinningNoisy,
    Refutations,
    GenerateQuiet,
    Quiet,
    LosingNoisy,
}

/// Which of the moves that are left a picker still yields.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Wanted {
    All,
    /// Noisy moves and quiet checks.
    Tactical,
    /// Noisy moves that do not lose material.
    Winning,
}

/// Yields each legal move once, likeliest first. Its moves lie on top of the search's stack of
/// candidates, and [`release`](Self::release) takes them off.
pub(super) struct Picker {
    pub(super) wanted: Wanted,
    stage: Stage,
    checks: Checks,
    /// The hashed move and the refutations, which have had their turn.
    early: [Option<Move>; 4],
    refutations_tried: usize,
    /// The losing noisy moves are set aside from `base` up to `losing`.
    base: usize,
    losing: usize,
    next: usize,
}

impl Picker {
    #[inline(always)]
    pub(super) fn new<B>(
        search: &Search<B>,
        hashed: Option<Move>,
        checks: Checks,
        wanted: Wanted,
    ) -> Self {
        let (base, early) = (search.candidates.len(), [hashed, None, None, None]);
        let stage = Stage::Hashed;
        Self { wanted, stage, checks, early, refutations_tried: 0, base, losing: base, next: base }
    }

    #[inline(always)]
    pub(super) fn release<B>(self, search: &mut Search<B>) {
        search.candidates.truncate(self.base);
    }

    /// Whether the last move was a noisy one that loses material.
    #[inline(always)]
    pub(super) fn is_at_losing_moves(&self) -> bool {
        self.stage == Stage::LosingNoisy
    }

    #[inline(always)]
    pub(super) fn next<B: Backend>(
        &mut self,
        search: &mut Search<B>,
        squares: &CheckSquares,
    ) -> Option<Move> {
        if self.stage == Stage::Hashed {
            self.stage = Stage::GenerateNoisy;
            if let Some(mv) = self.early[0]
                && (self.wanted == Wanted::All || is_noisy(&search.position, mv))
                && search.position.is_legal(mv)
            {
                return Some(mv);
            }
            self.early[0] = None;
        }
        if self.stage == Stage::GenerateNoisy {
            self.stage = Stage::WinningNoisy;
            self.generate_noisy(search);
        }
        if self.stage == Stage::WinningNoisy {
            while let Some(best) = self.take_best(&mut search.candidates) {
                let checked = self.checks.checked | squares.given_by(&search.position, best.mv);
                if wins_at_least(&search.position, best.mv, checked, 0) {
                    return Some(best.mv);
                }
                search.candidates[self.losing] = best;
                self.losing += 1;
            }
            self.stage = Stage::Refutations;
        }
        if self.wanted == Wanted::Winning {
            return None;
        }
        if self.stage == Stage::Refutations {
            if let Some(mv) = self.next_refutation(search) {
                return Some(mv);
            }
            self.stage = Stage::GenerateQuiet;
        }
        if self.stage == Stage::GenerateQuiet {
            self.stage = Stage::Quiet;
            self.generate_quiet(search, squares);
        }
        if self.stage == Stage::Quiet {
            if let Some(best) = self.take_best(&mut search.candidates) {
                return Some(best.mv);
            }
            (self.stage, self.next) = (Stage::LosingNoisy, self.base);
        }
        self.next += 1;
        (self.next <= self.losing).then(|| search.candidates[self.next - 1].mv)
    }

    /// Drops the quiet moves that are left, except checks.
    #[inline(always)]
    pub(super) fn keep_tactical<B>(&mut self, search: &mut Search<B>, squares: &CheckSquares) {
        if self.wanted == Wanted::All && self.stage == Stage::Quiet {
            let mut kept = self.next;
            for index in self.next..search.candidates.len() {
                let candidate = search.candidates[index];
                if !squares.given_by(&search.position, candidate.mv).is_empty() {
                    search.candidates[kept] = candidate;
                    kept += 1;
                }
            }
            search.candidates.truncate(kept);
        }
        self.wanted = Wanted::Tactical;
    }

    #[inline(always)]
    fn take_best(&mut self, candidates: &mut [Candidate]) -> Option<Candidate> {
        let waiting = &mut candidates[self.next..];
        let (mut best, mut rank) = (0, waiting.first()?.rank);
        for (index, candidate) in waiting.iter().enumerate() {
            if candidate.rank > rank {
                (best, rank) = (index, candidate.rank);
            }
        }
        waiting.swap(0, best);
        self.next += 1;
        Some(waiting[0])
    }

    #[inline(always)]
    fn next_refutation<B: Backend>(&mut self, search: &Search<B>) -> Option<Move> {
        while self.wanted == Wanted::All && self.refutations_tried < 3 {
            let refutation = search.refutations()[self.refutations_tried];
            self.refutations_tried += 1;
            if let Some(mv) = refutation
                && !self.early.contains(&refutation)
                && !is_noisy(&search.position, mv)
                && search.position.is_legal(mv)
            {
                self.early[self.refutations_tried] = refutation;
                return refutation;
            }
        }
        None
    }

    /// The most valuable victim comes first, and then the cheapest attacker.
    #[inline(always)]
    fn generate_noisy<B: Backend>(&self, search: &mut Search<B>) {
        search.position.fill_moves(Selection::Captures, &mut search.generated);
        for index in 0..search.generated.len() {
            self.add_noisy(search, search.generated[index]);
        }
        let (position, us) = (&search.position, search.position.turn());
        let last_step = SquareSet::row(us, position.rules().promotion_rank() - 2);
        for from in position.pieces(us, PieceKind::Pawn) & last_step {
            if let Some(to) = from.step(us.forward())
                && let Some(mv) = Move::promoting(from, to, PieceKind::Queen)
                && search.position.is_legal(mv)
            {
                self.add_noisy(search, mv);
            }
        }
    }

    #[inline(always)]
    fn add_noisy<B: Backend>(&self, search: &mut Search<B>, mv: Move) {
        if Some(mv) != self.early[0] {
            let attacker = search.position.piece_at(mv.from());
            let risk = attacker.map_or(0, |piece| worth(piece.kind()).min(1200));
            let rank = 16 * booty(&search.position, mv) - risk + search.capture_history(mv) / 2;
            search.candidates.push(Candidate { mv, rank });
        }
    }

    #[inline(always)]
    fn generate_quiet<B: Backend>(&self, search: &mut Search<B>, squares: &CheckSquares) {
        search.position.fill_moves(Selection::Quiets, &mut search.generated);
        let rows = search.continuation_rows();
        for index in 0..search.generated.len() {
            let mv = search.generated[index];
            let victims = squares.given_by(&search.position, mv);
            if victims.is_empty() && self.wanted != Wanted::All
                || self.early.contains(&Some(mv))
                || mv.promotion() == Some(PieceKind::Queen)
            {
                continue;
            }
            let mut rank = search.quiet_history(&rows, mv);
            if !victims.is_empty() && wins_at_least(&search.position, mv, self.checks.checked, 0) {
                rank += CHECK_BONUS;
            }
            search.candidates.push(Candidate { mv, rank });
        }
    }
}
