//! Training targets by temporal differences: `value[t] + sum(lambda^k * error[t + k])` over `k` from
//! 0, where `error[t] = value[t + 1] - value[t]`. The error of a random move counts as 0, since the
//! network could not have foreseen it.

use super::self_play::{Log, Ply, UNITS};
use anyhow::{Context, Result};
use quadrille_engine::{Classical, Evaluator, Network, Prospects};
use quadrille_geometry::Color;
use quadrille_position::{Mode, PackedPosition, Position};
use rayon::prelude::*;
use std::array;
use std::path::PathBuf;

/// One game in 40 is held out, to measure the error on positions that were not trained on.
const HELD_OUT: usize = 40;

/// Three rows of four players, the mover first. In free-for-all the rows are the expected place, the
/// chance of first place and the final points. In Teams each row is the expected score.
pub(super) type Target = [[f32; 4]; 3];

pub(super) struct Sample {
    pub(super) position: PackedPosition,
    pub(super) target: Target,
}

#[derive(Default)]
pub(super) struct Samples {
    pub(super) training: Vec<Sample>,
    pub(super) held_out: Vec<Sample>,
}

/// Labels the logged games. A position's value is what the search that played it found. In free-for-all
/// a position that was not searched, such as a walking king's, has the static evaluation by `judge`, or
/// the classical one without a network.
pub(super) fn read(logs: &[PathBuf], mode: Mode, judge: Option<&Network>) -> Result<Samples> {
    let mut samples = Samples::default();
    let evaluator = || -> Box<dyn Evaluator> {
        match judge.map(Network::evaluator) {
            Some(evaluator) => Box::new(evaluator),
            None => Box::new(Classical::new()),
        }
    };
    for path in logs {
        let text = std::fs::read_to_string(path).with_context(|| path.display().to_string())?;
        let lines: Vec<_> = text.lines().enumerate().collect();
        for lines in lines.chunks(HELD_OUT * 25) {
            let games = lines.par_iter().map_init(evaluator, |evaluator, &(index, line)| {
                let place = || format!("{}, line {}", path.display(), index + 1);
                label(line, mode, &mut **evaluator).with_context(place)
            });
            for (index, game) in games.collect::<Result<Vec<_>>>()?.into_iter().enumerate() {
                match index % HELD_OUT {
                    0 => samples.held_out.extend(game),
                    _ => samples.training.extend(game),
                }
            }
        }
    }
    Ok(samples)
}

fn label(line: &str, mode: Mode, evaluator: &mut dyn Evaluator) -> Result<Vec<Sample>> {
    let log: Log = serde_json::from_str(line)?;
    let (mut game, mut seen) = (log.start(mode)?, Vec::new());
    for (ply, &Ply(action, random, expected, quiet)) in log.plies.iter().enumerate() {
        let position = game.position();
        let value = match mode {
            Mode::Teams => in_teams(position.turn(), f32::from(expected) / 1e4),
            Mode::FreeForAll => match log.forecasts.get(ply) {
                Some(Some(it)) => each(|part, player| f32::from(it[part][player]) / UNITS[part]),
                _ => in_ffa(&evaluator.prospects(position)),
            },
        };
        let kept = (quiet || mode == Mode::FreeForAll).then(|| position.pack());
        seen.push((kept, position.turn(), value, random));
        game.act(action)?;
    }
    let mut next = match (mode, game.outcome().map(|outcome| outcome.winners())) {
        (Mode::Teams, None) => None,
        (Mode::Teams, Some(winners)) => {
            Some(winners.iter().next().map_or([[0.5; 4]; 3], |it| in_teams(it, 1.0)))
        }
        (Mode::FreeForAll, None) => Some(in_ffa(&evaluator.prospects(game.position()))),
        (Mode::FreeForAll, Some(_)) => Some(in_ffa(&Prospects::at_end(game.position().points()))),
    };
    let lambda = if mode == Mode::Teams { 0.85 } else { 0.8 };
    let (mut correction, mut samples) = (Target::default(), Vec::new());
    for (position, mover, value, random) in seen.into_iter().rev() {
        let after = next.filter(|_| !random).unwrap_or(value);
        correction = each(|part, player| {
            after[part][player] - value[part][player] + lambda * correction[part][player]
        });
        let target = each(|part, seat| {
            let player = mover.after(seat).index();
            value[part][player] + correction[part][player]
        });
        samples.extend(position.map(|position| Sample { position, target }));
        next = Some(value);
    }
    Ok(samples)
}

fn each(value: impl Fn(usize, usize) -> f32) -> Target {
    array::from_fn(|part| array::from_fn(|player| value(part, player)))
}

fn in_teams(player: Color, expected: f32) -> Target {
    each(|_, other| if other % 2 == player.index() % 2 { expected } else { 1.0 - expected })
}

fn in_ffa(prospects: &Prospects) -> Target {
    [prospects.places(), prospects.first(), prospects.points()].map(|part| part.into_array())
}

impl Sample {
    pub(super) fn position(&self) -> Position {
        self.position.unpack().expect("it was packed here")
    }
}
