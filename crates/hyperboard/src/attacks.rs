//! Attacks on one shape.

use crate::method::{fits_a_plane, is_chessboard};
use crate::rays::Rays;
use crate::shells::Shells;
use crate::slices::{Slices, SmallPlane, Table, Tile};
use crate::{
    Agonals, Cell, CellSet, Leaps, Method, Movement, MovementError, Routes, Shape, SliceCache,
};
use bitboard256::cpu::{Avx2, Cpu, Features};
use bitboard256::with_best_cpu;
use std::sync::LazyLock;

static FAST_PEXT: LazyLock<Option<Avx2>> =
    LazyLock::new(|| Avx2::detect().filter(|_| Features::detect().fast_pext));
static NO_CACHE: LazyLock<SliceCache> = LazyLock::new(SliceCache::default);

/// The tables that give every rider's attacks on one shape. Queries never allocate.
///
/// Attacks include the first blocker, and never the piece's own cell or a hole. On a wrapped axis a
/// ray ends where it began. A query panics if its cell or its set is too small for the shape.
#[derive(Clone, Debug)]
pub struct Attacks {
    shape: Shape,
    method: Method,
    riders: Riders,
}

#[derive(Clone, Debug)]
enum Riders {
    /// The board is one slice, so nothing needs copying. The word holds its holes.
    Chessboard(&'static Table, u64),
    SmallPlane(SmallPlane),
    Slices(Slices),
    Shells(Shells, Avx2),
    Rays(Rays),
}

/// A [`Movement`] made ready for one shape by [`Attacks::piece`].
#[derive(Clone, Debug)]
pub struct Piece {
    rides: Agonals,
    leaps: Leaps,
    routes: Option<Routes>,
}

impl Attacks {
    /// The tables of the fastest method for `shape` on this CPU.
    pub fn new(shape: &Shape) -> Self {
        Self::with_method(shape, Method::best(shape, FAST_PEXT.is_some()))
    }

    /// The tables of `method`, or of the one that stands in for it.
    pub fn with_method(shape: &Shape, method: Method) -> Self {
        let (method, riders) = match (method, *FAST_PEXT) {
            (Method::Slices | Method::MagicSlices, _) if is_chessboard(shape) => {
                let holes = !shape.cells().collect::<CellSet<1>>();
                (
                    Method::MagicSlices,
                    Riders::Chessboard(Table::shared(Tile::Plane, None), holes.into()),
                )
            }
            (Method::Slices, Some(cpu)) if fits_a_plane(shape) => {
                (method, Riders::SmallPlane(SmallPlane::new(shape, cpu)))
            }
            (Method::Slices, Some(cpu)) => (method, Riders::Slices(Slices::new(shape, Some(cpu)))),
            (Method::Slices | Method::MagicSlices, _) => {
                (Method::MagicSlices, Riders::Slices(Slices::new(shape, None)))
            }
            (Method::Shells, pext) => {
                match pext.and_then(|cpu| Some(Riders::Shells(Shells::new(shape)?, cpu))) {
                    Some(shells) => (method, shells),
                    None => return Self::with_method(shape, Method::best(shape, false)),
                }
            }
            (Method::Rays, _) => {
                (method, Riders::Rays(Rays::new(shape, shape.directions(Agonals::ALL))))
            }
        };
        Self { shape: shape.clone(), method, riders }
    }

    /// The board.
    pub fn shape(&self) -> &Shape {
        &self.shape
    }

    /// The method in use.
    pub fn method(&self) -> Method {
        self.method
    }

    /// The bytes of all the tables that riders use, shared ones included.
    pub fn table_bytes(&self) -> usize {
        match &self.riders {
            Riders::Chessboard(table, _) => table.bytes(),
            Riders::SmallPlane(plane) => plane.table_bytes(),
            Riders::Slices(slices) => slices.table_bytes(),
            Riders::Shells(shells, _) => shells.table_bytes(),
            Riders::Rays(rays) => rays.table_bytes(),
        }
    }

