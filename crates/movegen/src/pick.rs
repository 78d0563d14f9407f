//! Picking one move by its place in the list, without writing the list.

use crate::sink::{PawnMoves, Sink};
use arrayvec::ArrayVec;
use bitboard256::cpu::Cpu;
use quadrille_geometry::{Square, SquareSet, Wide};
use quadrille_position::{Move, Rules};

/// An upper bound on the groups in one position. A piece has at most two, as a queen does. The
/// king's steps, the pawns' shifts, and the captures of three kings from 16 sides add fewer than
/// 64. Among checks and mates each pawn's move is a group, but no square receives more than three.
const MOST_GROUPS: usize = 2 * Square::COUNT + 64;

#[derive(Clone, Copy)]
enum Origin {
    Piece(Square),
    /// Several pawns, each this many bits behind its destination.
    Pawns(i8),
    Promoting(Square, Rules),
}

struct Group {
    to: SquareSet,
    /// How many moves come before this group's.
    before: u32,
    origin: Origin,
}

/// A sink that keeps each set of destinations, with a running count of the moves.
pub(crate) struct Picker {
    groups: ArrayVec<Group, MOST_GROUPS>,
    count: u32,
}

impl Picker {
    #[inline(always)]
    pub(crate) fn new() -> Self {
        Self { groups: ArrayVec::new(), count: 0 }
    }

    #[inline(always)]
    fn add(&mut self, origin: Origin, to: SquareSet, count: usize) {
        self.groups.push(Group { to, before: self.count, origin });
        self.count += count as u32;
    }

    #[inline(always)]
    pub(crate) fn pick(&self, cpu: impl Cpu, choose: impl FnOnce(usize) -> usize) -> Option<Move> {
        let count = Some(self.count as usize).filter(|&count| count > 0)?;
        let place = Some(choose(count)).filter(|&place| place < count)? as u32;
        // Find the group by counting the groups that start at or before `place`. Unlike a search,
        // this has no branch to mispredict.
        let mut started = 0;
        for group in &self.groups {
            started += usize::from(group.before <= place);
        }
        let Group { to, before, origin } = &self.groups[started - 1];
        let place = place - before;
        match *origin {
            Origin::Piece(from) => Some(Move::new(from, nth(cpu, to, place))),
            Origin::Pawns(step) => {
                let to = nth(cpu, to, place);
                Some(Move::new(Square::from_bit(to.bit().wrapping_sub(step as u8)), to))
            }
            Origin::Promoting(from, rules) => {
                let kinds = rules.promotion_count();
                let kind = rules.promotions().nth((place % kinds) as usize)?;
                Move::promoting(from, nth(cpu, to, place / kinds), kind)
            }
        }
    }
}

/// The square that has `place` squares of `set` below it, found with no branch.
#[inline(always)]
fn nth<C: Cpu>(cpu: C, set: &SquareSet, place: u32) -> Square {
    let limbs = set.bits().limbs();
    let (mut index, mut skipped, mut passed) = (0, 0, 0);
    for limb in &limbs[..3] {
        passed += limb.count_ones();
        index += usize::from(passed <= place);
        skipped = if passed <= place { passed } else { skipped };
    }
    let (limb, mut bit) = (limbs[index % 4], 0);
    if C::PERMUTES {
        // Every CPU with AVX-512 has a fast PDEP, while some with only AVX2 do not.
        bit = cpu.pdep(1 << (place - skipped), limb).trailing_zeros();
    } else {
        for width in [32, 16, 8, 4, 2, 1] {
            let lower = (limb & ((1 << (bit + width)) - 1)).count_ones();
            bit += width * u32::from(skipped + lower <= place);
        }
    }
    Square::from_bit((64 * index as u32 + bit) as u8)
}

impl<C: Cpu> Sink<C> for Picker {
    const SERVES_RANDOM_GAMES: bool = true;

    #[inline(always)]
    fn piece(&mut self, from: Square, to: Wide<C>) {
        self.add(Origin::Piece(from), to.get(), to.len());
    }

    #[inline(always)]
    fn single(&mut self, from: Square, to: Square) {
        self.add(Origin::Piece(from), to.into(), 1);
    }

    #[inline(always)]
    fn promotions(&mut self, from: Square, to: Wide<C>, rules: Rules) {
        self.add(
            Origin::Promoting(from, rules),
            to.get(),
            to.len() * rules.promotion_count() as usize,
        );
    }

    #[inline(always)]
    fn pawns(&mut self, moves: PawnMoves<C>) {
        self.add(Origin::Pawns(moves.step), moves.to.get(), moves.to.len());
    }
}
