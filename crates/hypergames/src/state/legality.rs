//! Whether one move is legal, without generating the others.

use super::State;
use crate::Move;

impl<const W: usize> State<W> {
    pub(crate) fn is_legal(&self, mv: Move) -> bool {
        if mv.castles {
            return self.castling_moves().any(|it| it == mv);
        }
        let (Move { from, to, .. }, us) = (mv, self.turn as usize);
        let Some(kind) = self.kind_at(from).filter(|kind| kind.id.side() == self.turn) else {
            return false;
        };
        if to.index() >= self.board.len() || self.sides[us].contains(to) || self.is_won_by_rule() {
            return false;
        }
        let occupied = self.occupied();
        let reaches =
            || kind.bounds.contains(to) && self.destinations(kind, from, &occupied).contains(to);
        if kind.is_royal {
            return mv.promotion.is_none()
                && reaches()
                && !self.is_attacked(!self.turn, to, &occupied.without(from).with(to), to);
        }
        let victim = self.en_passant_victim(from, to);
        kind.promotions_on(to).contains(&mv.promotion)
            && (victim.is_some() || reaches())
            && self.is_safe(from, to, victim.unwrap_or(to))
    }

    /// The legal moves that castle.
    pub(crate) fn castling_moves(&self) -> impl Iterator<Item = Move> {
        let may_castle = !self.is_won_by_rule() && !self.is_in_check(self.turn);
        let castles = self.castles().filter(move |_| may_castle);
        castles.filter_map(|castle| self.castling_move(castle, &self.occupied()))
    }
}
