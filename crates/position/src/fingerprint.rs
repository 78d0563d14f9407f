//! A second hash, for tables that need more than 64 bits.

use crate::{PieceKind, Position};
use core::hash::{Hash, Hasher};

/// Passes every word through a bijection with full avalanche (SplitMix64's finaliser).
struct Mixer(u64);

impl Hasher for Mixer {
    fn write_u64(&mut self, word: u64) {
        let mut mixed = (self.0 ^ word).wrapping_add(0x9e37_79b9_7f4a_7c15);
        mixed = (mixed ^ mixed >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        self.0 = mixed ^ mixed >> 31;
    }

    fn write(&mut self, bytes: &[u8]) {
        self.write_u64(bytes.iter().fold(0, |word, &byte| word.rotate_left(8) ^ u64::from(byte)));
    }

    fn finish(&self) -> u64 {
        self.0
    }
}

impl Position {
    /// A hash of all that decides the legal moves from here on, the rules included. It is computed
    /// afresh, shares nothing with the Zobrist hash, and may change between releases.
    #[doc(hidden)]
    pub fn fingerprint(&self) -> u64 {
        let mut mixer = Mixer(0);
        for set in PieceKind::ALL.map(|kind| self.by_kind(kind)).iter().chain(&self.board.sides) {
            set.bits().limbs().into_iter().for_each(|limb| mixer.write_u64(limb));
        }
        let mut state = self.state;
        state.reset_clock();
        (state, self.rules, self.kings, self.out(), self.live()).hash(&mut mixer);
        mixer.finish()
    }
}
