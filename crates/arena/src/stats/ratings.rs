//! Ratings from places, by the Plackett-Luce model. docs/matches.md explains the method.

use super::matrix::{Matrix, dot, inverse, times, zeros};
use super::{ELO_SCALE, logistic};
use std::collections::BTreeMap;

/// 95% of a normal distribution lies within this many standard deviations of its mean.
const Z: f64 = 1.96;
/// The spread that the model predicts counts as this many rounds, beside the spread that the rounds
/// show. A few rounds alone would often show too little.
const MODEL_ROUNDS: f64 = 8.0;
/// Is added to each player's variance, as one round with a surprising result would be. Without it, a
/// player who has won every game would seem to be rated exactly.
const SURPRISE: f64 = 0.5;

/// How one game ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Finish {
    /// Games of one round share an opening, so they are not independent.
    pub round: usize,
    /// Each side's player and place. A player may have several sides, and sides may share a place.
    pub sides: Vec<(usize, u8)>,
}

/// A number of Elo points, and half the width of its 95% confidence interval.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Estimate {
    /// The likeliest value.
    pub elo: f64,
    /// The true value is within this of `elo`, 19 times in 20.
    pub error: f64,
}

/// The players' ratings on the Elo scale: one who leads another by `d` points finishes above that
/// player with the chance `1 / (1 + 10^(-d / 400))`, in a game of two sides or of more.
///
/// ```
/// use quadrille_arena::{Finish, Ratings};
///
/// // Player 0 wins three games in four.
/// let game = |round| Finish { round, sides: vec![(0, if round % 4 == 0 { 3 } else { 1 }), (1, 2)] };
/// let ratings = Ratings::fit(2, &Vec::from_iter((0..4000).map(game)));
/// assert_eq!(ratings.lead(0, 1).elo.round(), 191.0);
/// ```
#[derive(Clone, Debug)]
pub struct Ratings {
    /// In units of log-odds.
    strengths: Vec<f64>,
    /// The covariance of the strengths is `bread * meat * bread`.
    bread: Matrix,
    meat: Matrix,
    has_played: Vec<bool>,
}

/// The first derivative of a log-likelihood by each strength, and the negated second derivatives.
struct Slope {
    gradient: Vec<f64>,
    information: Matrix,
}

impl Slope {
    fn new(players: usize) -> Self {
        Self { gradient: vec![0.0; players], information: zeros(players) }
    }

    /// Adds `weight` games that ended as `sides`. The model picks the first of them in proportion to
    /// their strengths, then the first of the rest, and so on. Tied sides take turns to be picked.
    fn add(&mut self, sides: &[(usize, u8)], weight: f64, strengths: &[f64]) {
        if sides.len() < 2 {
            return;
        }
        let total: f64 = sides.iter().map(|side| strengths[side.0].exp()).sum();
        let chances = Vec::from_iter(sides.iter().map(|it| (it.0, strengths[it.0].exp() / total)));
        for &(player, chance) in &chances {
            self.gradient[player] -= weight * chance;
            self.information[player][player] += weight * chance;
            for &(other, its_chance) in &chances {
                self.information[player][other] -= weight * chance * its_chance;
            }
        }
        let best = sides.iter().map(|side| side.1).min();
        let firsts = (0..sides.len()).filter(|&index| Some(sides[index].1) == best);
        let share = weight / firsts.clone().count() as f64;
        for first in firsts {
            self.gradient[sides[first].0] += share;
            self.add(&[&sides[..first], &sides[first + 1..]].concat(), share, strengths);
        }
    }

    /// Adds a draw of each player with one of strength 0, which keeps every strength finite.
    fn with_prior(mut self, strengths: &[f64]) -> Self {
        for (player, &strength) in strengths.iter().enumerate() {
            let chance = logistic(strength);
            self.gradient[player] += 0.5 - chance;
            self.information[player][player] += chance * logistic(-strength);
        }
        self
    }
}

