//! The moves that mate.
//!
//! A move must pass three tests, each slower than the one before:
//!
//! 1. It must check a victim who is not in check. A victim who is in check already has a defence,
//!    and the move must spoil that defence.
//! 2. The piece must attack every flight square that no other piece guards.
//! 3. The move is made on a copy, and the victim must be mated there.
//!
//! The first two look only at plain moves. Castling, en passant, promotions and king captures go
//! straight to the third if a victim would be in check.

use super::is_mate;
use crate::sieve::{Sieve, kind_on};
use crate::sift::{Visit, sift, visit_if};
use crate::{MoveGroup, Selection};
use core::ops::ControlFlow;
use quadrille_attacks::Backend;
use quadrille_geometry::internal::cold_path;
use quadrille_geometry::{Color, ColorSet, Square, SquareSet, Wide};
use quadrille_geometry::{between, for_squares, king_attacks};
use quadrille_position::internal::{Threats, check_squares};
use quadrille_position::{Mode, Move, PieceKind, Position};

#[inline(always)]
pub(super) fn find<B: Backend>(backend: B, position: &Position, us: Color, visit: Visit<'_>) {
    let victims = match position.mode() {
        Mode::Teams => us.next().into(),
        Mode::FreeForAll => position.movers().without(us),
    };
    let special = Sieve::of_special_moves(backend.cpu(), position, us);
    let mut hunt = Hunt {
        backend,
        position,
        us,
        victims,
        checked: ColorSet::EMPTY,
        special,
        sieves: [special; 4],
    };
    let mut sieve = special;
    for victim in victims {
        hunt.sieves[victim.index()] = hunt.first_test(victim);
        sieve.widen(&hunt.sieves[victim.index()]);
    }
    _ = sift(
        backend,
        position,
        us,
        (Selection::All, backend.wide(SquareSet::ALL)),
        &sieve,
        &mut |group| {
            backend.enter(
                #[inline(always)]
                || hunt.visit_mates(group, visit),
            )
        },
    );
}

/// A search for the mates of one player.
struct Hunt<'a, B: Backend> {
    backend: B,
    position: &'a Position,
    us: Color,
    /// The players whom a move of ours can mate at once.
    victims: ColorSet,
    /// The victims who are in check already.
    checked: ColorSet,
    special: Sieve<B::Cpu>,
    /// For each victim, the plain moves that pass the first test.
    sieves: [Sieve<B::Cpu>; 4],
}

