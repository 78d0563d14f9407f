//! `cargo xtask policy`: fits the policy of the free-for-all search to that search's own findings.

use crate::random::Dice;
use crate::self_play;
use anyhow::{Context, Result, ensure};
use quadrille_engine::tuning::{FEATURES, Features, POLICY_UNIT, move_features};
use quadrille_engine::{Engine, Limits};
use quadrille_game::Game;
use quadrille_position::{Position, Rules};
use rayon::prelude::*;
use std::path::PathBuf;

/// A move that is worse by this many places is wanted e times less often.
const TEMPERATURE: f32 = 0.04;
const MAX_PLIES: usize = 350;
/// One position in this many is searched for all its moves. The positions in between differ little.
const SAMPLE_ODDS: usize = 3;
const RANDOM_ODDS: usize = 12;
const EPOCHS: usize = 5;
const LEARNING_RATE: f32 = 0.15;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The games to play
    #[arg(long, value_name = "N", default_value_t = 400)]
    games: u64,
    /// The nodes searched in each position that is learnt
    #[arg(long, value_name = "N", default_value_t = 500)]
    nodes: u64,
    /// Where the weights go
    #[arg(long, value_name = "FILE", default_value = "crates/engine/networks/ffa.policy")]
    out: PathBuf,
}

/// The moves of a position, each with the share that the policy should give it.
type Sample = Vec<(Features, f32)>;

pub(crate) fn run(args: &Args) -> Result<()> {
    let engine = || self_play::with_small_hash(Engine::new());
    let games =
        (0..args.games).into_par_iter().map_init(engine, |it, seed| game(it, seed, args.nodes));
    let mut samples = Vec::from_par_iter(games.flatten());
    let held_out = samples.split_off(samples.len() * 19 / 20);
    ensure!(!samples.is_empty(), "there are too few games to learn from");

    let mut weights = vec![0.0; FEATURES];
    let before = divergence(&weights, &held_out);
    fit(&mut weights, &mut samples);
    let after = divergence(&weights, &held_out);
    println!(
        "{} positions. Held-out divergence: {before:.3} for equal odds, {after:.3} for the policy",
        samples.len()
    );
    let bytes = weights.iter().flat_map(|it| ((it * POLICY_UNIT).round() as i16).to_le_bytes());
    std::fs::write(&args.out, Vec::from_iter(bytes)).with_context(|| args.out.display().to_string())
}

fn game(engine: &mut Engine, seed: u64, nodes: u64) -> Vec<Sample> {
    engine.clear();
    let (mut dice, mut samples) = (Dice::new(seed), Vec::new());
    let start = self_play::random_start(&mut dice, 5);
    let mut game = Game::new(Position::start(start, Rules::FREE_FOR_ALL));
    while game.outcome().is_none()
        && game.position().live().len() > 2
        && game.history().len() < MAX_PLIES
    {
        if dice.below(SAMPLE_ODDS) == 0 {
            samples.push(sample(engine, &game, nodes));
        }
        let is_random = game.history().len() < 4 || dice.below(RANDOM_ODDS) == 0;
        let mv = if is_random {
            dice.any_move(&game)
        } else {
            self_play::search(engine, &game, nodes / 3).best
        };
        game.do_move(mv);
    }
    samples
}

fn sample(engine: &mut Engine, game: &Game, nodes: u64) -> Sample {
    let report = engine.search(game, &Limits::new().nodes(nodes).lines(usize::MAX));
    let value = |mv| {
        let line = report.lines().iter().find(|line| line.moves()[0] == mv);
        line.and_then(|line| line.prospects())
            .map_or(f32::MIN, |it| it.value(game.position().turn()))
    };
    let moves = move_features(game.position());
    let shares = softmax(moves.iter().map(|&(mv, _)| value(mv) / TEMPERATURE));
    moves.into_iter().map(|(_, features)| features).zip(shares).collect()
}

/// Softmax regression, by AdaGrad.
fn fit(weights: &mut [f32], samples: &mut [Sample]) {
    let (mut dice, mut squares) = (Dice::new(0), vec![1.0; weights.len()]);
    for _ in 0..EPOCHS {
        dice.shuffle(samples);
        for sample in &*samples {
            for ((features, wanted), chance) in sample.iter().zip(chances(weights, sample)) {
                for &feature in features {
                    squares[feature] += (chance - wanted).powi(2);
                    weights[feature] -=
                        LEARNING_RATE * (chance - wanted) / f32::sqrt(squares[feature]);
                }
            }
        }
    }
}

/// The mean Kullback-Leibler divergence of the policy from the wanted shares.
fn divergence(weights: &[f32], samples: &[Sample]) -> f32 {
    let moves = samples.iter().flat_map(|sample| sample.iter().zip(chances(weights, sample)));
    let parts = moves
        .filter(|((_, wanted), _)| *wanted > 0.0)
        .map(|((_, wanted), chance)| wanted * (wanted / chance).ln());
    parts.sum::<f32>() / samples.len() as f32
}

fn chances(weights: &[f32], sample: &Sample) -> Vec<f32> {
    softmax(sample.iter().map(|(features, _)| features.iter().map(|&it| weights[it]).sum()))
}

fn softmax(logits: impl Iterator<Item = f32>) -> Vec<f32> {
    let logits = Vec::from_iter(logits);
    let most = logits.iter().copied().fold(f32::MIN, f32::max);
    let odds = Vec::from_iter(logits.iter().map(|logit| (logit - most).exp()));
    let sum: f32 = odds.iter().sum();
    odds.iter().map(|odds| odds / sum).collect()
}
