//! The one legal move generator.
//!
//! Checks and pins are found once, and narrow the destinations. The few pieces that need more care
//! are set aside as exceptions.

use super::State;
use super::sink::Sink;
use crate::Move;
use crate::hyperboard::{Cell, CellSet};
use crate::rules::kind::{Form, Kind, SHIFT_WORDS, Shifts};
use crate::rules::reach::Reach;
use crate::rules::resized;
use bitboard256::{cpu::Cpu, with_best_cpu};

/// A small set with `stride` added to each cell. None may leave the board.
#[inline(always)]
fn shifted<const W: usize>(set: CellSet<W>, stride: i32) -> CellSet<W> {
    let [low, high] = *resized::<W, SHIFT_WORDS>(&set).words();
    let whole = match W {
        1 => low.rotate_left(stride as u32).into(),
        _ => (u128::from(high) << 64 | u128::from(low)).rotate_left(stride as u32),
    };
    resized(&CellSet::from_words([whole as u64, (whole >> 64) as u64]))
}

impl<const W: usize> State<'_, W> {
    #[inline(always)]
    pub(super) fn reach(&self, reach: &Reach, from: Cell, occupied: &CellSet<W>) -> CellSet<W> {
        reach.from(from, &self.rules.attacks, occupied, &self.cache)
    }

    /// Where a piece can go if it may take anything, en passant and its bounds apart.
    #[inline(always)]
    pub(super) fn destinations(
        &self,
        kind: &Kind,
        from: Cell,
        occupied: &CellSet<W>,
    ) -> CellSet<W> {
        let mut to = CellSet::EMPTY;
        let modes = [(&kind.both, !to), (&kind.quiet, !*occupied), (&kind.capture, *occupied)];
        let used = if matches!(kind.form, Form::Plain) { 1 } else { 3 };
        for (reach, cells) in &modes[..used] {
            to |= self.reach(reach, from, occupied) & *cells;
        }
        for run in kind.long_steps.from(from) {
            for &cell in run.cells.iter().take_while(|&&cell| !occupied.contains(cell)) {
                to.insert(cell);
            }
        }
        to
    }

    /// With `noisy`, only the captures and promotions.
    #[inline(always)]
    fn generate(&self, noisy: bool, sink: &mut impl Sink) {
        if self.rules.endings.are_sudden && self.sudden_outcome().is_some() {
            return;
        }
        let (us, occupied) = (self.turn as usize, self.occupied());
        let wanted = if noisy { self.sides[1 - us] } else { !self.sides[us] };
        let dangers = self.dangers(&occupied);
        let (mut doubtful, mut exceptions) = (dangers.doubtful, CellSet::EMPTY);
        if let Some(passing) = self.flags.passing {
            doubtful |= self.passers(passing);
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
            let odd = pieces & (doubtful | resized(&kind.exceptions));
            exceptions |= odd;
            self.usual_moves(kind, pieces - odd, wanted & dangers.targets, &occupied, sink);
        }
        if !exceptions.is_empty() {
            self.exceptions(&exceptions, noisy, &dangers, sink);
        }
        if self.flags.rights != 0 && !noisy && !dangers.in_check {
            self.castling(&occupied, sink);
        }
    }

    #[inline(always)]
    fn usual_moves(
        &self,
        kind: &Kind,
        pieces: CellSet<W>,
        targets: CellSet<W>,
        occupied: &CellSet<W>,
        sink: &mut impl Sink,
    ) {
        match &kind.form {
            Form::Plain => {
                for from in &pieces {
                    sink.piece(from, &(self.reach(&kind.both, from, occupied) & targets));
                }
            }
            Form::Shifts(shifts) if W <= SHIFT_WORDS => {
                Self::shifts(shifts, kind.long_steps.length, pieces, targets, occupied, sink);
            }
            Form::Leaper if W > SHIFT_WORDS => Self::leaps(kind, pieces, targets, occupied, sink),
            _ => {
                for from in &pieces {
                    sink.piece(from, &(self.destinations(kind, from, occupied) & targets));
                }
            }
        }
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
        for (shifts, cells) in
            [(&shifts.quiet, targets - *occupied), (&shifts.capture, targets & *occupied)]
        {
            for shift in shifts {
                let to = shifted(pawns & resized(&shift.origins), shift.stride);
                sink.shifted(shift.stride, &(to & cells));
            }
        }
        for shift in &shifts.long {
            let mut to = shifted(pawns & resized(&shift.origins), shift.stride) - *occupied;
            for steps in 2..first_step as i32 + 1 {
                to = shifted(to, shift.stride) - *occupied;
                sink.shifted(steps * shift.stride, &(to & targets));
            }
        }
    }

    /// On a large board a leaper touches few words, so it never makes a whole set.
    #[inline(always)]
    fn leaps(
        kind: &Kind,
        pieces: CellSet<W>,
        targets: CellSet<W>,
        occupied: &CellSet<W>,
        sink: &mut impl Sink,
    ) {
        let (empty, prey) = (targets - *occupied, targets & *occupied);
        for from in &pieces {
            for (reach, cells) in
                [(&kind.both, &targets), (&kind.quiet, &empty), (&kind.capture, &prey)]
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
        // For its population count, and so that the attack look-ups are inlined.
        with_best_cpu!(|cpu| cpu.enter(
            #[inline(always)]
            || {
                let mut count = 0;
                self.generate(false, &mut count);
                count
            }
        ))
    }

    pub(crate) fn append_moves(&self, noisy: bool, moves: &mut Vec<Move>) {
        with_best_cpu!(|cpu| cpu.enter(
            #[inline(always)]
            || self.generate(noisy, moves)
        ));
    }

    /// `moves` is room to work in, and is left as it was.
    pub(crate) fn perft(&mut self, depth: u32, moves: &mut Vec<Move>) -> u128 {
        if depth < 2 {
            return if depth == 0 { 1 } else { self.count_moves() as u128 };
        }
        let (start, mut count) = (moves.len(), 0);
        self.append_moves(false, moves);
        for index in start..moves.len() {
            let undo = self.do_move(moves[index]);
            count +=
                if depth == 2 { self.count_moves() as u128 } else { self.perft(depth - 1, moves) };
            self.undo_move(undo);
        }
        moves.truncate(start);
        count
    }
}
