//! Efficiently updatable neural networks (NNUE), one for each mode.

mod accumulator;
mod file;
mod inference;
pub(super) mod inputs;

pub use file::NetworkError;

use super::bundles::{BUNDLES, SUBSETS};
use crate::{Evaluator, Prospects};
use inference::Nnue;
use inputs::{PLACEMENTS, TERM_INPUTS};
use quadrille_position::{Mode, Position};
use std::cell::RefCell;
use std::fmt;
use std::sync::{Arc, OnceLock};

/// The number of first-layer sums that a network keeps for each player.
pub const WIDTH: usize = 32;
/// The number of units in the hidden layer.
pub const HIDDEN: usize = 16;
/// The number of outputs. Teams uses only the first. Free-for-all has a gain in points for each seat,
/// and then the spread of each gain.
pub const OUTPUTS: usize = 8;
/// Weights and sums are fixed-point numbers, with this many bits after the point.
const PRECISION: u32 = 10;

/// One input's share of a player's sums. It fills a cache line, in halves of 256 bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(64))]
struct Row([[i16; WIDTH / 2]; 2]);

impl Row {
    const ZERO: Self = Self([[0; _]; _]);
}

/// The order of the fields keeps the layers' weights aligned to cache lines.
#[repr(C)]
struct Weights {
    biases: Row,
    hidden: [[i16; 4 * WIDTH]; HIDDEN],
    outputs: [[i16; 4 * WIDTH + HIDDEN]; OUTPUTS],
    hidden_biases: [i16; HIDDEN],
    output_biases: [i16; OUTPUTS],
    /// The rows of each [`Placement`](inputs::Placement): for its owner, and then the next three seats.
    pieces: Box<[[Row; 4]; PLACEMENTS]>,
    terms: Box<[Row; TERM_INPUTS]>,
    /// The sum of the rows of each subset of each bundle of terms.
    bundles: Box<[[Row; SUBSETS]; BUNDLES]>,
    mode: Mode,
}

/// The weights of a network for one mode. Clones share them.
#[derive(Clone)]
pub struct Network(Arc<Weights>);

impl Network {
    /// The network that a new engine uses in `mode`.
    pub fn built_in(mode: Mode) -> Self {
        static NETWORKS: [OnceLock<Network>; 2] = [const { OnceLock::new() }; 2];
        let (network, file) = match mode {
            Mode::Teams => (&NETWORKS[0], &include_bytes!("../../../networks/teams.nnue")[..]),
            Mode::FreeForAll => (&NETWORKS[1], &include_bytes!("../../../networks/ffa.nnue")[..]),
        };
        network.get_or_init(|| Self::read(file).expect("the built-in files are sound")).clone()
    }

    /// The mode that the network was trained for.
    pub fn mode(&self) -> Mode {
        self.0.mode
    }

    /// An evaluator that uses this network in its [`mode`](Self::mode), and the built-in network in the
    /// other.
    pub fn evaluator(&self) -> impl Evaluator + Clone + use<> {
        InItsMode(self.nnue())
    }

    /// An evaluator that gives nonsense in the other mode, and so links no built-in network.
    pub(crate) fn nnue(&self) -> Nnue {
        Nnue::new(Arc::clone(&self.0))
    }
}

#[derive(Clone)]
struct InItsMode(Nnue);

impl Evaluator for InItsMode {
    fn evaluate(&mut self, position: &Position) -> i32 {
        match self.0.mode() {
            Mode::Teams => self.0.evaluate(position),
            Mode::FreeForAll => evaluate_by_default(position),
        }
    }

    fn prospects(&mut self, position: &Position) -> Prospects {
        match self.0.mode() {
            Mode::Teams => prospects_by_default(position),
            Mode::FreeForAll => self.0.prospects(position),
        }
    }
}

thread_local! {
    static TEAMS: RefCell<Nnue> = Network::built_in(Mode::Teams).nnue().into();
    static FFA: RefCell<Nnue> = Network::built_in(Mode::FreeForAll).nnue().into();
}

pub(super) fn evaluate_by_default(position: &Position) -> i32 {
    TEAMS.with_borrow_mut(|nnue| nnue.evaluate(position))
}

pub(super) fn prospects_by_default(position: &Position) -> Prospects {
    FFA.with_borrow_mut(|nnue| nnue.prospects(position))
}

impl fmt::Debug for Network {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Network").field("mode", &self.mode()).finish_non_exhaustive()
    }
}
