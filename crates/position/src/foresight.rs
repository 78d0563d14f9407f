//! What one move would do to the kings, worked out without making it.

use crate::advance::is_special;
use crate::piece_code::PieceCode;
use crate::threats::Threats;
use crate::{Mode, Move, PieceKind, Position};
use bitboard256::cpu::{Baseline, Cpu};
use quadrille_attacks::Backend;
use quadrille_geometry::internal::{Axis, axis_line, cold_path};
use quadrille_geometry::{Color, ColorSet, Square, SquareSet, Wide, for_squares};
use quadrille_geometry::{
    between, bishop_rays, direction_to, king_attacks, knight_attacks, pawn_attacks, rook_rays,
};

/// For each kind code, whether the piece attacks as a pawn, a knight, a bishop, a rook and a king
/// do. Each answer is a full or an empty set, so that choosing among the five takes no branch.
static ATTACKS_AS: [[SquareSet; 5]; 8] = {
    let (yes, no) = (SquareSet::ALL, SquareSet::EMPTY);
    [
        [no, no, no, no, no],
        [yes, no, no, no, no],
        [no, yes, no, no, no],
        [no, no, yes, no, no],
        [no, no, no, yes, no],
        [no, no, yes, yes, no],
        [no, no, yes, yes, no],
        [no, no, no, no, yes],
    ]
};

pub(crate) const TABLE_BYTES: usize = size_of_val(&ATTACKS_AS);

impl Position {
    /// The occupied squares after `mv`, and the pieces that the move leaves as they are: neither
    /// moved, nor taken, nor turned grey. The rook of a castling is left to the caller.
    #[inline(always)]
    fn board_after<C: Cpu>(&self, cpu: C, mv: Move) -> (Wide<C>, Wide<C>) {
        let mut left = Wide::new(cpu, self.occupied()) - mv.from();
        if let Some(pawn) = self.en_passant_victim(mv) {
            left -= pawn;
        }
        let mut untouched = left - mv.to();
        if let (Some(victim), Mode::FreeForAll) =
            (self.board.code_at(mv.to()).king_in_play(), self.mode())
        {
            untouched -= self.by_color(victim);
        }
        (left | mv.to(), untouched)
    }

    /// Whether `mv` leaves the mover's king out of check. The piece must be able to make the move,
    /// which must not be a castling. In Teams, taking a king is always allowed, since that ends the
    /// game.
    #[doc(hidden)]
    #[inline(always)]
    pub fn is_safe_after<C: Cpu>(&self, cpu: C, mv: Move) -> bool {
        if self.board.code_at(mv.to()).king_in_play().is_some() && self.mode() == Mode::Teams {
            return true;
        }
        let (threats, king, occupied) = self.threats_after(cpu, mv);
        !threats.attack(king, occupied)
    }

