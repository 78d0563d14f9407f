//! Boards and their cells.

/// The most axes that a shape may have.
pub const MAX_AXES: usize = 6;
/// The most cells that a shape may have, holes included.
pub const MAX_CELLS: usize = 4096;

/// A distance along each axis. The entries past a shape's last axis are ignored.
pub type Offset = [i32; MAX_AXES];

/// A square of any board, as its number. Axis 0 counts fastest, so on 8x8 a1 is 0, b1 is 1 and h8 is
/// 63.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell(pub(crate) u16);

impl Cell {
    /// The cell with this number. `None` from [`MAX_CELLS`] on.
    #[inline]
    pub const fn new(index: usize) -> Option<Self> {
        if index < MAX_CELLS { Some(Self(index as u16)) } else { None }
    }

    /// The cell's number, which is its bit in a [`CellSet`](crate::CellSet).
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

/// Why a shape or a cell is refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's message documents it")]
pub enum ShapeError {
    #[error("a board has 1 to {MAX_AXES} axes, not {0}")]
    Axes(usize),
    #[error("axis {0} has no length")]
    EmptyAxis(usize),
    #[error("a board may have {MAX_CELLS} cells at most")]
    TooManyCells,
    #[error("there is no axis {0}; axes count from 0")]
    NoAxis(usize),
    #[error("a cell of this board has {expected} coordinates, not {found}")]
    Coordinates { expected: usize, found: usize },
    #[error("{coordinate} is off axis {axis}, which runs from 0 to {last}")]
    OffBoard { axis: usize, coordinate: usize, last: usize },
    #[error("{0} is a hole")]
    Hole(String),
    #[error("`{0:.40}` is no shape; expected lengths such as 8x8 or 4x4x4")]
    ShapeText(String),
    #[error(
        "`{0:.40}` is no cell; expected coordinates from 0 such as 4,0, or on two axes a name such as e1"
    )]
    CellText(String),
}

/// A board: the lengths of its axes, which of them wrap, and its holes.
///
/// A shape is parsed from its lengths, such as `4x4x4`, and is displayed the same way. The methods
/// that take a [`Cell`] panic if the cell is not on this shape.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Shape {
    lengths: Vec<usize>,
    wraps: [bool; MAX_AXES],
    holes: Vec<bool>,
    /// The coordinates of each cell, stored to avoid divisions.
    coordinates: Vec<[u16; MAX_AXES]>,
}

impl std::fmt::Debug for Shape {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Shape")
            .field("lengths", &self.lengths)
            .field("wraps", &&self.wraps[..self.axes()])
            .field("hole_count", &self.holes.iter().filter(|&&is_hole| is_hole).count())
            .finish()
    }
}

impl Shape {
    /// A board with axes of these lengths, no wrapping and no holes.
    ///
    /// # Errors
    ///
    /// If the axes are too few or too many, one is empty, or there are too many cells.
    pub fn new(lengths: &[usize]) -> Result<Self, ShapeError> {
        if !(1..=MAX_AXES).contains(&lengths.len()) {
            return Err(ShapeError::Axes(lengths.len()));
        }
        if let Some(axis) = lengths.iter().position(|&length| length == 0) {
            return Err(ShapeError::EmptyAxis(axis));
        }
        let cells = lengths.iter().fold(1, |cells: usize, &length| cells.saturating_mul(length));
        if cells > MAX_CELLS {
            return Err(ShapeError::TooManyCells);
        }
        let split = |mut index: usize| {
            std::array::from_fn(|axis| {
                let length = lengths.get(axis).copied().unwrap_or(1);
                let coordinate = index % length;
                index /= length;
                coordinate as u16
            })
        };
        let (holes, coordinates) = (vec![false; cells], (0..cells).map(split).collect());
        Ok(Self { lengths: lengths.into(), wraps: [false; MAX_AXES], holes, coordinates })
    }

    /// This shape with the two ends of each of `axes` joined.
    ///
    /// # Errors
    ///
    /// If the shape has no such axis.
    pub fn with_wraps(mut self, axes: &[usize]) -> Result<Self, ShapeError> {
        for &axis in axes {
            *self.wraps[..self.lengths.len()].get_mut(axis).ok_or(ShapeError::NoAxis(axis))? = true;
        }
        Ok(self)
    }

