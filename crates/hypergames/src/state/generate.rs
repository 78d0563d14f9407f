//! The one legal move generator.
//!
//! Checks and pins are found once, and restrict the destinations of all pieces. The few pieces that
//! need more care are left to `exceptions.rs`.

use super::State;
use super::sink::Sink;
use crate::Move;
use crate::rules::kind::{Generator, Kind, SMALL_WORDS, Shifts};
use crate::rules::reach::Reach;
use crate::rules::resized;
use bitboard256::{cpu::Cpu, with_narrow_cpu};
use quadrille_hyperboard::{Cell, CellSet, Leaps};

impl<const W: usize> State<W> {
    #[inline(never)]
    pub(super) fn reach(&self, reach: &Reach, from: Cell, occupied: &CellSet<W>) -> CellSet<W> {
        reach.from(from, occupied, |agonals| {
            self.rules.attacks.ride(agonals, from, occupied, &self.cache)
        })
    }

    /// The cells that a piece could move to if it could capture pieces of either side. En passant and
    /// the piece's region are ignored.
    #[inline(always)]
    pub(super) fn destinations(
        &self,
        kind: &Kind,
        from: Cell,
        occupied: &CellSet<W>,
    ) -> CellSet<W> {
        if let Generator::PlainLeaper(leaps) = &kind.generator {
            return Leaps::from(leaps, from);
        }
        let mut to = CellSet::EMPTY;
        for (reach, cells) in
            [(&kind.both, !to), (&kind.quiet, !*occupied), (&kind.capture, *occupied)]
        {
            if !reach.is_empty() {
                to |= self.reach(reach, from, occupied) & cells;
            }
        }
        for run in kind.long_steps.from(from) {
            for &cell in run.cells.iter().take_while(|&&cell| !occupied.contains(cell)) {
                to.insert(cell);
            }
        }
        to
    }

    /// Whether a variant's own way to win has ended the game, so that no move is legal.
    #[inline(always)]
    pub(super) fn is_won_by_rule(&self) -> bool {
        self.rules.endings.has_variant_wins && self.variant_win().is_some()
    }

    /// Gives `sink` every legal move or, with `noisy`, only the captures and promotions.
    #[inline(always)]
    fn generate(&self, cpu: impl Cpu, noisy: bool, sink: &mut impl Sink) {
        if self.is_won_by_rule() {
            return;
        }
        let (us, occupied) = (self.turn as usize, self.occupied());
        let wanted = if noisy { self.sides[1 - us] } else { !self.sides[us] };
        let safety = self.king_safety(&occupied);
        let (mut needs_test, mut exceptions) = (safety.needs_test, CellSet::EMPTY);
        if let Some(en_passant) = self.flags.en_passant {
            needs_test |= self.en_passant_takers(en_passant);
        }
        for (kinds, sets) in self.rules.kinds.iter().zip(&self.kinds) {
            let (kind, pieces) = (&kinds[us], sets[us]);
            if pieces.is_empty() {
                continue;
            }
            let wanted = wanted & resized(&kind.bounds);
            if let Some(king) = self.kings[us].filter(|_| kind.is_royal) {
                let steps = self.destinations(kind, king, &occupied) & wanted;
                sink.piece(king, &self.safe_steps(king, steps, &occupied));
                continue;
            }
            let exceptional = pieces & (needs_test | resized(&kind.exceptions));
            exceptions |= exceptional;
            self.usual_moves(
                cpu,
                kind,
                pieces - exceptional,
                wanted & safety.targets,
                &occupied,
                sink,
            );
        }
        if !exceptions.is_empty() {
            self.exceptions(&exceptions, noisy, &safety, sink);
        }
        if self.flags.rights != 0 && !noisy && !safety.in_check {
            self.castling(&occupied, sink);
        }
    }

