//! Which moves look best without a search.

use super::Search;
use super::eval::{POINT, strength};
use crate::game::points;
use crate::geometry::{ByColor, Color, Square};
use crate::position::{Move, PieceKind, Position};
use crate::score::Value;
use std::cmp::Reverse;

/// How often each player's moves from and to each square have cut off.
pub(super) struct History(ByColor<[[Value; 2]; Square::COUNT]>);

impl History {
    const MOST: Value = 1 << 14;

    pub(super) fn new() -> Self {
        Self(ByColor::new([[[0; 2]; Square::COUNT]; 4]))
    }

    pub(super) fn reward(&mut self, player: Color, mv: Move, depth: i32) {
        let counts = &mut self.0[player];
        counts[mv.from().index()][0] += 1 + depth * depth;
        counts[mv.to().index()][1] += 1 + depth * depth;
        if self.of(player, mv) > Self::MOST {
            self.0[player].as_flattened_mut().iter_mut().for_each(|count| *count /= 2);
        }
    }

    fn of(&self, player: Color, mv: Move) -> Value {
        self.0[player][mv.from().index()][0] + self.0[player][mv.to().index()][1]
    }
}

/// What a capture or a promotion gains if the piece is then taken wherever it can be.
fn gain(position: &Position, mv: Move) -> Value {
    let taken = points::for_captures(position, mv) as Value * POINT;
    let promoted = mv.promotion().map_or(0, strength);
    if taken + promoted == 0 {
        return 0;
    }
    let rivals = position.attackers(mv.to()) - position.by_color(position.turn());
    let risked = position.piece_at(mv.from()).filter(|_| !rivals.is_empty());
    taken + promoted - risked.map_or(0, |piece| strength(piece.kind()))
}

impl Search<'_> {
    /// The hashed move, the moves that gain, and the rest by their cut-offs.
    pub(super) fn ordered_moves(&self, hashed: Option<Move>) -> impl Iterator<Item = Move> + use<> {
        let (position, mut moves) = (self.game.position(), self.game.legal_moves());
        let ours = position.by_color(self.us);
        moves.sort_by_cached_key(|&mv| {
            let gain = gain(position, mv).max(0);
            let history = self.history.of(position.turn(), mv);
            Reverse((Some(mv) == hashed, ours.contains(mv.to()), gain, history))
        });
        moves.into_iter()
    }

    /// The move that gains most, or else one that changes little: a pawn's, if there is one.
    pub(super) fn obvious_move(&self) -> Move {
        let (position, moves) = (self.game.position(), self.game.legal_moves());
        let pawns = position.by_kind(PieceKind::Pawn);
        let appeal = |&&mv: &&Move| Reverse((gain(position, mv), pawns.contains(mv.from())));
        *moves.iter().min_by_key(appeal).expect("a game that is not over has a move")
    }
}
