//! The attacks of any number of sliders at once.
//!
//! In a fan, every direction runs up the bits of a lane. Adding a slider to the empty squares above
//! it then carries as far as its first blocker, and the border stops the carry.

#![allow(missing_docs)]

use quadrille_geometry::cpu::Cpu;
use quadrille_geometry::cpu::internal::{Fan, Tally};
use quadrille_geometry::{SquareSet, Wide};

/// Sliders, by the lines that they move along.
#[derive(Clone, Copy, Debug)]
pub struct Sliders<C> {
    pub straight: Wide<C>,
    pub diagonal: Wide<C>,
}

#[inline(always)]
fn fan<C: Cpu>(straight: Wide<C>, diagonal: Wide<C>) -> Fan {
    straight.cpu().fan(*straight.get().bits(), *diagonal.get().bits())
}

impl<C: Cpu> Sliders<C> {
    /// Every square that one of them attacks. They must be among the `occupied`.
    #[inline(always)]
    pub fn attacks(self, occupied: Wide<C>) -> Wide<C> {
        let (cpu, empty) = (occupied.cpu(), occupied ^ SquareSet::ALL);
        let (sliders, empty) = (fan(self.straight, self.diagonal), fan(empty, empty));
        let carried = cpu.add_fans(cpu.add_fans(sliders, sliders), empty);
        let attacked = cpu.unfan(cpu.xor_fans(carried, empty));
        Wide::new(cpu, SquareSet::ALL) & SquareSet::from_bits(attacked)
    }

    /// `tally` with their moves to `targets` counted in. None of them may stand on a target.
    ///
    /// It saves a fan to know that the targets `cover` every empty square.
    #[inline(always)]
    pub fn tally(self, tally: Tally, occupied: Wide<C>, targets: Wide<C>, cover: bool) -> Tally {
        let (cpu, empty) = (occupied.cpu(), occupied ^ SquareSet::ALL);
        let open = fan(empty | self.straight, empty | self.diagonal);
        let targets = fan(targets, targets);
        let sliders = match cover {
            true => cpu.xor_fans(open, cpu.and_fans(open, targets)),
            false => fan(self.straight, self.diagonal),
        };
        let attacked = cpu.xor_fans(cpu.add_fans(open, sliders), open);
        cpu.tally_fan(tally, cpu.and_fans(attacked, targets))
    }
}
