//! A second hash, for tables that need more than 64 bits.

use crate::state::Rights;
use crate::{PieceKind, Position, zobrist};
use core::hash::{Hash, Hasher};
use quadrille_geometry::{Color, pawn_attacks};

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
    /// Two independent hashes of all that decides the legal moves from here on: a Zobrist hash, and
    /// one that is computed afresh and covers the rules too. They may change between releases.
    ///
    /// Both leave out the en passant slots that nobody can use, which would hide most transpositions.
    #[doc(hidden)]
    pub fn fingerprint(&self) -> (u64, u64) {
        let idle = self.idle_slots();
        let mut mixer = Mixer(0);
        for set in PieceKind::ALL.map(|kind| self.by_kind(kind)).iter().chain(&self.board.sides) {
            set.bits().limbs().into_iter().for_each(|limb| mixer.write_u64(limb));
        }
        let mut state = self.state;
        state.toggle(idle);
        state.reset_clock();
        (state, self.rules, self.kings, self.out(), self.live()).hash(&mut mixer);
        (self.hash ^ zobrist::rights(idle), mixer.finish())
    }

    /// Each enemy moves once at most before a slot closes, so only a pawn that is in place can take.
    fn idle_slots(&self) -> Rights {
        let is_idle = |&owner: &Color| {
            let Some(slot) = self.en_passant(owner) else { return false };
            let can_take = |enemy: Color| {
                self.pieces(enemy, PieceKind::Pawn)
                    .intersects(pawn_attacks(enemy.opposite(), slot.skipped()))
            };
            owner == self.turn() || !(!self.mode().allies(owner)).iter().any(can_take)
        };
        let slots = Color::ALL.into_iter().filter(is_idle).map(Rights::slots);
        self.state.held(slots.fold(Rights::NONE, |all, more| all | more))
    }
}
