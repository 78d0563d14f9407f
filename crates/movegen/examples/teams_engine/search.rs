//! Alpha-beta search with iterative deepening, a hash table and a quiescence search.
//!
//! The turn always passes to the other team, so the search is that of two-player chess. There is one
//! new way to lose: a king can be taken, since three others move between its player's turns.

use crate::eval::{evaluate, value};
use quadrille_movegen::position::{Move, Position};
use quadrille_movegen::{MoveGen, MoveList, Selection};
use std::cmp::Reverse;
use std::time::Instant;

/// The score of a win on the spot. A win in `n` plies scores `n` less.
const WIN: i32 = 30_000;
const MAX_PLY: i32 = 64;
/// Four armies can trade for a long time, so captures are followed for one round only.
const QUIESCENCE_PLIES: i32 = 4;
const TABLE_SLOTS: usize = 1 << 18;

/// A search ends at the first limit that it reaches.
#[derive(Clone, Copy)]
pub(crate) struct Limits {
    pub(crate) depth: u64,
    pub(crate) nodes: u64,
    pub(crate) deadline: Option<Instant>,
}

/// What one depth has found.
pub(crate) struct Progress {
    pub(crate) depth: i32,
    pub(crate) score: i32,
    pub(crate) nodes: u64,
    pub(crate) best: Move,
}

/// What is kept from one search to the next.
pub(crate) struct Engine {
    /// The hash of a position, and the move that was best there.
    table: Vec<Option<(u64, Move)>>,
}

impl Engine {
    pub(crate) fn new() -> Self {
        Self { table: vec![None; TABLE_SLOTS] }
    }

    /// The best move, unless there is no move. `earlier` has the hashes of the game so far.
    pub(crate) fn think(
        &mut self,
        position: &Position,
        earlier: &[u64],
        limits: Limits,
        mut report: impl FnMut(Progress),
    ) -> Option<Move> {
        let mut best = *position.legal_moves().first()?;
        let mut search = Search {
            position: position.clone(),
            path: earlier.to_vec(),
            table: &mut self.table,
            killers: [None; MAX_PLY as usize],
            limits,
            nodes: 0,
        };
        for depth in 1..=limits.depth.min(MAX_PLY as u64) as i32 {
            let Some(score) = search.alpha_beta(depth, 0, -WIN, WIN) else { break };
            best = search.hash_move().unwrap_or(best);
            report(Progress { depth, score, nodes: search.nodes, best });
            if score.abs() >= WIN - depth {
                break;
            }
        }
        Some(best)
    }
}

struct Search<'a> {
    position: Position,
    /// The hashes of the positions that led to this one.
    path: Vec<u64>,
    table: &'a mut [Option<(u64, Move)>],
    /// For each ply, the quiet move that last refuted a position there.
    killers: [Option<Move>; MAX_PLY as usize],
    limits: Limits,
    nodes: u64,
}

impl Search<'_> {
    /// The score for the team that is to move, or `None` once a limit is reached. With no depth left
    /// it tries only captures and promotions, unless a king of that team is in check.
    fn alpha_beta(&mut self, depth: i32, ply: i32, mut alpha: i32, beta: i32) -> Option<i32> {
        self.count_node()?;
        if self.position.is_over() {
            return Some(ply - WIN); // The last move took a king.
        }
        if ply > 0 && self.is_drawn() {
            return Some(0);
        }
        if ply == MAX_PLY || depth <= -QUIESCENCE_PLIES {
            return Some(evaluate(&self.position));
        }

        let in_check = self.position.in_check();
        let (mut best, mut moves) = (-WIN, MoveList::new());
        // A check on the partner is as urgent, since the next enemy may take that king.
        if depth > 0 || in_check || self.position.is_checked(self.position.turn().opposite()) {
            self.position.fill_moves(Selection::All, &mut moves);
            if moves.is_empty() {
                return Some(if in_check { ply - WIN } else { 0 });
            }
        } else {
            // The mover need not capture, and so can keep the present score.
            best = evaluate(&self.position);
            if best >= beta {
                return Some(best);
            }
            self.position.fill_moves(Selection::CapturesAndPromotions, &mut moves);
            moves.retain(|mv| !self.loses_material(mv));
        }

        let (hash_move, killer, mut best_move) =
            (self.hash_move(), self.killers[ply as usize], None);
        moves.sort_unstable_by_key(|&mv| {
            Reverse((Some(mv) == hash_move, self.urgency(mv), Some(mv) == killer))
        });
        for &mv in &moves {
            alpha = alpha.max(best);
            self.path.push(self.position.hash());
            let undo = self.position.do_move(mv);
            let score = -self.alpha_beta(depth - 1, ply + 1, -beta, -alpha)?;
            self.position.undo_move(undo);
            self.path.pop();
            best = best.max(score);
            if score > alpha {
                best_move = Some(mv);
            }
            if score >= beta {
                if !self.position.is_capture(mv) {
                    self.killers[ply as usize] = Some(mv);
                }
                break;
            }
        }
        if let Some(mv) = best_move {
            let hash = self.position.hash();
            self.table[hash as usize % TABLE_SLOTS] = Some((hash, mv));
        }
        Some(best)
    }

    fn count_node(&mut self) -> Option<()> {
        self.nodes += 1;
        let is_late = self.nodes.is_multiple_of(1024)
            && self.limits.deadline.is_some_and(|deadline| Instant::now() >= deadline);
        (!is_late && self.nodes <= self.limits.nodes).then_some(())
    }

    /// Whether the position has occurred before, or each player has made fifty idle moves.
    fn is_drawn(&self) -> bool {
        let clock = usize::from(self.position.clock());
        clock >= 200 || self.path.iter().rev().take(clock).any(|&hash| hash == self.position.hash())
    }

    fn hash_move(&self) -> Option<Move> {
        let (hash, mv) = self.table[self.position.hash() as usize % TABLE_SLOTS]?;
        (hash == self.position.hash() && self.position.is_legal(mv)).then_some(mv)
    }

    /// What the move takes or promotes to.
    fn gain(&self, mv: Move) -> i32 {
        let taken = self.position.captured(mv).into_iter().flatten().map(|piece| piece.kind());
        taken.chain(mv.promotion()).map(value).sum()
    }

    fn stake(&self, mv: Move) -> i32 {
        self.position.piece_at(mv.from()).map_or(0, |piece| value(piece.kind()))
    }

    /// Large gains come first, each by the smallest piece. Quiet moves get 0.
    fn urgency(&self, mv: Move) -> i32 {
        match self.gain(mv) {
            0 => 0,
            gain => 1000 * gain - self.stake(mv),
        }
    }

    /// Whether the piece is worth more than it gains, and lands where an enemy can take it.
    fn loses_material(&self, mv: Move) -> bool {
        let (position, us) = (&self.position, self.position.turn());
        self.stake(mv) > self.gain(mv)
            && position.attackers(mv.to()).intersects(position.enemies(us))
    }
}
