//! Runs single calls of a library. The programs that time calls share this file.
//!
//! `calls NAME SIZE` repeats one call for a moment, on `small` or `large` inputs, and prints how often
//! it runs in a second. With no arguments, each call runs a fixed number of times on the large
//! inputs, so that Valgrind can count its instructions.

use std::hint::black_box;
use std::time::{Duration, Instant};

pub(crate) struct Calls {
    only: Option<String>,
    pub(crate) is_small: bool,
}

impl Calls {
    pub(crate) fn from_arguments() -> Self {
        let mut arguments = std::env::args().skip(1);
        Self { only: arguments.next(), is_small: arguments.next().is_some_and(|it| it == "small") }
    }

    /// Runs `call` on each of `inputs`, if `name` was asked for.
    pub(crate) fn add<I, R>(
        &self,
        name: &str,
        inputs: &mut [I],
        mut call: impl FnMut(&mut I) -> R,
    ) {
        let count = 100 * inputs.len();
        self.add_batch(name, count, || {
            for _ in 0..100 {
                inputs.iter_mut().for_each(|input| _ = black_box(&call(black_box(input))));
            }
        });
    }

    /// Runs `work`, which does `count` things, if `name` was asked for.
    pub(crate) fn add_batch<R>(&self, name: &str, count: usize, mut work: impl FnMut() -> R) {
        let batch = &mut || _ = black_box(&work());
        match &self.only {
            None => {
                measure(batch);
                println!("{name}\t{count}");
            }
            Some(only) if only == name => {
                measure(batch); // The first run builds what is built on demand.
                let (started, mut total) = (Instant::now(), 0);
                while started.elapsed() < Duration::from_millis(100) {
                    measure(batch);
                    total += count;
                }
                println!("{:.0}", total as f64 / started.elapsed().as_secs_f64());
            }
            Some(_) => {}
        }
    }
}

/// Valgrind counts the instructions inside this function.
#[inline(never)]
fn measure(batch: &mut dyn FnMut()) {
    black_box(batch)();
    black_box(());
}
