//! Finding the attackers of a square, checks and pins.
//!
//! Few sliders stand on a square's lines. So it is faster to test each of those for blockers than
//! to compute slider attacks from the square, and the same test finds the pins.

#![allow(missing_docs)]

mod survey;

use crate::board::Board;
use crate::{Move, PieceKind, Position};
use bitboard256::cpu::Cpu;
use quadrille_geometry::internal::{RayLayout, Slide, SquareTable, cold_path, lower_squares};
use quadrille_geometry::{Castle, Color, Direction, for_squares, square_table};
use quadrille_geometry::{
    Square, SquareSet, Wide, bishop_rays, king_attacks, knight_attacks, pawn_attacks, rook_rays,
};

/// For each type of piece, the squares from which it could attack a neighbour of one king's square
/// on an empty board. The sliders' sets also hold the king's own lines.
#[derive(Clone, Copy)]
struct KingZoneAttackers {
    straight: SquareSet,
    diagonal: SquareSet,
    knights: SquareSet,
    pawns_and_kings: SquareSet,
}

static KING_ZONE_ATTACKERS: SquareTable<KingZoneAttackers> = {
    const NONE: SquareSet = SquareSet::EMPTY;
    const NOWHERE: KingZoneAttackers =
        KingZoneAttackers { straight: NONE, diagonal: NONE, knights: NONE, pawns_and_kings: NONE };
    square_table!(NOWHERE, |king| {
        let (straight, diagonal) = (rook_rays(king), bishop_rays(king));
        let (mut all, mut direction) = (KingZoneAttackers { straight, diagonal, ..NOWHERE }, 0);
        while direction < 8 {
            if let Some(step) = king.step(Direction::ALL[direction]) {
                all = KingZoneAttackers {
                    straight: all.straight.union(rook_rays(step)),
                    diagonal: all.diagonal.union(bishop_rays(step)),
                    knights: all.knights.union(knight_attacks(step)),
                    pawns_and_kings: all.pawns_and_kings.union(king_attacks(step)),
                };
            }
            direction += 1;
        }
        all
    })
};

pub(crate) const TABLE_BYTES: usize = size_of_val(&KING_ZONE_ATTACKERS);

/// Some of a position's pieces, sorted by how they attack.
#[derive(Clone, Copy, Debug)]
pub struct Threats<'a, C> {
    board: &'a Board,
    occupied: Wide<C>,
    straight: Wide<C>,
    diagonal: Wide<C>,
    knights: Wide<C>,
    /// Pawns and kings.
    pawns_and_kings: Wide<C>,
}

/// What attacks on a king mean for its player's other pieces.
#[derive(Clone, Copy, Debug)]
pub struct Checks<C> {
    pub in_check: bool,
    /// Where a piece must land to block or take every checker; everywhere if there is none.
    pub evasions: Wide<C>,
    pub has_pins: bool,
    pub pinned: Wide<C>,
    /// The pinners, and the squares between each and the king.
    pub pin_paths: Wide<C>,
}

impl<'a, C: Cpu> Threats<'a, C> {
    #[inline(always)]
    pub fn new(position: &'a Position, attackers: Wide<C>) -> Self {
        let board = &position.board;
        let kind = |kind| Wide::new(attackers.cpu(), board.kind(kind));
        let queens = kind(PieceKind::Queen) | kind(PieceKind::OnePointQueen);
        Self {
            board,
            occupied: Wide::new(attackers.cpu(), board.occupied),
            straight: (queens | kind(PieceKind::Rook)) & attackers,
            diagonal: (queens | kind(PieceKind::Bishop)) & attackers,
            knights: kind(PieceKind::Knight) & attackers,
            pawns_and_kings: (kind(PieceKind::Pawn) | kind(PieceKind::King)) & attackers,
        }
    }

