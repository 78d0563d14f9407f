//! Legal moves, as an origin and a set of destinations.

use super::State;
use crate::Move;
use crate::hyperboard::{Agonals, Cell, CellSet};
use crate::rules::{Castle, Kind, Power, SMALL_WORDS, resized};
use bitboard256::{cpu::Cpu, with_best_cpu};

impl<const W: usize> State<'_, W> {
    /// What the piece on `from` attacks, whatever stands there.
    #[inline(always)]
    pub(crate) fn attacks_from(&self, from: Cell, occupied: &CellSet<W>) -> CellSet<W> {
        let Some(man) = self.men[from.index()] else { return CellSet::EMPTY };
        match self.rules.kind(man) {
            Kind { is_pawn: true, .. } => self.rules.pawns[man.side() as usize].captures.from(from),
            kind => self.piece_attacks(kind, from, occupied),
        }
    }

    pub(crate) fn attacked_cells(&self, from: Cell) -> Vec<Cell> {
        self.attacks_from(from, &self.occupied()).iter().collect()
    }

    #[inline(always)]
    fn piece_attacks(&self, kind: &Kind, from: Cell, occupied: &CellSet<W>) -> CellSet<W> {
        let mut attacked = CellSet::EMPTY;
        if kind.rides != Agonals::NONE {
            attacked = self.rules.attacks.ride(kind.rides, from, occupied, &self.cache);
        }
        if let Some(Power::Leap(leaps)) =
            kind.leaps.map(|index| &self.rules.powers[usize::from(index)])
        {
            attacked |= leaps.from(from);
        }
        attacked
    }

    /// Calls `visit` with each origin, its destinations, and whether they promote.
    #[inline(always)]
    fn generate(&self, mut visit: impl FnMut(Cell, &CellSet<W>, bool)) {
        let (us, king) = (self.turn, self.kings[self.turn as usize]);
        let (ours, theirs, occupied) =
            (self.sides[us as usize], self.sides[!us as usize], self.occupied());
        let (dangers, pawns) = (self.dangers(&occupied), &self.rules.pawns[us as usize]);
        let mut pieces = ours;
        if W <= SMALL_WORDS && dangers.evasions.is_none() && !pawns.small.is_empty() {
            pieces -= self.plain_pawn_moves(ours - dangers.pinned, &occupied, &mut visit);
        }
        for from in &pieces {
            let Some(kind) = self.men[from.index()].map(|man| self.rules.kind(man)) else {
                continue;
            };
            let mut to;
            let mut passing = None;
            if kind.is_pawn {
                let captures = pawns.captures.from(from);
                passing = self.passing.filter(|passing| captures.contains(passing.skipped));
                to = captures & theirs;
                let is_free = |cell: &Cell| !occupied.contains(*cell);
                for push in pawns.pushes(from) {
                    if let Some(single) = push.single.filter(is_free) {
                        to.insert(single);
                        push.double
                            .filter(is_free)
                            .into_iter()
                            .for_each(|double| to.insert(double));
                    }
                }
            } else {
                to = self.piece_attacks(kind, from, &occupied) - ours;
            }

            if let Some(evasions) = dangers.evasions.filter(|_| from != king) {
                to &= evasions;
            }
            if from == king || dangers.evasions.is_some() || dangers.pinned.contains(from) {
                to = to.iter().filter(|&to| self.is_safe(from, to, to)).collect();
            }
            if let Some(passing) = passing {
                to.remove(passing.skipped);
                if self.is_safe(from, passing.skipped, passing.pawn) {
                    to.insert(passing.skipped);
                }
            }
            if kind.is_pawn && to.intersects(&self.promotion_zones[us as usize]) {
                visit(from, &(to & self.promotion_zones[us as usize]), true);
                to -= self.promotion_zones[us as usize];
            }
            if from == king && self.rights != 0 && dangers.evasions.is_none() {
                let held = self
                    .rules
                    .castles
                    .iter()
                    .enumerate()
                    .filter(|(index, _)| self.rights >> index & 1 != 0);
                held.filter(|(_, castle)| self.may_castle(castle, &occupied))
                    .for_each(|(_, castle)| to.insert(castle.king[1]));
            }
            visit(from, &to, false);
        }
    }

    /// The moves of the pawns among `free` that neither promote nor take en passant. Gives those pawns.
    #[inline(always)]
    fn plain_pawn_moves(
        &self,
        free: CellSet<W>,
        occupied: &CellSet<W>,
        visit: &mut impl FnMut(Cell, &CellSet<W>, bool),
    ) -> CellSet<W> {
        let (us, theirs) = (self.turn as usize, self.sides[!self.turn as usize]);
        let (Some(Power::Pawn), Some(&pawns)) = (self.rules.powers.first(), self.powers.first())
        else {
            return CellSet::EMPTY;
        };
        let special = self.passing.map_or(self.promotion_zones[us], |passing| {
            self.promotion_zones[us].with(passing.skipped)
        });
        let (table, mut done) = (&self.rules.pawns[us].small[..], pawns & free);
        for from in &(pawns & free) {
            let [captures, single, double] = &table[from.index()];
            let (captures, single) = (resized(captures), resized(single) - *occupied);
            let pushes =
                if single.is_empty() { single } else { single | (resized(double) - *occupied) };
            if (captures | pushes).intersects(&special) {
                done.remove(from);
            } else {
                visit(from, &(captures & theirs | pushes), false);
            }
        }
        done
    }

    #[inline]
    fn may_castle(&self, castle: &Castle, occupied: &CellSet<W>) -> bool {
        let (us, theirs) = (self.turn, &self.sides[!self.turn as usize]);
        if castle.right.side() != us || castle.gap.iter().any(|&cell| occupied.contains(cell)) {
            return false;
        }
        let after = occupied
            .without(castle.king[0])
            .without(castle.rook[0])
            .with(castle.king[1])
            .with(castle.rook[1]);
        castle.crossed.iter().all(|&cell| !self.is_attacked(us, cell, occupied, theirs))
            && !self.is_attacked(us, castle.king[1], &after, theirs)
    }

    pub(crate) fn count_moves(&self) -> usize {
        if W > SMALL_WORDS {
            return self.count_here();
        }
        // For its population count, and so that the attack look-ups are inlined.
        with_best_cpu!(|cpu| cpu.enter(
            #[inline(always)]
            || self.count_here()
        ))
    }

    #[inline(always)]
    fn count_here(&self) -> usize {
        let mut count = 0;
        self.generate(
            #[inline(always)]
            |_, to, promotes| {
                count += to.len() * if promotes { self.rules.promotions.len() } else { 1 }
            },
        );
        count
    }

    pub(crate) fn append_moves(&self, moves: &mut Vec<Move>) {
        self.generate(|from, to, promotes| {
            for to in to {
                if promotes {
                    moves.extend(self.rules.promotions.iter().map(|&letter| Move {
                        from,
                        to,
                        promotion: Some(letter),
                    }));
                } else {
                    moves.push(Move { from, to, promotion: None });
                }
            }
        });
    }

    /// `moves` is room to work in, and is left as it was.
    pub(crate) fn perft(&mut self, depth: u32, moves: &mut Vec<Move>) -> u128 {
        if depth < 2 {
            return if depth == 0 { 1 } else { self.count_moves() as u128 };
        }
        let (start, mut count) = (moves.len(), 0);
        self.append_moves(moves);
        for index in start..moves.len() {
            let undo = self.do_move(moves[index]);
            count += self.perft(depth - 1, moves);
            self.undo_move(undo);
        }
        moves.truncate(start);
        count
    }
}
