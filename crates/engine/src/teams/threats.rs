//! Ranking quiet moves by the threats that they make, escape and walk into.

use quadrille_attacks::Backend;
use quadrille_geometry::{SquareSet, knight_attacks, pawn_attacks};
use quadrille_position::{AttackView, Move, PieceKind, Position};

/// What it costs each kind of piece to go to an attacked square. Leaving one gains twice as much.
const EXPOSURE: [i32; 7] = [0, 1500, 1500, 2250, 3750, 3750, 0];
/// For a lesser piece that attacks an enemy queen, which wins a tempo nearly as a check does.
const QUEEN_ATTACK: i32 = 7000;

#[derive(Default)]
pub(super) struct Threats {
    /// The squares that the enemies attack.
    attacked: SquareSet,
    /// For each kind of piece below a queen, where it would attack an enemy queen.
    on_queen: [SquareSet; 7],
}

impl Threats {
    #[inline(always)]
    pub(super) fn new(backend: impl Backend, position: &Position) -> Self {
        let (us, view) = (position.turn(), AttackView::new(backend, position));
        let attacked = backend.wide(view.attacked_by(us.next())) | view.attacked_by(us.after(3));
        let mut on_queen = [SquareSet::EMPTY; 7];
        let queens = backend.wide(position.by_kind(PieceKind::Queen)) & position.enemies(us);
        for queen in queens.squares() {
            let attackers = [
                backend.wide(pawn_attacks(us.opposite(), queen)),
                backend.wide(knight_attacks(queen)),
                backend.diagonal_attacks(queen, &position.occupied()),
                backend.straight_attacks(queen, &position.occupied()),
            ];
            for (squares, attackers) in on_queen.iter_mut().zip(attackers) {
                *squares = (attackers | *squares).get();
            }
        }
        Self { attacked: attacked.get(), on_queen }
    }

    /// What to add to the history of `mv`. The risk of a move that `checks` is judged by exchange instead.
    #[inline(always)]
    pub(super) fn bonus(&self, kind: PieceKind, mv: Move, checks: bool) -> i32 {
        let [escapes, enters] = [mv.from(), mv.to()].map(|square| self.attacked.contains(square));
        EXPOSURE[kind.index()] * (2 * i32::from(escapes) - i32::from(enters & !checks))
            + QUEEN_ATTACK * i32::from(self.on_queen[kind.index()].contains(mv.to()))
    }
}