impl Ratings {
    /// The likeliest ratings of `players` players, who are numbered from 0.
    ///
    /// # Panics
    ///
    /// If a game names a player whose number is too high.
    pub fn fit(players: usize, games: &[Finish]) -> Self {
        let (mut counts, mut has_played) = (BTreeMap::new(), vec![false; players]);
        games.iter().for_each(|game| *counts.entry(&game.sides).or_insert(0.0) += 1.0);
        counts.keys().flat_map(|sides| *sides).for_each(|side| has_played[side.0] = true);
        let slope_at = |strengths: &[f64]| {
            let mut slope = Slope::new(players);
            counts.iter().for_each(|(sides, &count)| slope.add(sides, count, strengths));
            slope
        };
        // Newton's method. Far from the top a whole step would overshoot, so steps are kept short.
        let mut strengths = vec![0.0; players];
        for _ in 0..500 {
            let Slope { gradient, information } = slope_at(&strengths).with_prior(&strengths);
            let step = times(&inverse(information), &gradient);
            let longest = step.iter().fold(0.0, |longest, it| it.abs().max(longest));
            strengths.iter_mut().zip(step).for_each(|(it, step)| *it += step / longest.max(1.0));
            if longest < 1e-6 {
                break;
            }
        }
        let slope = slope_at(&strengths);
        let fitted = has_played.iter().filter(|&&it| it).count().saturating_sub(1);
        let meat = spread(games, &strengths, &slope.information, fitted);
        let bread = inverse(slope.with_prior(&strengths).information);
        Self { strengths, bread, meat, has_played }
    }

    /// The rating of `player`, on a scale where the mean of those who have played is 0.
    pub fn of(&self, player: usize) -> Estimate {
        let share = 1.0 / self.has_played.iter().filter(|&&it| it).count().max(1) as f64;
        let mut weights = Vec::from_iter(self.has_played.iter().map(|&it| -share * f64::from(it)));
        weights[player] += 1.0;
        self.estimate(&weights)
    }

    /// How far `player` is ahead of `rival`.
    pub fn lead(&self, player: usize, rival: usize) -> Estimate {
        let mut weights = vec![0.0; self.strengths.len()];
        weights[player] += 1.0;
        weights[rival] -= 1.0;
        self.estimate(&weights)
    }

    /// The sum of the ratings with these weights.
    fn estimate(&self, weights: &[f64]) -> Estimate {
        let influence = times(&self.bread, weights);
        let variance = dot(&influence, &times(&self.meat, &influence)).max(0.0);
        let elo = ELO_SCALE * dot(weights, &self.strengths);
        Estimate { elo, error: ELO_SCALE * Z * variance.sqrt() }
    }
}

/// The covariance of the gradient. Draws and lopsided openings make it differ from the model's own
/// `information`, so it is measured over the rounds. Each of the `fitted` ratings uses up one round.
fn spread(games: &[Finish], strengths: &[f64], information: &Matrix, fitted: usize) -> Matrix {
    let mut games = Vec::from_iter(games);
    games.sort_by_key(|game| game.round);
    let (mut slope, mut spread) = (Slope::new(strengths.len()), zeros(strengths.len()));
    let mut rounds = 0;
    for round in games.chunk_by(|one, next| one.round == next.round) {
        round.iter().for_each(|game| slope.add(&game.sides, 1.0, strengths));
        let taken = slope.gradient.iter_mut().map(std::mem::take).enumerate();
        let gradient = Vec::from_iter(taken.filter(|it| it.1 != 0.0));
        for &(row, left) in &gradient {
            gradient.iter().for_each(|&(column, right)| spread[row][column] += left * right);
        }
        rounds += 1;
    }
    let all = usize::saturating_sub(rounds, fitted) as f64 + MODEL_ROUNDS;
    for (player, (row, modelled)) in spread.iter_mut().zip(information).enumerate() {
        for (it, modelled) in row.iter_mut().zip(modelled) {
            *it = (*it * rounds as f64 + modelled * MODEL_ROUNDS) / all;
        }
        row[player] += SURPRISE;
    }
    spread
}