    /// This shape with `cells` as holes. A hole stops a rider, and a leaper jumps it.
    #[must_use]
    pub fn with_holes(mut self, cells: impl IntoIterator<Item = Cell>) -> Self {
        cells.into_iter().for_each(|cell| self.holes[cell.index()] = true);
        self
    }

    pub(crate) fn without_holes(&self) -> Self {
        Self { holes: vec![false; self.cell_count()], ..self.clone() }
    }

    /// The length of each axis.
    pub fn lengths(&self) -> &[usize] {
        &self.lengths
    }

    /// How many axes there are.
    pub fn axes(&self) -> usize {
        self.lengths.len()
    }

    /// Whether `axis` wraps.
    pub fn wraps(&self, axis: usize) -> bool {
        self.wraps.get(axis) == Some(&true)
    }

    pub(crate) fn has_wraps(&self) -> bool {
        self.wraps.contains(&true)
    }

    /// How many cells there are, holes included.
    pub fn cell_count(&self) -> usize {
        self.coordinates.len()
    }

    /// The fewest words that a [`CellSet`](crate::CellSet) for this shape may have.
    pub fn words(&self) -> usize {
        self.cell_count().div_ceil(64)
    }

    /// Whether `cell` is a hole.
    #[inline]
    pub fn is_hole(&self, cell: Cell) -> bool {
        self.holes[cell.index()]
    }

    /// Every cell that is not a hole, in order.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + '_ {
        self.all_cells().filter(|&cell| !self.is_hole(cell))
    }

    /// Every cell in order, holes included.
    pub fn all_cells(&self) -> impl DoubleEndedIterator<Item = Cell> + use<> {
        (0..self.cell_count() as u16).map(Cell)
    }

    /// The cell, or the hole, at these coordinates, which count from 0.
    ///
    /// # Errors
    ///
    /// If there is not one coordinate for each axis, or they lie off the board.
    pub fn cell(&self, coordinates: &[usize]) -> Result<Cell, ShapeError> {
        if coordinates.len() != self.axes() {
            return Err(ShapeError::Coordinates {
                expected: self.axes(),
                found: coordinates.len(),
            });
        }
        let mut index = 0;
        for (axis, (&coordinate, &length)) in
            coordinates.iter().zip(&self.lengths).enumerate().rev()
        {
            if coordinate >= length {
                return Err(ShapeError::OffBoard { axis, coordinate, last: length - 1 });
            }
            index = index * length + coordinate;
        }
        Ok(Cell(index as u16))
    }

    /// Where `cell` lies on `axis`.
    #[inline]
    pub fn coordinate(&self, cell: Cell, axis: usize) -> usize {
        self.coordinates[cell.index()][axis].into()
    }

    /// Where `cell` lies on each axis.
    pub fn coordinates(&self, cell: Cell) -> Vec<usize> {
        (0..self.axes()).map(|axis| self.coordinate(cell, axis)).collect()
    }

    /// The cell `offset` away from `cell`, unless that is off the board or a hole.
    #[inline]
    pub fn step(&self, cell: Cell, offset: &Offset) -> Option<Cell> {
        let (from, mut index) = (&self.coordinates[cell.index()], 0);
        for (axis, &length) in self.lengths.iter().enumerate().rev() {
            let (length, mut to) = (length as i64, i64::from(from[axis]) + i64::from(offset[axis]));
            if !(0..length).contains(&to) {
                to = self.wraps[axis].then(|| to.rem_euclid(length))?;
            }
            index = index * length + to;
        }
        Some(Cell(index as u16)).filter(|&target| !self.is_hole(target))
    }

    /// The cells that repeating `offset` leads to from `from`, nearest first. The ray ends at an edge
    /// or a hole, or just before it would come round to `from`.
    #[inline]
    pub fn ray(&self, from: Cell, offset: Offset) -> impl Iterator<Item = Cell> {
        let next = move |&at: &Cell| self.step(at, &offset).filter(|&to| to != from);
        std::iter::successors(next(&from), next)
    }

    /// What `offset` adds to a cell's number where it does not wrap.
    pub(crate) fn stride(&self, offset: &Offset) -> i32 {
        self.lengths
            .iter()
            .zip(offset)
            .rev()
            .fold(0, |stride, (&length, &step)| stride * length as i32 + step)
    }
}
