//! Picking one move by its place in the list, without writing the list.

use crate::sink::{PawnMoves, Sink};
use arrayvec::ArrayVec;
use bitboard256::cpu::Cpu;
use quadrille_geometry::internal::cold_path;
use quadrille_geometry::{Square, SquareSet, Wide};
use quadrille_position::{Move, Rules};

/// An upper bound on the groups in one position. A piece has at most two, as a queen does. The
/// king's steps, the pawns' shifts, and the captures of three kings from 16 sides add fewer than
/// 64. Among checks and mates each pawn's move is a group, but no square receives more than three.
const MOST_GROUPS: usize = 2 * Square::COUNT + 64;

/// How many groups are searched at once. Few positions have more.
const USUAL_GROUPS: usize = 32;

/// Gives the origins of a group's moves. For one piece it holds the square, and for several pawns
/// the step back from their destinations. One formula serves both, which spares a branch.
#[derive(Clone, Copy)]
struct Origin {
    mask: u8,
    offset: u8,
}

impl Origin {
    #[inline(always)]
    fn piece(from: Square) -> Self {
        Self { mask: 0, offset: from.bit() }
    }

    #[inline(always)]
    fn pawns(step: i8) -> Self {
        Self { mask: !0, offset: step.wrapping_neg() as u8 }
    }

    #[inline(always)]
    fn of(self, to: Square) -> Square {
        Square::from_bit((to.bit() & self.mask).wrapping_add(self.offset))
    }
}

struct Group {
    to: SquareSet,
    /// How many moves come before this group's.
    before: u16,
    origin: Origin,
    promoting: Option<Rules>,
}

/// A sink that keeps each set of destinations, with a running count of the moves.
pub(crate) struct Picker {
    groups: ArrayVec<Group, MOST_GROUPS>,
    /// The `before` of the first groups, side by side so that vector compares can search them.
    starts: [i16; USUAL_GROUPS],
    count: u16,
}

impl Picker {
    #[inline(always)]
    pub(crate) fn new() -> Self {
        Self { groups: ArrayVec::new(), starts: [i16::MAX; _], count: 0 }
    }

    #[inline(always)]
    fn add(&mut self, origin: Origin, to: SquareSet, count: usize, promoting: Option<Rules>) {
        if let Some(start) = self.starts.get_mut(self.groups.len()) {
            *start = self.count as i16;
        }
        self.groups.push(Group { to, before: self.count, origin, promoting });
        self.count += count as u16;
    }

    #[inline(always)]
    pub(crate) fn pick(&self, cpu: impl Cpu, choose: impl FnOnce(usize) -> usize) -> Option<Move> {
        let count = Some(usize::from(self.count)).filter(|&count| count > 0)?;
        let place = Some(choose(count)).filter(|&place| place < count)? as u16;
        // Find the group by counting the groups that start at or before `place`. Unlike a search,
        // this has no branch to mispredict.
        let mut started = 0_u16;
        for &start in &self.starts {
            started += u16::from(start <= place as i16);
        }
        let mut started = usize::from(started);
        if started == USUAL_GROUPS {
            cold_path();
            started = self.groups.partition_point(|group| group.before <= place);
        }
        let Group { ref to, before, origin, promoting } = self.groups[started - 1];
        let place = u32::from(place - before);
        let Some(rules) = promoting else {
            let to = nth(cpu, to, place);
            return Some(Move::new(origin.of(to), to));
        };
        let kinds = rules.promotion_count();
        let (to, kind) =
            (nth(cpu, to, place / kinds), rules.promotions().nth((place % kinds) as usize)?);
        Move::promoting(origin.of(to), to, kind)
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
    if C::HAS_PDEP {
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
        self.add(Origin::piece(from), to.get(), to.len(), None);
    }

    #[inline(always)]
    fn single(&mut self, from: Square, to: Square) {
        self.add(Origin::piece(from), to.into(), 1, None);
    }

    #[inline(always)]
    fn promotions(&mut self, from: Square, to: Wide<C>, rules: Rules) {
        let count = to.len() * rules.promotion_count() as usize;
        self.add(Origin::piece(from), to.get(), count, Some(rules));
    }

    #[inline(always)]
    fn pawns(&mut self, moves: PawnMoves<C>) {
        self.add(Origin::pawns(moves.step), moves.to.get(), moves.to.len(), None);
    }
}
