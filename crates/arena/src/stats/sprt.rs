//! The sequential probability ratio test.
//!
//! The games of one round are not independent, so the variance is taken over rounds.

use super::{ELO_SCALE, Finish, logistic};
use crate::Error;
use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;

/// The log-likelihood ratio at which a hypothesis is accepted: ln(0.95 / 0.05).
const BOUND: f64 = 2.944;

/// A sequential probability ratio test of the first player's lead over the second. It ends a match as
/// soon as the games show which of two leads is nearer the truth. If the truth is one of the two, the
/// test picks the other 5% of the time. As text it is the two leads in Elo, such as `0,15`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sprt {
    low: f64,
    high: f64,
}

impl Sprt {
    /// A test between a lead of `low` and one of `high` Elo.
    ///
    /// # Errors
    ///
    /// Unless `low` is less than `high`, and both are within 1,000 of 0.
    pub fn new(low: f64, high: f64) -> Result<Self, Error> {
        Error::unless(-1000.0 <= low && low < high && high <= 1000.0, || {
            "expected two leads from -1000 to 1000 Elo, the lower first, such as 0,15".into()
        })?;
        Ok(Self { low, high })
    }
}

impl FromStr for Sprt {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let (low, high) = text.split_once(',').unwrap_or_default();
        let [low, high] = [low, high].map(|it| it.trim().parse().unwrap_or(f64::NAN));
        Self::new(low, high)
    }
}

/// Where an [`Sprt`] stands.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Verdict {
    /// The log-likelihood ratio of the higher lead to the lower. The test ends at ±2.944.
    pub ratio: f64,
    /// The lead that the test has accepted, in Elo.
    pub accepted: Option<f64>,
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.accepted {
            Some(elo) => write!(f, "the lead is nearer {elo} Elo")?,
            None => f.write_str("undecided")?,
        }
        write!(f, " (log-likelihood ratio {:.2}, bounds ±{BOUND})", self.ratio)
    }
}

/// A test in progress. A *duel* is a side of player 0 against a side of player 1, and is won by the
/// better place.
#[derive(Clone, Debug)]
pub(super) struct Test {
    sprt: Sprt,
    /// The rounds count in the order of the schedule. In the order in which they end, short games would
    /// come first, and a resumed match could stop elsewhere.
    next_round: usize,
    /// For each round that does not count yet: its games still to come, and its duels won and played.
    waiting: BTreeMap<usize, (usize, f64, f64)>,
    /// Over the rounds that count, the sums of: won, played, won², won × played and played².
    sums: [f64; 5],
    pub(super) verdict: Verdict,
}

impl Test {
    pub(super) fn new(sprt: Sprt) -> Self {
        let verdict = Verdict { ratio: 0.0, accepted: None };
        Self { sprt, next_round: 1, waiting: BTreeMap::new(), sums: [0.0; 5], verdict }
    }

    pub(super) fn add(&mut self, game: &Finish, games_in_round: usize) {
        let round = self.waiting.entry(game.round).or_insert((games_in_round, 0.0, 0.0));
        let places = |player| game.sides.iter().filter(move |it| it.0 == player).map(|it| it.1);
        round.0 -= 1;
        for (own, rival) in places(0).flat_map(|own| places(1).map(move |rival| (own, rival))) {
            round.1 += f64::from(own < rival) + f64::from(own == rival) / 2.0;
            round.2 += 1.0;
        }
        while self.verdict.accepted.is_none()
            && let Some(&(0, won, played)) = self.waiting.get(&self.next_round)
        {
            self.waiting.remove(&self.next_round);
            self.next_round += 1;
            self.count(won, played, (places(0).count() * places(1).count()) as f64);
        }
    }

    /// Counts a round, and finds the log-likelihood ratio by the normal approximation.
    fn count(&mut self, won: f64, played: f64, duels_in_a_game: f64) {
        let terms = [won, played, won * won, won * played, played * played];
        self.sums.iter_mut().zip(terms).for_each(|(sum, term)| *sum += term);
        let [won, played, won_squared, product, played_squared] = self.sums;
        let mean = won / played;
        let squares = won_squared - 2.0 * mean * product + mean * mean * played_squared;
        // One lopsided round is added. Without it, a few equal results would have no variance, and
        // would seem to prove anything.
        let variance = (squares + duels_in_a_game.powi(2)) / played.powi(2);
        let Sprt { low, high } = self.sprt;
        let [at_low, at_high] = [low, high].map(|elo| logistic(elo / ELO_SCALE));
        let ratio = (at_high - at_low) * (2.0 * mean - at_low - at_high) / (2.0 * variance);
        let accepted = (ratio.abs() >= BOUND).then_some(if ratio > 0.0 { high } else { low });
        self.verdict = Verdict { ratio, accepted };
    }
}
