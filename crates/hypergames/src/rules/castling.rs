//! Castling: a variant's castling tables, and the rights that a position has under them.

use super::{KING, Layout, Piece, Rules};
use crate::Side;
use quadrille_hyperboard::{Cell, Shape};

/// One way for one side to castle.
#[derive(Clone, Debug)]
pub(crate) struct Table {
    /// The right's letter in FEN. Its case gives the side.
    pub(crate) right: Piece,
    /// The starting cells of the king and the rook. With `None`, the two may start anywhere on the
    /// line through `ends`, as in Chess960.
    pub(crate) starts: Option<[Cell; 2]>,
    pub(crate) ends: [Cell; 2],
    /// The letters of the pieces that may be the rook.
    pub(crate) partners: Vec<u8>,
}

/// The castling rights as a FEN or a setup states them.
#[derive(Clone, Debug, Default)]
pub(crate) enum Rights {
    /// The FEN has no castling field. Each right with fixed starting cells holds if its pieces are
    /// there.
    #[default]
    Unsaid,
    /// Every right holds whose pieces are in place.
    All,
    /// Each right is a table's letter or a file's letter, optionally with the rook's cell.
    Listed(Vec<(Piece, Option<Cell>)>),
}

/// One castling right of a position, with the cells that its move involves.
#[derive(Clone, Debug)]
pub(crate) struct Castle {
    pub(crate) right: Piece,
    /// Whether the right's table lets the king and the rook start anywhere.
    pub(crate) is_free: bool,
    /// The king's origin and destination. `rook` has the rook's.
    pub(crate) king: [Cell; 2],
    pub(crate) rook: [Cell; 2],
    /// The destination in the move's text: the king's, or the rook's origin if that would be
    /// ambiguous.
    pub(crate) written: Cell,
    /// The cells that must be empty.
    pub(crate) gap: Vec<Cell>,
    /// The cells strictly between the king's origin and destination, which must not be attacked.
    pub(crate) crossed: Vec<Cell>,
}

/// The axis along which two cells differ. They may differ along one axis only.
pub(crate) fn axis_between(shape: &Shape, [a, b]: [Cell; 2]) -> Result<usize, &'static str> {
    let mut axes =
        (0..shape.axes()).filter(|&it| shape.coordinate(a, it) != shape.coordinate(b, it));
    let axis = axes.next().unwrap_or(0);
    axes.next().map_or(Ok(axis), |_| Err("the two cells must lie on one axis"))
}

/// The cells and holes along `axis` through `cell`, lowest first.
fn line(shape: &Shape, cell: Cell, axis: usize) -> Vec<Cell> {
    let mut at = shape.coordinates(cell);
    let cell = |coordinate| {
        at[axis] = coordinate;
        shape.cell(&at).ok()
    };
    (0..shape.lengths()[axis]).filter_map(cell).collect()
}

/// The cells from one end to the other along one axis, without wrapping.
pub(crate) fn way(shape: &Shape, [from, to]: [Cell; 2]) -> Result<Vec<Cell>, &'static str> {
    let stride = shape.lengths()[..axis_between(shape, [from, to])?].iter().product();
    let places = (from.min(to).index()..from.max(to).index() + 1).step_by(stride);
    let cells: Vec<Cell> = places.filter_map(Cell::new).collect();
    if cells.iter().any(|&cell| shape.is_hole(cell)) {
        Err("a hole is in the way")
    } else {
        Ok(cells)
    }
}

impl Table {
    pub(crate) fn side(&self) -> Side {
        self.right.side()
    }

    /// The cell of the king, paired with the cell of each piece that could be its rook. The outermost
    /// piece comes first.
    pub(crate) fn pairs(&self, shape: &Shape, layout: &Layout) -> Vec<[Cell; 2]> {
        let letter = |cell| layout.letter(self.side(), cell);
        let mut pairs = Vec::from_iter(self.starts);
        if self.starts.is_none() {
            let mut cells = line(shape, self.ends[0], axis_between(shape, self.ends).unwrap_or(0));
            // The rook starts on the side toward which the king castles.
            if self.ends[0] > self.ends[1] {
                cells.reverse();
            }
            if let Some(king) = cells.iter().position(|&cell| letter(cell) == Some(KING)) {
                pairs.extend(cells[..king].iter().map(|&rook| [cells[king], rook]));
            }
        }
        pairs.retain(|&[king, rook]| letter(king) == Some(KING) && letter(rook).is_some());
        pairs
    }

    pub(crate) fn has_partner(&self, layout: &Layout, rook: Cell) -> bool {
        layout.letter(self.side(), rook).is_some_and(|letter| self.partners.contains(&letter))
    }

