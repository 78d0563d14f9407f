//! `cargo xtask calibrate`: how well the chance of first place predicts real free-for-all games.

use crate::records;
use anyhow::{Result, ensure};
use quadrille_engine::{Engine, Limits, Prospects};
use quadrille_game::points;
use quadrille_geometry::Color;
use quadrille_pgn4::Record;
use quadrille_position::{Mode, PieceKind, Position};
use rayon::prelude::*;
use std::collections::HashSet;
use std::path::PathBuf;

/// A smaller forecast counts as this, or else one upset would decide the comparison.
const LEAST_CHANCE: f64 = 0.001;
/// Every fifth turn is searched. The step is odd, so that all four seats are sampled.
const STEP: usize = 5;
const BRACKETS: [f64; 9] = [0.0, 0.02, 0.1, 0.2, 0.3, 0.45, 0.6, 0.8, 0.95];

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Files of PGN4 games. Only finished free-for-all games count, and each only once
    #[arg(required = true)]
    files: Vec<PathBuf>,
    /// The nodes searched in each position
    #[arg(long, default_value_t = 10_000)]
    nodes: u64,
}

/// One position. Each array has an entry for each player.
struct Sample {
    chances: [f64; 4],
    points: [f64; 4],
    material: [f64; 4],
    /// 1 for the player who won the game. Players who tied for first share the 1.
    won: [f64; 4],
}

pub(crate) fn run(args: &Args) -> Result<()> {
    let (mut records, mut ends) = (records::read(&args.files)?, HashSet::new());
    records.retain(|record| {
        let (game, position) = (record.game(), record.game().position());
        let is_won = game.outcome().is_some_and(|outcome| !outcome.winners().is_empty());
        position.mode() == Mode::FreeForAll && is_won && ends.insert(position.to_string())
    });
    let games: Vec<_> = records
        .par_iter()
        .map_init(Engine::new, |engine, it| samples(engine, it, args.nodes))
        .collect();
    let all: Vec<_> = games.iter().flatten().collect();
    ensure!(!all.is_empty(), "there is no finished free-for-all game");

    // The baseline is fitted to these same games, which favours it over the engine.
    let grid = (1..=30)
        .flat_map(|scale| (0..=20).map(move |weight| (f64::from(scale), f64::from(weight) / 10.0)));
    let total = |&(scale, weight): &(f64, f64)| {
        all.iter().map(|it| it.loss(it.baseline(scale, weight))).sum()
    };
    let fits = grid.map(|fit| (fit, total(&fit)));
    let ((scale, weight), baseline): (_, f64) =
        fits.min_by(|one, other| f64::total_cmp(&one.1, &other.1)).expect("there is a grid");
    let (count, own) = (all.len() as f64, all.iter().map(|it| it.loss(it.chances)).sum::<f64>());
    let lead = (baseline - own) / count;
    // The positions of one game share its result, so the variance is taken over games.
    let surplus = |game: &Vec<Sample>| {
        game.iter()
            .map(|it| it.loss(it.baseline(scale, weight)) - it.loss(it.chances) - lead)
            .sum::<f64>()
    };
    let margin = 1.96 * games.iter().map(|game| surplus(game).powi(2)).sum::<f64>().sqrt() / count;
    println!("{} positions of {} games", all.len(), games.len());
    println!(
        "Log loss: {:.3} for the engine, {:.3} for points plus material",
        own / count,
        baseline / count
    );
    println!("The engine's lead: {lead:.3} ± {margin:.3}");
    println!("The fit: material times {weight}, and odds of e for each {scale} points");
    let powered = |power: &f64| all.iter().map(|it| it.loss(it.powered(*power))).sum::<f64>();
    let powers = (4..=32).map(|sixteenths| f64::from(sixteenths) / 16.0);
    let power = powers
        .min_by(|one, other| powered(one).total_cmp(&powered(other)))
        .expect("there are some");
    println!("The engine's chances would fit best if raised to the power {power}\n");
    print_table(&all);
    Ok(())
}

fn samples(engine: &mut Engine, record: &Record, nodes: u64) -> Vec<Sample> {
    engine.clear();
    engine.set_claims(true);
    let first = |prospects: Prospects| prospects.first().into_array().map(f64::from);
    let won = first(Prospects::at_end(record.game().position().points()));
    let (mut game, mut samples) = (record.game().restarted(), Vec::new());
    for (index, turn) in record.turns().iter().enumerate() {
        let position = game.position();
        if index % STEP == 0
            && position.live().contains(position.turn())
            && let Some(prospects) = engine.search(&game, &Limits::new().nodes(nodes)).prospects()
        {
            let points = position.points().into_array().map(f64::from);
            let material = Color::ALL.map(|player| material(position, player));
            samples.push(Sample { chances: first(prospects), points, material, won });
        }
        turn.apply(&mut game).expect("a record's turns are legal");
    }
    samples
}

/// A live player's pieces at their worth in points, with the king's 20 and 9 for any queen.
fn material(position: &Position, player: Color) -> f64 {
    let pieces = position.by_color(player).iter().filter_map(|square| position.piece_at(square));
    let worth = pieces
        .map(|it| if it.kind() == PieceKind::OnePointQueen { 9 } else { points::for_taking(it) });
    if position.live().contains(player) { worth.sum::<u32>().into() } else { 0.0 }
}

impl Sample {
    fn baseline(&self, scale: f64, weight: f64) -> [f64; 4] {
        let odds =
            [0, 1, 2, 3].map(|it| ((self.points[it] + weight * self.material[it]) / scale).exp());
        odds.map(|own| own / odds.iter().sum::<f64>())
    }

    fn powered(&self, power: f64) -> [f64; 4] {
        let odds = self.chances.map(|chance| chance.powf(power));
        odds.map(|own| own / odds.iter().sum::<f64>())
    }

    fn loss(&self, chances: [f64; 4]) -> f64 {
        self.won.iter().zip(chances).map(|(won, chance)| -won * chance.max(LEAST_CHANCE).ln()).sum()
    }
}

fn print_table(samples: &[&Sample]) {
    let mut rows = [[0.0; 3]; BRACKETS.len()];
    for (chance, won) in samples.iter().flat_map(|it| it.chances.into_iter().zip(it.won)) {
        let [count, chances, wins] =
            &mut rows[BRACKETS.partition_point(|&least| least <= chance) - 1];
        (*count, *chances, *wins) = (*count + 1.0, *chances + chance, *wins + won);
    }
    println!("| Chance of first, from | Forecasts | Their mean | Came first |\n|--:|--:|--:|--:|");
    for (least, [count, chances, wins]) in
        BRACKETS.into_iter().zip(rows).filter(|(_, row)| row[0] > 0.0)
    {
        let [least, mean, won] = [least, chances / count, wins / count].map(|share| 100.0 * share);
        println!("| {least:.0}% | {count} | {mean:.1}% | {won:.1}% |");
    }
}
