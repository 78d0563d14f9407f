//! What each player may expect of a free-for-all game.

use quadrille_geometry::{ByColor, Color};
use quadrille_position::Position;
use std::array;

/// Each player's expected place, chance of finishing first, and points at the end.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Prospects {
    places: [f32; 4],
    first: [f32; 4],
    points: [f32; 4],
}

/// Equality is total, because no constructor lets a NaN in.
impl Eq for Prospects {}

const PAIRS: [(usize, usize); 6] = [(0, 1), (0, 2), (0, 3), (1, 2), (1, 3), (2, 3)];
/// The odds that stand for certainty.
const SURE: f32 = 1e12;
/// In a report, a lead of this many expected points multiplies the odds of first place by e.
const POINTS_FOR_ODDS: f32 = 32.0;
const MOST_POINTS: f32 = u32::MAX as f32;

impl Prospects {
    /// Prospects with `places` from 1 to 4, chances of being `first` from 0 to 1, and `points` from 0 up.
    /// A number outside its range is clamped, and NaN counts as the bottom of the range.
    pub fn new(places: ByColor<f32>, first: ByColor<f32>, points: ByColor<f32>) -> Self {
        Self {
            places: within(places, 1.0, 4.0),
            first: within(first, 0.0, 1.0),
            points: within(points, 0.0, MOST_POINTS),
        }
    }

    /// The prospects of a game that has ended with these points.
    pub fn at_end(points: ByColor<u32>) -> Self {
        let points = points.into_array();
        let level = |own: u32| points.iter().filter(|&&other| other == own).count() as f32;
        let ahead = |own: u32| points.iter().filter(|&&other| other > own).count() as f32;
        Self {
            places: points.map(|own| ahead(own) + (level(own) + 1.0) / 2.0),
            first: points.map(|own| if ahead(own) == 0.0 { 1.0 / level(own) } else { 0.0 }),
            points: points.map(|own| own as f32),
        }
    }

    /// Prospects from the points that each live player is expected to gain after `position`. `spreads`
    /// holds the uncertainty of each gain, also in points.
    ///
    /// Player A finishes above player B with a chance of `1 / (1 + e^(-lead / s))`. Here `lead` is A's
    /// expected final points minus B's, and `s = sqrt(1 + spread_A² + spread_B²)`. A player who is no
    /// longer live gains nothing, and so surely finishes below anyone who has more points already.
    #[inline(always)]
    pub fn from_gains(position: &Position, gains: ByColor<f32>, spreads: ByColor<f32>) -> Self {
        let live = Color::ALL.map(|color| position.live().contains(color));
        let if_live = |values: [f32; 4]| -> [f32; 4] {
            array::from_fn(|player| if live[player] { values[player] } else { 0.0 })
        };
        let now = position.points().into_array();
        let gains = if_live(within(gains, 0.0, MOST_POINTS));
        let spreads = if_live(within(spreads, 0.0, MOST_POINTS));
        let points: [f32; 4] = array::from_fn(|player| now[player] as f32 + gains[player]);

        let mut odds = [0.0; 8];
        for (odds, (one, other)) in odds.iter_mut().zip(PAIRS) {
            let variance = 1.0 + spreads[one] * spreads[one] + spreads[other] * spreads[other];
            *odds = (points[one] - points[other]) / variance.sqrt();
        }
        for odds in &mut odds {
            *odds = exp(*odds);
        }
        let (mut places, mut against) = ([1.0; 4], [1.0; 4]);
        for (odds, (one, other)) in odds.into_iter().zip(PAIRS) {
            let odds = match () {
                _ if !live[other] && now[one] > now[other] => SURE,
                _ if !live[one] && now[other] > now[one] => 1.0 / SURE,
                _ => odds,
            };
            let behind = 1.0 / (1.0 + odds);
            places[one] += behind;
            places[other] += 1.0 - behind;
            against[one] += 1.0 / odds;
            against[other] += odds;
        }
        let first = against.map(|odds| 1.0 / odds);
        let sum: f32 = first.iter().sum();
        Self { places, first: first.map(|chance| chance / sum), points }
    }

    /// The expected places, from 1 to 4. Players who tie share the mean of their places, so the four
    /// sum to 10.
    pub fn places(&self) -> ByColor<f32> {
        ByColor::new(self.places)
    }

    /// The chances of finishing first. Players who tie for it share it, so the four sum to 1.
    pub fn first(&self) -> ByColor<f32> {
        ByColor::new(self.first)
    }

    /// The points expected at the end of the game, those scored so far included.
    pub fn points(&self) -> ByColor<f32> {
        ByColor::new(self.points)
    }

    /// The weighted mean `chance * self + (1 - chance) * other`.
    #[inline]
    pub(crate) fn mixed(&self, chance: f32, other: &Self) -> Self {
        let mix = |one: [f32; 4], other: [f32; 4]| {
            array::from_fn(|player| other[player] + chance * (one[player] - other[player]))
        };
        Self {
            places: mix(self.places, other.places),
            first: mix(self.first, other.first),
            points: mix(self.points, other.points),
        }
    }

    /// Suits the chances of first place to games between people. The network has learnt from equal
    /// players who seldom slip. So it trusts a forced line too far, and a lead in points too little.
    pub(crate) fn tempered(self) -> Self {
        // Unlike `powf`, a square root gives the same bits on every platform.
        self.with_odds(|chance, by_points| chance.sqrt().sqrt() * by_points)
    }

    /// The prospects that were [`tempered`](Self::tempered) into these.
    #[cfg(feature = "tuning")]
    pub(crate) fn untempered(self) -> Self {
        self.with_odds(|chance, by_points| (chance / by_points).powi(4))
    }

    /// Replaces each chance of first place by its `odds`, scaled so that the four sum to 1. `odds` is also
    /// given the player's odds by expected points.
    fn with_odds(self, odds: impl Fn(f32, f32) -> f32) -> Self {
        let most = self.points.into_iter().fold(0.0, f32::max);
        let by_points = self.points.map(|points| exp((points - most) / POINTS_FOR_ODDS));
        let odds: [f32; 4] = array::from_fn(|it| odds(self.first[it].max(0.0), by_points[it]));
        let sum = odds.iter().sum::<f32>().max(f32::MIN_POSITIVE);
        Self { first: odds.map(|odds| odds / sum), ..self }
    }

    /// Adds to `player`'s expected points, and leaves the places and chances alone.
    pub(crate) fn with_bonus(mut self, player: Color, points: f32) -> Self {
        self.points[player.index()] = (self.points[player.index()] + points).max(0.0);
        self
    }
}

#[inline(always)]
fn within(values: ByColor<f32>, least: f32, most: f32) -> [f32; 4] {
    values.into_array().map(|value| if value > least { value.min(most) } else { least })
}

/// Approximates e^x. Unlike the system's `exp`, it gives the same bits on every platform.
#[inline(always)]
fn exp(x: f32) -> f32 {
    let mut power = 1.0 + x.abs().min(20.0) / 1024.0;
    for _ in 0..10 {
        power *= power;
    }
    if x < 0.0 { 1.0 / power } else { power }
}
