//! The exceptions: moves that the check and pin masks cannot settle, generated one piece at a time.
//!
//! An en passant capture or the capture of a king removes pieces from squares other than its
//! destination. That can answer a check, lift a pin, or uncover a new attack. So each such move is
//! tested on the board that it would leave.

use super::Context;
use crate::Selection;
use crate::sink::Sink;
use quadrille_attacks::Backend;
use quadrille_geometry::internal::cold_path;
use quadrille_geometry::{Square, SquareSet, Wide, knight_attacks, line, pawn_attacks};
use quadrille_position::PieceKind::{Bishop, Knight, OnePointQueen, Pawn, Queen, Rook};
use quadrille_position::internal::{Checks, Threats};
use quadrille_position::{Move, Piece};

impl<B: Backend> Context<'_, B> {
    /// The moves of `pieces` to `wanted`, and the king captures of a player in check.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn exceptions(
        &self,
        pieces: Wide<B::Cpu>,
        wanted: Wide<B::Cpu>,
        checks: &Checks<B::Cpu>,
        sink: &mut impl Sink<B::Cpu>,
    ) {
        for from in pieces.squares() {
            let kind = self.position.piece_at(from).map(Piece::kind);
            let occupied = self.occupied_ref;
            let mut reach = match kind {
                Some(Pawn) => self.pawn_reach(from),
                Some(Knight) => self.backend.wide(knight_attacks(from)),
                Some(Bishop | Queen | OnePointQueen) => {
                    self.backend.diagonal_attacks(from, occupied)
                }
                _ => self.backend.wide(SquareSet::EMPTY),
            };
            if matches!(kind, Some(Rook | Queen | OnePointQueen)) {
                reach |= self.backend.straight_attacks(from, occupied);
            }
            reach &= wanted;

            let mut legal = reach & checks.evasions;
            if checks.pinned.intersects(from) {
                legal &= line(self.king, from);
            }
            let mut doubtful = reach & self.enemy_kings();
            if kind == Some(Pawn) && self.may_take_en_passant(self.backend.wide(from.into())) {
                doubtful |= (self.skipped_squares() & pawn_attacks(self.us, from)) - self.friends;
            }
            if !doubtful.is_empty() {
                cold_path();
                legal -= doubtful;
                for to in doubtful.squares() {
                    if self.is_safe(from, to) {
                        legal |= to;
                    }
                }
            }
            self.emit(from, legal, sink);
        }
        if checks.in_check && self.selection != Selection::Quiets {
            self.king_captures(sink);
        }
    }

    /// Every legal king capture but those made en passant.
    #[cfg_attr(optimized, inline(always))]
    fn king_captures(&self, sink: &mut impl Sink<B::Cpu>) {
        let our_threats = Threats::new(self.position, self.ours);
        for to in self.enemy_kings().squares() {
            for from in our_threats.attackers(to, self.occupied).squares() {
                let en_passant = self.position.en_passant_victim(Move::new(from, to)).is_some();
                if !en_passant && self.is_safe(from, to) {
                    self.emit(from, self.backend.wide(to.into()), sink);
                }
            }
        }
    }

    #[inline(always)]
    fn emit(&self, from: Square, to: Wide<B::Cpu>, sink: &mut impl Sink<B::Cpu>) {
        if (self.promoting_row() & self.kind(Pawn)).intersects(from) {
            sink.promotions(from, to, self.position.rules());
        } else {
            sink.piece(from, to);
        }
    }

    #[cfg_attr(optimized, inline(always))]
    fn is_safe(&self, from: Square, to: Square) -> bool {
        self.position.is_safe_after(self.backend.cpu(), Move::new(from, to))
    }
}
