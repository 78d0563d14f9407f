//! What the policy finds once for all the moves of a position.

use crate::eval::attacks::{Attacks, PlayerAttacks, Set};
use crate::eval::distance::Spot;
use crate::eval::terms::{KNIGHT, PAWN, QUEEN};
use quadrille_attacks::Backend;
use quadrille_geometry::{Color, Square, SquareSet, king_attacks, knight_attacks, pawn_attacks};
use quadrille_position::Position;

/// A set of squares for each [class](crate::eval::terms::class) of the mover's pieces.
type ByClass = [SquareSet; 6];

/// A rival is *pressed* who is in check or has a piece hanging, and so cannot answer one more threat.
pub(super) struct Outlook<'a> {
    pub(super) position: &'a Position,
    pub(super) own: &'a PlayerAttacks,
    /// The squares that the live rivals attack.
    pub(super) attacked: SquareSet,
    /// Those that they attack with a cheaper piece.
    pub(super) by_cheaper: ByClass,
    /// The squares that two of the mover's classes attack.
    pub(super) attacked_twice: SquareSet,
    /// For each rival in the order of play, where a piece would give check.
    pub(super) checks: [ByClass; 3],
    /// A bit for each of those rivals who is pressed.
    pub(super) pressed: usize,
    /// Where a piece would threaten to win a lesser piece, and a queen.
    pub(super) threats: [ByClass; 2],
    /// Where it would threaten a pressed rival's piece.
    pub(super) pressing: ByClass,
    /// The rivals' kings. One that is missing is replaced by another.
    pub(super) kings: [Spot; 3],
}

impl<'a> Outlook<'a> {
    #[inline(always)]
    pub(super) fn new<B: Backend>(
        backend: B,
        position: &'a Position,
        attacks: &'a Attacks,
    ) -> Self {
        let (mover, none) = (position.turn(), [SquareSet::EMPTY; 6]);
        let own = &attacks.by_player[mover.index()];
        let (attacked, by_cheaper) = hostile(backend, position, attacks, mover);
        let (mut once, mut twice) = (backend.wide(own.king.ring), backend.wide(SquareSet::EMPTY));
        for squares in own.by_class {
            twice |= once & squares;
            once |= squares;
        }
        let any_king = (!position.out()).without(mover).iter().next().unwrap_or(mover);
        let mut outlook = Self {
            position,
            own,
            attacked: attacked.get(),
            by_cheaper,
            attacked_twice: twice.get(),
            checks: [none; 3],
            pressed: 0,
            threats: [none; 2],
            pressing: none,
            kings: [attacks.by_player[any_king.index()].king.spot; 3],
        };
        for side in 0..3 {
            outlook.add_rival(backend, attacks, side);
        }
        outlook
    }

    #[inline(always)]
    fn add_rival<B: Backend>(&mut self, backend: B, attacks: &Attacks, side: usize) {
        let (position, rival) = (self.position, self.position.turn().after(side + 1));
        let theirs = &attacks.by_player[rival.index()];
        let Some(king) = theirs.king.king else { return };
        self.kings[side] = theirs.king.spot;
        if !position.movers().contains(rival) {
            return;
        }
        self.checks[side] = self.attackers(backend, king, QUEEN + 1);

        let (attacked, by_cheaper) = hostile(backend, position, attacks, rival);
        let pieces = backend.wide(position.by_color(rival)) - theirs.pieces[PAWN];
        let mut hanging = attacked & ((pieces - theirs.all) | king);
        for (&by_cheaper, &pieces) in by_cheaper.iter().zip(&theirs.pieces) {
            hanging |= backend.wide(by_cheaper) & pieces;
        }
        self.pressed |= usize::from(!hanging.is_empty()) << side;

        for class in KNIGHT..=QUEEN {
            for square in backend.wide(theirs.pieces[class]).squares() {
                // A bishop and a rook are worth the same points, so neither gains by taking the other.
                let cheaper = if theirs.all.contains(square) { [0, 1, 2, 2, 4][class] } else { 6 };
                let attackers = self.attackers(backend, square, cheaper);
                for (attacker, &squares) in attackers.iter().enumerate() {
                    let threats = &mut self.threats[usize::from(class == QUEEN)][attacker];
                    *threats = (backend.wide(*threats) | squares).get();
                    if !hanging.is_empty() {
                        self.pressing[attacker] =
                            (backend.wide(self.pressing[attacker]) | squares).get();
                    }
                }
            }
        }
    }

    /// From where a piece of each of the mover's first `classes` would attack `square`.
    #[inline(always)]
    fn attackers<B: Backend>(&self, backend: B, square: Square, classes: usize) -> ByClass {
        let (occupied, none) = (self.position.occupied(), SquareSet::EMPTY);
        let pawn = pawn_attacks(self.position.turn().opposite(), square);
        let knight = if classes > KNIGHT { knight_attacks(square) } else { none };
        if classes <= KNIGHT + 1 {
            return [pawn, knight, none, none, none, none];
        }
        let bishop = backend.diagonal_attacks(square, &occupied);
        let rook = backend.straight_attacks(square, &occupied);
        let queen = if classes > QUEEN { (bishop | rook).get() } else { none };
        let king = if classes > QUEEN + 1 { king_attacks(square) } else { none };
        [pawn, knight, bishop.get(), rook.get(), queen, king]
    }
}

/// The squares that the live rivals of `player` attack, and for each class those that they attack with
/// a cheaper piece.
#[inline(always)]
fn hostile<B: Backend>(
    backend: B,
    position: &Position,
    attacks: &Attacks,
    player: Color,
) -> (Set<B>, ByClass) {
    let (mut all, mut by_cheaper) = (backend.wide(SquareSet::EMPTY), [SquareSet::EMPTY; 6]);
    for rival in position.live().without(player) {
        let theirs = &attacks.by_player[rival.index()];
        all |= theirs.all;
        for (sum, &squares) in by_cheaper.iter_mut().zip(&theirs.by_cheaper) {
            *sum = (backend.wide(*sum) | squares).get();
        }
    }
    (all, by_cheaper)
}
