//! The moves that leave the next two plies as a pass would.
//!
//! Call the three players first, second and third. A move of the first is *remote* if it leaves the
//! second player's moves as they are, and if, whichever of those is played, it does not touch the
//! third player's replies. So the third player's lines are followed as if all the second player's
//! pieces had left, and as if the second player's sliders stood on all their destinations at once.

use super::army::ArmyCount;
use crate::generate::Context;
use crate::generator::fill_all;
use crate::sieve::{Sieve, kind_on};
use crate::{MoveList, Replies};
use quadrille_attacks::Backend;
use quadrille_geometry::internal::Slide;
use quadrille_geometry::{
    Color, Square, SquareSet, Wide, for_squares, king_attacks, knight_attacks,
};
use quadrille_position::PieceKind::{self, Bishop, King, Knight, OnePointQueen, Pawn, Queen, Rook};
use quadrille_position::Position;
use quadrille_position::internal::{Threats, check_squares};

/// Removes the remote moves from `moves`, and gives their number.
#[inline(never)]
pub(super) fn remove_remote_moves<B: Backend>(
    backend: B,
    position: &Position,
    moves: &mut MoveList,
) -> usize {
    if position.movers().len() < 3 || !position.can_do_null_move() {
        return 0;
    }
    backend.enter(
        #[inline(always)]
        move || {
            let Some(near) = near_moves(backend, position) else { return 0 };
            let (all, mut kept) = (moves.len(), 0);
            for index in 0..all {
                let mv = moves[index];
                moves[kept] = mv;
                kept += usize::from(near.holds(kind_on(position, mv.from()), mv));
            }
            moves.truncate(kept);
            all - kept
        },
    )
}

/// The moves that may not be remote. `None` if the second player has a special move.
#[inline(always)]
fn near_moves<B: Backend>(backend: B, position: &Position) -> Option<Sieve<B::Cpu>> {
    let mut passed = position.clone();
    passed.do_null_move();
    let (second, third) = (&Replies::new(backend, position), &Replies::new(backend, &passed));
    let (mut army, mut moves) = (ArmyCount::new(backend), MoveList::new());
    if !army.count(second) {
        return None;
    }
    fill_all(backend, &passed, &mut moves);
    let (mut sliders, mut reached) = (third.threats, backend.wide(SquareSet::EMPTY));
    for &mv in &moves {
        let kind = kind_on(&passed, mv.from());
        if third.special.holds(kind, mv) {
            return None;
        }
        sliders.add_slider(kind, mv.to());
        reached |= mv.to();
    }

    let mut reach = Reach {
        third: &third.context,
        first: position.turn(),
        sliders,
        near: army.touching(second),
        squares: backend.wide(SquareSet::EMPTY),
    };
    let lasting = third.context.occupied - passed.by_color(passed.turn());
    reach.watch_pieces(lasting);
    reach.watch_king(lasting, reached);
    reach.near.origins |= reach.squares;
    reach.near.add_destinations(reach.squares | position.occupied());
    Some(reach.near)
}

/// What the third player's replies depend on, after any move of the second player.
struct Reach<'a, B: Backend> {
    third: &'a Context<'a, B>,
    first: Color,
    /// The third player's enemies, with the second player's sliders also on their destinations.
    sliders: Threats<'a, B::Cpu>,
    near: Sieve<B::Cpu>,
    /// Where any piece that comes or goes may make a difference.
    squares: Wide<B::Cpu>,
}

/// `lasting` is the pieces that no move of the second player removes.
impl<B: Backend> Reach<'_, B> {
    /// Watches every square that the third player attacks or pushes a pawn to. Those of knights
    /// count too, since the first player may be a partner, or may bring a king there.
    #[inline(always)]
    fn watch_pieces(&mut self, lasting: Wide<B::Cpu>) {
        let (third, backend, lasting) = (self.third, self.third.backend, &lasting.get());
        let pawn_squares = third.pawn_squares(third.ours);
        let double_pushes =
            (pawn_squares & SquareSet::row(self.first, 2)).shift(self.first.forward());
        self.near.targets[Pawn.index()] |= double_pushes;
        self.squares |= pawn_squares | king_attacks(third.king);
        let queens = third.kind(Queen) | third.kind(OnePointQueen);
        for_squares!(from in third.ours & third.kind(Knight) => {
            self.squares |= knight_attacks(from);
        });
        for_squares!(from in third.ours & (queens | third.kind(Bishop)) => {
            self.squares |= backend.diagonal_attacks(from, lasting);
        });
        for_squares!(from in third.ours & (queens | third.kind(Rook)) => {
            self.squares |= backend.straight_attacks(from, lasting);
        });
    }

    /// Watches the attacks on the king, and on each square that it might come to need. `reached` is
    /// the second player's destinations, where a friend of the king may be taken.
    #[inline(always)]
    fn watch_king(&mut self, lasting: Wide<B::Cpu>, reached: Wide<B::Cpu>) {
        let Context { position, us, king, ours, .. } = *self.third;
        let mut needed = (self.third.wanted() | reached) & king_attacks(king) | king;
        for castle in position.castles(us) {
            if let Some(castle) = castle
                && !(lasting - position.by_color(self.first)).intersects(castle.gap())
            {
                // The gap itself is watched as one of the rook's lines.
                needed |= castle.king_to();
            }
        }
        for_squares!(square in needed => {
            // Looking through the king's own pieces finds the pins with the checks.
            self.watch_attacks_on(square, if square == king { lasting - ours } else { lasting - king });
        });
    }

    #[inline(always)]
    fn watch_attacks_on(&mut self, square: Square, blockers: Wide<B::Cpu>) {
        let Context { backend, position, friends, .. } = *self.third;
        let firsts = position.by_color(self.first);
        for slide in [Slide::Diagonal, Slide::Straight] {
            for_squares!(slider in self.sliders.aligned(slide, square) => {
                let path = self.sliders.path(slide, square, slider);
                if !path.intersects(blockers - firsts) {
                    self.squares |= path;
                }
            });
        }
        if friends.intersects(firsts) {
            return;
        }
        let mut attacking = check_squares(backend, self.first, square, &blockers.get());
        attacking[King.index()] = backend.wide(king_attacks(square));
        for kind in PieceKind::ALL {
            self.near.targets[kind.index()] |= attacking[kind.index()];
            self.near.origins |= attacking[kind.index()] & position.by_kind(kind);
        }
    }
}
