//! Weights, and how a player's sum of them becomes one value.

use super::bundles::{self, BUNDLES, SUBSETS};
use super::terms::{TERM_COUNT, Tally, placement_terms};
use super::tuned;
use quadrille_attacks::Backend;
use quadrille_geometry::{Color, Square};
use quadrille_position::{PieceKind, Position};
use std::array::from_fn;
use std::sync::{Arc, LazyLock};

/// The phase of the start position, and of any position with more material.
pub const FULL_PHASE: i32 = 40;
/// A king's danger costs `danger² / DANGER_SCALE`, so two attackers cost more than twice as much as one.
pub const DANGER_SCALE: i32 = 256;

/// A term's three weights: its opening value, its ending value, and the danger that it adds to the
/// player's king. They are packed into one integer, so that one addition sums all three.
pub(super) type Weight = i64;

const LANE_BITS: u32 = 21;

fn pack([opening, ending, danger]: [i16; 3]) -> Weight {
    let lane = |value: i16, place: u32| i64::from(value) << (place * LANE_BITS);
    lane(opening, 0) + lane(ending, 1) + lane(danger, 2)
}

/// The lowest lane, and the rest.
#[inline(always)]
fn split(weight: Weight) -> (i64, Weight) {
    let lowest = weight << (64 - LANE_BITS) >> (64 - LANE_BITS);
    (lowest, (weight - lowest) >> LANE_BITS)
}

/// What a player's `sum` is worth, times `FULL_PHASE * DANGER_SCALE`.
#[inline(always)]
pub(super) fn blend(sum: Weight, phase: i64) -> i64 {
    let (opening, rest) = split(sum);
    let (ending, danger) = split(rest);
    let (full, scale) = (i64::from(FULL_PHASE), i64::from(DANGER_SCALE));
    (opening * phase + ending * (full - phase)) * scale - danger.max(0).pow(2) * full
}

/// The material left on the board: 4 for a queen, and 1 for any other piece but a pawn or a king.
#[inline(always)]
pub(super) fn phase(backend: impl Backend, position: &Position) -> i32 {
    let pieces = backend.wide(position.occupied())
        - position.by_kind(PieceKind::Pawn)
        - position.by_kind(PieceKind::King);
    let queens = backend.wide(position.by_kind(PieceKind::Queen));
    ((pieces.len() + 3 * queens.len()) as i32).min(FULL_PHASE)
}

/// A power of two, so that a mask can replace the bounds check.
const SLOTS: usize = TERM_COUNT.next_power_of_two();

pub(super) struct Weights {
    terms: [Weight; SLOTS],
    /// The sum of each subset of each bundle of terms.
    bundles: [[Weight; SUBSETS]; BUNDLES],
    /// The sum of a piece's placement terms, by colour, kind and square.
    placements: [[[Weight; Square::COUNT]; 7]; 4],
}

impl Weights {
    pub(super) fn tuned() -> Arc<Self> {
        static TUNED: LazyLock<Arc<Weights>> = LazyLock::new(|| Weights::new(tuned::WEIGHTS));
        Arc::clone(&TUNED)
    }

    /// Terms past the end of `values` weigh nothing, so that a new term compiles before it is tuned.
    pub(super) fn new(values: &[[i16; 3]]) -> Arc<Self> {
        let terms: [_; SLOTS] = from_fn(|term| pack(*values.get(term).unwrap_or(&[0; 3])));
        let placement = |color, kind, square| {
            placement_terms(color, kind, square).map(|term| terms[term]).iter().sum()
        };
        let placements = Color::ALL.map(|color| {
            PieceKind::ALL.map(|kind| Square::ALL.map(|square| placement(color, kind, square)))
        });
        let sum =
            |bundle, subset| bundles::terms(bundle, subset).map(|term| terms[term % SLOTS]).sum();
        let bundles = from_fn(|bundle| from_fn(|subset| sum(bundle, subset)));
        Arc::new(Self { terms, bundles, placements })
    }

    #[inline(always)]
    pub(super) fn placement(&self, color: Color, kind: PieceKind, square: Square) -> Weight {
        self.placements[color.index()][kind.index()][square.index()]
    }
}

/// The sum of one player's weighted terms.
pub(super) struct WeightedSum<'a> {
    pub(super) weights: &'a Weights,
    pub(super) sum: Weight,
}

impl Tally for WeightedSum<'_> {
    #[inline(always)]
    fn add(&mut self, term: usize, count: usize) {
        self.sum += self.weights.terms[term % SLOTS] * count as i64;
    }

    #[inline(always)]
    fn add_subset(&mut self, bundle: usize, subset: usize) {
        self.sum += self.weights.bundles[bundle][subset];
    }
}
