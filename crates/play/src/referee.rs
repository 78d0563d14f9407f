//! The game loop.

use crate::{Clock, Play};
use std::time::{Duration, Instant};

/// Why [`Referee::play`] returned before the game was over. The game is as it was before the turn,
/// so [`Play::turn`] is the seat that resigned or was at fault.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Halt<Move, Reason> {
    /// The limit on plies was reached.
    PlyLimit,
    /// The player took longer than its clock and the margin allow.
    OutOfTime,
    /// The player chose a move that is not legal.
    IllegalMove(Move),
    /// The player gave this reason in place of a move. The type is the caller's own, so it can stand
    /// for a resignation, a crash or a request to stop.
    NoMove(Reason),
}

/// Runs one game: asks for each move, checks it, and keeps the clocks.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Referee {
    plies_left: Option<usize>,
    clocks: Vec<Clock>,
    margin: Duration,
}

impl Referee {
    /// A referee with no clocks and no limit on plies. It never reads the system's time, so it also
    /// runs in WebAssembly.
    pub fn new() -> Self {
        Self::default()
    }

    /// Halts the game after `plies` turns. A turn counts even if it ends without a move.
    pub fn with_max_plies(self, plies: usize) -> Self {
        Self { plies_left: Some(plies), ..self }
    }

    /// Times the players, with one clock for each seat in order. A move may overrun its clock by
    /// `margin` without losing. A clock gains its increment after each turn, and is never refilled.
    pub fn with_clocks(self, clocks: impl IntoIterator<Item = Clock>, margin: Duration) -> Self {
        Self { clocks: clocks.into_iter().collect(), margin, ..self }
    }

    /// Plays `game` to its end. `choose` is called for each turn, with the game and every seat's clock.
    ///
    /// # Errors
    ///
    /// If the game halts before it is over. What a resignation or a fault costs depends on the game,
    /// so the caller applies it. If the other players then go on, call `play` again: the clocks and
    /// the count of plies carry over.
    pub fn play<G: Play, Reason>(
        &mut self,
        game: &mut G,
        mut choose: impl FnMut(&G, &[Clock]) -> Result<G::Move, Reason>,
    ) -> Result<G::Outcome, Halt<G::Move, Reason>> {
        loop {
            if let Some(outcome) = game.outcome() {
                return Ok(outcome);
            }
            if let Some(plies) = &mut self.plies_left {
                *plies = plies.checked_sub(1).ok_or(Halt::PlyLimit)?;
            }
            let started = (!self.clocks.is_empty()).then(Instant::now);
            let choice = choose(game, &self.clocks);
            let is_late = started.is_some_and(|since| self.charge(game.turn(), since.elapsed()));
            let mv = choice.map_err(Halt::NoMove)?;
            if is_late {
                return Err(Halt::OutOfTime);
            }
            if !game.legal_moves().contains(&mv) {
                return Err(Halt::IllegalMove(mv));
            }
            game.do_move(mv);
        }
    }

    /// Takes `spent` off the clock of `seat`, and tells whether the player was late.
    fn charge(&mut self, seat: usize, spent: Duration) -> bool {
        let Some(clock) = self.clocks.get_mut(seat) else { return false };
        let (remaining, increment) = (clock.remaining(), clock.increment());
        *clock = Clock::new(remaining.saturating_sub(spent).saturating_add(increment), increment);
        spent.saturating_sub(remaining) > self.margin
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::ops::Deref;

    const HOUR: Duration = Duration::from_secs(3600);

    /// Three players take one or two of 10 stones in turn. Whoever takes the last stone wins.
    #[derive(Default)]
    struct Nim(Vec<u8>);

    impl Nim {
        fn stones(&self) -> u8 {
            10 - self.0.iter().sum::<u8>()
        }
    }

    impl Play for Nim {
        type Move = u8;
        /// The winner's seat.
        type Outcome = usize;

        fn seats(&self) -> usize {
            3
        }

        fn turn(&self) -> usize {
            self.0.len() % 3
        }

        fn key(&self) -> u64 {
            self.stones().into()
        }

        fn legal_moves(&self) -> impl Deref<Target = [u8]> + use<> {
            Vec::from_iter(1..=self.stones().min(2))
        }

        fn do_move(&mut self, mv: u8) {
            self.0.push(mv);
        }

        fn undo(&mut self) -> bool {
            self.0.pop().is_some()
        }

        fn outcome(&self) -> Option<usize> {
            (self.stones() == 0).then(|| (self.0.len() - 1) % 3)
        }

        fn points(&self, seat: usize) -> f64 {
            f64::from(self.outcome() == Some(seat))
        }
    }

    fn take_two(_: &Nim, _: &[Clock]) -> Result<u8, &'static str> {
        Ok(2)
    }

    #[test]
    fn a_game_is_played_to_its_end_or_to_the_limit() {
        assert_eq!(Referee::new().play(&mut Nim::default(), take_two), Ok(1));
        assert_eq!(Referee::new().with_max_plies(5).play(&mut Nim::default(), take_two), Ok(1));
        let (mut game, mut referee) = (Nim::default(), Referee::new().with_max_plies(4));
        for _ in 0..2 {
            assert_eq!(referee.play(&mut game, take_two), Err(Halt::PlyLimit));
            assert_eq!(game.0, [2; 4]);
        }
    }

    #[test]
    fn a_halted_game_is_unchanged_and_can_go_on() {
        let (mut game, mut referee) = (Nim::default(), Referee::new().with_max_plies(6));
        let resign = |game: &Nim, _: &[Clock]| if game.turn() == 2 { Err("resign") } else { Ok(1) };
        assert_eq!(referee.play(&mut game, resign), Err(Halt::NoMove("resign")));
        assert_eq!(referee.play(&mut game, |_, _| Ok::<_, ()>(3)), Err(Halt::IllegalMove(3)));
        assert_eq!(game.turn(), 2);
        assert_eq!(referee.play(&mut game, take_two), Err(Halt::PlyLimit));
        assert_eq!(game.0, [1, 1, 2, 2]);
    }

    #[test]
    fn only_the_movers_clock_is_charged() {
        let mut referee = Referee::new().with_clocks([Clock::new(HOUR, 2 * HOUR); 3], HOUR);
        assert!(!referee.charge(0, HOUR / 4));
        assert!(!referee.charge(2, 2 * HOUR));
        let remaining = Vec::from_iter(referee.clocks.iter().map(|clock| clock.remaining()));
        assert_eq!(remaining, [HOUR * 11 / 4, HOUR, 2 * HOUR]);
        assert!(referee.charge(1, 2 * HOUR + Duration::from_nanos(1)));
    }

    #[test]
    fn a_late_move_is_not_played() {
        let clocks = [HOUR, Duration::ZERO, HOUR].map(|time| Clock::new(time, Duration::ZERO));
        let (mut game, mut seen) = (Nim::default(), Vec::new());
        let end =
            Referee::new().with_clocks(clocks, Duration::ZERO).play(&mut game, |game, clocks| {
                seen.push(clocks[0].remaining());
                std::thread::sleep(Duration::from_millis(1));
                take_two(game, clocks)
            });
        assert_eq!((end, game.turn()), (Err(Halt::OutOfTime), 1));
        assert!(seen[0] == HOUR && seen[1] < HOUR);
    }
}
