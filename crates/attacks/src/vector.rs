//! The vector back end.
//!
//! A rank is one 16-bit lane of the register, so a file or diagonal has one square in each lane.
//! One compare tells which lanes hold a blocker, two bit scans find the nearest on each side, and
//! the attacks are the line's squares in the lanes between them. A rank is solved as an integer.

use crate::backend::sealed::Sealed;
use crate::{Backend, BackendKind};
use quadrille_geometry::cpu::{Avx2, Primitives};
use quadrille_geometry::internal::{Axis, Bitboard256, axis_line};
use quadrille_geometry::{Square, SquareSet, Wide};

/// Gathers each line into an integer with AVX2. The default where the CPU has it.
#[derive(Clone, Copy, Debug)]
pub struct Vector(Avx2);

/// Zero in the board's lanes and -1 in the border's, so that the border compares as a blocker.
const BORDER: Bitboard256 = Bitboard256::from_limbs([0xffff, 0, 0, 0xffff << 48]);

/// Bytes that turn from off to on and back, so that an unaligned 32-byte window on either step
/// masks any run of lanes. The windows that are read lie within one cache line.
#[repr(align(64))]
struct Steps([u8; 160]);

const STEP_ON: usize = 32;
const STEP_OFF: usize = 96;

static STEPS: Steps = {
    let mut bytes = [0; 160];
    let mut index = STEP_ON;
    while index < STEP_OFF {
        bytes[index] = 0xff;
        index += 1;
    }
    Steps(bytes)
};

pub(crate) const TABLE_BYTES: usize = size_of::<Steps>();

impl Vector {
    /// The back end, if this CPU can run it.
    #[inline(always)]
    pub fn detect() -> Option<Self> {
        Avx2::detect().map(Self)
    }

    #[inline(always)]
    fn window(self, start: usize) -> Bitboard256 {
        self.0.load(STEPS.0[start..].first_chunk().expect("a bit scan gives at most 32"))
    }

    /// The lanes from the nearest blocker below `square` to the nearest above it.
    #[inline(always)]
    fn open_lanes(self, square: Square, blockers: Bitboard256) -> Bitboard256 {
        // Two bits a lane, which makes each bit stand for one byte of the set.
        let blocked = self.0.greater_lanes(blockers, BORDER);
        let below = blocked & ((1 << (square.bit() / 8)) - 1);
        let above = blocked ^ below;
        let from_lowest = self.window(STEP_ON - 30 + below.leading_zeros() as usize);
        let to_highest = self.window(STEP_OFF - 2 - above.trailing_zeros() as usize);
        self.0.and(from_lowest, to_highest)
    }

    /// The files from the nearest blocker west of `square` to the nearest east of it.
    #[inline(always)]
    fn open_files(self, square: Square, occupied: &SquareSet) -> Bitboard256 {
        let rank = u32::from(self.0.lane(occupied.bits(), square.bit() / 16));
        let file = square.bit() % 16;
        let west = rank & ((1 << file) - 1) | 1;
        let east = rank & (!1 << file);
        // The subtraction borrows from the nearest blocker in the west up to the nearest in the east.
        self.0.splat((east ^ east.wrapping_sub(1 << west.ilog2())) as u16)
    }
}

impl Sealed for Vector {}

impl Backend for Vector {
    const KIND: BackendKind = BackendKind::Vector;
    type Cpu = Avx2;

    #[inline(always)]
    fn cpu(self) -> Avx2 {
        self.0
    }

    #[inline(always)]
    fn line_attacks(self, square: Square, axis: Axis, occupied: &SquareSet) -> Wide<Avx2> {
        let line = self.wide(axis_line(square, axis));
        let open = match axis {
            Axis::Rank => self.open_files(square, occupied),
            _ => self.open_lanes(square, *(line & *occupied).get().bits()),
        };
        line & SquareSet::from_bits(open)
    }
}
