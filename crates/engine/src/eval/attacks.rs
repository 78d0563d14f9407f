//! What each army attacks, and how freely its pieces move.
//!
//! The positions that a search evaluates in a row differ by only a move or two. So attacks are
//! recomputed only for the classes of piece that have moved, or that attack a square which has changed.

use super::distance::Spot;
use super::king_zone::KingZone;
use super::terms::{BISHOP, KNIGHT, MISSING_CLASS, MOBILITY, PAWN, QUEEN, ROOK};
use quadrille_attacks::Backend;
use quadrille_geometry::{Color, Direction, SquareSet, Wide, knight_attacks};
use quadrille_position::{Mode, PieceKind, Position};

pub(super) type Set<B> = Wide<<B as Backend>::Cpu>;

/// For each count of squares, its column in [`MOBILITY`]. The first few squares matter most.
static BRACKETS: [u8; 256] = {
    let starts = [1, 2, 3, 4, 6, 8, 11, 14, 18, 23, 30, 256];
    let (mut brackets, mut count, mut bracket) = ([0; 256], 0, 0);
    while count < 256 {
        if count == starts[bracket] {
            bracket += 1;
        }
        brackets[count] = bracket as u8;
        count += 1;
    }
    brackets
};

/// The attacks in the position of the last update. The default is that of an empty board.
#[derive(Clone, Debug, Default)]
pub(super) struct Attacks {
    occupied: SquareSet,
    /// Indexed by [`Color::index`].
    pub(super) by_player: [PlayerAttacks; 4],
}

/// One player's attacks. The arrays are indexed by [`class`](super::terms::class), without the king.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct PlayerAttacks {
    pub(super) pieces: [SquareSet; 5],
    pub(super) by_class: [SquareSet; 5],
    /// For each class, the squares attacked by the classes before it.
    pub(super) by_cheaper: [SquareSet; 5],
    /// The squares attacked by any piece but the king.
    pub(super) army: SquareSet,
    pub(super) all: SquareSet,
    /// The squares that do not count as mobility.
    useless: SquareSet,
    /// The mobility term of the knights, the bishops, the rooks and the queens.
    pub(super) mobility: [usize; 4],
    /// The queen's square. With several queens, the first in the order of squares.
    pub(super) queen: Spot,
    pub(super) king: KingZone,
    /// In Teams, the pieces of the player and the partner.
    pub(super) friends: SquareSet,
}

impl Attacks {
    #[inline(always)]
    pub(super) fn update(&mut self, backend: impl Backend, position: &Position) {
        use Direction::*;
        self.update_pawns(backend, position, Color::Red, [NorthWest, NorthEast]);
        self.update_pawns(backend, position, Color::Blue, [NorthEast, SouthEast]);
        self.update_pawns(backend, position, Color::Yellow, [SouthEast, SouthWest]);
        self.update_pawns(backend, position, Color::Green, [SouthWest, NorthWest]);
        let changed = backend.wide(position.occupied()) ^ self.occupied;
        self.occupied = position.occupied();
        for player in Color::ALL {
            let pawn_attacks =
                |seats: usize| self.by_player[(player.index() + seats) % 4].by_class[PAWN];
            let pieces = backend.wide(position.by_color(player));
            let friends = pieces | position.by_color(player.opposite());
            let useless = match position.mode() {
                Mode::Teams => friends,
                Mode::FreeForAll => pieces | pawn_attacks(2),
            };
            let useless = useless | pawn_attacks(1) | pawn_attacks(3);
            let own = &mut self.by_player[player.index()];
            own.friends = friends.get();
            own.king.update(backend, position.king(player), &self.occupied, changed);
            own.update_pieces(backend, position, player, useless, changed);
        }
    }

    #[inline(always)]
    fn update_pawns(
        &mut self,
        backend: impl Backend,
        position: &Position,
        player: Color,
        [left, right]: [Direction; 2],
    ) {
        let pawns = backend.wide(position.by_color(player)) & position.by_kind(PieceKind::Pawn);
        self.by_player[player.index()].pieces[PAWN] = pawns.get();
        self.by_player[player.index()].by_class[PAWN] =
            (pawns.shift(left) | pawns.shift(right)).get();
    }
}

impl PlayerAttacks {
    #[inline(always)]
    fn update_pieces<B: Backend>(
        &mut self,
        backend: B,
        position: &Position,
        player: Color,
        useless: Set<B>,
        changed: Set<B>,
    ) {
        let changed = changed | (useless ^ self.useless);
        self.useless = useless.get();
        let own = backend.wide(position.by_color(player));
        let mut army = backend.wide(self.by_class[PAWN]);
        self.by_cheaper[KNIGHT] = army.get();
        let knights = own & position.by_kind(PieceKind::Knight);
        army |= self.update_class::<B, KNIGHT>(backend, position, knights, changed);
        self.by_cheaper[BISHOP] = army.get();
        let bishops = own & position.by_kind(PieceKind::Bishop);
        army |= self.update_class::<B, BISHOP>(backend, position, bishops, changed);
        self.by_cheaper[ROOK] = army.get();
        let rooks = own & position.by_kind(PieceKind::Rook);
        army |= self.update_class::<B, ROOK>(backend, position, rooks, changed);
        self.by_cheaper[QUEEN] = army.get();
        let queens = backend.wide(position.by_kind(PieceKind::Queen))
            | position.by_kind(PieceKind::OnePointQueen);
        army |= self.update_class::<B, QUEEN>(backend, position, own & queens, changed);
        self.army = army.get();
        self.all =
            if position.movers().contains(player) { army | self.king.ring } else { army }.get();
    }

    #[inline(always)]
    fn update_class<B: Backend, const CLASS: usize>(
        &mut self,
        backend: B,
        position: &Position,
        pieces: Set<B>,
        changed: Set<B>,
    ) -> Set<B> {
        let before = backend.wide(self.by_class[CLASS]);
        if ((pieces ^ self.pieces[CLASS]) | (before & changed)).is_empty() {
            return before;
        }
        let (mut attacks, mut count) = (backend.wide(SquareSet::EMPTY), 0);
        for from in pieces.squares() {
            if CLASS == KNIGHT {
                attacks |= knight_attacks(from);
            }
            if CLASS == BISHOP || CLASS == QUEEN {
                attacks |= backend.diagonal_attacks(from, &position.occupied());
            }
            if CLASS == ROOK || CLASS == QUEEN {
                attacks |= backend.straight_attacks(from, &position.occupied());
            }
            count += 1;
        }
        (self.pieces[CLASS], self.by_class[CLASS]) = (pieces.get(), attacks.get());
        if CLASS == QUEEN {
            self.queen = Spot::of(pieces.squares().next());
        }
        let bracket = BRACKETS[(attacks - self.useless).len() % 256].into();
        self.mobility[CLASS - KNIGHT] = match count {
            0 => MISSING_CLASS.at([]),
            _ => MOBILITY.at([CLASS - KNIGHT, usize::from(count > 1), bracket]),
        };
        attacks
    }
}
