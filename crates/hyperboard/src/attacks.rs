//! Attacks on one shape.

use crate::lines::Lines;
use crate::method::{fits_a_plane, is_chessboard};
use crate::rays::Rays;
use crate::shells::Shells;
use crate::slices::{Slices, SmallPlane, Strips, Table, Tile};
use crate::spans::Spans;
use crate::sweep::Sweep;
use crate::{
    Agonals, Cell, CellSet, Leaps, Method, Movement, MovementError, Routes, Shape, SliceCache,
};
use bitboard256::cpu::{Avx2, Cpu, Features};
use bitboard256::with_narrow_cpu;
use std::fmt;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::sync::{Arc, LazyLock};

static FAST_PEXT: LazyLock<Option<Avx2>> =
    LazyLock::new(|| Avx2::detect().filter(|_| Features::detect().fast_pext));
static NO_CACHE: LazyLock<SliceCache> = LazyLock::new(SliceCache::default);

/// The tables that give every rider's attacks on one shape. Queries never allocate.
///
/// Attacks include the first blocker, and never the piece's own cell or a hole. On a wrapped axis a
/// ray ends where it began. A query panics if its cell is off the shape, or its set is too small.
#[derive(Clone)]
pub struct Attacks {
    shape: Shape,
    shape_hash: u64,
    method: Method,
    riders: Riders,
}

impl fmt::Debug for Attacks {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { shape, method, .. } = self;
        f.debug_struct("Attacks")
            .field("shape", shape)
            .field("method", method)
            .finish_non_exhaustive()
    }
}

#[derive(Clone, Debug)]
enum Riders {
    /// An 8x8 board is itself one slice, so no copy is needed. The `u64` is the set of holes.
    Chessboard(&'static Table, u64),
    SmallPlane(SmallPlane, Avx2),
    Slices(Box<Slices>),
    Shells(Shells, Avx2),
    Rays(Rays),
    Spans(Spans, Avx2),
    NarrowLines(Lines<u64>),
    WideLines(Lines<u128>),
    /// The tables are shared, since a clone would lose their alignment in memory.
    Strips(Arc<Strips>),
    Sweep(Sweep),
}

/// A [`Movement`] made ready for one shape by [`Attacks::piece`].
#[derive(Clone, Debug)]
pub struct Piece {
    /// Tells the shape that the tables are for, at the cost of one comparison.
    shape_hash: u64,
    rides: Agonals,
    leaps: Leaps,
    routes: Option<Routes>,
}

impl Attacks {
    /// The tables of the fastest method for `shape` on this CPU.
    pub fn new(shape: &Shape) -> Self {
        Self::best(shape, *FAST_PEXT)
    }

    /// The tables that [`new`](Self::new) gives on a CPU without fast PEXT.
    pub fn without_pext(shape: &Shape) -> Self {
        Self::best(shape, None)
    }

    /// The tables of `method`. With `None`, or a method that cannot serve the shape or the CPU, the
    /// fastest method is used.
    pub fn with_method(shape: &Shape, method: impl Into<Option<Method>>) -> Self {
        let asked = method.into().and_then(|method| Self::build(shape, method, *FAST_PEXT));
        asked.unwrap_or_else(|| Self::new(shape))
    }

    fn best(shape: &Shape, pext: Option<Avx2>) -> Self {
        let mut ranking = Method::ranking(shape, pext.is_some());
        ranking.find_map(|method| Self::build(shape, method, pext)).expect("rays serve every shape")
    }

    fn build(shape: &Shape, method: Method, pext: Option<Avx2>) -> Option<Self> {
        let riders = match (method, pext) {
            (Method::Slices | Method::MagicSlices, _) if is_chessboard(shape) => {
                let holes = !shape.cells().collect::<CellSet<1>>();
                Riders::Chessboard(Table::shared(Tile::Plane, None), holes.into())
            }
            (Method::Slices, Some(cpu)) if fits_a_plane(shape) => {
                Riders::SmallPlane(SmallPlane::new(shape, cpu), cpu)
            }
            (Method::Slices, _) => Riders::Slices(Slices::new(shape, pext).into()),
            (Method::MagicSlices, _) => Riders::Slices(Slices::new(shape, None).into()),
            (Method::Shells | Method::Spans, None) => return None,
            (Method::Shells, Some(cpu)) => Riders::Shells(Shells::new(shape)?, cpu),
            (Method::Spans, Some(cpu)) => Riders::Spans(Spans::new(shape)?, cpu),
            (Method::Rays, _) => Riders::Rays(Rays::new(shape, shape.directions(Agonals::ALL))),
            (Method::Lines, _) if shape.words() == 1 => {
                Riders::NarrowLines(Lines::<u64>::new(shape)?)
            }
            (Method::Lines, _) => Riders::WideLines(Lines::<u128>::new(shape)?),
            (Method::Strips, _) => Riders::Strips(Strips::new(shape)?.into()),
            (Method::Sweep, _) => Riders::Sweep(Sweep::new(shape)?),
        };
        let uses_magics = method == Method::Slices && (pext.is_none() || is_chessboard(shape));
        let method = if uses_magics { Method::MagicSlices } else { method };
        let shape_hash = BuildHasherDefault::<DefaultHasher>::new().hash_one(shape);
        Some(Self { shape: shape.clone(), shape_hash, method, riders })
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
            Riders::SmallPlane(plane, _) => plane.table_bytes(),
            Riders::Slices(slices) => slices.table_bytes(),
            Riders::Shells(shells, _) => shells.table_bytes(),
            Riders::Rays(rays) => rays.table_bytes(),
            Riders::NarrowLines(lines) => lines.table_bytes(),
            Riders::WideLines(lines) => lines.table_bytes(),
            Riders::Strips(strips) => strips.table_bytes(),
            Riders::Sweep(sweep) => sweep.table_bytes(),
            Riders::Spans(spans, _) => spans.table_bytes(),
        }
    }

