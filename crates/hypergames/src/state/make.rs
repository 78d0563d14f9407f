//! Making and unmaking moves.

use super::{Passing, State};
use crate::Move;
use crate::hyperboard::Cell;
use crate::rules::{KING, Man};

/// What [`Position::undo_move`](crate::Position::undo_move) needs to take a move back.
#[derive(Clone, Copy, Debug)]
pub struct Undo {
    mv: Move,
    mover: Option<Man>,
    taken: Option<(Cell, Man)>,
    /// From and to.
    castled_rook: Option<[Cell; 2]>,
    rights: u32,
    passing: Option<Passing>,
}

impl<const W: usize> State<'_, W> {
    #[inline]
    pub(crate) fn do_move(&mut self, mv: Move) -> Undo {
        let (rules, us) = (self.rules, self.turn);
        let mover = self.lift(mv.from);
        let mut undo = Undo {
            mv,
            mover,
            taken: None,
            castled_rook: None,
            rights: self.rights,
            passing: self.passing.take(),
        };
        let Some(mover) = mover else { return undo };

        let mut prey = mv.to;
        if rules.kind(mover).is_pawn {
            let pawns = &rules.pawns[us as usize];
            if let Some(passing) = undo.passing.filter(|passing| passing.skipped == mv.to)
                && pawns.captures.from::<W>(mv.from).contains(mv.to)
            {
                prey = passing.pawn;
            } else if rules.en_passant && mv.promotion.is_none() {
                let skipped = pawns
                    .pushes(mv.from)
                    .iter()
                    .find(|push| push.double == Some(mv.to))
                    .and_then(|push| push.single);
                self.passing = skipped.map(|skipped| Passing { skipped, pawn: mv.to });
            }
        }
        if self.rights != 0 {
            for (index, castle) in rules.castles.iter().enumerate() {
                if mover.letter() == KING
                    && castle.king == [mv.from, mv.to]
                    && undo.rights >> index & 1 != 0
                {
                    undo.castled_rook = Some(castle.rook);
                }
                let touched = castle.king[0] == mv.from
                    || castle.rook[0] == mv.from
                    || castle.rook[0] == prey;
                self.rights &= !(u32::from(touched) << index);
            }
        }

        // The king may land where the rook stood, so both are lifted first.
        let rook = undo.castled_rook.and_then(|[from, to]| Some((to, self.lift(from)?)));
        undo.taken = self.lift(prey).map(|man| (prey, man));
        self.put(mv.to, mv.promotion.map_or(mover, |letter| Man::new(us, letter)));
        if let Some((to, rook)) = rook {
            self.put(to, rook);
        }
        self.turn = !us;
        self.refresh_cache();
        undo
    }

    #[inline]
    pub(crate) fn undo_move(&mut self, undo: Undo) {
        (self.rights, self.passing) = (undo.rights, undo.passing);
        let Some(mover) = undo.mover else { return };
        self.lift(undo.mv.to);
        let rook = undo.castled_rook.and_then(|[from, to]| Some((from, self.lift(to)?)));
        self.put(undo.mv.from, mover);
        if let Some((cell, man)) = undo.taken.or(rook) {
            self.put(cell, man);
        }
        self.turn = !self.turn;
        self.refresh_cache();
    }
}
