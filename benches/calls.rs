//! Runs single calls of a library. The programs named `calls` share this file.
//!
//! `calls NAME SIZE` repeats one call for a moment, on `small` or `large` inputs, and prints how often
//! it ran. With no arguments, each call runs a fixed number of times on the large inputs, so that
//! Valgrind can count its instructions.

use std::hint::black_box;
use std::time::{Duration, Instant};

pub struct Calls {
    only: Option<String>,
    pub is_small: bool,
}

impl Calls {
    pub fn from_arguments() -> Self {
        let mut arguments = std::env::args().skip(1);
        Self { only: arguments.next(), is_small: arguments.next().is_some_and(|it| it == "small") }
    }

    /// Runs `call` on each of `inputs`, if `name` was asked for.
    pub fn add<I, R>(&self, name: &str, inputs: &mut [I], mut call: impl FnMut(&mut I) -> R) {
        let count = 100 * inputs.len();
        let batch = &mut || {
            for _ in 0..100 {
                inputs.iter_mut().for_each(|input| _ = black_box(&call(black_box(input))));
            }
        };
        match &self.only {
            None => {
                measure(batch);
                println!("{name}\t{count}");
            }
            Some(only) if only == name => {
                let (started, mut total) = (Instant::now(), 0);
                while started.elapsed() < Duration::from_millis(100) {
                    measure(batch);
                    total += count;
                }
                println!("{total}");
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