    /// In words, the cuts that the method has made, if it uses slices.
    pub fn cuts(&self) -> Option<String> {
        match &self.riders {
            Riders::Chessboard(..) | Riders::SmallPlane(_) => Some("1 into one 8x8 plane".into()),
            Riders::Slices(slices) => Some(slices.describe()),
            Riders::Shells(..) | Riders::Rays(_) => None,
        }
    }

    /// Makes `movement` ready for this shape. It faces up the last axis, and attacks where it could
    /// capture.
    ///
    /// # Errors
    ///
    /// As for [`Movement::steps`].
    pub fn piece(&self, movement: &Movement) -> Result<Piece, MovementError> {
        let mut steps = movement.modified_steps(&self.shape, &[self.shape.axes() - 1])?;
        steps.retain(|step| step.captures);
        Ok(Piece {
            rides: movement.rides(),
            leaps: Leaps::new(&self.shape, &movement.offsets(&self.shape)?),
            routes: (!steps.is_empty()).then(|| Routes::new(&self.shape, &steps)).transpose()?,
        })
    }

    /// What `piece` attacks from `from`. For many queries on slices, use [`ride`](Self::ride).
    #[inline]
    pub fn of<const W: usize>(
        &self,
        piece: &Piece,
        from: Cell,
        occupied: &CellSet<W>,
    ) -> CellSet<W> {
        let free = self.ride(piece.rides, from, occupied, &NO_CACHE) | piece.leaps.from(from);
        piece.routes.as_ref().map_or(free, |routes| free | routes.from(from, occupied))
    }

    /// What a rider along `agonals` attacks from `from`. `cache` is new, or was last updated by
    /// these tables.
    #[inline(always)]
    pub fn ride<const W: usize>(
        &self,
        agonals: Agonals,
        from: Cell,
        occupied: &CellSet<W>,
        cache: &SliceCache,
    ) -> CellSet<W> {
        let mut attacked = CellSet::EMPTY;
        if let Riders::Chessboard(table, holes) = self.riders {
            let along = |n| {
                if agonals.contains(n) {
                    table.ride_by_magic(n, from.index(), occupied.0[0] | holes)
                } else {
                    0
                }
            };
            attacked.0[0] = (along(1) | along(2)) & !holes;
        } else if let Riders::SmallPlane(plane) = &self.riders {
            attacked.0[0] = plane.ride(agonals, from, occupied.0[0]);
        } else if let Riders::Shells(shells, cpu) = &self.riders {
            let words = &mut attacked.0;
            cpu.enter(
                #[inline(always)]
                move || shells.ride(*cpu, agonals, from, &occupied.0, words),
            );
        } else {
            let words = self.shape.words();
            self.ride_words(agonals, from, &occupied.0[..words], cache, &mut attacked.0[..words]);
        }
        attacked
    }

    /// One copy of the longer methods serves sets of every size.
    fn ride_words(
        &self,
        agonals: Agonals,
        from: Cell,
        occupied: &[u64],
        cache: &SliceCache,
        attacked: &mut [u64],
    ) {
        with_best_cpu!(|cpu| cpu.enter(
            #[inline(always)]
            move || self.riders.ride(agonals, from, occupied, cache, attacked)
        ));
    }

    /// Brings `cache` up to `occupied`, at a cost for each cell that has changed. Only the first
    /// call allocates.
    #[inline]
    pub fn update_cache<const W: usize>(&self, cache: &mut SliceCache, occupied: &CellSet<W>) {
        if let Riders::Slices(slices) = &self.riders {
            slices.update(cache, &occupied.0[..self.shape.words()]);
        }
    }
}

impl Riders {
    /// The methods that run on any CPU.
    #[inline(always)]
    fn ride(
        &self,
        agonals: Agonals,
        from: Cell,
        occupied: &[u64],
        cache: &SliceCache,
        attacked: &mut [u64],
    ) {
        match self {
            Self::Slices(slices) => slices.ride(agonals, from, occupied, cache, attacked),
            Self::Rays(rays) => rays.ride(agonals, from, occupied, attacked),
            Self::Chessboard(..) | Self::SmallPlane(_) | Self::Shells(..) => {
                unreachable!("their callers have dealt with these")
            }
        }
    }
}
