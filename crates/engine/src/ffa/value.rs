//! One player's prospects as a number: the search's value, and the score that users are shown.

use crate::{Prospects, Score};
use quadrille_geometry::Color;
use quadrille_search::tree::{Forecast, PLACE, Values};
use std::array;

/// The extra value of finishing first.
const FIRST: f32 = 1.8 * PLACE;
/// The value of one point of lead. It is small, so points decide only between equal places. They give
/// the engine something to play for once its place is settled.
const POINT: f32 = 32.0;
/// The largest lead that counts, which keeps every value below the values of forced wins.
const MOST_POINTS: f32 = 150.0;

impl Prospects {
    /// What the search tries to raise for `player`, in places: each place higher counts 1, and finishing
    /// first counts 1.8 more. A lead of 100 points over the rivals' mean counts 0.32.
    pub fn value(&self, player: Color) -> f32 {
        self.values()[player.index()] / PLACE
    }

    /// The score that users are shown for `player`. It is a lead in points: the mean of the lead over the
    /// strongest rival and the lead over the average rival.
    pub fn lead(&self, player: Color) -> Score {
        let points = self.points();
        let [one, two, three] = [1, 2, 3].map(|seats| points[player] - points[player.after(seats)]);
        let lead = (one.min(two).min(three) + (one + two + three) / 3.0) / 2.0;
        Score::Centipawns((100.0 * lead.clamp(-MOST_POINTS, MOST_POINTS)) as i32)
    }
}

impl Forecast for Prospects {
    #[inline(always)]
    fn values(&self) -> Values {
        let [places, first, points] =
            [self.places(), self.first(), self.points()].map(|part| part.into_array());
        let all = (points[0] + points[1]) + (points[2] + points[3]);
        array::from_fn(|seat| {
            let lead = ((4.0 * points[seat] - all) / 3.0).clamp(-MOST_POINTS, MOST_POINTS);
            PLACE * (2.5 - places[seat]) + FIRST * (first[seat] - 0.5) + POINT * lead
        })
    }

    #[inline(always)]
    fn is_won_by(&self, seat: usize) -> bool {
        self.first()[Color::ALL[seat]] == 1.0
    }

    fn score(&self, seat: usize) -> Score {
        self.lead(Color::ALL[seat])
    }

    fn for_report(self) -> Self {
        self.tempered()
    }

    fn mix(&self, share: f32, other: &Self) -> Self {
        self.mixed(share, other)
    }
}
