//! Every line as a slice of its own, whose answer goes back to the board in one piece.
//!
//! A line's word gives the lengths of its two rays. A small table has each ray of each length as
//! it leaves cell 0, and one rotation takes the union of those to the rider's cell.

use super::{SliceCache, changes};
use crate::direction::agonal;
use crate::{Agonals, Cell, CellSet, MAX_AXES, Offset, Shape};
use bitboard256::{cpu::Cpu, with_best_cpu};

/// Cells times lines through a cell. With more, the seats would not stay in a cache.
const MAX_SEATS: usize = 1 << 16;

/// A cell's place on one of its lines.
#[derive(Clone, Copy, Debug, Default)]
struct Seat {
    line: u16,
    /// The ray of no length. Those that lead up follow it, and those that lead down come before it.
    rays: u16,
    /// Its distances from the low and the high end of the word. A ring is held twice over, so that
    /// the cell has a second bit to look down from.
    margins: [u8; 2],
    /// How far it sees each way on an empty board.
    reach: [u8; 2],
}

impl Seat {
    /// The lengths of its two rays, given its line's word.
    #[inline(always)]
    fn lengths(&self, word: u64) -> [usize; 2] {
        // The end of the board is one more blocker.
        let up = word >> self.margins[0] & !1 | 1 << self.reach[0];
        let down = word << self.margins[1] & u64::MAX >> 1 | 1 << 63 >> self.reach[1];
        [up.trailing_zeros() as usize, down.leading_zeros() as usize]
    }
}

#[derive(Debug)]
pub(crate) struct Strips {
    /// By cell and direction, the 1-agonals first.
    seats: Vec<Seat>,
    /// Where each n-agonal's directions end.
    ends: [usize; MAX_AXES + 1],
    /// By line and bit.
    lines: Vec<Box<[Cell]>>,
    /// From `first` on, sets of `width` words: the rays, and then what `seams` names.
    sets: Vec<u64>,
    first: usize,
    width: usize,
    /// By cell, for each axis below the last, the highest first. Empty if the board has no wraps.
    seams: Vec<Seam>,
    seam_count: usize,
    words: usize,
}

/// The cells that would run over the end of an axis, and how far back that leaves them.
#[derive(Clone, Copy, Debug)]
struct Seam {
    set: u16,
    rotation: u16,
}

impl Strips {
    /// `None` if a line does not fit a word, there are too many, or the board has wraps and does not
    /// fill its set, so that a rotation would not bring a ray round.
    pub(crate) fn new(shape: &Shape) -> Option<Self> {
        let (cells, width) = (shape.cell_count(), shape.words().next_power_of_two());
        let directions: Vec<Offset> =
            (1..=MAX_AXES).flat_map(|n| shape.axes_of_travel(Agonals::of(n))).collect();
        if cells * directions.len() > MAX_SEATS || shape.has_wraps() && cells != 64 * width {
            return None;
        }
        let ends = std::array::from_fn(|n| directions.iter().filter(|&it| agonal(it) <= n).count());
        // Line 0 is empty, and seats the holes and the cells that are alone on their lines.
        let (mut seats, mut lines) =
            (vec![Seat::default(); cells * directions.len()], vec![Box::<[Cell]>::default()]);
        let mut all: Vec<CellSet<64>> = Vec::new();
        for (index, direction) in directions.iter().enumerate() {
            let (mut longest, mut fits) = (0, true);
            shape.for_each_line(direction, |line, is_ring| {
                longest = longest.max(line.len() - 1);
                fits &= line.len() <= if is_ring { 32 } else { 64 };
            });
            if !fits {
                return None;
            }
            let ray = |steps: i32| {
                let cell = |step| ray_cell(shape, direction, step * steps.signum(), 64 * width);
                (1..=steps.abs()).map(cell).collect::<CellSet<64>>()
            };
            let rays = (all.len() + longest) as u16;
            all.extend((-(longest as i32)..=longest as i32).map(ray));
            seats[index..].iter_mut().step_by(directions.len()).for_each(|seat| seat.rays = rays);
            shape.for_each_line(direction, |line, is_ring| {
                let (number, last) = (lines.len() as u16, line.len() as u8 - 1);
                for (place, cell) in (0..).zip(line).filter(|_| last > 0) {
                    let (second, reach) = if is_ring {
                        (place + last + 1, [last; 2])
                    } else {
                        (place, [last - place, place])
                    };
                    seats[cell.index() * directions.len() + index] =
                        Seat { line: number, rays, margins: [place, 63 - second], reach };
                }
                lines.extend((last > 0).then(|| line.repeat(1 + usize::from(is_ring)).into()));
            });
        }
        let seams = if shape.has_wraps() { seams(shape, &mut all) } else { Vec::new() };
        // A set that straddles cache lines is slow to load.
        let mut sets = Vec::<u64>::with_capacity(all.len() * width + 7);
        let first = sets.as_ptr().addr().wrapping_neg() % 64 / 8;
        sets.resize(first, 0);
        all.iter().for_each(|set| sets.extend(&set.0[..width]));
        let (seam_count, words) = (seams.len() / cells, shape.words());
        Some(Self { seats, ends, lines, sets, first, width, seams, seam_count, words })
    }

