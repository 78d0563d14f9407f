//! The safety of one king against two attackers, who move twice for each time that it does.

use super::activity::{Activity, queens};
use super::terms::*;
use crate::geometry::{
    Color, Square, SquareSet, bishop_rays, king_attacks, knight_attacks, rook_rays,
};
use crate::movegen::attacks::Backend;
use crate::position::{PieceKind, Position};

/// The squares one or two steps from each square.
static ZONES: [SquareSet; Square::COUNT] = {
    let mut zones = [SquareSet::EMPTY; Square::COUNT];
    let mut index = 0;
    while index < 25 * Square::COUNT {
        let (centre, offset) = (index / 25, (index % 25) as i8);
        if let Some(near) = Square::ALL[centre].offset(offset % 5 - 2, offset / 5 - 2) {
            zones[centre] = zones[centre].with(near).without(Square::ALL[centre]);
        }
        index += 1;
    }
    zones
};

#[inline(always)]
pub(super) fn survey(
    backend: impl Backend,
    position: &Position,
    activity: &Activity,
    player: Color,
    seat: usize,
    tally: &mut impl Tally,
) {
    let Some(king) = position.king(player) else { return };
    let (occupied, friends) = (position.occupied(), position.friends(player));
    let (ring, zone) = (king_attacks(king), ZONES[king.index()]);
    let diagonals = backend.bishop_attacks(king, occupied);
    let straights = backend.rook_attacks(king, occupied);
    let attacked = activity.of_team(player.next());
    let mut add = |term, count: usize| tally.add(player, term, count as i32);

    let pawns = position.by_kind(PieceKind::Pawn);
    add(SHELTER.at([0]), (zone & friends & pawns).len());
    add(SHELTER.at([1]), (zone & friends - pawns).len());
    add(EXPOSURE.at([0]), (diagonals - occupied).len());
    add(EXPOSURE.at([1]), (straights - occupied).len());
    add(FLIGHTS.at([(ring - friends - attacked).len().min(4)]), 1);
    let guarded = activity.0[player].army | activity.0[player.opposite()].all;
    if zone.intersects(attacked) {
        add(INTRUDER.at([]), (zone & occupied - friends).len());
        add(WEAK_NEIGHBOUR.at([]), (ring & attacked - guarded).len());
    }

    let checking_squares = [knight_attacks(king), diagonals, straights, diagonals | straights];
    let sliders = (queens(position) | position.by_kind(PieceKind::Bishop)) & bishop_rays(king)
        | (queens(position) | position.by_kind(PieceKind::Rook)) & rook_rays(king);
    let (mut ring_attackers, mut can_check) = ([0; 2], [false; 2]);
    for (side, enemy) in enemies(player).into_iter().enumerate() {
        let (reach, army) = (&activity.0[enemy], position.by_color(enemy));
        let queen = (queens(position) & army).first();
        add(QUEEN_DISTANCE.at([side, queen.map_or(0, |at| at.distance(king).min(9).into())]), 1);
        add(ALIGNED_SLIDER.at([side]), sliders.intersects(army).into());

        if zone.intersects(reach.all) {
            add(ZONE_PRESSURE.at([side]), (zone & reach.all).len());
            add(CHECKED.at([seat, side]), reach.all.contains(king).into());
            for (class, attacks) in reach.by_class.iter().enumerate() {
                let hits = usize::from(attacks.intersects(ring));
                add(RING_ATTACKER.at([side, class]), hits);
                ring_attackers[side] += hits;
            }
        }

        let open = !position.friends(enemy);
        if !(reach.army & open).intersects(checking_squares[0] | checking_squares[3]) {
            continue;
        }
        let supported = reach.twice | activity.0[enemy.opposite()].all;
        let safe = open - guarded - (ring - supported);
        let mut checks = SquareSet::EMPTY;
        for (piece, squares) in checking_squares.iter().enumerate() {
            let squares = *squares & reach.by_class[KNIGHT + piece];
            add(SAFE_CHECK.at([seat, side, piece]), squares.intersects(safe).into());
            checks |= squares;
        }
        can_check[side] = checks.intersects(safe);
        add(RISKY_CHECK.at([side]), (!can_check[side] && checks.intersects(open)).into());
        add(CONTACT_CHECK.at([seat, side]), reach.by_class[QUEEN].intersects(ring & safe).into());
    }
    add(PINCER.at([ring_attackers[0].min(3), ring_attackers[1].min(3)]), 1);
    add(CHECKS_FROM_BOTH.at([seat]), (can_check == [true; 2]).into());
}
