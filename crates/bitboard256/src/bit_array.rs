//! Conversions to and from `bitvec`.

use crate::Bitboard256;
use bitvec::{array::BitArray, order::Lsb0};

impl From<Bitboard256> for BitArray<[u64; 4], Lsb0> {
    fn from(set: Bitboard256) -> Self {
        Self::new(set.limbs())
    }
}

impl From<BitArray<[u64; 4], Lsb0>> for Bitboard256 {
    fn from(array: BitArray<[u64; 4], Lsb0>) -> Self {
        Self::from_limbs(array.into_inner())
    }
}
