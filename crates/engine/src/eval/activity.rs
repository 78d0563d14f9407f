//! What each army attacks, and how freely its pieces move.

use super::terms::{ARMY, BISHOP, KNIGHT, MOBILITY, PAWN, QUEEN, ROOK, Tally};
use crate::geometry::{ByColor, Color, Direction, SquareSet, king_attacks, knight_attacks};
use crate::movegen::attacks::Backend;
use crate::position::{PieceKind, Position};

/// For each count of squares, its column in [`MOBILITY`]. The first few squares matter most.
static BRACKETS: [u8; 64] = {
    let starts = [1, 2, 3, 4, 6, 8, 11, 15, 20, 26, 33, 64];
    let (mut brackets, mut count, mut bracket) = ([0; 64], 0, 0);
    while count < 64 {
        if count == starts[bracket] {
            bracket += 1;
        }
        brackets[count] = bracket as u8;
        count += 1;
    }
    brackets
};

/// The squares that one player attacks.
#[derive(Clone, Copy, Default)]
pub(super) struct Reach {
    /// By class, without the king.
    pub(super) by_class: [SquareSet; 5],
    /// By any piece but the king.
    pub(super) army: SquareSet,
    pub(super) all: SquareSet,
    pub(super) twice: SquareSet,
}

pub(super) struct Activity(pub(super) ByColor<Reach>);

impl Activity {
    #[inline(always)]
    pub(super) fn survey(backend: impl Backend, position: &Position, tally: &mut impl Tally) -> Self {
        use Direction::*;
        let mut activity = Self(ByColor::new([
            Reach::of_pawns(position, Color::Red, NorthWest, NorthEast),
            Reach::of_pawns(position, Color::Blue, NorthEast, SouthEast),
            Reach::of_pawns(position, Color::Yellow, SouthEast, SouthWest),
            Reach::of_pawns(position, Color::Green, SouthWest, NorthWest),
        ]));
        for player in Color::ALL {
            activity.add_pieces(backend, position, player, tally);
        }
        activity
    }

    #[inline(always)]
    fn add_pieces(
        &mut self,
        backend: impl Backend,
        position: &Position,
        player: Color,
        tally: &mut impl Tally,
    ) {
        let useless = position.friends(player)
            | self.0[player.next()].by_class[PAWN]
            | self.0[player.after(3)].by_class[PAWN];
        let (reach, occupied) = (&mut self.0[player], position.occupied());
        let mut pieces = Pieces { reach, useless, player, count: 0 };
        for from in position.pieces(player, PieceKind::Knight) {
            pieces.add(KNIGHT, knight_attacks(from), tally);
        }
        for from in position.pieces(player, PieceKind::Bishop) {
            pieces.add(BISHOP, backend.bishop_attacks(from, occupied), tally);
        }
        for from in position.pieces(player, PieceKind::Rook) {
            pieces.add(ROOK, backend.rook_attacks(from, occupied), tally);
        }
        for from in queens(position) & position.by_color(player) {
            pieces.add(QUEEN, backend.queen_attacks(from, occupied), tally);
        }
        tally.add(player, ARMY.at([pieces.count.min(7)]), 1);

        let king = position.king(player).map_or(SquareSet::EMPTY, king_attacks);
        reach.twice |= reach.army & king;
        reach.all = reach.army | king;
    }

    /// What `player` and the partner attack.
    #[inline(always)]
    pub(super) fn of_team(&self, player: Color) -> SquareSet {
        self.0[player].all | self.0[player.opposite()].all
    }
}

#[inline(always)]
pub(super) fn queens(position: &Position) -> SquareSet {
    position.by_kind(PieceKind::Queen) | position.by_kind(PieceKind::OnePointQueen)
}

impl Reach {
    #[inline(always)]
    fn of_pawns(position: &Position, player: Color, left: Direction, right: Direction) -> Self {
        let pawns = position.pieces(player, PieceKind::Pawn);
        let (left, right) = (pawns.shift(left), pawns.shift(right));
        let mut reach = Self { army: left | right, twice: left & right, ..Self::default() };
        reach.by_class[PAWN] = left | right;
        reach
    }
}

/// One player's pieces, as they are added to a [`Reach`].
struct Pieces<'a> {
    reach: &'a mut Reach,
    /// The squares that do not count as mobility.
    useless: SquareSet,
    player: Color,
    count: usize,
}

impl Pieces<'_> {
    #[inline(always)]
    fn add(&mut self, class: usize, attacks: SquareSet, tally: &mut impl Tally) {
        self.reach.by_class[class] |= attacks;
        self.reach.twice |= self.reach.army & attacks;
        self.reach.army |= attacks;
        self.count += 1;
        let bracket = BRACKETS[(attacks - self.useless).len() % 64];
        tally.add(self.player, MOBILITY.at([class - KNIGHT, bracket.into()]), 1);
    }
}
