//! A game as planes of 14x14 bytes, [seen by](crate::game::position::Position::seen_by) the mover.
//!
//! A plane is indexed by rank and then file, with the mover's back row as rank 0. *Seats* count from
//! the mover in the order of play. A plane that holds one number holds it in the corners too.
//!
//! | Planes | Hold |
//! |---|---|
//! | `7 * seat + kind`, 0 to 27 | 1 for each piece that is not grey: P, N, B, R, Q, D, K |
//! | 28 | 1 for each grey piece |
//! | 29 | 1 for each playable square |
//! | 30 | 1 for each square that an open en passant slot has skipped |
//! | 31 | 1 for each rook that may still castle |
//! | 32 | 1 on the mover's promotion rank |
//! | 33 to 36 | By seat, 1 if that player is live |
//! | 37 to 40 | By seat, the points, up to 255 |
//! | 41 | The fifty-move clock, up to 255 |
//! | 42 | How often the position has occurred before, up to 255 |
//! | 43 | 1 in free-for-all |
//! | 44 | 1 if resigned kings walk |

use crate::game::Game;
use crate::game::geometry::{Castle, CastlingSide, Color, Square, SquareSet};
use crate::game::position::{Mode, PieceKind};

/// The version of this layout, for the header of whatever stores it.
pub const VERSION: u32 = 1;
/// How many planes there are.
pub const COUNT: usize = 45;

/// One game's planes, by plane, rank and file.
pub type Planes = [[[u8; 14]; 14]; COUNT];
/// Planes to write into.
pub const EMPTY: Planes = [[[0; 14]; 14]; COUNT];

const GREY: usize = 28;
const BOARD: usize = 29;
const EN_PASSANT: usize = 30;
const CASTLING: usize = 31;
const PROMOTION: usize = 32;
const LIVE: usize = 33;
const POINTS: usize = 37;
const CLOCK: usize = 41;
const REPETITIONS: usize = 42;
const FREE_FOR_ALL: usize = 43;
const WALKING_KINGS: usize = 44;

/// Writes the current position of `game` over all of `planes`.
pub fn write(game: &Game, planes: &mut Planes) {
    let (position, mover) = (game.position(), game.position().turn());
    planes[..LIVE].fill([[0; 14]; 14]);
    let mut mark = |plane: usize, square: Square| {
        let square = square.seen_by(mover);
        planes[plane][usize::from(square.rank())][usize::from(square.file())] = 1;
    };
    for square in Square::ALL {
        mark(BOARD, square);
        if let Some(piece) = position.piece_at(square) {
            let first = |color: Color| PieceKind::ALL.len() * color.seen_by(mover).index();
            mark(piece.color().map_or(GREY, |color| first(color) + piece.kind().index()), square);
        }
    }
    for square in SquareSet::row(mover, position.rules().promotion_rank() - 1) {
        mark(PROMOTION, square);
    }
    for color in position.live() {
        if let Some(slot) = position.en_passant(color) {
            mark(EN_PASSANT, slot.skipped());
        }
        let sides = CastlingSide::ALL.into_iter();
        let rights = sides.filter(|&side| position.has_castling_right(color, side));
        for castle in rights.filter_map(|side| Castle::find(color, position.king(color)?, side)) {
            mark(CASTLING, castle.rook_from());
        }
    }

    let mut fill = |plane: usize, number: u64| planes[plane] = [[number.min(255) as u8; 14]; 14];
    for color in Color::ALL {
        let seat = color.seen_by(mover).index();
        fill(LIVE + seat, position.live().contains(color).into());
        fill(POINTS + seat, position.points()[color].into());
    }
    let is_free_for_all = position.mode() == Mode::FreeForAll;
    fill(CLOCK, position.clock().into());
    fill(REPETITIONS, game.occurrences() as u64 - 1);
    fill(FREE_FOR_ALL, is_free_for_all.into());
    fill(WALKING_KINGS, (is_free_for_all && position.rules().walking_kings()).into());
}
