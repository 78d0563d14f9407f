//! Which of the mover's moves may change the safety of the replier's king.

use super::KingSafety;
use crate::generate::Context;
use crate::sieve::Sieve;
use bitboard256::cpu::Cpu;
use quadrille_attacks::Backend;
use quadrille_geometry::internal::{Slide, cold_path};
use quadrille_geometry::{
    Color, Square, SquareSet, Wide, bishop_rays, for_squares, king_attacks, knight_attacks,
    pawn_attacks, rook_rays,
};
use quadrille_position::Move;
use quadrille_position::PieceKind::{self, Knight, Pawn};
use quadrille_position::internal::Threats;

/// The moves that a view cannot stand for: those that change more than two squares, open or leave
/// an en passant capture, take a castling rook, or give check with a pawn or a knight.
#[inline(always)]
pub(super) fn special_moves<B: Backend>(replier: &Context<'_, B>) -> Sieve<B::Cpu> {
    let Context { backend, position, king, .. } = *replier;
    let mover = position.turn();
    let mut special = Sieve::of_special_moves(backend.cpu(), position, mover);
    let mut rooks = backend.wide(SquareSet::EMPTY);
    for castle in position.castles(replier.us) {
        let Some(castle) = castle else { continue };
        rooks |= castle.rook_from();
    }
    special.add_destinations(rooks);
    special.targets[Pawn.index()] |= pawn_attacks(mover.opposite(), king);
    special.targets[Knight.index()] |= knight_attacks(king);

    let takers = replier.pawns_near_slots();
    if !takers.is_empty() {
        cold_path();
        let mut attacked = backend.wide(SquareSet::EMPTY);
        for_squares!(pawn in takers => {
            attacked |= pawn_attacks(replier.us, pawn);
        });
        let skippable = attacked & SquareSet::row(mover, 2);
        special.targets[Pawn.index()] |= skippable.shift(mover.forward());
        // Any move closes the mover's own slot, but leaves those of the others open.
        if (attacked - skippable).intersects(replier.skipped_squares()) {
            special.origins = backend.wide(SquareSet::ALL);
        }
    }
    special
}

/// The squares on which a move may change the checks, the pins or the king's moves.
#[derive(Clone, Copy)]
pub(crate) struct KingLines<C> {
    /// The king's square, and the squares that it might step or castle to.
    pub(crate) zone: Wide<C>,
    /// The pieces that attack the zone or pin a piece, the squares on their way, and any other
    /// square where it matters whether a piece stands there.
    pub(crate) held: Wide<C>,
    /// The squares that the king would see through its own pieces, were it a queen.
    seen: Wide<C>,
    /// The squares between the king and each rook that it might castle with.
    gaps: Wide<C>,
    /// The mover's pieces that keep an enemy slider off the zone.
    shields: Wide<C>,
    /// The squares from which the mover's pawn, knight, bishop, rook and king would newly attack
    /// the zone.
    attacking: [Wide<C>; 5],
}

