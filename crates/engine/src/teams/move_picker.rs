//! Move ordering. Moves are generated in stages, since most nodes are settled by the first few.

use super::Search;
use super::candidate::{Candidate, is_noisy};
use super::history::{History, PieceTo, QuietScorer};
use super::move_queue::{MoveQueue, NO_MOVE};
use super::threats::Threats;
use crate::ordering::kind_at;
use crate::see::{material_gain, piece_value, see_ge};
use quadrille_attacks::Backend;
use quadrille_geometry::{ColorSet, SquareSet};
use quadrille_movegen::{MoveGen, Selection};
use quadrille_position::{CheckInfo, Move, PieceKind, Position};

/// Ranks a safe check above most quiet moves, since in Teams a check wins a tempo for two attackers.
const CHECK_BONUS: i32 = 12_000;
/// Even a check that loses the piece may win more for the partner.
const LOSING_CHECK_BONUS: i32 = 3_000;

// The tags of quiet moves in the queue.
const NO_CHECK: u8 = 0;
const SAFE_CHECK: u8 = 1;
const LOSING_CHECK: u8 = 2;
/// A check by a promotion to a lesser piece, whose exchange is not worked out.
const PROMOTING_CHECK: u8 = 3;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    HashMove,
    GenerateNoisy,
    WinningNoisy,
    Refutations,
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

/// Yields each legal move once, likeliest first. Call [`release`](Self::release) when done.
pub(super) struct MovePicker {
    wanted: Wanted,
    stage: Stage,
    checked: ColorSet,
    /// The hash move, killers and countermove that were yielded early, and must not come again.
    early: [Move; 4],
    refutations_tried: usize,
    losing_tried: usize,
    queue: MoveQueue,
}

impl MovePicker {
    /// The players in `checked` are those in check now.
    #[inline(always)]
    pub(super) fn new<B: Backend>(
        search: &Search<B>,
        hash_move: Option<Move>,
        checked: ColorSet,
        wanted: Wanted,
    ) -> Self {
        let (mut early, mut stage) = ([NO_MOVE; 4], Stage::GenerateNoisy);
        if let Some(mv) = hash_move
            && (wanted == Wanted::All || is_noisy(&search.position, mv))
            && search.position.is_legal(mv)
        {
            (early[0], stage) = (mv, Stage::HashMove);
        }
        let queue = MoveQueue::new(&search.stack);
        Self { wanted, stage, checked, early, refutations_tried: 0, losing_tried: 0, queue }
    }

    #[inline(always)]
    pub(super) fn release<B>(self, search: &mut Search<B>) {
        self.queue.release(&mut search.stack);
    }

    /// Generates a new picker's first moves, and returns `false` if it will surely yield none. The
    /// caller then need not find the check squares.
    #[inline(always)]
    pub(super) fn start<B: Backend>(&mut self, search: &mut Search<B>) -> bool {
        if self.stage == Stage::HashMove {
            return true;
        }
        self.generate_noisy(search);
        self.wanted != Wanted::Winning || !self.queue.is_empty()
    }

    #[inline(always)]
    pub(super) fn next<B: Backend>(
        &mut self,
        search: &mut Search<B>,
        info: &CheckInfo<B>,
    ) -> Option<Candidate> {
        if self.stage == Stage::HashMove {
            self.stage = Stage::GenerateNoisy;
            let (position, mv) = (&search.position, self.early[0]);
            return Some(Candidate::new(position, info, mv, is_noisy(position, mv)));
        }
        if self.stage == Stage::GenerateNoisy {
            self.generate_noisy(search);
        }
        if self.stage == Stage::WinningNoisy {
            while let Some((mv, _)) = self.queue.take_best(&mut search.stack) {
                let (position, mut checked) = (&search.position, self.checked);
                let best = Candidate::new(position, info, mv, true);
                if best.checks {
                    checked |= info.direct_checks(position, mv);
                }
                if best.wins(search.backend, position, checked, 0) {
                    return Some(Candidate { loses: Some(false), ..best });
                }
                self.queue.set_aside(&mut search.stack, mv);
            }
            self.stage = Stage::Refutations;
        }
        if self.wanted == Wanted::Winning {
            return None;
        }
        if self.stage == Stage::Refutations {
            if let Some(mv) = self.next_refutation(search) {
                return Some(Candidate::new(&search.position, info, mv, false));
            }
            self.generate_quiet(search, info);
        }
        if self.stage == Stage::Quiet {
            if let Some((mv, tag)) = self.queue.take_best(&mut search.stack) {
                let loses = [None, Some(false), Some(true), None][usize::from(tag)];
                return Some(Candidate {
                    loses,
                    ..Candidate::new(&search.position, info, mv, false)
                });
            }
            self.stage = Stage::LosingNoisy;
        }
        let mv = self.queue.set_aside_move(&search.stack, self.losing_tried)?;
        self.losing_tried += 1;
        Some(Candidate { loses: Some(true), ..Candidate::new(&search.position, info, mv, true) })
    }

    /// Drops the quiet moves that are left, except checks.
    #[inline(always)]
    pub(super) fn keep_tactical<B: Backend>(&mut self, search: &mut Search<B>) {
        if self.wanted == Wanted::All && self.stage == Stage::Quiet {
            self.queue.keep_tagged(&mut search.stack);
        }
        self.wanted = Wanted::Tactical;
    }

