//! Simulated players of known strengths, put through the real schedule.

use super::*;
use crate::Format::{self, Gauntlet, RoundRobin};
use crate::schedule::fixtures;
use crate::stats::{ELO_SCALE, logistic};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

/// How the games of a simulated match come about. In each, a lead of `d` Elo scores as Elo says.
#[derive(Clone, Copy, Debug)]
enum Luck {
    /// Every game is on its own.
    Plain,
    /// Each seat's luck is mostly that of the opening, and so is the same throughout the round.
    LopsidedOpenings,
    /// Each player's luck is mostly the same throughout the round, as if the opening suited them.
    Form,
    /// Two sides draw most of their games.
    Drawish,
}

#[derive(Clone, Copy, Debug)]
struct Trial(Format, usize, &'static [f64], Luck);

impl Trial {
    /// Plays until `is_over`.
    fn play(
        self,
        seed: u64,
        sprt: Option<Sprt>,
        is_over: impl Fn(&Standings) -> bool,
    ) -> Standings {
        let Self(format, sides, elos, luck) = self;
        let (mut rng, mut standings) =
            (ChaCha8Rng::seed_from_u64(seed), Standings::new(elos.len(), sides, sprt));
        // The order of strengths with Gumbel noise added is that of the Plackett-Luce model.
        let gumbel = |rng: &mut ChaCha8Rng| -(-rng.random::<f64>().ln()).ln();
        let (mut round, mut shared) = (0, [0.0; 8]);
        for fixture in fixtures(format, elos.len(), sides) {
            if std::mem::replace(&mut round, fixture.round) != fixture.round {
                shared = shared.map(|_| gumbel(&mut rng));
            }
            let strength = |side: usize| elos[fixture.players[side]] / ELO_SCALE;
            let is_shared = rng.random_bool(0.7);
            let merits = Vec::from_iter((0..sides).map(|side| match luck {
                Luck::LopsidedOpenings if is_shared => strength(side) + shared[side],
                Luck::Form if is_shared => strength(side) + shared[fixture.players[side]],
                _ => strength(side) + gumbel(&mut rng),
            }));
            let place = |own: &f64| 1 + merits.iter().filter(|&other| other > own).count() as u8;
            let mut places = Vec::from_iter(merits.iter().map(place));
            if let Luck::Drawish = luck {
                let (score, dice) = (logistic(strength(0) - strength(1)), rng.random::<f64>());
                let half_of_draws = 0.7 * score.min(1.0 - score);
                places = vec![
                    1 + u8::from(dice > score + half_of_draws),
                    1 + u8::from(dice < score - half_of_draws),
                ];
            }
            standings.add(&fixture, &places, &[None; 4], &[]);
            if is_over(&standings) {
                break;
            }
        }
        standings
    }

    /// The share of the ratings' intervals that hold the truth, in percent.
    fn coverage(self, games: usize, runs: u64) -> f64 {
        let elos = self.2;
        let mean = elos.iter().sum::<f64>() / elos.len() as f64;
        let held = |seed| {
            let ratings = self.play(seed, None, |it| it.games() == games).ratings();
            let holds = |&player: &usize| {
                let rating = ratings.of(player);
                (rating.elo - (elos[player] - mean)).abs() <= rating.error
            };
            (0..elos.len()).filter(holds).count()
        };
        100.0 * (0..runs).map(held).sum::<usize>() as f64 / (runs as usize * elos.len()) as f64
    }
}

const TWO: &[f64] = &[100.0, 0.0];
const FOUR: &[f64] = &[0.0, 50.0, 200.0, 400.0];
const SEVEN: &[f64] = &[0.0, -300.0, -100.0, 20.0, 40.0, 150.0, 350.0];

#[test]
fn the_intervals_hold_the_truth_about_19_times_in_20() {
    for (trial, games) in [
        (Trial(RoundRobin, 2, TWO, Luck::Plain), 100),
        (Trial(RoundRobin, 2, TWO, Luck::Drawish), 400),
        (Trial(RoundRobin, 2, TWO, Luck::LopsidedOpenings), 200),
        (Trial(RoundRobin, 2, TWO, Luck::Form), 200),
        (Trial(RoundRobin, 2, SEVEN, Luck::Plain), 168),
        (Trial(Gauntlet, 2, FOUR, Luck::Plain), 120),
        (Trial(RoundRobin, 4, TWO, Luck::Plain), 100),
        (Trial(Gauntlet, 4, TWO, Luck::Plain), 100),
        (Trial(RoundRobin, 4, FOUR, Luck::Plain), 24),
        (Trial(RoundRobin, 4, FOUR, Luck::LopsidedOpenings), 200),
        (Trial(RoundRobin, 4, FOUR, Luck::Form), 200),
        (Trial(RoundRobin, 4, SEVEN, Luck::Plain), 100),
    ] {
        let coverage = trial.coverage(games, 1000);
        println!("{coverage:.1}% with {games} games of {trial:?}");
        assert!((93.0..=97.5).contains(&coverage), "{coverage}% in {trial:?}");
    }
}

#[test]
fn a_player_who_wins_every_game_has_a_finite_rating_and_a_wide_interval() {
    for (sides, games) in [(2, 1), (2, 10), (2, 5000), (4, 1), (4, 5000)] {
        let trial = Trial(RoundRobin, sides, &[9000.0, 0.0, -9000.0], Luck::Plain);
        let ratings = trial.play(0, None, |it| it.games() == games).ratings();
        let lead = ratings.lead(0, 1);
        assert!(
            (100.0..2500.0).contains(&lead.elo) && (300.0..2000.0).contains(&lead.error),
            "{lead:?}"
        );
        assert!((0..3).map(|it| ratings.of(it)).all(|it| (it.elo + it.error).is_finite()));
    }
}

#[test]
fn the_sequential_test_errs_about_once_in_20_either_way() {
    let sprt = Sprt::new(0.0, 40.0).ok();
    for (format, sides, luck) in [
        (RoundRobin, 2, Luck::LopsidedOpenings),
        (Gauntlet, 4, Luck::Plain),
        (RoundRobin, 4, Luck::Plain),
    ] {
        for (elos, wrong) in [(&[0.0, 0.0], 40.0), (&[40.0, 0.0], 0.0)] {
            let verdict = |seed| {
                Trial(format, sides, elos, luck).play(seed, sprt, Standings::is_decided).verdict()
            };
            let errors =
                (0..400).filter(|&seed| verdict(seed).unwrap().accepted == Some(wrong)).count();
            assert!((6..=32).contains(&errors), "{errors} in 400 for {elos:?} on {sides} sides");
        }
    }
}
