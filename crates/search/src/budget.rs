//! Time management: how long to think about one move.

use quadrille_play::Clock;
use std::time::Duration;

/// Time that is left on the clock for delays in the pipe, the scheduler and the other program.
const RESERVE: Duration = Duration::from_millis(80);
/// The clock is shared out as if this many moves were left, unless it is refilled sooner.
const MOVES_AHEAD: u32 = 28;

/// The time that one move may take.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Budget {
    /// The soft limit, when playing on a clock: what an ordinary move should take.
    soft: Option<Duration>,
    /// The hard limit: the search is cut off here, even inside an iteration.
    pub(crate) hard: Option<Duration>,
}

impl Budget {
    pub(crate) fn new(clock: Option<Clock>, move_time: Option<Duration>) -> Self {
        let (soft, hard) = clock.map(share).unzip();
        Self { soft, hard: hard.into_iter().chain(move_time).min() }
    }

    /// Whether the soft limit is reached. The limit shrinks from 120% to 50% as more iterations agree
    /// on the best move, because one more iteration is then unlikely to change the move.
    pub(crate) fn is_spent(&self, elapsed: Duration, stable: u32, root_moves: usize) -> bool {
        let tenths = [12, 9, 7, 6, 5][stable.min(4) as usize];
        self.soft.is_some_and(|soft| root_moves == 1 || elapsed / tenths >= soft / 10)
    }
}

/// What is left of `clock` for thinking, if every move also costs `overhead`.
pub(crate) fn less_overhead(clock: Clock, overhead: Duration) -> Clock {
    let to_come = overhead.saturating_sub(clock.increment()).saturating_mul(moves_ahead(clock));
    let remaining = clock.remaining().saturating_sub(overhead).saturating_sub(to_come);
    let less = Clock::new(remaining, clock.increment().saturating_sub(overhead));
    clock.moves_until_refill().map_or(less, |moves| less.moves_to_go(moves))
}

fn moves_ahead(clock: Clock) -> u32 {
    clock.moves_until_refill().map_or(MOVES_AHEAD, |moves| moves.min(MOVES_AHEAD))
}

/// The soft and the hard limit for one move on `clock`.
fn share(clock: Clock) -> (Duration, Duration) {
    let usable = clock.remaining().saturating_sub(RESERVE);
    let soft = (usable / moves_ahead(clock)).saturating_add(clock.increment() / 4 * 3);
    let hard = soft.saturating_mul(3).min(usable / 2);
    (soft.min(hard), hard)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_clock_outlasts_a_long_game_in_which_every_move_takes_the_most() {
        for (base, increment) in [(1_000, 0), (100, 10), (10, 1_000), (60_000, 0), (500, 5_000)] {
            let mut remaining = Duration::from_millis(base);
            let increment = Duration::from_millis(increment);
            for _ in 0..500 {
                let (soft, hard) = share(Clock::new(remaining, increment));
                assert!(soft <= hard);
                let spent = hard + Duration::from_micros(100);
                remaining = remaining.checked_sub(spent).expect("time is left") + increment;
            }
        }
    }

    #[test]
    fn a_clock_outlasts_a_game_in_which_every_move_is_delayed_by_the_overhead() {
        let overhead = Duration::from_millis(200);
        for (base, increment, moves) in [(60_000, 0, 40), (1_000, 250, 500)] {
            let [mut remaining, increment] = [base, increment].map(Duration::from_millis);
            for _ in 0..moves {
                let (_, hard) = share(less_overhead(Clock::new(remaining, increment), overhead));
                remaining = remaining.checked_sub(hard + overhead).expect("time is left");
                remaining += increment;
            }
        }
    }

    #[test]
    fn the_shorter_of_a_clock_and_a_fixed_time_counts() {
        let clock = Clock::new(Duration::MAX, Duration::MAX);
        let time = Duration::from_millis(20);
        assert_eq!(Budget::new(Some(clock), Some(time)).hard, Some(time));
    }
}
