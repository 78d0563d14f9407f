//! Fitting the weights to the samples: logistic regression by Adam, with a Gaussian prior.

use super::games::Sample;
use crate::random::Dice;
use quadrille_engine::tuning::{DANGER_SCALE, ODDS_SCALE, first_weights, groups};
use rayon::prelude::*;

const STEPS: usize = 3000;
const BATCH: usize = 2048;
/// A batch is split into 4 parts whatever the number of cores, so that its sums always round alike.
const SHARES: usize = 4;
/// The learning rate, in centipawns a step. It falls linearly to 0.
const RATE: f32 = 2.0;

/// A term's three weights: for the opening, for the ending, and for danger to the king.
type Lanes = [f32; 3];

fn widened(weights: &[[i16; 3]]) -> Vec<Lanes> {
    (0..first_weights().len())
        .map(|term| weights.get(term).unwrap_or(&[0; 3]).map(f32::from))
        .collect()
}

/// The evaluation as the engine computes it, and each seat's danger.
fn evaluate(weights: &[Lanes], sample: &Sample) -> (f32, [f32; 4]) {
    let (mut lead, mut dangers) = (0.0, [0.0; 4]);
    for (seat, terms) in sample.seats.iter().enumerate() {
        let mut sums = [0.0; 3];
        for &(term, count) in terms {
            for (sum, weight) in sums.iter_mut().zip(weights[usize::from(term)]) {
                *sum += weight * f32::from(count);
            }
        }
        let [opening, ending, danger] = sums;
        dangers[seat] = danger.max(0.0);
        let blend = opening * sample.phase + ending * (1.0 - sample.phase);
        lead += sign(seat) * (blend - dangers[seat] * dangers[seat] / DANGER_SCALE as f32);
    }
    (lead, dangers)
}

fn sign(seat: usize) -> f32 {
    [1.0, -1.0][seat % 2]
}

/// The predicted score minus the target.
fn residual(lead: f32, sample: &Sample) -> f32 {
    1.0 / (1.0 + (-lead / ODDS_SCALE as f32).exp()) - sample.target
}

/// The root mean square error of the predicted score, where a win scores 1.
pub(super) fn error(weights: &[[i16; 3]], samples: &[Sample]) -> f64 {
    let weights = widened(weights);
    let squared = |sample| f64::from(residual(evaluate(&weights, sample).0, sample)).powi(2);
    (samples.iter().map(squared).sum::<f64>() / samples.len().max(1) as f64).sqrt()
}

/// The gradient of the summed cross-entropy.
fn gradient(weights: &[Lanes], samples: &[&Sample]) -> Vec<Lanes> {
    let mut gradient = vec![[0.0; 3]; weights.len()];
    for sample in samples {
        let (lead, dangers) = evaluate(weights, sample);
        let slope = residual(lead, sample) / ODDS_SCALE as f32;
        for (seat, terms) in sample.seats.iter().enumerate() {
            let danger = -2.0 * dangers[seat] / DANGER_SCALE as f32;
            let lanes = [sample.phase, 1.0 - sample.phase, danger].map(|x| x * slope * sign(seat));
            for &(term, count) in terms {
                for (sum, lane) in gradient[usize::from(term)].iter_mut().zip(lanes) {
                    *sum += lane * f32::from(count);
                }
            }
        }
    }
    gradient
}

/// The prior's standard deviation for each weight. The terms for single squares are many and each is
/// seldom seen, so theirs is the smallest.
fn spreads() -> Vec<f32> {
    let spread = |name| match name {
        "SQUARE" => 20.0,
        "PIECE" | "ATTACKED" | "CHECKED" | "RUNNER" => 150.0,
        _ => 60.0,
    };
    let group = |&(name, shape): &(_, &[usize])| vec![spread(name); shape.iter().product()];
    groups().iter().flat_map(group).collect()
}

/// The gradient of the prior, which keeps a term near its first weights, and its opening and ending
/// weights near each other.
fn pull(weight: Lanes, first: Lanes, spread: f32) -> Lanes {
    let [opening, ending, danger] = [0, 1, 2].map(|lane| weight[lane] - first[lane]);
    let apart = opening - ending;
    [opening / 2.0 + apart, ending / 2.0 - apart, 6.0 * danger].map(|x| x / (spread * spread))
}

pub(super) fn fit(start: &[[i16; 3]], mut samples: Vec<&Sample>) -> Vec<[i16; 3]> {
    let (mut weights, first, spreads) = (widened(start), widened(&first_weights()), spreads());
    Dice::new(0).shuffle(&mut samples);
    let mut moments = vec![[(0.0, 0.0); 3]; weights.len()];
    for (step, batch) in samples.chunks(BATCH).cycle().take(STEPS).enumerate() {
        let shares: Vec<_> =
            batch.par_chunks(BATCH / SHARES).map(|share| gradient(&weights, share)).collect();
        let prior_share = batch.len() as f32 / samples.len() as f32;
        let rate = RATE * (1.0 - step as f32 / STEPS as f32) * (step as f32 / 100.0).min(1.0);
        for term in 0..weights.len() {
            let pull = pull(weights[term], first[term], spreads[term]);
            for lane in 0..3 {
                let slope = shares.iter().map(|share| share[term][lane]).sum::<f32>()
                    + pull[lane] * prior_share;
                let (mean, square) = &mut moments[term][lane];
                *mean += 0.1 * (slope - *mean);
                *square += 0.01 * (slope * slope - *square);
                // Danger is squared, so it takes smaller steps.
                let stride = if lane == 2 { rate / 4.0 } else { rate };
                weights[term][lane] -= stride * *mean / (square.sqrt() + 1e-9);
            }
        }
    }
    weights.iter().map(|lanes| lanes.map(|weight| weight.round() as i16)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use quadrille_engine::tuning::tuned_weights;
    use quadrille_engine::{Classical, Evaluator};
    use quadrille_game::Game;

    #[test]
    fn the_tuner_and_the_engine_evaluate_alike() {
        let (mut dice, weights) = (Dice::new(1), widened(tuned_weights()));
        for _ in 0..10 {
            let mut game = Game::default();
            while game.outcome().is_none() && game.history().len() < 300 {
                let modelled = evaluate(&weights, &Sample::new(game.position())).0;
                let real = Classical::new().evaluate(game.position());
                assert!((modelled - real as f32).abs() < 1.1, "{}", game.position());
                game.do_move(dice.any_move(&game));
            }
        }
    }
}