    /// The castling with the outermost rook that passes `test`.
    fn find(&self, shape: &Shape, layout: &Layout, test: impl Fn(Cell) -> bool) -> Option<Castle> {
        let mut pairs = self.pairs(shape, layout).into_iter();
        let starts = pairs.find(|&[_, rook]| test(rook) && self.has_partner(layout, rook))?;
        let (king, rook) = ([starts[0], self.ends[0]], [starts[1], self.ends[1]]);
        let (mut crossed, mut gap) = (way(shape, king).ok()?, way(shape, rook).ok()?);
        gap.extend(&crossed);
        gap.sort_unstable();
        gap.dedup();
        gap.retain(|cell| !starts.contains(cell));
        crossed.retain(|cell| !king.contains(cell));
        let is_free = self.starts.is_none();
        Some(Castle { right: self.right, is_free, king, rook, written: king[1], gap, crossed })
    }
}

/// The letter of `cell`'s file, in `side`'s case. Shredder-FEN names a castling right by this letter.
pub(crate) fn file_letter(shape: &Shape, side: Side, cell: Cell) -> Option<Piece> {
    let letter = shape.has_names().then(|| b'A' + shape.coordinate(cell, 0) as u8)?;
    Some(Piece::new(side, letter.try_into().ok()?))
}

/// The rights of `layout`, in the order of their tables.
pub(crate) fn resolve(rules: &Rules, layout: &Layout) -> Result<Vec<Castle>, String> {
    let (tables, shape) = (&rules.castling, rules.shape());
    let Rights::Listed(listed) = &layout.rights else {
        let meant = |it: &&Table| it.starts.is_some() || matches!(layout.rights, Rights::All);
        let castle = |table: &Table| table.find(shape, layout, |_| true);
        return Ok(tables.iter().filter(meant).filter_map(castle).collect());
    };
    let mut castles: Vec<Castle> = Vec::new();
    for &(right, rook) in listed {
        let Some(castle) = named(rules, layout, right, rook)? else { continue };
        let known = castles.iter().find(|other| other.right == castle.right);
        if known.is_some_and(|other| other.rook != castle.rook) {
            return Err(format!("`{}` is a second rook on one side of the king", right.to_char()));
        }
        castles.extend(known.is_none().then_some(castle));
    }
    castles.sort_by_key(|castle| tables.iter().position(|table| table.right == castle.right));
    Ok(castles)
}

/// The castling that a FEN's letter stands for. Many FENs keep a right after the king or the rook has
/// moved, so such a right gives `None` and not an error.
fn named(
    rules: &Rules,
    layout: &Layout,
    right: Piece,
    rook: Option<Cell>,
) -> Result<Option<Castle>, String> {
    let (tables, shape) = (&rules.castling, rules.shape());
    let (letter, side) = (right.to_char(), right.side());
    let mut own = tables.iter().filter(|table| table.side() == side).peekable();
    if let Some(table) = tables.iter().find(|table| table.right == right) {
        let castle = table.find(shape, layout, |cell| rook.is_none_or(|rook| rook == cell));
        let stranger = table.starts.and(table.pairs(shape, layout).pop()).map(|[_, cell]| cell);
        return match rook.or(stranger) {
            Some(cell) if castle.is_none() => Err(format!(
                "`{letter}`: {side:?} has no rook on {} to castle with",
                shape.name(cell)
            )),
            _ => Ok(castle),
        };
    }
    // Other programs write KQkq even for games that have no castling.
    if own.peek().is_none() && "KQkq".contains(letter) {
        return Ok(None);
    }
    let on_file = |cell| file_letter(shape, side, cell) == Some(right);
    let castle = own.find_map(|table| table.find(shape, layout, on_file));
    castle.map(Some).ok_or_else(|| format!("`{letter}` is no castling right of this position"))
}

/// Refuses a Chess960 position in a variant with fixed castling cells, where [`resolve`] would
/// silently drop its rights. A position counts as Chess960 if each listed right has a rook somewhere
/// on the proper side of the king.
pub(crate) fn check_fixed_starts(rules: &Rules, layout: &Layout) -> Result<(), String> {
    let Rights::Listed(listed) = &layout.rights else { return Ok(()) };
    let (tables, shape) = (&rules.castling, rules.shape());
    let mut misfit = None;
    for &(right, _) in listed {
        let is_named = |table: &Table, rook| {
            table.right == right || file_letter(shape, table.side(), rook) == Some(right)
        };
        let fits = |table: &Table| table.find(shape, layout, |it| is_named(table, it)).is_some();
        if tables.iter().any(fits) {
            continue;
        }
        match tables.iter().find(|&table| fits(&Table { starts: None, ..table.clone() })) {
            Some(table) => misfit = misfit.or(table.starts.map(|starts| (right, starts))),
            None => return Ok(()),
        }
    }
    let Some((right, starts)) = misfit else { return Ok(()) };
    let (letter, [king, rook]) = (right.to_char(), starts.map(|cell| shape.name(cell)));
    Err(format!(
        "`{letter}`: in this game {:?} castles only from {king} with a rook on {rook}; \
         use the game chess960 for such a position, or leave the right out",
        right.side()
    ))
}
