//! Ray scans, a word at a time.
//!
//! Between two wraps, a ray's cells are evenly spaced in the set. So its bits in any one word are a
//! shifted comb, and one bit scan finds the nearest blocker among them.

use crate::direction::agonal;
use crate::{Agonals, Cell, MAX_AXES, Offset, Shape};

const NOWHERE: u16 = u16::MAX;

/// What one direction holds for one cell.
#[derive(Clone, Copy, Debug)]
struct Link {
    next: u16,
    /// The last cell that is reached from here without wrapping; this one if there is none.
    run_end: u16,
}

#[derive(Clone, Copy, Debug)]
struct Comb {
    stride: i32,
    /// A bit every `stride` places, from bit 0 up or, for a falling ray, from bit 63 down.
    teeth: u64,
}

#[derive(Clone, Debug)]
pub(crate) struct Rays {
    /// By direction, the 1-agonals first.
    combs: Vec<Comb>,
    /// Where each n-agonal's directions end.
    ends: [usize; MAX_AXES + 1],
    /// By cell and direction.
    links: Vec<Link>,
}

impl Rays {
    pub(crate) fn new(shape: &Shape, directions: impl Iterator<Item = Offset>) -> Self {
        let mut directions: Vec<Offset> = directions.collect();
        directions.sort_by_key(agonal);
        let count = directions.len();
        let mut links = vec![Link { next: NOWHERE, run_end: 0 }; shape.cell_count() * count];
        let mut combs = Vec::new();
        for (index, direction) in directions.iter().enumerate() {
            let stride = shape.stride(direction);
            let rising = (0..64)
                .step_by(stride.unsigned_abs().max(1) as usize)
                .fold(0, |teeth, bit| teeth | 1u64 << bit);
            combs.push(Comb {
                stride,
                teeth: if stride < 0 { rising.reverse_bits() } else { rising },
            });

            // Against the direction, so that the next cell's run is known already.
            for place in 0..shape.cell_count() {
                let cell =
                    Cell(if stride < 0 { place } else { shape.cell_count() - 1 - place } as u16);
                let next = shape.step(cell, direction);
                let in_run = next
                    .filter(|next| stride != 0 && i32::from(next.0) == i32::from(cell.0) + stride);
                let run_end =
                    in_run.map_or(cell.0, |next| links[next.index() * count + index].run_end);
                links[cell.index() * count + index] =
                    Link { next: next.map_or(NOWHERE, |next| next.0), run_end };
            }
        }
        let ends =
            std::array::from_fn(|n| directions.partition_point(|direction| agonal(direction) <= n));
        Self { combs, ends, links }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.combs.is_empty()
    }

    pub(crate) fn direction_count(&self) -> usize {
        self.combs.len()
    }

    pub(crate) fn table_bytes(&self) -> usize {
        size_of_val(&self.combs[..]) + size_of_val(&self.links[..])
    }

    #[inline(always)]
    pub(crate) fn ride(
        &self,
        agonals: Agonals,
        from: Cell,
        occupied: &[u64],
        attacked: &mut [u64],
    ) {
        let count = self.combs.len();
        for n in agonals.iter() {
            for direction in self.ends[n - 1]..self.ends[n] {
                let link = |cell: u16| self.links[usize::from(cell) * count + direction];
                let mut start = link(from.0).next;
                while start != NOWHERE {
                    let end = link(start).run_end;
                    if self.combs[direction].scan(
                        start.into(),
                        end.into(),
                        from,
                        occupied,
                        attacked,
                    ) {
                        break;
                    }
                    start = link(end).next;
                }
            }
        }
        attacked[from.index() / 64] &= !(1 << (from.index() % 64));
    }
}

impl Comb {
    /// Marks the run from `at` to `end` up to its first blocker, and tells whether it has one.
    /// The rider's own cell blocks, which ends a ray that has gone all the way round.
    #[inline(always)]
    fn scan(
        self,
        mut at: usize,
        end: usize,
        from: Cell,
        occupied: &[u64],
        attacked: &mut [u64],
    ) -> bool {
        loop {
            let (word, is_last) = (at / 64, at / 64 == end / 64);
            let blockers =
                occupied[word] | u64::from(word == from.index() / 64) << (from.index() % 64);
            let (cells, open);
            if self.stride >= 0 {
                cells = self.teeth << (at % 64)
                    & if is_last { u64::MAX >> (63 - end % 64) } else { u64::MAX };
                open = (blockers & cells) ^ (blockers & cells).wrapping_sub(1);
            } else {
                cells = self.teeth >> (63 - at % 64)
                    & if is_last { u64::MAX << (end % 64) } else { u64::MAX };
                open = u64::MAX << (blockers & cells | 1).ilog2();
            }
            attacked[word] |= cells & open;
            if is_last || blockers & cells != 0 {
                return blockers & cells != 0;
            }
            at = at.wrapping_add_signed(self.stride as isize * cells.count_ones() as isize);
        }
    }
}
