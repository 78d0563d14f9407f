//! Every line as a slice of its own, whose answer goes back to the board in one piece.
//!
//! A line's word gives its nearest blockers. For each place on the line, a table has the set of all
//! cells before it, so the cells between two places are the difference of two sets.

use super::{SliceCache, changes};
use crate::{Agonals, Cell, CellSet, MAX_AXES, Shape};
use std::hint::select_unpredictable;

/// Larger tables would not stay in a cache.
const MAX_BYTES: usize = 2 << 20;

/// A cell's place on one of its lines.
#[derive(Clone, Copy, Debug, Default)]
struct Seat {
    /// The line's first entry in `cells` and `sets`.
    start: u16,
    line: u16,
    place: u8,
    length: u8,
    is_ring: bool,
}

#[derive(Debug)]
pub(crate) struct Strips {
    /// By cell and direction, the 1-agonals first.
    seats: Vec<Seat>,
    /// Where each n-agonal's directions end.
    ends: [usize; MAX_AXES + 1],
    /// By line and place, with a spare entry after each line.
    cells: Vec<Cell>,
    /// Likewise, the cells before that place, in sets of `width` words from `first` on.
    sets: Vec<u64>,
    first: usize,
    width: usize,
    lines: usize,
    words: usize,
}

impl Strips {
    /// `None` if a line is longer than a word, or the table would be too large.
    pub(crate) fn new(shape: &Shape) -> Option<Self> {
        let (count, width) =
            (shape.axes_of_travel(Agonals::ALL).count(), shape.words().next_power_of_two());
        if shape.cell_count() * count * width * 8 > MAX_BYTES {
            return None;
        }
        // Line 0 is empty, and seats the holes.
        let (mut seats, mut cells) =
            (vec![Seat::default(); shape.cell_count() * count], vec![Cell(0)]);
        let (mut lengths, mut ends, mut index) = (vec![0], [0; MAX_AXES + 1], 0);
        for (n, end) in ends.iter_mut().enumerate() {
            for direction in shape.axes_of_travel(Agonals::of(n)) {
                shape.for_each_line(&direction, |line, is_ring| {
                    if line.len() > 1 {
                        let (start, number, length) =
                            (cells.len() as u16, lengths.len() as u16, line.len() as u8);
                        for (place, cell) in (0..=u8::MAX).zip(line) {
                            seats[cell.index() * count + index] =
                                Seat { start, line: number, place, length, is_ring };
                        }
                        cells.extend(line.iter().chain([&Cell(0)]));
                        lengths.push(line.len());
                    }
                });
                index += 1;
            }
            *end = index;
        }
        if lengths.iter().any(|&length| length > 64) || cells.len() > usize::from(u16::MAX) {
            return None;
        }
        // A set that straddles cache lines is slow to load.
        let mut sets = vec![0; cells.len() * width + 7];
        let first = sets.as_ptr().addr().wrapping_neg() % 64 / 8;
        let mut start = 0;
        for &length in &lengths {
            for (place, cell) in (start..).zip(&cells[start..start + length]) {
                let (set, cell) = (first + place * width, cell.index());
                sets.copy_within(set..set + width, set + width);
                sets[set + width + cell / 64] |= 1 << (cell % 64);
            }
            start += length + 1;
        }
        Some(Self {
            seats,
            ends,
            cells,
            sets,
            first,
            width,
            lines: lengths.len(),
            words: shape.words(),
        })
    }

    pub(crate) fn table_bytes(&self) -> usize {
        size_of_val(&self.seats[..]) + size_of_val(&self.cells[..]) + size_of_val(&self.sets[..])
    }

    pub(crate) fn describe(&self) -> String {
        format!("{} into strips", self.ends[MAX_AXES])
    }

    #[inline(always)]
    fn seats(&self, cell: usize) -> &[Seat] {
        &self.seats[cell * self.ends[MAX_AXES]..][..self.ends[MAX_AXES]]
    }

    pub(crate) fn update(&self, cache: &mut SliceCache, occupied: &[u64]) {
        cache.board.resize(self.words, 0);
        cache.slices.resize(self.lines, 0);
        let cell_count = self.seats.len() / self.ends[MAX_AXES];
        for cell in changes(&cache.board, occupied).filter(|&cell| cell < cell_count) {
            for seat in self.seats(cell).iter().filter(|seat| seat.line != 0) {
                cache.slices[usize::from(seat.line)] ^= 1 << seat.place;
            }
        }
        cache.board.copy_from_slice(occupied);
    }

    #[inline(always)]
    pub(crate) fn ride<const W: usize>(
        &self,
        agonals: Agonals,
        from: Cell,
        occupied: &CellSet<W>,
        cache: &SliceCache,
    ) -> CellSet<W> {
        if self.width == W && cache.holds(&occupied.0) {
            let sets = self.sets[self.first..].as_chunks().0;
            self.mark(
                agonals,
                from,
                |seat| cache.slices[usize::from(seat.line)],
                |at| CellSet(sets[at]),
            )
        } else {
            self.ride_slowly(agonals, from, occupied)
        }
    }

    /// With no cache, or at a width that the table lacks.
    #[inline(never)]
    fn ride_slowly<const W: usize>(
        &self,
        agonals: Agonals,
        from: Cell,
        occupied: &CellSet<W>,
    ) -> CellSet<W> {
        let word = |seat: &Seat| {
            let cells = self.cells[seat.start.into()..][..seat.length.into()].iter().rev();
            cells.fold(0, |word, &cell| word << 1 | u64::from(occupied.contains(cell)))
        };
        let set = |at: usize| {
            let mut set = CellSet::EMPTY;
            set.0[..self.words]
                .copy_from_slice(&self.sets[self.first + at * self.width..][..self.words]);
            set
        };
        self.mark(agonals, from, word, set)
    }

    #[inline(always)]
    fn mark<const W: usize>(
        &self,
        agonals: Agonals,
        from: Cell,
        word: impl Fn(&Seat) -> u64,
        set: impl Fn(usize) -> CellSet<W>,
    ) -> CellSet<W> {
        let (seats, mut attacked) = (self.seats(from.index()), CellSet::EMPTY);
        for n in agonals.iter() {
            for seat in &seats[self.ends[n - 1]..self.ends[n]] {
                let (word, length) = (word(seat), u32::from(seat.length));
                let (below, above) = (word & ((1 << seat.place) - 1), word & (!1 << seat.place));
                let before = |place: u32| set(usize::from(seat.start) + place as usize);
                if seat.is_ring {
                    // With no blocker on one side, the cells that are not reached lie between two.
                    let upward = select_unpredictable(above == 0, below, above);
                    let downward = select_unpredictable(below == 0, above, below);
                    let (start, end) = ((downward | 1).ilog2(), upward.trailing_zeros() + 1);
                    let (end, whole) = select_unpredictable(
                        upward == downward,
                        (end.min(start), length),
                        (end, 0),
                    );
                    attacked |= before(start) ^ before(end) ^ before(whole);
                } else {
                    attacked |= before((below | 1).ilog2())
                        ^ before(length.min(above.trailing_zeros() + 1));
                }
            }
        }
        attacked.without(from)
    }
}