    /// Starts to load the table's entry for the move that waits next. Memory takes longer to answer
    /// than a move takes to make, so it is asked a move ahead.
    #[inline(always)]
    pub(super) fn prefetch_next<B: Backend>(&mut self, search: &Search<B>) {
        if let Some(mv) = self.queue.peek(&search.stack) {
            search.table.prefetch(search.position.hash_after(mv));
        }
    }

    #[inline(always)]
    fn next_refutation<B: Backend>(&mut self, search: &Search<B>) -> Option<Move> {
        while self.wanted == Wanted::All && self.refutations_tried < 3 {
            let refutation = search.refutations()[self.refutations_tried];
            self.refutations_tried += 1;
            if let Some(mv) = refutation
                && !is_among(mv, self.early)
                && !is_noisy(&search.position, mv)
                && search.position.is_legal(mv)
            {
                self.early[self.refutations_tried] = mv;
                return refutation;
            }
        }
        None
    }

    #[inline(always)]
    fn generate_noisy<B: Backend>(&mut self, search: &mut Search<B>) {
        self.stage = Stage::WinningNoisy;
        search.position.fill_moves(Selection::Captures, &mut search.generated);
        let (position, us) = (&search.position, search.position.turn());
        let last_step = SquareSet::row(us, position.rules().promotion_rank() - 2);
        let pawns = search.backend.wide(position.by_color(us)) & position.by_kind(PieceKind::Pawn);
        if !search.generated.is_empty() || pawns.intersects(last_step) {
            search.backend.enter(
                #[inline(always)]
                || self.rank_noisy(search, (pawns & last_step).get()),
            );
        }
    }

    /// Queues the captures that were generated, and the promotions of the pawns on `promoting`.
    #[inline(always)]
    fn rank_noisy<B: Backend>(&mut self, search: &mut Search<B>, promoting: SquareSet) {
        let Search { backend, position, history, generated, stack, .. } = search;
        let (hash_move, promoting) = (self.early[0], backend.wide(promoting));
        // No row of the board has more than 14 pawns.
        self.queue.refill(
            stack,
            generated.len() + 14,
            #[inline(always)]
            |slots| {
                for &mv in generated.iter() {
                    if mv != hash_move {
                        slots.push(mv, noisy_rank(position, history, mv), 0);
                    }
                }
                for from in promoting.squares() {
                    if let Some(to) = from.step(position.turn().forward())
                        && let Some(mv) = Move::promoting(from, to, PieceKind::Queen)
                        && mv != hash_move
                        && position.is_legal(mv)
                    {
                        slots.push(mv, noisy_rank(position, history, mv), 0);
                    }
                }
            },
        );
    }

    #[inline(always)]
    fn generate_quiet<B: Backend>(&mut self, search: &mut Search<B>, info: &CheckInfo<B>) {
        self.stage = Stage::Quiet;
        search.position.fill_moves(Selection::Quiets, &mut search.generated);
        search.backend.enter(
            #[inline(always)]
            || self.rank_quiet(search, info),
        );
    }

    /// Queues the quiet moves that were generated.
    #[inline(always)]
    fn rank_quiet<B: Backend>(&mut self, search: &mut Search<B>, info: &CheckInfo<B>) {
        let scorer = QuietScorer::new(search.history, search.continuation_rows(), &search.position);
        let Search { backend, position, generated, stack, .. } = search;
        let Self { early, checked, wanted, .. } = *self;
        // When only checks are wanted, they are too few to pay for finding the threats.
        let threats = match wanted {
            Wanted::All => Threats::new(*backend, position),
            _ => Threats::default(),
        };
        self.queue.refill(
            stack,
            generated.len(),
            #[inline(always)]
            |slots| {
                for &mv in generated.iter() {
                    if let Some(kind) = mv.promotion() {
                        if kind != PieceKind::Queen && !is_among(mv, early) {
                            let checks = info.squares(kind).intersects(mv.to());
                            slots.push(
                                mv,
                                -CHECK_BONUS,
                                if checks { PROMOTING_CHECK } else { NO_CHECK },
                            );
                        }
                        continue;
                    }
                    let kind = kind_at(position, mv.from());
                    let checks = info.squares(kind).get().contains(mv.to());
                    if !checks && wanted != Wanted::All || is_among(mv, early) {
                        continue;
                    }
                    let (bonus, tag) = match checks {
                        false => (0, NO_CHECK),
                        true if see_ge(*backend, position, mv, kind, 0, checked) => {
                            (CHECK_BONUS, SAFE_CHECK)
                        }
                        true => (LOSING_CHECK_BONUS, LOSING_CHECK),
                    };
                    let bonus = bonus + threats.bonus(kind, mv, checks);
                    slots.push(mv, scorer.score(kind, mv) + bonus, tag);
                }
            },
        );
    }
}

/// The most valuable victim comes first, and then the cheapest attacker.
#[inline(always)]
fn noisy_rank(position: &Position, history: &History, mv: Move) -> i32 {
    let (kind, victim) = (kind_at(position, mv.from()), kind_at(position, mv.to()));
    let score = history.of_capture(PieceTo::new(position.turn(), kind, mv), victim);
    16 * material_gain(position, mv) - piece_value(kind).min(1200) + score / 2
}

/// Compares all four at once, with no branch between.
#[inline(always)]
fn is_among(mv: Move, [a, b, c, d]: [Move; 4]) -> bool {
    (mv == a) | (mv == b) | (mv == c) | (mv == d)
}
