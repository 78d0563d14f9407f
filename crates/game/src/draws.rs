//! The draws that a position shows by itself.

use quadrille_geometry::SquareSet;
use quadrille_position::{Mode, PieceKind, Position};

/// Whether 50 plies for each live player have passed with no pawn move and no piece in play taken.
///
/// ```
/// # use quadrille_game::{fifty_moves_passed, position::{Rules, Setup, Start}};
/// let position = Setup::from(Start::Modern).with_clock(200).build(Rules::TEAMS)?;
/// assert!(fifty_moves_passed(&position));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[inline]
pub fn fifty_moves_passed(position: &Position) -> bool {
    usize::from(position.clock()) >= 50 * position.live().len()
}

/// Whether only kings are in play, or in free-for-all two live players have one minor piece
/// between them.
///
/// ```
/// # use quadrille_game::{position::Position, too_little_material};
/// assert!(!too_little_material(&Position::default()));
/// ```
#[inline(always)]
pub fn too_little_material(position: &Position) -> bool {
    let armies = position.occupied() - position.inert() - position.by_kind(PieceKind::King);
    match armies.len() {
        0 => true,
        1 => is_minor_duel(position, armies),
        _ => false,
    }
}

/// Whether two live players of free-for-all have only minor pieces in their `armies`.
#[cold]
fn is_minor_duel(position: &Position, armies: SquareSet) -> bool {
    let minors = position.by_kind(PieceKind::Knight) | position.by_kind(PieceKind::Bishop);
    position.mode() == Mode::FreeForAll
        && position.live().len() == 2
        && (armies - minors).is_empty()
}

/// Whether the player to move has one live rival, who has only a king and so could never win.
///
/// This is false without walking kings: under the rules of 2018, leaving paid even such a rival.
#[inline(always)]
pub(crate) fn faces_a_bare_king(position: &Position) -> bool {
    let rivals = position.live().without(position.turn());
    position.rules().walking_kings()
        && rivals.len() == 1
        && rivals.iter().all(|rival| position.by_color(rival).len() == 1)
}
