//! From a position to a network's outputs.

use super::accumulator::Accumulator;
use super::inputs::TERM_INPUTS;
use super::{HIDDEN, PRECISION, Row, WIDTH, Weights};
use crate::eval::attacks::Attacks;
use crate::eval::bundles::{BUNDLES, SUBSETS};
use crate::eval::context::Context;
use crate::eval::ffa::{endings, terms};
use crate::eval::terms::Tally;
use crate::{Evaluator, Prospects};
use quadrille_attacks::{Backend, on_best_backend};
use quadrille_geometry::cpu::Cpu;
use quadrille_geometry::{ByColor, Color};
use quadrille_position::{Mode, Position};
use quadrille_search::value::ODDS_SCALE;
use std::hint::select_unpredictable;
use std::sync::Arc;

const ONE: i16 = 1 << PRECISION;
/// The points that an output of one stands for in free-for-all.
const POINTS: f32 = 20.0;

#[derive(Clone)]
pub(crate) struct Nnue {
    weights: Arc<Weights>,
    accumulator: Accumulator,
    attacks: Attacks,
    /// A mask of the one lane that skips the activation. It is a field, because with a constant the
    /// compiler does not vectorise `activate`.
    linear: Row,
}

/// What the outputs are computed from: the four players' activated sums, and then the hidden units.
#[repr(align(64))]
struct Units([i16; 4 * WIDTH + HIDDEN]);

struct Sum<'a, B> {
    backend: B,
    terms: &'a [Row; TERM_INPUTS],
    bundles: &'a [[Row; SUBSETS]; BUNDLES],
    row: Row,
}

impl<B: Backend> Tally for Sum<'_, B> {
    #[inline(always)]
    fn add(&mut self, term: usize, count: usize) {
        self.row.add(self.backend, &self.terms[term % TERM_INPUTS], count as i16);
    }

    /// Adding a row of zeros costs less than a branch or a multiplication.
    #[inline(always)]
    fn add_if(&mut self, term: usize, holds: bool) {
        let row = select_unpredictable(holds, &self.terms[term % TERM_INPUTS], &Row::ZERO);
        self.row.add(self.backend, row, 1);
    }

    #[inline(always)]
    fn add_subset(&mut self, bundle: usize, subset: usize) {
        self.row.add(self.backend, &self.bundles[bundle][subset], 1);
    }
}

impl Nnue {
    pub(super) fn new(weights: Arc<Weights>) -> Self {
        let mut linear = Row::ZERO;
        linear.0[0][0] = -1;
        Self {
            accumulator: Accumulator::new(&weights),
            attacks: Attacks::default(),
            linear,
            weights,
        }
    }

    pub(super) fn mode(&self) -> Mode {
        self.weights.mode
    }

    /// The first `N` outputs, in units of `2^-(2 * PRECISION)`.
    #[inline(always)]
    fn outputs<const N: usize>(&mut self, backend: impl Backend, position: &Position) -> [i32; N] {
        let weights = &*self.weights;
        self.accumulator.update(backend, weights, position);
        let (terms, bundles) = (&*weights.terms, &*weights.bundles);
        let sum = |player| Sum { backend, terms, bundles, row: self.accumulator.sums[player] };
        let Units(units) = &mut Units([0; _]);
        let seats = units.as_chunks_mut().0.iter_mut().take(4).enumerate();
        self.attacks.update(backend, position);
        if N == 1 {
            // In Teams each player's terms are counted separately, so one sum can stay in registers.
            for (seat, units) in seats {
                let context = Context::new(backend, position, &self.attacks, seat);
                let mut sum = sum(context.player);
                context.count(&mut sum);
                context.count_tactics(&mut sum);
                *units = activate(&sum.row, &self.linear);
            }
        } else {
            let [red, blue, yellow, green] = Color::ALL;
            let mut sums = ByColor::new([sum(red), sum(blue), sum(yellow), sum(green)]);
            terms::count(backend, position, &self.attacks, &mut sums);
            for (seat, units) in seats {
                *units = activate(&sums[position.turn().after(seat)].row, &self.linear);
            }
        }
        let (first, hidden) =
            units.split_first_chunk_mut().expect("the units begin with the first layer");
        let sums = layer(backend, first, &weights.hidden, &weights.hidden_biases);
        for (hidden, sum) in hidden.iter_mut().zip(sums) {
            *hidden = (sum >> PRECISION).clamp(0, i16::MAX.into()) as i16;
        }
        let rows = weights.outputs.first_chunk().expect("a network has that many outputs");
        layer(backend, units, rows, &weights.output_biases)
    }
}

/// Computes `clamp(sum, 0, 1)²` for each sum. The first sum passes unchanged, so that a lead in material
/// counts however large it grows.
#[inline(always)]
fn activate(Row(sums): &Row, Row(linear): &Row) -> [i16; WIDTH] {
    let (sums, linear, mut units) = (sums.as_flattened(), linear.as_flattened(), [0; WIDTH]);
    for lane in 0..WIDTH {
        let held = sums[lane].clamp(0, ONE);
        // The high half of a product is one instruction.
        let square = ((i32::from(held << 4) * i32::from(held << (12 - PRECISION))) >> 16) as i16;
        units[lane] = sums[lane] & linear[lane] | square & !linear[lane];
    }
    units
}

#[inline(always)]
fn layer<const N: usize, const M: usize>(
    backend: impl Backend,
    units: &[i16; N],
    weights: &[[i16; N]; M],
    biases: &[i16],
) -> [i32; M] {
    let mut sums = backend.cpu().dot_products(units, weights);
    for (sum, &bias) in sums.iter_mut().zip(biases) {
        *sum = sum.wrapping_add(i32::from(bias) << PRECISION);
    }
    sums
}

impl Evaluator for Nnue {
    fn evaluate(&mut self, position: &Position) -> i32 {
        let [log_odds] = on_best_backend!(|backend| self.outputs(backend, position));
        ((log_odds >> PRECISION) * ODDS_SCALE as i32) >> PRECISION
    }

    fn prospects(&mut self, position: &Position) -> Prospects {
        if let Some(known) = endings::prospects(position) {
            return known;
        }
        on_best_backend!(|backend| {
            let outputs: [i32; 8] = self.outputs(backend, position);
            let points = |first: usize, player: Color| {
                let seat = player.seen_by(position.turn()).index();
                outputs[first + seat] as f32 * (POINTS / (1 << (2 * PRECISION)) as f32)
            };
            let gains = ByColor::from_fn(|player| points(0, player));
            let spreads = ByColor::from_fn(|player| points(4, player).abs());
            Prospects::from_gains(position, gains, spreads)
        })
    }
}
