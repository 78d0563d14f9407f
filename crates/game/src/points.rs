//! What things score in free-for-all. [`Game::preview`](crate::Game::preview) adds it all up for
//! a move, mates and the end of the game included.

use crate::Reason;
use quadrille_geometry::{ByColor, Color, ColorSet};
use quadrille_position::{Mode, Move, Piece, Position};

/// The points for a mate, for being stalemated, and for each king that is left to the last player.
pub const KING: u32 = 20;

/// The points for taking `piece`. A grey piece scores nothing.
///
/// ```
/// # use quadrille_game::{geometry::Color, points, position::{Piece, PieceKind}};
/// assert_eq!(points::for_taking(Piece::new(Color::Blue, PieceKind::Bishop)), 5);
/// ```
#[inline]
pub fn for_taking(piece: Piece) -> u32 {
    // In the order of `PieceKind::ALL`. No CPU could predict a branch on what a move takes.
    const BY_KIND: [u32; 7] = [1, 3, 5, 5, 9, 1, KING];
    BY_KIND[piece.kind().index()] * u32::from(!piece.is_grey())
}

/// The points for all that the legal move `mv` takes.
///
/// ```
/// # use quadrille_game::{points, position::Position};
/// assert_eq!(points::for_captures(&Position::default(), "h2h3".parse()?), 0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[inline(always)]
pub fn for_captures(position: &Position, mv: Move) -> u32 {
    let [taken, passed] = position.captured(mv);
    taken.map_or(0, for_taking) + passed.map_or(0, for_taking)
}

/// The points for newly checking the kings of `checked` in one move. Only live players' kings count.
#[inline(always)]
pub(crate) fn for_checks(position: &Position, checked: ColorSet) -> u32 {
    const BY_KINGS: [u32; 5] = [0, 0, 1, 5, 0];
    BY_KINGS[(checked & position.live()).len()]
}

/// Everyone's points once the game is drawn for `reason`. `leftover` is what the kings of those who
/// have left are [still worth](crate::State::leftover_points).
///
/// ```
/// # use quadrille_game::{Reason, points, position::{Position, Rules, Start}};
/// let start = Position::start(Start::Modern, Rules::FREE_FOR_ALL);
/// assert_eq!(points::after_draw(&start, Reason::Agreement, 0).into_array(), [15; 4]);
/// ```
pub fn after_draw(position: &Position, reason: Reason, leftover: u32) -> ByColor<u32> {
    let live = position.live();
    let each = match live.len() {
        4 => 15,
        3 => 13,
        _ => 10,
    };
    let heirs = match reason {
        _ if !position.rules().walking_kings() => ColorSet::EMPTY,
        Reason::InsufficientMaterial if live.len() == 2 => last_to_move(live, position.turn()),
        _ => live,
    };
    after_paying(position, |player| each + share(leftover, heirs, player))
}

/// Everyone's points once the player to move, whose king is worth `king`, is stalemated.
pub(crate) fn after_stalemate(position: &Position, king: u32) -> ByColor<u32> {
    let (stalemated, live) = (position.turn(), position.live());
    let heirs = if live.contains(stalemated) { stalemated.into() } else { live };
    after_paying(position, |player| share(king, heirs, player))
}

/// The part of `points` that goes to `player`, if `heirs` share them equally. It is rounded up.
fn share(points: u32, heirs: ColorSet, player: Color) -> u32 {
    if heirs.contains(player) { points.div_ceil(heirs.len() as u32) } else { 0 }
}

/// Everyone's points once each player has been paid `amount`. Only live players score, and only in
/// free-for-all.
#[inline(always)]
pub(crate) fn after_paying(position: &Position, amount: impl Fn(Color) -> u32) -> ByColor<u32> {
    let mut points = position.points();
    if position.mode() == Mode::FreeForAll {
        for player in Color::ALL {
            let paid = amount(player) * u32::from(position.live().contains(player));
            points[player] = points[player].saturating_add(paid);
        }
    }
    points
}

/// Of `players`, the one whose turn came last before `next`'s. Empty if there is none.
pub(crate) fn last_to_move(players: ColorSet, next: Color) -> ColorSet {
    let earlier = (1..4).rev().map(|seats| next.after(seats));
    earlier.filter(|&color| players.contains(color)).take(1).collect()
}
