//! The 8x8 board in one word: a1 is bit 0, b1 is bit 1 and h8 is bit 63.
//!
//! The functions that take a [`Cell`] panic if it is past h8.
//!
//! ```
//! use quadrille_hyperboard::classic::{Chessboard, G1, Side, diagram, knight_attacks, name};
//!
//! let board = Chessboard::start();
//! let moves = knight_attacks(G1) - board.side(Side::White);
//! assert!(moves.iter().map(name).eq(["f3", "h3"]));
//! println!("{board}\n\n{}", diagram(moves));
//! ```

use crate::slices::{Table, Tile};
use crate::{Cell, CellSet, Shape};
use std::fmt;
use std::sync::LazyLock;

/// A set of squares. It converts to and from `u64`.
pub type Bitboard = CellSet<1>;

/// White or Black.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Side {
    /// Moves first, toward the far end of the forward axes.
    #[default]
    White,
    /// Moves toward coordinate 0.
    Black,
}

impl Side {
    /// White, and then Black.
    pub const ALL: [Self; 2] = [Self::White, Self::Black];

    /// The owner of a piece that FEN writes as `letter`: White for a capital, and Black otherwise.
    #[inline]
    pub fn of_letter(letter: char) -> Self {
        if letter.is_ascii_uppercase() { Self::White } else { Self::Black }
    }

    /// The letter that FEN writes for this side's piece, given its `capital` letter.
    #[inline]
    pub fn letter(self, capital: char) -> char {
        if self == Self::White { capital } else { capital.to_ascii_lowercase() }
    }
}

impl std::ops::Not for Side {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        if self == Self::White { Self::Black } else { Self::White }
    }
}

/// An orthodox piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Role {
    Pawn,
    Knight,
    Bishop,
    Rook,
    Queen,
    King,
}

impl Role {
    /// All six, from the pawn to the king.
    pub const ALL: [Self; 6] =
        [Self::Pawn, Self::Knight, Self::Bishop, Self::Rook, Self::Queen, Self::King];

    /// The capital letter that FEN uses.
    pub fn letter(self) -> char {
        b"PNBRQK"[self as usize].into()
    }
}

/// Defines a constant for each square, in the order of their bits.
macro_rules! squares {
    ($($name:ident)*) => {
        enum Bit { $($name),* }
        $(
            #[doc = concat!("The square ", stringify!($name), ".")]
            pub const $name: Cell = Cell(Bit::$name as u16);
        )*
    };
}

squares! {
    A1 B1 C1 D1 E1 F1 G1 H1
    A2 B2 C2 D2 E2 F2 G2 H2
    A3 B3 C3 D3 E3 F3 G3 H3
    A4 B4 C4 D4 E4 F4 G4 H4
    A5 B5 C5 D5 E5 F5 G5 H5
    A6 B6 C6 D6 E6 F6 G6 H6
    A7 B7 C7 D7 E7 F7 G7 H7
    A8 B8 C8 D8 E8 F8 G8 H8
}

static SHAPE: LazyLock<Shape> = LazyLock::new(|| Shape::new(&[8, 8]).expect("8x8 is a shape"));

const FILE_A: u64 = 0x0101_0101_0101_0101;
const FILE_H: u64 = FILE_A << 7;

/// The square with a name such as `d4`.
pub fn square(name: &str) -> Option<Cell> {
    let &[file @ b'a'..=b'h', rank @ b'1'..=b'8'] = name.as_bytes() else { return None };
    Some(Cell(u16::from(8 * (rank - b'1') + (file - b'a'))))
}

/// The name of `square`, such as `d4`.
pub fn name(square: Cell) -> String {
    SHAPE.name(square)
}

/// A picture of the board as White sees it, with `#` for each square of `set`.
pub fn diagram(set: Bitboard) -> String {
    SHAPE.diagram(|square| [if set.contains(square) { '#' } else { '.' }, ' '])
}

fn single(square: Cell) -> Bitboard {
    Bitboard::EMPTY.with(square)
}

/// Every square moved one file to either side. The mask drops those that would change ranks.
fn sideways(set: Bitboard) -> Bitboard {
    ((set - FILE_H.into()) << 1) | ((set - FILE_A.into()) >> 1)
}

/// Every square moved one rank toward `side`'s promotion rank.
pub fn forward(side: Side, set: Bitboard) -> Bitboard {
    if side == Side::White { set << 8 } else { set >> 8 }
}

/// What `side`'s pawns on `pawns` attack.
pub fn pawn_attacks(side: Side, pawns: Bitboard) -> Bitboard {
    sideways(forward(side, pawns))
}

/// What a knight on `square` attacks.
pub fn knight_attacks(square: Cell) -> Bitboard {
    let one_file = sideways(single(square));
    let two_files = sideways(one_file).without(square);
    (one_file << 16) | (one_file >> 16) | (two_files << 8) | (two_files >> 8)
}

/// What a king on `square` attacks.
pub fn king_attacks(square: Cell) -> Bitboard {
    let row = sideways(single(square)).with(square);
    (row | (row << 8) | (row >> 8)).without(square)
}

/// What a rook on `square` attacks, by magic look-up.
pub fn rook_attacks(square: Cell, occupied: Bitboard) -> Bitboard {
    slide(1, square, occupied)
}

/// What a bishop on `square` attacks, by magic look-up.
pub fn bishop_attacks(square: Cell, occupied: Bitboard) -> Bitboard {
    slide(2, square, occupied)
}