impl<C: Cpu> KingLines<C> {
    #[inline(always)]
    pub(super) fn new<B: Backend<Cpu = C>>(
        replier: &Context<'_, B>,
        threats: &Threats<'_, C>,
        safety: &KingSafety<C>,
    ) -> Self {
        let Context { backend, position, king, occupied, .. } = *replier;
        let (none, movers) = (backend.wide(SquareSet::EMPTY), position.by_color(position.turn()));
        // Taking a friend of the king gives the king another step to try.
        let (steps, held) =
            (replier.wanted() & king_attacks(king), replier.friends & king_attacks(king));
        let mut lines = Self {
            zone: steps | king,
            held,
            seen: none,
            gaps: none,
            shields: none,
            attacking: [none; 5],
        };
        let mut open = safety.moves;
        for castle in position.castles(replier.us) {
            if let Some(castle) = castle
                && !(occupied - movers).intersects(castle.gap())
            {
                lines.gaps |= castle.gap();
                lines.zone |= castle.king_to();
                // Its gap or its other square may be what bars the castling for now.
                open |= castle.king_to();
                lines.held |= threats.leapers(castle.king_to());
            }
        }

        lines.held |= lines.gaps;

        // Looking through the king's own pieces finds the pins with the checks.
        let blockers = occupied - replier.ours;
        lines.watch_sliders(threats, king, blockers, movers);
        lines.attacking[2] = backend.diagonal_attacks(king, &blockers.get());
        lines.attacking[3] = backend.straight_attacks(king, &blockers.get());
        lines.seen = lines.attacking[2] | lines.attacking[3];
        if safety.checks.in_check {
            lines.held |= threats.leapers(king);
        }
        let blockers = occupied ^ king;
        for_squares!(square in lines.zone ^ king => {
            lines.watch_sliders(threats, square, blockers, movers);
            if open.intersects(square) {
                let [pawn, knight, bishop, rook, king] = &mut lines.attacking;
                *pawn |= pawn_attacks(position.turn().opposite(), square);
                *knight |= knight_attacks(square);
                *bishop |= backend.diagonal_attacks(square, &blockers.get());
                *rook |= backend.straight_attacks(square, &blockers.get());
                *king |= king_attacks(square);
            } else {
                lines.held |= threats.leapers(square);
            }
        });
        lines
    }

    /// A move may block an enemy slider's line to `square`, or open it if only the mover's pieces
    /// are in the way.
    #[inline(always)]
    fn watch_sliders(
        &mut self,
        threats: &Threats<'_, C>,
        square: Square,
        blockers: Wide<C>,
        movers: SquareSet,
    ) {
        self.watch_slide(threats, Slide::Diagonal, square, blockers, movers);
        self.watch_slide(threats, Slide::Straight, square, blockers, movers);
    }

    #[inline(always)]
    fn watch_slide(
        &mut self,
        threats: &Threats<'_, C>,
        slide: Slide,
        square: Square,
        blockers: Wide<C>,
        movers: SquareSet,
    ) {
        for_squares!(slider in threats.aligned(slide, square) => {
            let path = threats.path(slide, square, slider);
            if !path.intersects(blockers) {
                self.held |= path | slider;
            } else if !path.intersects(blockers - movers) {
                self.shields |= path & movers;
            }
        });
    }

    /// Whether `mv` starts or ends on a line to the king, with only its own pieces between.
    #[inline(always)]
    pub(super) fn may_change_checks(&self, mv: Move) -> bool {
        self.seen.intersects(Wide::new(self.seen.cpu(), mv.from().into()) | mv.to())
    }

    /// The squares on which `mv`, by a `kind` of `mover`, may change whether the king can go there.
    /// `safety` is from before the move, and `in_check` from after it.
    #[inline(always)]
    pub(super) fn stale(
        &self,
        safety: &KingSafety<C>,
        in_check: bool,
        mover: Color,
        kind: PieceKind,
        mv: Move,
    ) -> Wide<C> {
        let cpu = self.zone.cpu();
        // A castling is barred by attacks on squares other than the king's destination, too.
        let mut stale = (safety.moves | self.gaps) & kind.empty_board_attacks(mover, mv.to());
        if (self.held | self.shields).intersects(mv.from()) {
            stale |= within_reach(cpu, mv.from());
        }
        if self.held.intersects(mv.to()) {
            stale |= within_reach(cpu, mv.to());
        }
        if stale.intersects(self.gaps) || in_check != safety.checks.in_check {
            stale |= self.gaps;
        }
        stale
    }

    /// The moves that touch these squares.
    #[inline(always)]
    pub(super) fn sieve(&self) -> Sieve<C> {
        let [pawn, knight, bishop, rook, king] = self.attacking;
        let queen = bishop | rook;
        let targets = [pawn, knight, bishop, rook, queen, queen, king];
        let mut sieve = Sieve { origins: self.held | self.shields, targets };
        sieve.add_destinations(self.held);
        sieve
    }
}

/// `square`, and every square that a piece on it could attack or shield.
#[inline(always)]
fn within_reach<C: Cpu>(cpu: C, square: Square) -> Wide<C> {
    Wide::new(cpu, rook_rays(square)) | bishop_rays(square) | knight_attacks(square) | square
}