    /// A description of how the board is cut into slices, if the method uses slices.
    pub fn cuts(&self) -> Option<String> {
        match &self.riders {
            Riders::Chessboard(..) | Riders::SmallPlane(..) => Some("1 into one 8x8 plane".into()),
            Riders::Slices(slices) => Some(slices.describe()),
            Riders::Strips(strips) => Some(strips.describe()),
            _ => None,
        }
    }

    /// Prepares `movement` for this shape. The piece faces up the last axis, and attacks the cells on
    /// which it could capture.
    ///
    /// # Errors
    ///
    /// If the piece would have too many steps on this shape.
    pub fn piece(&self, movement: &Movement) -> Result<Piece, MovementError> {
        let mut steps = movement.modified_steps(&self.shape, &[self.shape.axes() - 1])?;
        steps.retain(|step| step.captures);
        Ok(Piece {
            shape_hash: self.shape_hash,
            rides: movement.rides,
            leaps: Leaps::new(&self.shape, &movement.offsets(&self.shape)?),
            routes: (!steps.is_empty()).then(|| Routes::new(&self.shape, &steps)).transpose()?,
        })
    }

    /// The cells that `piece` attacks from `from`. For many queries with a method that uses slices,
    /// [`ride`](Self::ride) with a cache is faster.
    ///
    /// # Panics
    ///
    /// If `piece` was made for another shape.
    #[inline]
    pub fn of<const W: usize>(
        &self,
        piece: &Piece,
        from: Cell,
        occupied: &CellSet<W>,
    ) -> CellSet<W> {
        assert!(piece.shape_hash == self.shape_hash, "the piece was made for another shape");
        let free = self.ride(piece.rides, from, occupied, &NO_CACHE) | piece.leaps.from(from);
        piece.routes.as_ref().map_or(free, |routes| free | routes.from(from, occupied))
    }

    /// The cells that a rider along `agonals` attacks from `from`. `cache` must be new, or last
    /// [updated](Self::update_cache) by these tables.
    #[inline(always)]
    pub fn ride<const W: usize>(
        &self,
        agonals: Agonals,
        from: Cell,
        occupied: &CellSet<W>,
        cache: &SliceCache,
    ) -> CellSet<W> {
        let mut attacked = CellSet::EMPTY;
        match &self.riders {
            &Riders::Chessboard(table, holes) => {
                attacked.0[0] = table.ride_plane(agonals, from, occupied.0[0] | holes) & !holes;
            }
            Riders::SmallPlane(plane, cpu) => {
                attacked.0[0] = cpu.enter(
                    #[inline(always)]
                    move || plane.ride(*cpu, agonals, from, occupied.0[0]),
                );
            }
            Riders::NarrowLines(lines) => attacked = lines.ride(agonals, from, occupied),
            Riders::WideLines(lines) => {
                assert!(W > 1, "the set is too small for the shape");
                attacked = lines.ride(agonals, from, occupied);
            }
            Riders::Shells(shells, cpu) => {
                let words = &mut attacked.0;
                cpu.enter(
                    #[inline(always)]
                    move || shells.ride(*cpu, agonals, from, &occupied.0, words),
                );
            }
            Riders::Spans(spans, cpu) => {
                return cpu.enter(
                    #[inline(always)]
                    move || spans.ride(*cpu, agonals, from, occupied),
                );
            }
            Riders::Strips(strips) => return strips.ride(agonals, from, occupied, cache),
            Riders::Slices(_) | Riders::Rays(_) | Riders::Sweep(_) => {
                let words = self.shape.words();
                self.ride_words(
                    agonals,
                    from,
                    &occupied.0[..words],
                    cache,
                    &mut attacked.0[..words],
                );
            }
        }
        attacked
    }

