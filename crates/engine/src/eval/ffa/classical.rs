//! The classical evaluation for free-for-all: a simple forecast of the points that each player will
//! still score. Its weights are untuned estimates. The first round of training plays with it.

use crate::Prospects;
use crate::eval::attacks::Attacks;
use quadrille_attacks::{Backend, on_best_backend};
use quadrille_game::points;
use quadrille_geometry::{ByColor, Color, SquareSet, king_attacks};
use quadrille_position::{PieceKind, Position};
use quadrille_search::value::Value;

/// Values are in hundredths of a point.
const POINT: Value = 100;
/// The bonus for being live at all.
const SURVIVAL: Value = 15 * POINT;
/// The bonus for a pawn, by its number of steps from promotion.
const RUNNERS: [Value; 6] = [0, 190, 110, 65, 35, 15];
/// The bonus for each square that an army attacks.
const SPACE: Value = 3;
/// The penalty for each attacked square next to the player's king.
const KING_RING_ATTACK: Value = 25;

/// The points that a piece may be expected to earn.
fn strength(kind: PieceKind) -> Value {
    const STRENGTHS: &[Value; 7] = &[110, 300, 450, 500, 1000, 900, 0];
    STRENGTHS[kind.index()]
}

pub(in crate::eval) fn prospects(position: &Position, attacks: &mut Attacks) -> Prospects {
    let expected = on_best_backend!(|backend| expected(backend, position, attacks));
    let rivals = position.live().len() - 1;
    let gains =
        ByColor::from_fn(|player| (expected[player] * (rivals as Value + 2)) as f32 / 600.0);
    Prospects::from_gains(position, gains, ByColor::from_fn(|player| 3.0 + gains[player] / 6.0))
}

#[inline(always)]
fn expected<B: Backend>(backend: B, position: &Position, attacks: &mut Attacks) -> ByColor<Value> {
    attacks.update(backend, position);
    let (mut expected, mut capture_gains) = (ByColor::default(), ByColor::default());
    for player in position.live() {
        let mut hostile = backend.wide(SquareSet::EMPTY);
        for rival in position.live().without(player) {
            hostile |= attacks.by_player[rival.index()].all;
        }
        let ring = position.king(player).map_or(SquareSet::EMPTY, king_attacks);
        expected[player] = SURVIVAL
            + army(backend, position, player)
            + SPACE * backend.wide(attacks.by_player[player.index()].army).len() as Value
            - KING_RING_ATTACK * (hostile & ring).len() as Value
            - worst_threat(backend, position, attacks, player, &mut capture_gains);
    }
    ByColor::from_fn(|player| expected[player] + capture_gains[player])
}

#[inline(always)]
fn army(backend: impl Backend, position: &Position, player: Color) -> Value {
    let (pieces, mut sum) = (backend.wide(position.by_color(player)), 0);
    let goal = position.rules().promotion_rank() - 1;
    for square in pieces.squares() {
        let Some(piece) = position.piece_at(square) else { continue };
        sum += strength(piece.kind());
        if piece.kind() == PieceKind::Pawn {
            sum += RUNNERS.get(usize::from(goal.wrapping_sub(square.row(player)))).unwrap_or(&0);
        }
    }
    sum
}

/// What `player` stands to lose to the worst attack. Raises each attacker's `capture_gains` to the
/// points that it stands to take.
#[inline(always)]
fn worst_threat(
    backend: impl Backend,
    position: &Position,
    attacks: &Attacks,
    player: Color,
    capture_gains: &mut ByColor<Value>,
) -> Value {
    let (own, mut worst) = (backend.wide(position.by_color(player)), 0);
    let seat = |color: Color| (color.index() + 4 - position.turn().index()) % 4;
    for rival in position.live().without(player) {
        let reach = &attacks.by_player[rival.index()];
        for square in (own & reach.all).squares() {
            let Some(piece) = position.piece_at(square) else { continue };
            let prize = points::for_taking(piece) as Value * POINT;
            let (loss, gain) = match reach.by_class.iter().position(|set| set.contains(square)) {
                _ if piece.kind() == PieceKind::King => (SURVIVAL / 2, prize / 2),
                _ if !attacks.by_player[player.index()].all.contains(square) => {
                    (strength(piece.kind()), prize)
                }
                Some(class) => {
                    let cost = strength(PieceKind::ALL[class]);
                    (strength(piece.kind()) - cost, prize - cost)
                }
                None => (0, 0),
            };
            // A victim who moves before the attacker will most likely get away.
            let eighths = if seat(rival) < seat(player) { 7 } else { 1 };
            worst = worst.max(loss * eighths / 8);
            capture_gains[rival] = capture_gains[rival].max(gain * eighths / 8);
        }
    }
    worst
}
