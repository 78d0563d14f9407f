//! How long a player may think.

use crate::Error;
use quadrille_play::Clock;
use std::fmt::Write;
use std::str::FromStr;
use std::time::Duration;

/// The time for a move if no limit is set.
const DEFAULT_MOVETIME: Duration = Duration::from_millis(100);
/// The longest clock, increment or time for a move. It keeps sums of times from overflowing.
pub(crate) const LONGEST: Duration = Duration::from_secs(365 * 24 * 3600);

/// The limits on each move of a player. A search ends at the first that it reaches. With none, a move
/// gets 100 ms.
///
/// As text, a pace is one or more of `nodes=N`, `depth=N`, `movetime=MS` and `tc=SECONDS+INCREMENT`,
/// with commas between them.
///
/// ```
/// use quadrille_arena::Pace;
///
/// assert_eq!("depth=6,nodes=5000".parse::<Pace>()?, Pace::new().nodes(5000).depth(6));
/// # Ok::<(), quadrille_arena::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct Pace {
    nodes: Option<u64>,
    depth: Option<u32>,
    movetime: Option<Duration>,
    pub(crate) clock: Option<Clock>,
}

impl Pace {
    /// No limit yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Each move may search this many positions.
    pub fn nodes(self, nodes: u64) -> Self {
        Self { nodes: Some(nodes), ..self }
    }

    /// Each move may search this many plies deep.
    pub fn depth(self, plies: u32) -> Self {
        Self { depth: Some(plies), ..self }
    }

    /// Each move may take this long.
    pub fn movetime(self, time: Duration) -> Self {
        Self { movetime: Some(time.min(LONGEST)), ..self }
    }

    /// Each seat has a clock of `time` for the game, which gains `increment` after each move.
    pub fn clock(self, time: Duration, increment: Duration) -> Self {
        Self { clock: Some(Clock::new(time.min(LONGEST), increment.min(LONGEST))), ..self }
    }

    /// Sets a [`clock`](Self::clock) from text: the seconds for the game and the seconds added after
    /// each move, as in `10+0.1` or `60`.
    ///
    /// # Errors
    ///
    /// If the text has another form, or the time for the game is under a millisecond.
    pub fn time_control(self, text: &str) -> Result<Self, Error> {
        let seconds = |text: &str| Duration::try_from_secs_f64(text.trim().parse().ok()?).ok();
        let (time, increment) = text.split_once('+').unwrap_or((text, "0"));
        match (seconds(time), seconds(increment)) {
            (Some(time), Some(increment)) if time.as_millis() > 0 => {
                Ok(self.clock(time, increment))
            }
            _ => Err(Error::Setting(format!(
                "`{text:.40}` is no time control; expected the seconds for the game and for each \
                 move, such as 10+0.1"
            ))),
        }
    }

    fn time_for_a_move(&self) -> Option<Duration> {
        self.movetime.or((*self == Self::new()).then_some(DEFAULT_MOVETIME))
    }

    /// Appends the `go` command. `clocks` has the letter and the clock of each seat.
    pub(crate) fn write_go(&self, clocks: impl Iterator<Item = (char, Clock)>, text: &mut String) {
        *text += "go";
        for (letter, clock) in clocks.filter(|_| self.clock.is_some()) {
            let [time, increment] = [clock.remaining(), clock.increment()].map(|it| it.as_millis());
            _ = write!(text, " {letter}time {time} {letter}inc {increment}");
        }
        let time = self.time_for_a_move().map(|time| time.as_millis() as u64);
        let limits =
            [("depth", self.depth.map(u64::from)), ("nodes", self.nodes), ("movetime", time)];
        for (name, limit) in limits {
            limit.inspect(|limit| _ = write!(text, " {name} {limit}"));
        }
    }

    /// How long to wait for a move, whatever the clock says, before a program is taken to hang.
    pub(crate) fn patience(&self, margin: Option<Duration>) -> Option<Duration> {
        let for_nodes = |nodes: u64| Duration::from_secs(10 + nodes / 10_000).min(LONGEST);
        match self.time_for_a_move() {
            Some(time) => Some(time + margin.unwrap_or(Duration::from_secs(1))),
            None if self.clock.is_some() => None,
            None => Some(margin.or(self.nodes.map(for_nodes)).unwrap_or(Duration::from_secs(60))),
        }
    }

    /// The limits as a `go` command, which is the same in every release.
    pub(crate) fn identity(&self) -> String {
        let mut text = String::new();
        self.write_go(self.clock.map(|clock| ('w', clock)).into_iter(), &mut text);
        text
    }
}

impl FromStr for Pace {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        text.split(',').try_fold(Self::new(), |pace, limit| {
            let (name, value) = limit.trim().split_once('=').unwrap_or_default();
            match (name, value.parse::<u64>()) {
                ("nodes", Ok(nodes @ 1..)) => Ok(pace.nodes(nodes)),
                ("depth", Ok(plies @ 1..=1000)) => Ok(pace.depth(plies as u32)),
                ("movetime", Ok(time @ 1..)) => Ok(pace.movetime(Duration::from_millis(time))),
                ("tc", _) => pace.time_control(value),
                _ => Err(Error::Setting(format!(
                    "`{limit:.40}` is no limit; expected nodes=N, depth=N, movetime=MS or tc=10+0.1"
                ))),
            }
        })
    }
}