impl<B: Backend> Hunt<'_, B> {
    #[inline(always)]
    fn first_test(&mut self, victim: Color) -> Sieve<B::Cpu> {
        let Self { backend, position, us, .. } = *self;
        let (king, occupied) = (position.king_in_play(victim), backend.wide(position.occupied()));
        let targets = check_squares(backend, us, king, &occupied.get());
        let [_, knight, bishop, rook, queen, ..] = targets;
        let kind = |kind| backend.wide(position.by_kind(kind));
        // A quick test that may give a false yes, but never a false no.
        let suspects = knight & kind(PieceKind::Knight)
            | bishop & kind(PieceKind::Bishop)
            | rook & kind(PieceKind::Rook)
            | queen & (kind(PieceKind::Queen) | kind(PieceKind::OnePointQueen))
            | backend.wide(king_attacks(king));
        if suspects.intersects(position.wide_enemies(backend.cpu(), victim))
            && position.is_checked(victim)
        {
            cold_path();
            self.checked = self.checked.with(victim);
            return self.spoilers(victim);
        }
        let ours = backend.wide(position.by_color(us));
        let origins = match queen.intersects(ours) {
            true => position.shields(victim, king, ours, occupied),
            false => backend.wide(SquareSet::EMPTY),
        };
        Sieve { origins, targets }
    }

    /// The plain moves that may spoil one defence of `victim`, who is in check. After any other
    /// plain move, that defence is still legal.
    #[inline(always)]
    fn spoilers(&self, victim: Color) -> Sieve<B::Cpu> {
        let Self { backend, position, us, .. } = *self;
        let everywhere = backend.wide(SquareSet::ALL);
        let (all_moves, mut defence) =
            (Sieve { origins: everywhere, targets: [everywhere; 7] }, None);
        _ = sift(
            backend,
            position,
            victim,
            (Selection::All, everywhere),
            &all_moves,
            &mut |group| {
                defence = group.to.first().map(|to| Move::new(group.from, to));
                ControlFlow::Break(())
            },
        );
        // Any move of ours may close an en passant slot.
        let is_plain = |&mv: &Move| position.en_passant_victim(mv).is_none();
        let Some(defence) = defence.filter(is_plain) else { return all_moves };

        // A move may attack the king where the defence leaves it, take the defender, stand in its
        // way, or remove the piece that it takes.
        let (from, to, king) = (defence.from(), defence.to(), position.king_in_play(victim));
        let king = if from == king { to } else { king };
        let occupied = (backend.wide(position.occupied()) - from) | to;
        let mut targets = check_squares(backend, us, king, &occupied.get());
        targets[PieceKind::King.index()] = backend.wide(king_attacks(king));
        let path = backend.wide(between(from, to)) | from | to;
        for squares in &mut targets {
            *squares |= path;
        }
        let ours = backend.wide(position.by_color(us));
        Sieve { origins: position.shields(victim, king, ours, occupied) | ours & to, targets }
    }

    /// Those of the destinations `to` of our piece on `from` that pass the second test.
    #[inline(always)]
    fn second_test(
        &self,
        victim: Color,
        kind: PieceKind,
        from: Square,
        mut to: Wide<B::Cpu>,
    ) -> Wide<B::Cpu> {
        let Self { backend, position, us, .. } = *self;
        let (cpu, king) = (backend.cpu(), position.king_in_play(victim));
        // With our piece lifted, the others attack all that they can attack once it has landed.
        let others = Threats::new(position, position.wide_enemies(cpu, victim) - from);
        let occupied = backend.wide(position.occupied()) - from - king;
        let friends = position.wide_friends(cpu, victim);
        let steps = backend.wide(king_attacks(king)) - (friends - to);
        for_squares!(step in others.safe_from_leapers(king, steps) => {
            // The king can step onto a friend's square only to take back there.
            let guarding = match friends.intersects(step) {
                true => to - step,
                false => to & kind.empty_board_attacks(us.opposite(), step),
            };
            if !(to ^ guarding).is_empty() && !others.slider_attack(step, occupied) {
                to = guarding;
                if to.is_empty() {
                    return to;
                }
            }
        });
        to
    }

    /// Gives `visit` the mates among the moves of `group`.
    #[inline(always)]
    fn visit_mates(&self, group: MoveGroup, visit: Visit<'_>) -> ControlFlow<()> {
        let Self { backend, position, us, victims, checked, .. } = *self;
        let (from, to) = (group.from, backend.wide(group.to));
        let kind = kind_on(position, from);
        let special = self.special.pass(kind, from, to);
        let (mut left, mut threatened) = (special, ColorSet::EMPTY);
        for victim in victims {
            let plain = self.sieves[victim.index()].pass(kind, from, to - special);
            if !plain.is_empty() {
                let guarding = self.second_test(victim, kind, from, plain);
                if !guarding.is_empty() {
                    (left, threatened) = (left | guarding, threatened.with(victim));
                }
            }
        }
        if left.is_empty() {
            return ControlFlow::Continue(());
        }
        let special = special.get();
        let mut mates = |mv: Move| {
            let suspects = match special.contains(mv.to()) {
                true => checked | position.checks_given(mv) & victims,
                false => threatened,
            };
            !suspects.is_empty() && is_mate(position, us, mv, suspects)
        };
        visit_if(MoveGroup { to: left.get(), ..group }, &mut mates, visit)
    }
}
