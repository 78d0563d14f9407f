//! The moves of lame leapers, hoppers, and riders with a limited range or direction.

use crate::{Cell, CellSet, MoveType, MovementError, Shape, Step};

const NOWHERE: u16 = u16::MAX;
/// The limit on cells times steps, which keeps a table within 24 MB.
const MAX_ENTRIES: usize = 4 << 20;

/// For each cell of a shape, where some [`Step`]s lead. This table serves the steps that
/// [`Leaps`](crate::Leaps) and [`Attacks::ride`](crate::Attacks::ride) cannot.
///
/// A hole ends a ride, blocks a lame leap, and is no hurdle. A ride ends where it began.
#[derive(Clone)]
pub struct Routes {
    starts: Vec<u32>,
    jumps: Vec<Jump>,
    rides: Vec<Ride>,
}

#[derive(Clone, Copy, Debug)]
struct Jump {
    to: Cell,
    /// The first and the last cell that a lame leap passes. No Betza atom passes more than two.
    legs: Option<[Cell; 2]>,
}

#[derive(Clone, Debug)]
struct Ride {
    move_type: MoveType,
    range: usize,
    /// For each cell, the next cell of the ride.
    next: Vec<u16>,
}

impl std::fmt::Debug for Routes {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Routes").finish_non_exhaustive()
    }
}

impl Routes {
    /// The table of `steps` on `shape`, whether they move or capture.
    ///
    /// # Errors
    ///
    /// If the table would be too large, or a lame leap is longer than three cells.
    pub fn new(shape: &Shape, steps: &[Step]) -> Result<Self, MovementError> {
        if shape.cell_count() * steps.len() > MAX_ENTRIES {
            return Err(MovementError::TooManyLeaps);
        }
        if steps.iter().any(|step| step.legs().nth(2).is_some()) {
            return Err(MovementError::Leap);
        }
        let (leaps, rides): (Vec<Step>, Vec<Step>) = steps
            .iter()
            .partition(|step| matches!(step.move_type, MoveType::Leap | MoveType::Lame));
        let (mut starts, mut jumps) = (vec![0], Vec::new());
        for from in shape.all_cells() {
            jumps.extend(leaps.iter().filter_map(|step| Jump::new(shape, from, step)));
            starts.push(jumps.len() as u32);
        }
        let ride = |&Step { offset, move_type, range, .. }: &Step| {
            let next = |cell| shape.step(cell, &offset).map_or(NOWHERE, |next| next.0);
            Ride { move_type, range, next: shape.all_cells().map(next).collect() }
        };
        Ok(Self { starts, jumps, rides: rides.iter().map(ride).collect() })
    }

    /// The cells reached from `cell`, including occupied cells.
    #[inline(always)]
    pub fn from<const W: usize>(&self, cell: Cell, occupied: &CellSet<W>) -> CellSet<W> {
        let mut reached = CellSet::EMPTY;
        let jumps = self.starts[cell.index()] as usize..self.starts[cell.index() + 1] as usize;
        for &Jump { to, legs } in &self.jumps[jumps] {
            let blocked = legs.is_some_and(|[a, b]| occupied.contains(a) | occupied.contains(b));
            reached.0[to.index() / 64] |= u64::from(!blocked) << (to.index() % 64);
        }
        for ride in &self.rides {
            ride.mark(cell, occupied, &mut reached);
        }
        reached
    }
}

impl Jump {
    fn new(shape: &Shape, from: Cell, step: &Step) -> Option<Self> {
        let to = shape.step(from, &step.offset).filter(|&to| to != from)?;
        // On a short wrapped axis, a leap can be in its own way.
        let leg = |leg| shape.step(from, &leg).filter(|leg| ![from, to].contains(leg));
        let legs: Vec<Cell> = step.legs().map(leg).collect::<Option<_>>()?;
        Some(Self { to, legs: legs.first().zip(legs.last()).map(|(&a, &b)| [a, b]) })
    }
}

impl Ride {
    #[inline(always)]
    fn mark<const W: usize>(&self, from: Cell, occupied: &CellSet<W>, reached: &mut CellSet<W>) {
        let (mut at, mut left) = (from, self.range);
        let mut advance = || {
            at = Cell(self.next[at.index()]);
            left = left.checked_sub(1)?;
            (at.0 != NOWHERE && at != from).then_some(at)
        };
        if self.move_type != MoveType::Ride {
            loop {
                match advance() {
                    Some(hurdle) if occupied.contains(hurdle) => break,
                    Some(_) => {}
                    None => return,
                }
            }
        }
        while let Some(cell) = advance() {
            reached.insert(cell);
            if self.move_type == MoveType::Grasshopper || occupied.contains(cell) {
                return;
            }
        }
    }
}
