//! A kind of piece with its move tables, and the choice of the fastest way to generate its moves.

use super::long_steps::{LongSteps, Rule, Run};
use super::reach::{Reach, Tables};
use super::spec::{KindId, KindSpec};
use super::{Region, resized};
use quadrille_hyperboard::{Cell, CellSet, Leaps, Shape};
use std::collections::BTreeMap;
use std::sync::Arc;

/// On a board of up to this many words, reading a leaper's whole set is as fast as reading only the
/// words that are not empty.
pub(crate) const SMALL_WORDS: usize = 2;
/// On a larger board, a pawn with more steps than this does not move by shifts.
const MOST_SHIFTED_STEPS: usize = 32;

/// A step that many pawns make at once: each pawn on `origins` adds `stride` to its cell's number.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Shift {
    pub(crate) origins: Region,
    pub(crate) stride: i32,
}

/// A pawn's moves as shifts: those to empty cells, the captures, and the long first steps.
#[derive(Clone, Debug)]
pub(crate) struct Shifts {
    pub(crate) quiet: Vec<Shift>,
    pub(crate) capture: Vec<Shift>,
    pub(crate) long: Vec<Shift>,
}

impl Shift {
    #[inline(always)]
    pub(crate) fn apply<const W: usize>(&self, pawns: CellSet<W>) -> CellSet<W> {
        (pawns & resized(&self.origins)).rotated(self.stride)
    }
}

impl Shifts {
    /// Whether shifting all of `pawns` at once is faster than moving them one by one.
    #[inline(always)]
    pub(crate) fn are_cheaper<const W: usize>(&self, pawns: &CellSet<W>) -> bool {
        W <= SMALL_WORDS || 8 * pawns.len() >= W * (self.quiet.len() + self.capture.len())
    }
}

/// How a kind's usual moves are generated.
#[derive(Clone, Debug)]
pub(crate) enum Generator {
    /// The piece captures as it moves, and has no long first steps.
    Plain,
    /// A plain piece that only leaps, on a small board.
    PlainLeaper(Arc<Leaps>),
    /// A plain piece that only rides, on a large board. Such a piece is often hemmed in by its own
    /// side. The table of its neighbouring cells shows that at a tenth of the cost of finding its
    /// attacks.
    PlainRider(Arc<Leaps>),
    /// Pawns that only leap. All of them move at once, by shifting their set.
    Shifts(Shifts),
    /// The piece only leaps, and no two of its tables lead to the same cell.
    Leaper,
    Other,
}

#[derive(Clone, Debug)]
pub(crate) struct Kind {
    pub(crate) generator: Generator,
    /// The steps that both move and capture. `quiet` only moves, and `capture` only captures.
    pub(crate) both: Reach,
    pub(crate) quiet: Reach,
    pub(crate) capture: Reach,
    pub(crate) long_steps: LongSteps,
    /// The cells from which `generator` would be wrong, so that each move is generated separately.
    pub(crate) exceptions: Region,
    spec: KindSpec,
}

impl std::ops::Deref for Kind {
    type Target = KindSpec;

    #[inline(always)]
    fn deref(&self) -> &KindSpec {
        &self.spec
    }
}

impl Kind {
    /// What a piece may become as it lands on `cell`. `None` stands for staying as it is.
    #[inline(always)]
    pub(crate) fn promotions_on(&self, cell: Cell) -> &[Option<std::num::NonZeroU8>] {
        let promotion = self.promotions.iter().find(|promotion| promotion.zone.contains(cell));
        promotion.map_or(&[None], |promotion| &promotion.choices)
    }