    pub(crate) fn table_bytes(&self) -> usize {
        let lines: usize =
            self.lines.iter().map(|line| size_of_val(line) + size_of_val(&line[..])).sum();
        size_of_val(&self.seats[..])
            + lines
            + size_of_val(&self.sets[..])
            + size_of_val(&self.seams[..])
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
        cache.slices.resize(self.lines.len(), 0);
        let cell_count = self.seats.len() / self.ends[MAX_AXES];
        for cell in changes(&cache.board, occupied).filter(|&cell| cell < cell_count) {
            for &Seat { line, margins: [low, high], .. } in self.seats(cell) {
                cache.slices[usize::from(line)] ^= 1 << low | 1 << 63 >> high;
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
        if self.width == W {
            return self.ride_at_width(agonals, from, occupied, cache);
        }
        macro_rules! at_one_of {
            ($($width:literal),*) => {
                match self.width {
                    $($width => {
                        let occupied = CellSet::<$width>::resized(&occupied.0[..self.words]);
                        CellSet::resized(&self.ride_at_width(agonals, from, &occupied, cache).0)
                    })*
                    _ => unreachable!("a width is a power of two"),
                }
            };
        }
        at_one_of!(1, 2, 4, 8, 16, 32, 64)
    }

    #[inline(always)]
    fn ride_at_width<const W: usize>(
        &self,
        agonals: Agonals,
        from: Cell,
        occupied: &CellSet<W>,
        cache: &SliceCache,
    ) -> CellSet<W> {
        with_best_cpu!(|cpu| cpu.enter(
            #[inline(always)]
            move || {
                if cache.holds(&occupied.0) {
                    let words = &cache.slices[..];
                    self.mark(agonals, from, move |seat| {
                        seat.lengths(words[usize::from(seat.line)])
                    })
                } else {
                    self.mark(agonals, from, |seat| self.walk(seat, occupied))
                }
            }
        ))
    }

    /// The lengths of a seat's two rays, with no cache.
    #[inline(never)]
    fn walk<const W: usize>(&self, seat: &Seat, occupied: &CellSet<W>) -> [usize; 2] {
        let (line, [low, high]) =
            (&self.lines[usize::from(seat.line)], seat.margins.map(usize::from));
        let length = |reach: u8, place: &dyn Fn(usize) -> usize| {
            (1..reach.into())
                .find(|&steps| occupied.contains(line[place(steps)]))
                .unwrap_or(reach.into())
        };
        [
            length(seat.reach[0], &|steps| low + steps),
            length(seat.reach[1], &|steps| 63 - high - steps),
        ]
    }

    #[inline(always)]
    fn mark<const W: usize>(
        &self,
        agonals: Agonals,
        from: Cell,
        lengths: impl Fn(&Seat) -> [usize; 2],
    ) -> CellSet<W> {
        let (seats, sets) = (self.seats(from.index()), self.sets[self.first..].as_chunks::<W>().0);
        let mut rays = CellSet::EMPTY;
        for run in agonals.runs() {
            for seat in &seats[self.ends[run.start]..self.ends[run.end]] {
                let [up, down] = lengths(seat);
                rays |= CellSet(sets[usize::from(seat.rays) + up]);
                rays |= CellSet(sets[usize::from(seat.rays) - down]);
            }
        }
        for seam in &self.seams[from.index() * self.seam_count..][..self.seam_count] {
            let over = rays & CellSet(sets[usize::from(seam.set)]);
            rays = (rays ^ over) | over.rotated(seam.rotation.into());
        }
        rays.rotated(from.index() as i32)
    }
}

/// Where some steps lead from cell 0, if every axis wraps or else if the set of `bits` does.
fn ray_cell(shape: &Shape, direction: &Offset, steps: i32, bits: usize) -> Cell {
    let along = |number: i32, (&length, by): (&usize, &i32)| {
        let length = length as i32;
        number * length
            + if shape.has_wraps() { (steps * by).rem_euclid(length) } else { steps * by }
    };
    Cell(shape.lengths().iter().zip(direction).rev().fold(0, along).rem_euclid(bits as i32) as u16)
}

/// Every cell's seams, whose sets are added to `sets`.
fn seams(shape: &Shape, sets: &mut Vec<CellSet<64>>) -> Vec<Seam> {
    let mut firsts = Vec::new();
    for (axis, &length) in shape.lengths()[..shape.axes() - 1].iter().enumerate() {
        let stride: usize = shape.lengths()[..=axis].iter().product();
        firsts.push((axis, sets.len(), (shape.cell_count() - stride) as u16));
        let over = |by| {
            shape
                .all_cells()
                .filter(|&it| shape.coordinate(it, axis) + by >= length)
                .collect::<CellSet<64>>()
        };
        sets.extend((0..length).map(over));
    }
    let own = |cell| {
        firsts.iter().rev().map(move |&(axis, first, rotation)| Seam {
            set: (first + shape.coordinate(cell, axis)) as u16,
            rotation,
        })
    };
    shape.all_cells().flat_map(own).collect()
}
