//! Timing two programs against each other on a noisy machine.

use anyhow::{Context, Result, ensure};
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;

/// A program whose output ends with the number of things that it has done.
#[derive(Clone)]
pub(super) struct Work {
    program: OsString,
    args: Vec<OsString>,
    count: Option<u128>,
    overhead: f64,
    prints_rate: bool,
    output: Option<PathBuf>,
}

pub(super) struct Sample {
    pub(super) count: u128,
    pub(super) seconds: f64,
}

impl Sample {
    fn rate(&self) -> f64 {
        self.count as f64 / self.seconds
    }
}

impl Work {
    /// `args` are split at spaces.
    pub(super) fn new(program: impl AsRef<OsStr>, args: &str) -> Self {
        Self {
            program: program.as_ref().into(),
            args: args.split_whitespace().map(Into::into).collect(),
            count: None,
            overhead: 0.0,
            prints_rate: false,
            output: None,
        }
    }

    pub(super) fn arg(mut self, arg: impl AsRef<OsStr>) -> Self {
        self.args.push(arg.as_ref().into());
        self
    }

    /// Sets the environment variable `name` to 1 for the program.
    pub(super) fn with_variable(mut self, name: &str) -> Self {
        let program = std::mem::replace(&mut self.program, "env".into());
        self.args.splice(..0, [format!("{name}=1").into(), program]);
        self
    }

    /// For a program that does `count` things and does not say so.
    pub(super) fn counting(self, count: u128) -> Self {
        Self { count: Some(count), ..self }
    }

    /// For a program that times itself, and prints how many things it does in a second.
    pub(super) fn timing_itself(self) -> Self {
        Self { prints_rate: true, ..self }
    }

    /// Leaves `overhead` seconds of start-up out of each sample.
    pub(super) fn without(self, overhead: f64) -> Self {
        Self { overhead, ..self }
    }

    /// Removes `folder` before each run, so that the program has nothing to resume.
    pub(super) fn without_earlier(self, folder: &Path) -> Self {
        Self { output: Some(folder.into()), ..self }
    }

    /// Times the whole process.
    pub(super) fn sample(&self) -> Result<Sample> {
        let started = Instant::now();
        let (count, _) = self.run(&mut Command::new(&self.program))?;
        Ok(self.sample_of(count, started.elapsed().as_secs_f64()))
    }

    /// Takes the CPU time of the whole process on the first core, which it may have to share.
    fn sample_on_first_core(&self) -> Result<Sample> {
        let mut command = Command::new("taskset");
        command.args(["-c", "0", "bash", "-c", r#"TIMEFORMAT=$'\n%3U %3S'; time "$@""#, "-"]);
        let (count, log) = self.run(command.env("LC_ALL", "C").arg(&self.program))?;
        let times = log.lines().last().unwrap_or_default().split(' ').map(str::parse::<f64>);
        Ok(self.sample_of(count, times.sum::<Result<f64, _>>()?))
    }

    fn sample_of(&self, count: u128, seconds: f64) -> Sample {
        Sample { count, seconds: if self.prints_rate { 1.0 } else { seconds - self.overhead } }
    }

    /// Gives the count, and the standard error.
    fn run(&self, command: &mut Command) -> Result<(u128, String)> {
        if let Some(folder) = self.output.as_ref().filter(|folder| folder.exists()) {
            std::fs::remove_dir_all(folder)?;
        }
        let output = command.args(&self.args).output();
        let output = output.with_context(|| format!("cannot start {command:?}"))?;
        let log = String::from_utf8_lossy(&output.stderr).into();
        ensure!(output.status.success(), "{command:?} failed: {log}");
        let count = self.count.or_else(|| last_number(&String::from_utf8_lossy(&output.stdout)));
        Ok((count.with_context(|| format!("{command:?} printed no count"))?, log))
    }
}

fn last_number(text: &str) -> Option<u128> {
    text.rsplit(|c: char| !c.is_ascii_digit()).find(|word| !word.is_empty())?.parse().ok()
}

/// The quartiles of a measurement.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Spread {
    pub(super) low: f64,
    pub(super) median: f64,
    pub(super) high: f64,
}

impl Spread {
    pub(super) fn of(values: impl IntoIterator<Item = f64>) -> Self {
        let mut values: Vec<f64> = values.into_iter().collect();
        values.sort_by(f64::total_cmp);
        let quartile = |quarters: usize| {
            let place = (values.len() - 1) * quarters;
            f64::midpoint(values[place / 4], values[place.div_ceil(4)])
        };
        Self { low: quartile(1), median: quartile(2), high: quartile(3) }
    }
}

/// Runs two programs in turn, swapping which goes first, so that drift hits both alike.
pub(super) fn interleave(first: &Work, second: &Work, rounds: u32) -> Result<Vec<[Sample; 2]>> {
    let round = |round: u32| {
        if round.is_multiple_of(2) {
            Ok([first.sample()?, second.sample()?])
        } else {
            let earlier = second.sample()?;
            Ok([first.sample()?, earlier])
        }
    };
    (0..rounds).map(round).collect()
}

/// Runs two programs at once on one core. They take turns every few milliseconds, so that even brief
/// noise hits both alike.
pub(super) fn share_a_core(first: &Work, second: &Work, rounds: u32) -> Result<Vec<[Sample; 2]>> {
    let round = |_| {
        std::thread::scope(|scope| {
            let other = scope.spawn(|| second.sample_on_first_core());
            Ok([first.sample_on_first_core()?, other.join().expect("it does not panic")?])
        })
    };
    (0..rounds).map(round).collect()
}

/// The ratio of the first program's rate to the second's, and each one's median rate.
pub(super) fn compare(pairs: &[[Sample; 2]]) -> (Spread, [f64; 2]) {
    let ratio = Spread::of(pairs.iter().map(|[first, second]| first.rate() / second.rate()));
    (ratio, [0, 1].map(|side| Spread::of(pairs.iter().map(|pair| pair[side].rate())).median))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_count_is_the_last_number_printed() {
        assert_eq!(last_number("h2h3: 395\nNodes: 7800\n"), Some(7800));
        assert_eq!(last_number("none"), None);
    }

    #[test]
    fn one_wild_round_does_not_move_the_ratio() {
        let pair = |seconds| [Sample { count: 10, seconds }, Sample { count: 5, seconds: 1.0 }];
        let (ratio, rates) = compare(&[1.0, 1.0, 50.0, 1.0, 1.0].map(pair));
        assert_eq!((ratio, rates), (Spread { low: 2.0, median: 2.0, high: 2.0 }, [10.0, 5.0]));
    }
}
