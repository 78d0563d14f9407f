//! What the rules say of one piece.

use crate::rules::endings::is_among;
use crate::rules::kind::Kind;
use crate::rules::{KING, Rules};
use quadrille_hyperboard::classic::Role;
use quadrille_hyperboard::{Cell, Movement, Step};

/// The rules for one side's piece on one cell, from [`Variant::piece`](crate::Variant::piece). An
/// engine can value the piece by these rules.
///
/// ```
/// use quadrille_hypergames::Variant;
///
/// let xiangqi = Variant::built_in("xiangqi").unwrap();
/// let soldier = |name| xiangqi.piece('P', xiangqi.shape().parse_cell(name).unwrap()).unwrap();
/// assert_eq!([soldier("e4").steps().len(), soldier("e6").steps().len()], [1, 3]);
/// ```
#[derive(Clone, Copy)]
pub struct PieceRules<'g> {
    pub(crate) rules: &'g Rules,
    pub(crate) kind: &'g Kind,
    pub(crate) cell: Cell,
}

impl std::fmt::Debug for PieceRules<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(
            f,
            "PieceRules({} on {})",
            self.kind.piece.to_char(),
            self.rules.shape().name(self.cell)
        )
    }
}

impl<'g> PieceRules<'g> {
    /// The piece's steps from this cell, without long first steps and castling.
    pub fn steps(self) -> &'g [Step] {
        &self.kind.steps
    }

    /// The orthodox piece to draw for this piece. A king or a pawn keeps its role however it moves.
    /// Any other piece has a role only if it moves exactly as a rook, a bishop, a queen or a knight
    /// does.
    pub fn role(self) -> Option<Role> {
        if self.kind.piece.letter() == KING {
            return Some(Role::King);
        } else if self.is_pawn() {
            return Some(Role::Pawn);
        }
        let mut own = self.kind.steps.clone();
        own.sort_unstable();
        [Role::Rook, Role::Bishop, Role::Queen, Role::Knight].into_iter().find(|role| {
            // Each of these roles is also the name of its movement.
            let movement = format!("{role:?}").parse::<Movement>();
            let steps = movement.and_then(|it| it.steps(self.rules.shape(), &[]));
            !own.is_empty() && steps.is_ok_and(|steps| steps == own)
        })
    }

    /// Whether the piece is a pawn.
    pub fn is_pawn(self) -> bool {
        self.kind.is_pawn
    }

    /// Whether the piece must be kept out of check.
    pub fn is_royal(self) -> bool {
        self.kind.is_royal
    }

    /// Whether a side loses the game when it loses its last piece of this letter.
    pub fn is_vital(self) -> bool {
        let vital = &self.rules.endings.vital[self.kind.piece.side() as usize];
        vital.iter().any(|&kinds| kinds != u64::MAX && is_among(kinds, self.kind.id))
    }

    /// Whether the piece's region, if it is confined to one, includes `cell`.
    pub fn may_enter(self, cell: Cell) -> bool {
        self.kind.bounds.contains(cell)
    }

    /// The capital letters that the piece may promote to by moving to this cell.
    pub fn promotions(self) -> impl Iterator<Item = char> + 'g {
        let here = self.kind.promotions.iter().filter(move |it| it.zone.contains(self.cell));
        here.flat_map(|it| it.choices.iter().flatten()).map(|letter| letter.get().into())
    }

    /// Whether the piece wins the game by standing on this cell.
    pub fn is_at_goal(self) -> bool {
        let goals = &self.rules.endings.goals[self.kind.piece.side() as usize];
        goals
            .iter()
            .any(|(kinds, cells)| is_among(*kinds, self.kind.id) && cells.contains(self.cell))
    }
}
