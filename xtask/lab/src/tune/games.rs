//! Self-play, and the training positions that it gives.

use crate::random::Dice;
use crate::self_play::{self, Searched};
use quadrille_engine::Engine;
use quadrille_engine::tuning::{FULL_PHASE, Trace, evaluator_with};
use quadrille_game::Game;
use quadrille_geometry::Color;
use quadrille_play::Referee;
use quadrille_position::{Position, Rules};

const MAX_PLIES: usize = 300;
/// One move in 24 is random. The search meets hanging pieces and stray kings all the time, so
/// the evaluation must learn what they are worth.
const RANDOM_MOVE_ODDS: usize = 24;
/// The lambda of temporal-difference learning; see [`label`].
const LAMBDA: f32 = 0.94;

/// A quiet position, and the score from 0 to 1 that the evaluation should predict for its mover.
pub(super) struct Sample {
    /// The evaluation's terms, each with its count, for the mover and then the other seats.
    pub(super) seats: [Box<[(u16, u16)]>; 4],
    /// From 0 for an empty board to 1 for a full one.
    pub(super) phase: f32,
    pub(super) target: f32,
}

impl Sample {
    pub(super) fn new(position: &Position) -> Self {
        let Trace { seats, phase, .. } = Trace::new(position);
        Self { seats, phase: phase as f32 / FULL_PHASE as f32, target: 0.5 }
    }
}

struct Ply {
    sample: Option<Sample>,
    /// The mover's expected score by the search, from 0 to 1.
    expected: f32,
    random: bool,
}

pub(super) fn player(weights: &[[i16; 3]]) -> Engine {
    self_play::with_small_hash(Engine::with_evaluator(evaluator_with(weights)))
}

pub(super) fn play(engine: &mut Engine, seed: u64, nodes: u64) -> Vec<Sample> {
    engine.clear();
    let (mut dice, mut plies) = (Dice::new(seed), Vec::new());
    let mut game = Game::new(Position::start(self_play::random_start(&mut dice, 4), Rules::TEAMS));
    // A game that reaches the limit is labelled too.
    _ = Referee::new().with_max_plies(MAX_PLIES).play(&mut game, |game, _| {
        let Searched { best, expected, is_quiet, .. } = self_play::search(engine, game, nodes);
        let random = dice.below(if plies.len() < 8 { 2 } else { RANDOM_MOVE_ODDS }) == 0;
        let sample = is_quiet.then(|| Sample::new(game.position()));
        plies.push(Ply { sample, expected: expected as f32, random });
        let any = dice.any_move(game);
        Ok::<_, ()>(if random { any } else { best })
    });
    label(plies, &game)
}

/// Sets each sample's target by temporal differences: `expected[t] + sum(LAMBDA^k * error[t + k])`
/// over `k` from 0, where `error[t] = expected[t + 1] - expected[t]` for the same team. The error of
/// a random move counts as 0, since the evaluation could not have foreseen it.
fn label(plies: Vec<Ply>, end: &Game) -> Vec<Sample> {
    let last_mover = end.history().last().map_or(Color::Red, |step| step.player());
    let result = end.outcome().map(|outcome| match outcome.winners() {
        winners if winners.is_empty() => 0.5,
        winners => f32::from(winners.contains(last_mover)),
    });
    // `next` and `correction` are for the team that moves at the current ply.
    let (mut next, mut correction) = (result, 0.0);
    let mut samples = Vec::new();
    for ply in plies.into_iter().rev() {
        let error = next.filter(|_| !ply.random).map_or(0.0, |next| next - ply.expected);
        correction = error + LAMBDA * correction;
        let target = (ply.expected + correction).clamp(0.0, 1.0);
        samples.extend(ply.sample.map(|sample| Sample { target, ..sample }));
        (next, correction) = (Some(1.0 - ply.expected), -correction);
    }
    samples
}