    /// These threats after `mv`, by one of them, which is a `kind` of `color`. The move must change
    /// only its own two squares.
    ///
    /// A pawn, knight or king that has moved is left out, since the board does not show it yet. The
    /// second result is the squares that it attacks.
    #[inline(always)]
    pub fn after(&self, color: Color, kind: PieceKind, mv: Move) -> (Self, Wide<C>) {
        let wide = |set| Wide::new(self.occupied.cpu(), set);
        let changed = wide(mv.from().into()) | mv.to();
        let mut after = Self {
            board: self.board,
            occupied: self.occupied ^ mv.from() | mv.to(),
            straight: self.straight - changed,
            diagonal: self.diagonal - changed,
            knights: self.knights - changed,
            pawns_and_kings: self.pawns_and_kings - changed,
        };
        let guarded = match kind {
            PieceKind::Pawn => pawn_attacks(color, mv.to()),
            PieceKind::Knight => knight_attacks(mv.to()),
            PieceKind::King => king_attacks(mv.to()),
            _ => SquareSet::EMPTY,
        };
        after.add_slider(kind, mv.to());
        (after, wide(guarded))
    }

    /// Adds a piece of `kind` on `square`, if that kind slides. It blocks no line.
    #[inline(always)]
    pub fn add_slider(&mut self, kind: PieceKind, square: Square) {
        use PieceKind::{Bishop, OnePointQueen, Queen, Rook};
        if matches!(kind, Bishop | Queen | OnePointQueen) {
            self.diagonal |= square;
        }
        if matches!(kind, Rook | Queen | OnePointQueen) {
            self.straight |= square;
        }
    }

    /// The sliders that would attack `target` on an empty board.
    #[inline(always)]
    pub fn aligned(&self, slide: Slide, target: Square) -> Wide<C> {
        let sliders = if slide == Slide::Straight { self.straight } else { self.diagonal };
        sliders & slide.rays(target)
    }

    /// The squares between `target` and a slider on one of its lines, together with some squares
    /// that are off the rays of `target`. The caller masks with those rays.
    #[inline(always)]
    fn span(&self, slide: Slide, target: Square, slider: Square) -> Wide<C> {
        (Wide::new(self.knights.cpu(), lower_squares(target)) ^ lower_squares(slider))
            & slide.rays(slider)
    }

    /// The squares between `target` and a slider on one of its lines.
    #[inline(always)]
    pub fn path(&self, slide: Slide, target: Square, slider: Square) -> Wide<C> {
        self.span(slide, target, slider) & slide.rays(target)
    }

    /// The knights, pawns and kings that attack `target`.
    #[inline(always)]
    pub fn leapers(&self, target: Square) -> Wide<C> {
        let near = self.pawns_and_kings & king_attacks(target);
        let mut leapers = self.knights & knight_attacks(target) | near;
        if !near.is_empty() {
            for_squares!(from in near => {
                if !self.leaper_attacks(from).intersects(target) {
                    leapers ^= from;
                }
            });
        }
        leapers
    }

    #[inline(always)]
    fn leaper_attacks(&self, from: Square) -> Wide<C> {
        let code = self.board.code_at(from);
        let attacks = match () {
            _ if code.is(PieceKind::Pawn) => pawn_attacks(code.owner(), from),
            _ if code.is(PieceKind::Knight) => knight_attacks(from),
            _ => king_attacks(from),
        };
        Wide::new(self.knights.cpu(), attacks)
    }

    #[inline(always)]
    fn slides_to(&self, slide: Slide, target: Square, occupied: Wide<C>) -> bool {
        let blockers = occupied & slide.rays(target);
        for_squares!(slider in self.aligned(slide, target) => {
            if !self.span(slide, target, slider).intersects(blockers) {
                return true;
            }
        });
        false
    }

    /// Whether a slider stands on one of the gathered `rays` and moves in that ray's direction.
    #[inline(always)]
    fn any_within(&self, layout: &RayLayout, rays: u64) -> bool {
        rays & layout.gather(self.straight, self.diagonal) != 0
    }

    /// Whether a slider attacks `target`.
    #[inline(always)]
    pub fn slider_attack(&self, target: Square, occupied: Wide<C>) -> bool {
        if C::PERMUTES {
            let layout = RayLayout::of(target);
            return self.any_within(layout, layout.reach(layout.gather(occupied, occupied)));
        }
        self.slides_to(Slide::Diagonal, target, occupied)
            || self.slides_to(Slide::Straight, target, occupied)
    }

    #[inline(always)]
    pub fn attack(&self, target: Square, occupied: Wide<C>) -> bool {
        self.slider_attack(target, occupied) || !self.leapers(target).is_empty()
    }