    pub(crate) fn new(
        spec: KindSpec,
        shape: &Shape,
        first_steps: &Rule,
        tables: &mut Tables,
    ) -> Result<Self, String> {
        let mut reach = |modes| {
            let steps = spec.steps.iter().filter(|step| (step.moves, step.captures) == modes);
            tables.reach(shape, steps.copied().collect())
        };
        let (both, quiet, capture) =
            (reach((true, true))?, reach((true, false))?, reach((false, true))?);
        let mut long_steps = LongSteps::default();
        if spec.is_pawn && !first_steps.rows.is_empty() {
            long_steps = LongSteps::new(shape, first_steps, &spec);
        }
        let (generator, exceptions) = (Generator::Other, Region::EMPTY);
        let mut kind = Self { generator, both, quiet, capture, long_steps, exceptions, spec };
        let only_leaps =
            [&kind.both, &kind.quiet, &kind.capture].into_iter().all(Reach::only_leaps);
        let is_plain = kind.steps.iter().all(|step| step.moves && step.captures);
        if only_leaps && (kind.is_pawn || !is_plain || shape.words() > SMALL_WORDS) {
            kind.exceptions = shape.cells().filter(|&from| kind.is_exception(from)).collect();
            let is_small = shape.words() <= SMALL_WORDS;
            if kind.is_pawn && (is_small || kind.steps.len() <= MOST_SHIFTED_STEPS) {
                kind.generator = Generator::Shifts(kind.shifts(shape));
            } else if !is_small {
                kind.generator = Generator::Leaper;
            }
        } else if !kind.promotions.is_empty() {
            kind.exceptions = !Region::EMPTY;
        } else if is_plain && kind.long_steps.runs.is_empty() {
            kind.generator = match &kind.both {
                Reach { leaps: Some(leaps), .. } if only_leaps => {
                    Generator::PlainLeaper(leaps.clone())
                }
                &Reach { rides, leaps: None, routes: None }
                    if shape.words() > 4 && shape.axes() <= 3 =>
                {
                    Generator::PlainRider(tables.neighbours(shape, rides))
                }
                _ => Generator::Plain,
            };
        }
        Ok(kind)
    }

    /// The kind that this piece becomes by moving to `cell`, which may lie in another region.
    #[inline(always)]
    pub(crate) fn on(&self, cell: Cell) -> KindId {
        self.by_cell.get(cell.index()).copied().unwrap_or(self.id)
    }

    /// Whether a leaper on `from` needs its moves generated one by one: it could promote, it could
    /// reach one cell in two ways, or its long first step wraps or is cut short.
    fn is_exception(&self, from: Cell) -> bool {
        let [both, mut quiet, capture] =
            [&self.both, &self.quiet, &self.capture].map(|it| leaps(it, from));
        let mut is_exception = both.intersects(&(quiet | capture));
        for run in self.long_steps.from(from) {
            is_exception |= even_stride(run).is_none() || run.cells.len() < self.long_steps.length;
            for &cell in &run.cells[1..] {
                is_exception |= both.contains(cell) || quiet.contains(cell);
                quiet.insert(cell);
            }
        }
        is_exception
            || self.promotions.iter().any(|it| it.zone.intersects(&(both | quiet | capture)))
    }

    fn shifts(&self, shape: &Shape) -> Shifts {
        let gather = |strides: &dyn Fn(Cell) -> Vec<i32>| {
            let mut all = BTreeMap::<i32, Region>::new();
            for from in shape.cells() {
                strides(from).into_iter().for_each(|it| all.entry(it).or_default().insert(from));
            }
            let shift = |(stride, origins)| Shift { origins, stride };
            all.into_iter().map(shift).collect()
        };
        let with_both = |reach: &Reach, from: Cell| {
            (leaps(reach, from) | leaps(&self.both, from))
                .iter()
                .map(|to| stride(from, to))
                .collect()
        };
        Shifts {
            quiet: gather(&|from| with_both(&self.quiet, from)),
            capture: gather(&|from| with_both(&self.capture, from)),
            long: gather(&|from| {
                self.long_steps.from(from).iter().filter_map(even_stride).collect()
            }),
        }
    }
}

fn leaps(reach: &Reach, from: Cell) -> Region {
    reach.leaps.as_ref().map_or(Region::EMPTY, |leaps| Leaps::from(leaps, from))
}

fn stride(from: Cell, to: Cell) -> i32 {
    to.index() as i32 - from.index() as i32
}

/// The number that each step of `run` adds to the cell's number. `None` if the run wraps.
fn even_stride(run: &Run) -> Option<i32> {
    let first = stride(run.from, run.cells[0]);
    run.cells.windows(2).all(|pair| stride(pair[0], pair[1]) == first).then_some(first)
}