    #[inline(always)]
    fn usual_moves(
        &self,
        cpu: impl Cpu,
        kind: &Kind,
        pieces: CellSet<W>,
        targets: CellSet<W>,
        occupied: &CellSet<W>,
        sink: &mut impl Sink,
    ) {
        match &kind.generator {
            Generator::Plain | Generator::PlainRider(_) => {
                let Self { rules, cache, .. } = self;
                for from in &pieces {
                    if W > 4
                        && let Generator::PlainRider(neighbours) = &kind.generator
                        && self.is_hemmed_in(neighbours, from)
                    {
                        continue;
                    }
                    let to = kind.both.from(
                        from,
                        occupied,
                        #[inline(always)]
                        |agonals| rules.attacks.ride_inside(cpu, agonals, from, occupied, cache),
                    );
                    sink.piece(from, &(to & targets));
                }
            }
            Generator::PlainLeaper(leaps) if W <= SMALL_WORDS => {
                for from in &pieces {
                    sink.piece(from, &(Leaps::from(leaps, from) & targets));
                }
            }
            Generator::Shifts(shifts) if shifts.are_cheaper(&pieces) => {
                Self::shifts(shifts, kind.long_steps.length, pieces, targets, occupied, sink);
            }
            Generator::Shifts(_) | Generator::Leaper if W > SMALL_WORDS => {
                Self::leaps(kind, pieces, targets, occupied, sink);
            }
            _ => {
                for from in &pieces {
                    sink.piece(from, &(self.destinations(kind, from, occupied) & targets));
                }
            }
        }
    }

    #[inline(always)]
    fn is_hemmed_in(&self, neighbours: &Leaps, from: Cell) -> bool {
        let own = self.sides[self.turn as usize].words();
        neighbours.words(from).all(|(index, cells)| cells & !own[index % W] == 0)
    }

    #[inline(always)]
    fn shifts(
        shifts: &Shifts,
        first_step: usize,
        pawns: CellSet<W>,
        targets: CellSet<W>,
        occupied: &CellSet<W>,
        sink: &mut impl Sink,
    ) {
        for shift in &shifts.quiet {
            sink.shifted(shift.stride, &(shift.apply(pawns) & (targets - *occupied)));
        }
        for shift in &shifts.capture {
            sink.shifted(shift.stride, &(shift.apply(pawns) & targets & *occupied));
        }
        for shift in &shifts.long {
            let mut to = shift.apply(pawns) - *occupied;
            for steps in 2..first_step as i32 + 1 {
                to = to.rotated(shift.stride) - *occupied;
                sink.shifted(steps * shift.stride, &(to & targets));
            }
        }
    }

    /// Generates leaps word by word. On a large board a leaper touches few words, so a whole set
    /// would be wasted.
    #[inline(always)]
    fn leaps(
        kind: &Kind,
        pieces: CellSet<W>,
        targets: CellSet<W>,
        occupied: &CellSet<W>,
        sink: &mut impl Sink,
    ) {
        let (empty, enemies) = (targets - *occupied, targets & *occupied);
        for from in &pieces {
            for (reach, cells) in
                [(&kind.both, &targets), (&kind.quiet, &empty), (&kind.capture, &enemies)]
            {
                let Some(leaps) = &reach.leaps else { continue };
                for (index, to) in leaps.words(from) {
                    sink.word(index, to & cells.words()[index % W], |_| from.index());
                }
            }
            for run in kind.long_steps.from(from) {
                for &to in run.cells.iter().take_while(|&&cell| !occupied.contains(cell)).skip(1) {
                    if targets.contains(to) {
                        sink.single(Move::new(from, to));
                    }
                }
            }
        }
    }

    pub(crate) fn count_moves(&self) -> usize {
        // Entering the CPU's path gives a fast population count, and lets attack look-ups be inlined.
        with_narrow_cpu!(|cpu| cpu.enter(
            #[inline(always)]
            || {
                let mut count = 0;
                self.generate(cpu, false, &mut count);
                count
            }
        ))
    }

    pub(crate) fn append_moves(&self, noisy: bool, moves: &mut Vec<Move>) {
        with_narrow_cpu!(|cpu| cpu.enter(
            #[inline(always)]
            || self.generate(cpu, noisy, moves)
        ));
    }

    /// Counts the leaves at `depth`. `moves` is a shared stack of moves, and is left as it was.
    pub(crate) fn perft(&mut self, depth: u32, moves: &mut Vec<Move>) -> u128 {
        if depth < 2 {
            return if depth == 0 { 1 } else { self.count_moves() as u128 };
        }
        let start = moves.len();
        self.append_moves(false, moves);
        let (state, list) = (&mut *self, &mut *moves);
        let count = with_narrow_cpu!(|cpu| cpu.enter(
            #[inline(always)]
            move || state.perft_each(start, depth - 1, list)
        ));
        moves.truncate(start);
        count
    }

    #[inline(always)]
    fn perft_each(&mut self, start: usize, depth: u32, moves: &mut Vec<Move>) -> u128 {
        let mut count = 0;
        for index in start..moves.len() {
            let undo = self.do_move(moves[index]);
            count += if depth == 1 { self.count_moves() as u128 } else { self.perft(depth, moves) };
            self.undo_move(undo);
        }
        count
    }
}
