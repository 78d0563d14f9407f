//! Feeds the trainer, and checks that the engine evaluates the new network as the trainer does.

use super::batches::{BATCH, send_batch, send_views};
use super::labels::{Sample, Samples};
use super::load;
use crate::random::Dice;
use anyhow::{Context, Result, ensure};
use quadrille_engine::tuning::{HIDDEN, OUTPUTS, TERM_INPUTS, WIDTH};
use quadrille_engine::{Evaluator, Network, Score};
use quadrille_position::Mode;
use std::io::{self, BufWriter, Write};
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::mpsc;
use std::thread;

const TRAINER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/trainer.py");
/// The engine's arithmetic in integers may change the mean error by 1% at most.
const ROUNDING: f64 = 0.01;

/// Trains on from the network in the file `earlier`, or from random weights, and writes to `path`.
pub(super) fn fit(
    python: &Path,
    mode: Mode,
    epochs: u32,
    mut samples: Samples,
    earlier: Option<&Path>,
    path: &Path,
) -> Result<()> {
    let Samples { training, held_out } = &samples;
    ensure!(!training.is_empty() && !held_out.is_empty(), "there are too few games to train on");
    eprintln!("Training on {} positions, with {} held out", training.len(), held_out.len());
    if let Some(earlier) = earlier {
        eprintln!("Held-out error before: {:.6}", mean_error(&load(earlier)?, held_out));
    }
    let batches = [training, held_out].map(|samples| samples.len().div_ceil(BATCH));
    let draft = path.with_extension("part");
    let is_ffa = usize::from(mode == Mode::FreeForAll);
    let numbers = [is_ffa, WIDTH, HIDDEN, OUTPUTS, TERM_INPUTS, epochs as usize];
    let mut trainer = Command::new(python)
        .arg(TRAINER)
        .arg(&draft)
        .arg(earlier.unwrap_or(Path::new("")))
        .args(numbers.into_iter().chain(batches).map(|number| number.to_string()))
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .with_context(|| format!("cannot run {}", python.display()))?;
    let fed = feed(trainer.stdin.take().expect("it was piped"), &mut samples, epochs);
    let output = trainer.wait_with_output()?;
    ensure!(output.status.success(), "the trainer failed: it needs PyTorch and NumPy");
    fed?;

    let trained: f64 = String::from_utf8(output.stdout)?.trim().parse()?;
    let rounded = mean_error(&load(&draft)?, &samples.held_out);
    eprintln!("Held-out error: {trained:.6} in the trainer, {rounded:.6} in the engine");
    ensure!((rounded / trained - 1.0).abs() < ROUNDING, "the engine and the trainer disagree");
    Ok(std::fs::rename(draft, path)?)
}

/// Sends the batches from a second thread, so that the next ones are made while the trainer works.
fn feed(pipe: impl Write + Send, samples: &mut Samples, epochs: u32) -> io::Result<()> {
    let (mut pipe, mut dice) = (BufWriter::new(pipe), Dice::new(0));
    send_views(&mut pipe)?;
    thread::scope(|scope| {
        let (ready, waiting) = mpsc::sync_channel::<Vec<u8>>(2);
        let writer = scope.spawn(move || {
            waiting.iter().try_for_each(|bytes| pipe.write_all(&bytes)).and_then(|()| pipe.flush())
        });
        'epochs: for _ in 0..epochs {
            dice.shuffle(&mut samples.training);
            for batch in samples.training.chunks(BATCH).chain(samples.held_out.chunks(BATCH)) {
                let mut bytes = Vec::new();
                send_batch(&mut bytes, batch)?;
                if ready.send(bytes).is_err() {
                    break 'epochs;
                }
            }
        }
        drop(ready);
        writer.join().expect("writing does not panic")
    })
}

/// The mean squared error: of the mover's expected score in Teams, and of the places in free-for-all.
fn mean_error(network: &Network, samples: &[Sample]) -> f64 {
    let mut evaluator = network.evaluator();
    let error = |sample: &Sample| {
        let (position, [target, ..]) =
            (sample.position(), sample.target.map(|it| it.map(f64::from)));
        if network.mode() == Mode::Teams {
            let expected = Score::Centipawns(evaluator.evaluate(&position)).expectation();
            return (expected - target[0]).powi(2);
        }
        let places = evaluator.prospects(&position).places();
        let error = |seat| (f64::from(places[position.turn().after(seat)]) - target[seat]).powi(2);
        (0..4).map(error).sum::<f64>() / 4.0
    };
    samples.iter().map(error).sum::<f64>() / samples.len() as f64
}
