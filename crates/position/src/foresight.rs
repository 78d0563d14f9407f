//! What one move would do to the kings, worked out without making it.

use crate::piece_code::PieceCode;
use crate::state::Rights;
use crate::threats::Threats;
use crate::{Mode, Move, PieceKind, Position};
use bitboard256::cpu::Cpu;
use quadrille_attacks::Backend;
use quadrille_geometry::internal::cold_path;
use quadrille_geometry::{Color, ColorSet, Square, SquareSet, Wide, for_squares};
use quadrille_geometry::{king_attacks, knight_attacks, line, pawn_attacks};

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
    /// Whether `mv` does more than move one piece and take what stands on its destination. This is
    /// true for every castling, en passant capture and king capture, and for few other moves.
    #[inline(always)]
    pub(crate) fn may_have_side_effects(&self, mv: Move) -> bool {
        let (from, to) = (mv.from(), mv.to());
        // A king that castles moves two files (2 bits) or two ranks (32 bits). The product spares a
        // branch on the kind of piece.
        let is_king = self.board.code_at(from).is(PieceKind::King);
        let leap = from.bit().abs_diff(to.bit()) * u8::from(is_king);
        self.board.code_at(to).is(PieceKind::King)
            || self.state.held(Rights::skipping(to)).any()
            || matches!(leap, 2 | 32)
    }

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
        let mover = self.board.code_at(mv.from());
        let king = if mover.is(PieceKind::King) { mv.to() } else { self.kings[mover.owner()] };
        let (occupied, untouched) = self.board_after(cpu, mv);
        let enemies = self.wide_enemies(cpu, mover.owner()) & untouched;
        !Threats::new(self, enemies).attack(king, occupied)
    }

    /// [`Position::checks_given`] on `backend`. A move that gives no check takes no branch that
    /// depends on the piece or on the lines to the kings, since no CPU can predict those.
    #[inline(always)]
    pub(crate) fn checks_given_on<B: Backend>(&self, backend: B, mv: Move) -> ColorSet {
        let (cpu, mover) = (backend.cpu(), self.board.code_at(mv.from()));
        let us = mover.owner();
        let mut occupied = backend.wide(self.occupied()) - mv.from() | mv.to();
        let mut untouched = occupied - mv.to();
        // Each leg of a move empties one square, and lands one piece.
        let landed = mv.promotion().map_or(mover, |kind| PieceCode::active(us, kind));
        let (mut leg, mut second_leg) = ((mv.from(), mv.to(), landed), None);
        if self.may_have_side_effects(mv) {
            cold_path();
            (occupied, untouched) = self.board_after(cpu, mv);
            if let Some(pawn) = self.en_passant_victim(mv) {
                second_leg = Some((pawn, mv.to(), landed));
            } else if let Some(castle) = self.castling(mv) {
                let (from, to) = (castle.rook_from(), castle.rook_to());
                (occupied, untouched) = (occupied - from | to, untouched - from);
                // A walking king's rook is grey, and checks nobody.
                let rook = Some(self.board.code_at(from)).filter(|rook| rook.is_in_play());
                second_leg = Some((from, to, rook.unwrap_or(PieceCode::EMPTY)));
            }
        }

        let (active, occupied) = (untouched - self.inert(), occupied.get());
        let kings = (active & self.by_kind(PieceKind::King)) - self.by_color(us);
        let enemy_kings = kings - self.wide_friends(cpu, us);
        let mut checked = backend.wide(SquareSet::EMPTY);
        loop {
            let (emptied, to, landed) = leg;
            checked |= attacks(backend, us, landed, to, &occupied) & enemy_kings;
            checked |= self.uncovered_kings(backend, emptied, &occupied, kings, active);
            let Some(next) = second_leg.take() else { break };
            leg = next;
        }
        let mut victims = ColorSet::EMPTY;
        for_squares!(king in checked => {
            victims = victims.with(self.board.code_at(king).owner());
        });
        victims
    }

    /// Those of `kings` that an enemy slider among `active` attacks across the square `emptied`.
    #[inline(always)]
    fn uncovered_kings<B: Backend>(
        &self,
        backend: B,
        emptied: Square,
        occupied: &SquareSet,
        kings: Wide<B::Cpu>,
        active: Wide<B::Cpu>,
    ) -> Wide<B::Cpu> {
        let [diagonal, straight] = self.sliders_among(active);
        let seen_diagonally = backend.diagonal_attacks(emptied, occupied);
        let seen_straight = backend.straight_attacks(emptied, occupied);
        let sliders = seen_diagonally & diagonal | seen_straight & straight;
        // Keep the kings that are seen along the same kind of line as a slider.
        let suspects =
            kings & (if_meeting(seen_diagonally, sliders) | if_meeting(seen_straight, sliders));
        let mut uncovered = suspects;
        for_squares!(king in suspects => {
            cold_path();
            let enemies = self.wide_enemies(backend.cpu(), self.board.code_at(king).owner());
            if !(sliders & enemies).intersects(line(king, emptied)) {
                uncovered ^= king;
            }
        });
        uncovered
    }

    /// Those of `pieces` that slide along diagonals, and those that slide along files and ranks.
    #[inline(always)]
    pub(crate) fn sliders_among<C: Cpu>(&self, pieces: Wide<C>) -> [Wide<C>; 2] {
        let kind = |kind| Wide::new(pieces.cpu(), self.by_kind(kind));
        let queens = kind(PieceKind::Queen) | kind(PieceKind::OnePointQueen);
        [(queens | kind(PieceKind::Bishop)) & pieces, (queens | kind(PieceKind::Rook)) & pieces]
    }
}

/// What `piece` of `color` would attack from `square`, found with no branch.
#[inline(always)]
fn attacks<B: Backend>(
    backend: B,
    color: Color,
    piece: PieceCode,
    square: Square,
    occupied: &SquareSet,
) -> Wide<B::Cpu> {
    let [pawn, knight, bishop, rook, king] = ATTACKS_AS[piece.kind_code()];
    backend.wide(pawn_attacks(color, square)) & pawn
        | backend.wide(knight_attacks(square)) & knight
        | backend.diagonal_attacks(square, occupied) & bishop
        | backend.straight_attacks(square, occupied) & rook
        | backend.wide(king_attacks(square)) & king
}

/// `set` if it shares a square with `other`, and otherwise nothing, found with no branch.
#[inline(always)]
fn if_meeting<C: Cpu>(set: Wide<C>, other: Wide<C>) -> Wide<C> {
    static MASKS: [SquareSet; 2] = [SquareSet::EMPTY, SquareSet::ALL];
    set & MASKS[usize::from(set.intersects(other))]
}