    /// A [`ride`](Self::ride) for a hot loop that runs inside `cpu`'s [`enter`](Cpu::enter). On a
    /// small board the look-up is then inlined.
    #[inline(always)]
    pub fn ride_inside<const W: usize>(
        &self,
        cpu: impl Cpu,
        agonals: Agonals,
        from: Cell,
        occupied: &CellSet<W>,
        cache: &SliceCache,
    ) -> CellSet<W> {
        let has_pext = matches!(cpu.name(), "avx2" | "avx512");
        match &self.riders {
            &Riders::Chessboard(table, holes) if W == 1 => {
                CellSet::resized(&[table.ride_plane(agonals, from, occupied.0[0] | holes) & !holes])
            }
            Riders::Spans(spans, _) if W <= 4 && has_pext => {
                spans.ride(cpu, agonals, from, occupied)
            }
            Riders::SmallPlane(plane, _) if W == 1 && has_pext => {
                CellSet::resized(&[plane.ride(cpu, agonals, from, occupied.0[0])])
            }
            Riders::NarrowLines(lines) if W == 1 && !has_pext => {
                lines.ride(agonals, from, occupied)
            }
            Riders::WideLines(lines) if W == 2 && !has_pext => lines.ride(agonals, from, occupied),
            _ => self.ride_apart(agonals, from, occupied, cache),
        }
    }

    #[inline(never)]
    fn ride_apart<const W: usize>(
        &self,
        agonals: Agonals,
        from: Cell,
        occupied: &CellSet<W>,
        cache: &SliceCache,
    ) -> CellSet<W> {
        self.ride(agonals, from, occupied, cache)
    }

    /// These methods have long code, so they work on slices of words and are compiled only once.
    fn ride_words(
        &self,
        agonals: Agonals,
        from: Cell,
        occupied: &[u64],
        cache: &SliceCache,
        attacked: &mut [u64],
    ) {
        with_narrow_cpu!(|cpu| cpu.enter(
            #[inline(always)]
            move || match &self.riders {
                Riders::Slices(slices) => slices.ride(agonals, from, occupied, cache, attacked),
                Riders::Rays(rays) => rays.ride(agonals, from, occupied, attacked),
                Riders::Sweep(sweep) => sweep.ride(agonals, from, occupied, attacked),
                _ => unreachable!("`ride` has dealt with the others"),
            }
        ));
    }

    /// The number of cells that a rider along `agonals` attacks from `from`, without the cells of its
    /// `own` side. Each of the two sets comes with its own cache.
    ///
    /// With fast PEXT, on a board that is cut only into cubes, the method `slices` counts without
    /// building the set. That is many times faster than its [`ride`](Self::ride).
    ///
    /// ```
    /// use quadrille_hyperboard::{Agonals, Attacks, CellSet, Method, Shape, SliceCache};
    ///
    /// let shape = Shape::new(&[4, 4, 4, 4, 4])?;
    /// let slices = Attacks::with_method(&shape, Method::Slices);
    /// let (corner, mut cache) = (shape.cell(&[0; 5])?, SliceCache::default());
    /// let own = CellSet::<16>::EMPTY.with(corner).with(shape.cell(&[2; 5])?);
    /// slices.update_cache(&mut cache, &own);
    /// assert_eq!(slices.count_moves(Agonals::ALL, corner, (&own, &cache), (&own, &cache)), 91);
    /// # Ok::<(), quadrille_hyperboard::ShapeError>(())
    /// ```
    #[inline]
    pub fn count_moves<const W: usize>(
        &self,
        agonals: Agonals,
        from: Cell,
        occupied: (&CellSet<W>, &SliceCache),
        own: (&CellSet<W>, &SliceCache),
    ) -> usize {
        with_narrow_cpu!(|cpu| cpu.enter(
            #[inline(always)]
            move || {
                if let Riders::Slices(slices) = &self.riders
                    && let Some(count) = slices.count(
                        agonals,
                        from,
                        [occupied, own].map(|(set, cache)| (&set.0, cache)),
                    )
                {
                    return count;
                }
                (self.ride(agonals, from, occupied.0, occupied.1) - *own.0).len()
            }
        ))
    }

    /// Updates `cache` to `occupied`. The cost grows with the number of cells that have changed. Only
    /// the first call allocates.
    #[inline]
    pub fn update_cache<const W: usize>(&self, cache: &mut SliceCache, occupied: &CellSet<W>) {
        match &self.riders {
            Riders::Slices(slices) => slices.update(cache, &occupied.0[..self.shape.words()]),
            Riders::Strips(strips) => strips.update(cache, &occupied.0[..self.shape.words()]),
            _ => {}
        }
    }
}
