//! The results of a match so far.

use super::sprt::Test;
use super::{Finish, Ratings, Sprt, Verdict};
use crate::schedule::Fixture;
use crate::{Effort, FaultKind};
use std::collections::BTreeMap;

/// One player's results. In free-for-all a player may have several sides in a game, and each of them
/// counts in all but `games`.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Tally {
    /// The games that it was in.
    pub games: usize,
    /// How often it was first alone.
    pub wins: usize,
    /// How often it shared first place.
    pub draws: usize,
    /// How often another side was ahead of it.
    pub losses: usize,
    /// The number of its faults of each kind.
    pub faults: BTreeMap<FaultKind, usize>,
    /// Its searches, in the games that were not read from a file.
    pub effort: Effort,
    /// The sum of its places, where sides that tie share the mean of theirs.
    places: f64,
}

impl Tally {
    /// Its mean place, where sides that tie share the mean of their places.
    pub fn mean_place(&self) -> Option<f64> {
        (self.games > 0).then(|| self.places / (self.wins + self.draws + self.losses) as f64)
    }
}

/// The results of a match so far. Players are numbered as in the match's list.
#[derive(Clone, Debug)]
pub struct Standings {
    sides: usize,
    games: Vec<Finish>,
    tallies: Vec<Tally>,
    test: Option<Test>,
}

impl Standings {
    pub(crate) fn new(players: usize, sides: usize, sprt: Option<Sprt>) -> Self {
        let tallies = vec![Tally::default(); players];
        Self { sides, games: Vec::new(), tallies, test: sprt.map(Test::new) }
    }

    /// Counts a game. The slices have an item for each side, but `efforts` may be empty.
    pub(crate) fn add(
        &mut self,
        fixture: &Fixture,
        places: &[u8],
        faults: &[Option<FaultKind>],
        efforts: &[Effort],
    ) {
        for (side, (&player, &place)) in fixture.players.iter().zip(places).enumerate() {
            let tally = &mut self.tallies[player];
            let tied = places.iter().filter(|&&other| other == place).count();
            tally.games += usize::from(!fixture.players[..side].contains(&player));
            *match (place, tied) {
                (1, 1) => &mut tally.wins,
                (1, _) => &mut tally.draws,
                _ => &mut tally.losses,
            } += 1;
            tally.places += f64::from(place) + (tied - 1) as f64 / 2.0;
            faults[side].inspect(|&kind| *tally.faults.entry(kind).or_default() += 1);
            efforts.get(side).inspect(|&&effort| tally.effort.add(effort));
        }
        let sides = fixture.players.iter().copied().zip(places.iter().copied()).collect();
        let game = Finish { round: fixture.round, sides };
        self.test.iter_mut().for_each(|test| test.add(&game, fixture.games_in_round));
        self.games.push(game);
    }

    /// The number of sides in a game: 4 in free-for-all, and otherwise 2.
    pub fn sides(&self) -> usize {
        self.sides
    }

    /// The number of games so far.
    pub fn games(&self) -> usize {
        self.games.len()
    }

    /// Each player's results.
    pub fn tallies(&self) -> &[Tally] {
        &self.tallies
    }

    /// The share of the other sides that `player` has finished above, from 0 to 1. A tie counts half.
    pub fn score(&self, player: usize) -> Option<f64> {
        Some((self.sides as f64 - self.tallies[player].mean_place()?) / (self.sides - 1) as f64)
    }

    /// Fits the ratings to all games so far.
    pub fn ratings(&self) -> Ratings {
        Ratings::fit(self.tallies.len(), &self.games)
    }

    /// Where the match's SPRT stands, if it has one.
    pub fn verdict(&self) -> Option<Verdict> {
        self.test.as_ref().map(|test| test.verdict)
    }

    pub(crate) fn is_decided(&self) -> bool {
        self.verdict().is_some_and(|verdict| verdict.accepted.is_some())
    }
}

#[cfg(test)]
mod simulations;
