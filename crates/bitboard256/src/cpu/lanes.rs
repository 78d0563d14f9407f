//! The outcome of a vector compare. Each instruction set packs it in its own way.

/// Some of a set's sixteen lanes.
pub trait LaneMask: Copy {
    /// The byte offsets of the nearest lanes in the mask below and above the one that holds `bit`.
    /// The mask must have both of those, and not that lane itself.
    fn nearest(self, bit: u8) -> [isize; 2];
}

/// A mask with `BITS` bits of a word for each lane.
#[derive(Clone, Copy, Debug)]
pub struct Packed<W, const BITS: u32>(pub(super) W);

macro_rules! lane_mask {
    ($($Word:ty),*) => {$(
        impl<const BITS: u32> LaneMask for Packed<$Word, BITS> {
            #[inline(always)]
            fn nearest(self, bit: u8) -> [isize; 2] {
                let below = self.0 & ((1 << (u32::from(bit) / (16 / BITS))) - 1);
                let lower = (<$Word>::BITS - BITS) as isize - below.leading_zeros() as isize;
                let upper = (self.0 ^ below).trailing_zeros() as isize;
                [lower * 2 / BITS as isize, upper * 2 / BITS as isize]
            }
        }
    )*};
}

lane_mask!(u32, u64);
