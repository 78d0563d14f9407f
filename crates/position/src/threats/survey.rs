//! The checks, the pins and the guarded squares around a king, found together.
//!
//! This takes more instructions than testing each step of a sheltered king, but far fewer branches.
//! So it is faster where kings stand in the open and no two positions are alike.

use super::{Checks, KING_ZONE_ATTACKERS, Threats};
use crate::PieceKind;
use bitboard256::Bitboard256;
use bitboard256::cpu::Cpu;
use quadrille_attacks::{Backend, Sliders};
use quadrille_geometry::Color::{self, Blue, Green, Red, Yellow};
use quadrille_geometry::Direction::{East, North, South, West};
use quadrille_geometry::internal::{Slide, cold_path};
use quadrille_geometry::{Square, SquareSet, Wide, for_squares};

/// The board with its cut corners, over which a knight may jump.
const GRID: SquareSet = {
    const RANKS: u64 = 0x7ffe_7ffe_7ffe_7ffe;
    SquareSet::from_bits(Bitboard256::from_limbs([RANKS << 16, RANKS, RANKS, RANKS >> 16]))
};

impl<C: Cpu> Threats<'_, C> {
    /// The [`checks`](Self::checks) on `king`, and the squares next to it that are attacked once it
    /// has left. The second set may hold any other attacked squares too, and bits off the board.
    #[inline(always)]
    pub fn survey<B: Backend<Cpu = C>>(
        &self,
        backend: B,
        king: Square,
        ours: Wide<C>,
    ) -> (Checks<C>, Wide<C>) {
        let (mut guarded, occupied) = (self.all_leaper_attacks(), self.occupied ^ king);
        if C::PERMUTES {
            let sliders = Sliders { straight: self.straight, diagonal: self.diagonal };
            return (self.checks(king, ours), guarded | sliders.attacks(occupied));
        }
        let mut checks = Checks::none(backend.cpu());
        if guarded.intersects(king) {
            self.leaper_checks(king, &mut checks);
        }
        let near = KING_ZONE_ATTACKERS.get(king);
        let (diagonal, straight) = (self.diagonal & near.diagonal, self.straight & near.straight);
        guarded |= self.survey_sliders(backend, Slide::Diagonal, diagonal, king, ours, &mut checks);
        guarded |= self.survey_sliders(backend, Slide::Straight, straight, king, ours, &mut checks);
        (checks, guarded)
    }

    /// Adds the checks and pins by `sliders` to `checks`, and gives the squares that they attack.
    #[inline(always)]
    fn survey_sliders<B: Backend<Cpu = C>>(
        &self,
        backend: B,
        slide: Slide,
        sliders: Wide<C>,
        king: Square,
        ours: Wide<C>,
        checks: &mut Checks<C>,
    ) -> Wide<C> {
        let (occupied, others) = ((self.occupied ^ king).get(), ours ^ self.occupied);
        let (off_line, mut attacked) = (sliders - slide.rays(king), backend.wide(SquareSet::EMPTY));
        for_squares!(slider in sliders => {
            attacked |= backend.slide_attacks(slider, slide, &occupied);
            let path = self.path(slide, king, slider);
            if (path & others | off_line & slider).is_empty() {
                cold_path();
                checks.add(path | slider, ours);
            }
        });
        attacked
    }

    /// What all the knights, pawns and kings attack, with some bits off the board.
    #[inline(always)]
    fn all_leaper_attacks(&self) -> Wide<C> {
        let kings = self.pawns_and_kings & self.board.kind(PieceKind::King);
        let (east, west) = (self.knights.shift_unmasked(East), self.knights.shift_unmasked(West));
        let far = (east & GRID).shift_unmasked(East) | (west & GRID).shift_unmasked(West);
        // The squares just south of an attacked square, and those just north of one.
        let both = kings | far;
        let below = both
            | (east | west).shift_unmasked(North) & GRID
            | self.pawns_of([Red, Blue]).shift_unmasked(East)
            | self.pawns_of([Red, Green]).shift_unmasked(West);
        let above = both
            | (east | west).shift_unmasked(South) & GRID
            | self.pawns_of([Yellow, Blue]).shift_unmasked(East)
            | self.pawns_of([Yellow, Green]).shift_unmasked(West);
        let beside = kings.shift_unmasked(East) | kings.shift_unmasked(West);
        (below | beside).shift_unmasked(North) | (above | beside).shift_unmasked(South) | beside
    }

    /// The pawns of two colours, which share one diagonal of attack. Their kings come along, and
    /// attack that way too.
    #[inline(always)]
    fn pawns_of(&self, [one, other]: [Color; 2]) -> Wide<C> {
        let one = Wide::new(self.knights.cpu(), self.board.side(one.index()));
        (one | self.board.side(other.index())) & self.pawns_and_kings
    }
}