fn slide(axes: usize, square: Cell, occupied: Bitboard) -> Bitboard {
    assert!(square.index() < 64, "{square:?} is not on an 8x8 board");
    Table::shared(Tile::Plane, None).ride_by_magic(axes, square.index(), occupied.into()).into()
}

/// The twelve piece boards, with each side's occupancy and the total. The default is an empty board.
/// It is displayed as a picture, with the letters of FEN.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Chessboard {
    pieces: [[Bitboard; 6]; 2],
    sides: [Bitboard; 2],
}

impl fmt::Display for Chessboard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let letter = |at| self.piece_at(at).map_or('.', |(side, role)| side.letter(role.letter()));
        f.write_str(&SHAPE.diagram(|square| [letter(square), ' ']))
    }
}

impl Chessboard {
    /// The position before the first move.
    pub fn start() -> Self {
        let white: [u64; 6] = [0xff00, 0x42, 0x24, 0x81, 0x08, 0x10];
        // Reversing the bytes mirrors the ranks.
        let pieces = [white, white.map(u64::swap_bytes)].map(|side| side.map(Bitboard::from));
        Self { pieces, sides: [0xffff, 0xffff << 48].map(Bitboard::from) }
    }

    /// The piece on `square`.
    pub fn piece_at(&self, square: Cell) -> Option<(Side, Role)> {
        let side = Side::ALL.into_iter().find(|&side| self.side(side).contains(square))?;
        let role = Role::ALL.into_iter().find(|&role| self.pieces(side, role).contains(square))?;
        Some((side, role))
    }

    /// This board with a piece on `square`, in place of what stood there.
    #[must_use]
    pub fn with(mut self, side: Side, role: Role, square: Cell) -> Self {
        self.pieces.iter_mut().flatten().chain(&mut self.sides).for_each(|set| set.remove(square));
        self.pieces[side as usize][role as usize].insert(square);
        self.sides[side as usize].insert(square);
        self
    }

    /// One of the twelve piece boards.
    pub fn pieces(&self, side: Side, role: Role) -> Bitboard {
        self.pieces[side as usize][role as usize]
    }

    /// All of `side`'s pieces.
    pub fn side(&self, side: Side) -> Bitboard {
        self.sides[side as usize]
    }

    /// Every piece.
    pub fn occupied(&self) -> Bitboard {
        self.side(Side::White) | self.side(Side::Black)
    }

    /// The pawns of `side` that a bishop on `square` attacks.
    pub fn pawns_attacked_by_bishop(&self, side: Side, square: Cell) -> Bitboard {
        bishop_attacks(square, self.occupied()) & self.pieces(side, Role::Pawn)
    }

    /// The enemy pieces that `side` attacks.
    pub fn attacked_enemies(&self, side: Side) -> Bitboard {
        let (ours, occupied) = (|role| self.pieces(side, role), self.occupied());
        let all = |pieces: Bitboard, attacks: &dyn Fn(Cell) -> Bitboard| {
            pieces.iter().map(attacks).fold(Bitboard::EMPTY, |all, more| all | more)
        };
        let attacked = pawn_attacks(side, ours(Role::Pawn))
            | all(ours(Role::Knight), &knight_attacks)
            | all(ours(Role::King), &king_attacks)
            | all(ours(Role::Bishop) | ours(Role::Queen), &|from| bishop_attacks(from, occupied))
            | all(ours(Role::Rook) | ours(Role::Queen), &|from| rook_attacks(from, occupied));
        attacked & self.side(!side)
    }

    /// The pawns of `side` that can push or capture onto their own 6th, 7th or 8th rank. Pins and
    /// en passant are not looked at.
    pub fn pawns_reaching_far_ranks(&self, side: Side) -> Bitboard {
        let far = Bitboard::from(if side == Side::White { u64::MAX << 40 } else { u64::MAX >> 40 });
        let origins =
            forward(!side, far - self.occupied()) | pawn_attacks(!side, far & self.side(!side));
        origins & self.pieces(side, Role::Pawn)
    }

    /// The enemy pieces in the 4x4 quarter of the board that holds `side`'s king.
    pub fn enemies_in_king_quadrant(&self, side: Side) -> Bitboard {
        let quadrants = [0, 4, 32, 36].map(|corner| Bitboard::from(0x0f0f_0f0f) << corner);
        let quadrant = quadrants
            .into_iter()
            .find(|quadrant| quadrant.intersects(&self.pieces(side, Role::King)));
        quadrant.unwrap_or_default() & self.side(!side)
    }

    /// The pawns of `side` with no enemy pawn ahead of them, on their own file or the next.
    pub fn passed_pawns(&self, side: Side) -> Bitboard {
        let mut guarded = forward(!side, self.pieces(!side, Role::Pawn));
        (0..6).for_each(|_| guarded |= forward(!side, guarded));
        self.pieces(side, Role::Pawn) - guarded - sideways(guarded)
    }

    /// Whether the enemy king is in the square of `side`'s passed pawn on `pawn`, and so catches it
    /// on an open board when `to_move` moves first.
    pub fn king_in_square(&self, side: Side, pawn: Cell, to_move: Side) -> bool {
        let (file, rank) = (pawn.index() % 8, pawn.index() / 8);
        let (to_go, promotion) =
            if side == Side::White { (7 - rank, 56 + file) } else { (rank, file) };
        // The double step saves a move, and a king that moves first gains one.
        let king_moves = to_go.min(5) + usize::from(to_move != side);
        let mut square = Bitboard::from(1 << promotion);
        for _ in 0..king_moves {
            square |= sideways(square);
            square |= (square << 8) | (square >> 8);
        }
        square.intersects(&self.pieces(!side, Role::King))
    }
}
