//! Endings between the last two players, when one of them has only a king.
//!
//! Such a game ends in mate or in a draw, so its prospects lie between two known results. A bonus for
//! progress, such as confining the king, leads the search toward the mate.

use crate::Prospects;
use quadrille_game::{Reason, points};
use quadrille_geometry::{Color, Direction, Square, SquareSet, king_attacks};
use quadrille_position::PieceKind::{Bishop, King, Knight, OnePointQueen, Pawn, Queen, Rook};
use quadrille_position::Position;

/// The bonus for progress grows by this many points from the start of the ending to the mate.
const PROGRESS_POINTS: f32 = 16.0;

/// The prospects of a duel against a bare king. `None` for any other position, and when the stronger
/// player has only knights and bishops.
#[inline(always)]
pub(in crate::eval) fn prospects(position: &Position) -> Option<Prospects> {
    let live = position.live();
    let weak = live.iter().find(|&it| live.len() == 2 && position.by_color(it).len() == 1)?;
    against_bare_king(position, live.without(weak).iter().next()?, weak)
}

fn against_bare_king(position: &Position, strong: Color, weak: Color) -> Option<Prospects> {
    let army = position.by_color(strong) - position.by_kind(King);
    let (strong_king, bare_king) = (position.king(strong)?, position.king(weak)?);
    let queens = army & (position.by_kind(Queen) | position.by_kind(OnePointQueen));
    let (rooks, pawns) = (army & position.by_kind(Rook), army & position.by_kind(Pawn));
    let (chance, progress) = if !(queens | rooks).is_empty() {
        let force = (2 * queens.len() + rooks.len()).min(3) as f32;
        let progress =
            0.35 + 0.05 * force + 0.48 * confinement(position, strong, strong_king, bare_king);
        (0.96 + 0.04 * progress, progress)
    } else if !pawns.is_empty() {
        let minors = army & (position.by_kind(Knight) | position.by_kind(Bishop));
        let escort = |pawn| promotion_chance(position, strong, pawn, strong_king, bare_king);
        let best = pawns.iter().map(escort).fold(0.0, f32::max);
        let chance = 1.0 - (1.0 - best) / (pawns.len() + 2 * minors.len()) as f32;
        (0.96 * chance, 0.35 * chance)
    } else {
        return None;
    };

    let leftover = points::KING * (!position.live() - position.out()).len() as u32;
    let mut won = position.points();
    won[strong] = won[strong].saturating_add(points::KING + leftover);
    let drawn = points::after_draw(position, Reason::FiftyMoves, leftover);
    let prospects = Prospects::at_end(won).mixed(chance, &Prospects::at_end(drawn));
    Some(prospects.with_bonus(strong, PROGRESS_POINTS * (progress - 1.0)))
}

/// How confined the bare king is: 0 if it has the whole board, and 1 if the other king has cornered it.
fn confinement(position: &Position, strong: Color, strong_king: Square, bare_king: Square) -> f32 {
    let mut free = !position.occupied();
    for square in position.by_color(strong) {
        free -= position.attacks_from(square);
    }
    let room = (room(bare_king, free).len() as f32 / Square::COUNT as f32).sqrt();
    let corner = CORNERS.iter().map(|&corner| steps(bare_king, corner)).min().unwrap_or(0);
    1.0 - 0.45 * room
        - 0.3 * f32::from(steps(strong_king, bare_king)) / 20.0
        - 0.25 * f32::from(corner) / 9.0
}

const CORNERS: [Square; 8] = {
    use Square as S;
    [S::D1, S::K1, S::A4, S::N4, S::A11, S::N11, S::D14, S::K14]
};

/// The Manhattan distance. Unlike a count of king steps, it tells a straight approach from a diagonal one.
fn steps(one: Square, other: Square) -> u8 {
    one.file().abs_diff(other.file()) + one.rank().abs_diff(other.rank())
}

/// Where a king could walk if nothing else moved.
fn room(king: Square, free: SquareSet) -> SquareSet {
    use Direction::*;
    let mut room = king_attacks(king) & free;
    loop {
        let wider = room | room.shift(East) | room.shift(West);
        let grown = (wider | wider.shift(North) | wider.shift(South)) & free;
        if grown == room {
            return room;
        }
        room = grown;
    }
}

/// The chance that `pawn` promotes: it must outrun the bare king, or its own king must get ahead of it
/// first.
fn promotion_chance(
    position: &Position,
    strong: Color,
    pawn: Square,
    strong_king: Square,
    bare_king: Square,
) -> f32 {
    let left = (position.rules().promotion_rank() - 1).saturating_sub(pawn.row(strong));
    let ahead = |steps: u8| (0..steps).try_fold(pawn, |square, _| square.step(strong.forward()));
    let Some(goal) = ahead(left) else { return 0.0 };
    let tempo = i32::from(position.turn() != strong);
    let lead = |square: Square| {
        i32::from(bare_king.distance(square)) - tempo - i32::from(strong_king.distance(square))
    };
    let moves = i32::from(left) - i32::from(pawn.row(strong) == 1 && left > 1);
    let nearness = 1.0 / f32::from(left + 1);
    if i32::from(bare_king.distance(goal)) - tempo > moves + 1 {
        return 0.9 + 0.1 * nearness;
    }
    if lead(pawn) < -1 {
        return 0.02;
    }
    let key = ahead(left.min(2)).unwrap_or(goal);
    let escort = 1.0 / f32::from(strong_king.distance(key) + 1);
    0.45 + 0.1 * lead(key).clamp(-3, 2) as f32 + 0.1 * escort + 0.1 * nearness
}