    /// The enemy pieces that would attack the mover's king after `mv`. The move need not be legal,
    /// but the piece must be able to make it, and it must not be a castling.
    ///
    /// ```
    /// # use quadrille_position::{geometry::*, *};
    /// let mut position = Position::default();
    /// position.do_move("f2f3".parse()?); // Red's queen now pins a Blue pawn.
    /// assert_eq!(position.checkers_after("b6c6".parse()?), Square::G1.into());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn checkers_after(&self, mv: Move) -> SquareSet {
        let (threats, king, occupied) = self.threats_after(Baseline, mv);
        threats.attackers(king, occupied).get()
    }

    /// The mover's enemies, the mover's king and the occupied squares after `mv`.
    #[inline(always)]
    fn threats_after<C: Cpu>(&self, cpu: C, mv: Move) -> (Threats<'_, C>, Square, Wide<C>) {
        let mover = self.board.code_at(mv.from());
        let king = if mover.is(PieceKind::King) { mv.to() } else { self.kings[mover.owner()] };
        let (occupied, untouched) = self.board_after(cpu, mv);
        (Threats::new(self, self.wide_enemies(cpu, mover.owner()) & untouched), king, occupied)
    }

    /// [`Position::checks_given`] on `backend`. It looks only at the kings that stand in line with
    /// the piece where it lands, or with a slider across the square that it leaves. Most moves have
    /// none, and take no branch that is hard to predict.
    #[inline(always)]
    pub(crate) fn checks_given_on<B: Backend>(&self, backend: B, mv: Move) -> ColorSet {
        let (cpu, mover) = (backend.cpu(), self.board.code_at(mv.from()));
        let us = mover.owner();
        let mut occupied = (backend.wide(self.occupied()) - mv.from()) | mv.to();
        let mut untouched = occupied - mv.to();
        // Each leg of a move empties one square, and lands one piece.
        let (mut leg, mut second_leg) = ((mv.from(), mv.to(), mover), None);
        if is_special(mv, mover, self.board.code_at(mv.to()), self.state) {
            cold_path();
            let landed = mv.promotion().map_or(mover, |kind| PieceCode::active(us, kind));
            leg = (mv.from(), mv.to(), landed);
            (occupied, untouched) = self.board_after(cpu, mv);
            if let Some(pawn) = self.en_passant_victim(mv) {
                second_leg = Some((pawn, mv.to(), landed));
            } else if let Some(castle) = self.castling(mv) {
                let (from, to) = (castle.rook_from(), castle.rook_to());
                (occupied, untouched) = ((occupied - from) | to, untouched - from);
                // A walking king's rook is grey, and checks nobody.
                let rook = Some(self.board.code_at(from)).filter(|rook| rook.is_in_play());
                second_leg = Some((from, to, rook.unwrap_or(PieceCode::EMPTY)));
            }
        }

        let active = untouched - self.inert();
        let kings = (active & self.by_kind(PieceKind::King)) - self.by_color(us);
        let (enemy_kings, mut checked) = (kings - self.wide_friends(cpu, us), ColorSet::EMPTY);
        loop {
            let (emptied, to, landed) = leg;
            for_squares!(king in enemy_kings & reach(cpu, us, landed, to) => {
                if !occupied.intersects(between(king, to)) {
                    checked = checked.with(self.board.code_at(king).owner());
                }
            });
            checked |= self.uncovered(backend, emptied, occupied, kings, active);
            let Some(next) = second_leg.take() else { return checked };
            leg = next;
        }
    }

    /// The owners of those `kings` that an enemy slider among `active` attacks across the square
    /// `emptied`.
    #[inline(always)]
    fn uncovered<B: Backend>(
        &self,
        backend: B,
        emptied: Square,
        occupied: Wide<B::Cpu>,
        kings: Wide<B::Cpu>,
        active: Wide<B::Cpu>,
    ) -> ColorSet {
        // In the order of the directions, so that a direction's number modulo 4 gives its axis.
        const AXES: [Axis; 4] = [Axis::File, Axis::Diagonal, Axis::Rank, Axis::Antidiagonal];
        let [diagonal, straight] = self.sliders_among(active);
        let sliders = [straight, diagonal];
        let mut lines = backend.wide(SquareSet::EMPTY);
        for (index, axis) in AXES.into_iter().enumerate() {
            lines |= if_meeting(backend.wide(axis_line(emptied, axis)), sliders[index % 2]);
        }
        let mut checked = ColorSet::EMPTY;
        for_squares!(king in kings & lines => {
            let index = direction_to(emptied, king).map_or(0, |direction| direction as usize);
            let seen = backend.line_attacks(emptied, AXES[index % 4], &occupied.get());
            let victim = self.board.code_at(king).owner();
            let enemies = sliders[index % 2] & self.wide_enemies(backend.cpu(), victim);
            if if_meeting(seen, enemies).intersects(king) {
                checked = checked.with(victim);
            }
        });
        checked
    }

    /// Those of `pieces` that slide along diagonals, and those that slide along files and ranks.
    #[inline(always)]
    pub(crate) fn sliders_among<C: Cpu>(&self, pieces: Wide<C>) -> [Wide<C>; 2] {
        let kind = |kind| Wide::new(pieces.cpu(), self.by_kind(kind));
        let queens = kind(PieceKind::Queen) | kind(PieceKind::OnePointQueen);
        [(queens | kind(PieceKind::Bishop)) & pieces, (queens | kind(PieceKind::Rook)) & pieces]
    }
}

/// What `piece` of `color` would attack from `square` on an empty board, found with no branch.
#[inline(always)]
fn reach<C: Cpu>(cpu: C, color: Color, piece: PieceCode, square: Square) -> Wide<C> {
    let [pawn, knight, bishop, rook, king] = ATTACKS_AS[piece.kind_code()];
    Wide::new(cpu, pawn_attacks(color, square)) & pawn
        | Wide::new(cpu, knight_attacks(square)) & knight
        | Wide::new(cpu, bishop_rays(square)) & bishop
        | Wide::new(cpu, rook_rays(square)) & rook
        | Wide::new(cpu, king_attacks(square)) & king
}

/// `set` if it shares a square with `other`, and otherwise nothing, found with no branch.
#[inline(always)]
fn if_meeting<C: Cpu>(set: Wide<C>, other: Wide<C>) -> Wide<C> {
    static MASKS: [SquareSet; 2] = [SquareSet::EMPTY, SquareSet::ALL];
    set & MASKS[usize::from(set.intersects(other))]
}
