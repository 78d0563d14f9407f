//! Which endings of Red's king and one piece against a bare king are won, by retrograde analysis.
//! For each placement of Red's king and piece, one set holds the squares of the bare king.

use quadrille_attacks::{queen_attacks, rook_attacks};
use quadrille_geometry::{Color, Direction, Square, SquareSet, king_attacks, pawn_attacks};
use quadrille_position::{PieceKind, Rules};

/// A win that takes longer might fall to the fifty-move rule.
const MOST_MOVES: usize = 50;

/// Squares of the bare king, indexed by the square of Red's king and then of Red's piece.
type Sets = Vec<[SquareSet; Square::COUNT]>;

pub(super) struct Table {
    /// The positions that Red wins with Red to move.
    won: Sets,
    /// The positions that Red wins with the bare king to move.
    lost: Sets,
    /// The most moves that a win needs: to the mate, or with a pawn to a promotion that wins.
    pub(super) longest: usize,
}

impl Table {
    pub(super) fn new(kind: PieceKind) -> Self {
        let promoted = (kind == PieceKind::Pawn).then(|| Self::new(PieceKind::Queen));
        let none = vec![[SquareSet::EMPTY; Square::COUNT]; Square::COUNT];
        let mut table = Self { won: none.clone(), lost: none, longest: 0 };
        while table.longest < MOST_MOVES {
            table.lost = each(|king, piece| table.losing(kind, king, piece));
            let won = each(|king, piece| table.winning(kind, king, piece, promoted.as_ref()));
            if won == table.won {
                break;
            }
            (table.won, table.longest) = (won, table.longest + 1);
        }
        table
    }

    pub(super) fn wins(&self, king: Square, piece: Square, bare: Square) -> bool {
        self.won[king.index()][piece.index()].contains(bare)
    }

    fn losing(&self, kind: PieceKind, king: Square, piece: Square) -> SquareSet {
        let (checks, allowed) = (attacks(kind, piece, king), !king_attacks(king).with(king));
        let steps = allowed - checks;
        let escapes = steps - self.won[king.index()][piece.index()];
        (allowed.without(piece) - neighbours(escapes)) & (neighbours(steps) | checks)
    }

    fn winning(
        &self,
        kind: PieceKind,
        king: Square,
        piece: Square,
        promoted: Option<&Self>,
    ) -> SquareSet {
        let lost =
            |table: &Self, king: Square, piece: Square| table.lost[king.index()][piece.index()];
        let checks = attacks(kind, piece, king);
        let mut won = SquareSet::EMPTY;
        king_attacks(king).iter().for_each(|to| won |= lost(self, to, piece));
        if let Some(promoted) = promoted {
            let ahead = |square: Square| square.step(Direction::North).filter(|&to| to != king);
            let promotes =
                |square: Square| square.rank() + 1 >= Rules::FREE_FOR_ALL.promotion_rank();
            if promotes(piece) || piece.rank() == 0 {
                return SquareSet::EMPTY;
            }
            if let Some(step) = ahead(piece) {
                won |= lost(if promotes(step) { promoted } else { self }, king, step);
                if let Some(leap) = ahead(step).filter(|_| piece.rank() == 1) {
                    won |= lost(self, king, leap).without(step);
                }
            }
        } else {
            checks.iter().for_each(|to| won |= lost(self, king, to));
        }
        won - checks - king_attacks(king).with(king).with(piece)
    }
}

fn each(set: impl Fn(Square, Square) -> SquareSet) -> Sets {
    let of = |king, piece| if king == piece { SquareSet::EMPTY } else { set(king, piece) };
    Square::ALL.iter().map(|&king| Square::ALL.map(|piece| of(king, piece))).collect()
}

/// The squares that Red's piece attacks. The bare king does not block a line, since it must not step
/// back along a line that checks it.
fn attacks(kind: PieceKind, from: Square, king: Square) -> SquareSet {
    match kind {
        PieceKind::Pawn => pawn_attacks(Color::Red, from),
        PieceKind::Rook => rook_attacks(from, king.into()),
        _ => queen_attacks(from, king.into()),
    }
}

fn neighbours(set: SquareSet) -> SquareSet {
    Direction::ALL.into_iter().fold(SquareSet::EMPTY, |all, direction| all | set.shift(direction))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The promotion rank is no edge, so there is no stalemate to save the bare king.
    #[test]
    fn a_pawn_that_is_not_lost_wins_even_without_the_opposition() {
        let table = Table::new(PieceKind::Pawn);
        assert!(table.wins(Square::G4, Square::G2, Square::G6));
        assert!(table.wins(Square::G4, Square::G3, Square::G6));
        // The bare king catches the first pawn, and the second outruns it.
        assert!(!table.wins(Square::N8, Square::E2, Square::E5));
        assert!(table.wins(Square::D1, Square::E6, Square::N8));
    }
}