    /// Whether nothing stands in the way of `castle`, and the squares that its king crosses and
    /// reaches are safe.
    #[inline(always)]
    pub fn allow(&self, castle: &Castle, occupied: Wide<C>) -> bool {
        !occupied.intersects(castle.gap())
            && !self.attack(castle.rook_to(), occupied)
            && !self.attack(castle.king_to(), occupied)
    }

    #[inline(always)]
    fn sliders(&self, slide: Slide, target: Square, occupied: Wide<C>) -> Wide<C> {
        let (aligned, blockers) = (self.aligned(slide, target), occupied & slide.rays(target));
        let mut sliders = aligned;
        for_squares!(slider in aligned => {
            if self.span(slide, target, slider).intersects(blockers) {
                sliders ^= slider;
            }
        });
        sliders
    }

    #[inline(always)]
    pub fn attackers(&self, target: Square, occupied: Wide<C>) -> Wide<C> {
        self.leapers(target)
            | self.sliders(Slide::Diagonal, target, occupied)
            | self.sliders(Slide::Straight, target, occupied)
    }

    /// The squares among `steps` that no knight, pawn or king attacks. `steps` must lie next to
    /// `king`.
    #[inline(always)]
    pub fn safe_from_leapers(&self, king: Square, mut steps: Wide<C>) -> Wide<C> {
        let near = KING_ZONE_ATTACKERS.get(king);
        for_squares!(from in self.knights & near.knights | self.pawns_and_kings & near.pawns_and_kings => {
            steps -= self.leaper_attacks(from);
        });
        steps
    }

    /// The checks on `king`, and the pins on `ours`.
    #[inline(always)]
    pub fn checks(&self, king: Square, ours: Wide<C>) -> Checks<C> {
        let mut checks = Checks::none(ours.cpu());
        if !C::PERMUTES || self.slider_checks_or_pins(king, ours) {
            self.slider_checks(Slide::Diagonal, king, ours, &mut checks);
            self.slider_checks(Slide::Straight, king, ours, &mut checks);
        }
        if !(self.knights & knight_attacks(king) | self.pawns_and_kings & king_attacks(king))
            .is_empty()
        {
            self.leaper_checks(king, &mut checks);
        }
        checks
    }

    #[inline(always)]
    fn leaper_checks(&self, king: Square, checks: &mut Checks<C>) {
        cold_path();
        for_squares!(leaper in self.leapers(king) => {
            checks.in_check = true;
            checks.evasions &= leaper;
        });
    }

    #[inline(always)]
    fn slider_checks_or_pins(&self, king: Square, ours: Wide<C>) -> bool {
        let (layout, occupied) = (RayLayout::of(king), self.occupied);
        let blockers = layout.gather(occupied, occupied);
        let shields = layout.reach(blockers) & layout.gather(ours, ours);
        self.any_within(layout, layout.reach(blockers & !shields))
    }

    #[inline(always)]
    fn slider_checks(&self, slide: Slide, king: Square, ours: Wide<C>, checks: &mut Checks<C>) {
        let others = (ours ^ self.occupied) & slide.rays(king);
        for_squares!(slider in self.aligned(slide, king) => {
            let span = self.span(slide, king, slider);
            if !span.intersects(others) {
                checks.add(span & slide.rays(king) | slider, ours);
            }
        });
    }
}

impl<C: Cpu> Checks<C> {
    #[inline(always)]
    fn none(cpu: C) -> Self {
        let (evasions, empty) = (Wide::new(cpu, SquareSet::ALL), Wide::new(cpu, SquareSet::EMPTY));
        Self { in_check: false, evasions, has_pins: false, pinned: empty, pin_paths: empty }
    }

    /// Records a check or a pin. `path` is a slider and the squares between it and the king, where
    /// only pieces of `ours` may stand. With none there it is a check, and with one it is a pin.
    #[inline(always)]
    fn add(&mut self, path: Wide<C>, ours: Wide<C>) {
        let blockers = path & ours;
        let (limbs, nonzero) = blockers.limbs();
        if nonzero == 0 {
            self.in_check = true;
            self.evasions &= path;
        } else if nonzero.is_power_of_two()
            && limbs[nonzero.trailing_zeros() as usize % 4].is_power_of_two()
        {
            self.has_pins = true;
            self.pinned |= blockers;
            self.pin_paths |= path;
        }
    }
}
