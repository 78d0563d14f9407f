//! The `go` command. Words that cannot be used are skipped, because a match runner waits for a move
//! whatever it has sent.

use crate::output::quoted;
use quadrille_play::Clock;
use quadrille_search::{Limits, Skill};
use std::collections::HashMap;
use std::time::Duration;

/// Subtracted from `movetime`, so that the move reaches the runner in time.
const DELIVERY: Duration = Duration::from_millis(3);
/// The time for a `go` that was meant to have a limit, but has none that can be used.
const FALLBACK: Duration = Duration::from_secs(1);
/// At most this many skipped words are named in the `info string`.
const NAMED: usize = 8;

const CLOCKS: [&str; 5] = ["rtime", "btime", "ytime", "gtime", "wtime"];
const INCREMENTS: [&str; 5] = ["rinc", "binc", "yinc", "ginc", "winc"];
const COUNTS: [&str; 6] = ["depth", "nodes", "mate", "movetime", "movestogo", "moves_to_go"];
const SWITCHES: [&str; 3] = ["infinite", "ponder", "searchmoves"];

/// The options that every search obeys.
pub(crate) struct Settings {
    pub(crate) lines: usize,
    pub(crate) names_ponder_move: bool,
    pub(crate) overhead: Duration,
    pub(crate) skill: Skill,
    /// The searches of this game so far. With the position, they seed the random moves of a low skill.
    pub(crate) searches: u64,
}

impl Default for Settings {
    fn default() -> Self {
        let (overhead, skill) = (Duration::ZERO, Skill::FULL);
        Self { lines: 1, names_ponder_move: false, overhead, skill, searches: 0 }
    }
}

pub(crate) struct Go<M> {
    pub(crate) limits: Limits<M>,
    /// The move is held back until `stop`.
    pub(crate) infinite: bool,
    /// The move is held back, and the clock does not run, until `ponderhit` or `stop`.
    pub(crate) ponders: bool,
    /// Nothing but `stop` is sure to end the search, even after `ponderhit`.
    pub(crate) endless: bool,
    /// Whether `searchmoves` named a legal move. The engine then plays one of those, and never claims.
    pub(crate) names_moves: bool,
    /// Whether the answer also names the expected reply, as the `Ponder` option asks.
    pub(crate) names_ponder_move: bool,
    /// Warnings about the command, each for an `info string`.
    pub(crate) notes: Vec<String>,
}

fn takes_a_number(word: &str) -> bool {
    CLOCKS.iter().chain(&INCREMENTS).chain(&COUNTS).any(|&known| known == word)
}

impl<M: Copy + PartialEq> Go<M> {
    /// `letters` are those of the mover's clocks, and `legal_move` reads a word of `searchmoves`.
    pub(crate) fn parse(
        words: &[&str],
        letters: &str,
        legal_move: impl Fn(&str) -> Option<M>,
    ) -> Self {
        let (mut infinite, mut ponders, mut numbers) = (false, false, Numbers::default());
        let (mut moves, mut skipped, mut in_moves) = (Vec::new(), Vec::new(), false);
        let (mut notes, mut words) = (Vec::new(), words.iter().copied().peekable());
        while let Some(word) = words.next() {
            in_moves &= !takes_a_number(word) && !SWITCHES.contains(&word);
            let number = |value: &&str| value.parse().ok().filter(|number: &f64| !number.is_nan());
            if word == "infinite" {
                infinite = true;
            } else if word == "ponder" {
                ponders = true;
            } else if word == "searchmoves" {
                in_moves = true;
            } else if let Some(value) =
                words.peek().and_then(number).filter(|_| takes_a_number(word))
            {
                numbers.0.insert(word, value);
                words.next();
            } else {
                match legal_move(word) {
                    Some(mv) if in_moves => moves.push(mv),
                    _ => skipped.push(word),
                }
            }
        }
        if !skipped.is_empty() {
            let named: Vec<_> = skipped.iter().take(NAMED).map(|word| quoted(word)).collect();
            let more = if skipped.len() > NAMED { " ..." } else { "" };
            notes.push(format!("Skipped in go: {}{more}", named.join(" ")));
        }
        let limits = numbers.limits(letters, &mut notes);
        let is_bare = skipped.is_empty() && numbers.0.is_empty() && !ponders;
        let (endless, names_moves) = (infinite || is_bare, !moves.is_empty());
        let limits = match limits == Limits::new() && !endless {
            true if numbers.0.values().any(|&number| number < 0.0) => limits.time(Duration::ZERO),
            true => limits.time(FALLBACK),
            false => limits,
        }
        .moves(moves);
        Self { limits, infinite, ponders, endless, names_moves, names_ponder_move: false, notes }
    }

    /// This command under `settings`, in the position that has the `legal` moves and the hash `key`.
    pub(crate) fn under(self, settings: &Settings, legal: &[M], key: u64) -> Self {
        let limits = self.limits.lines(settings.lines).with_overhead(settings.overhead);
        let limits = settings.skill.weaken(limits, legal, key.wrapping_add(settings.searches));
        Self { limits, names_ponder_move: settings.names_ponder_move, ..self }
    }
}

#[derive(Default)]
struct Numbers<'a>(HashMap<&'a str, f64>);

impl Numbers<'_> {
    /// The number after `name`. Some runners send a negative number to mean no limit.
    fn limit(&self, name: &str) -> Option<f64> {
        self.0.get(name).copied().filter(|&number| number >= 0.0)
    }

    /// The time after `name`. Some runners let a clock run below zero, which counts as zero.
    fn time(&self, name: &str) -> Option<Duration> {
        self.0.get(name).copied().map(milliseconds)
    }

    fn limits<M>(&self, letters: &str, notes: &mut Vec<String>) -> Limits<M> {
        let mut limits = Limits::new();
        if let Some(depth) = self.limit("depth") {
            limits = limits.depth(depth as u32);
        }
        if let Some(nodes) = self.limit("nodes") {
            limits = limits.nodes(nodes as u64);
        }
        if let Some(moves) = self.limit("mate") {
            limits = limits.mate((moves as u32).saturating_mul(2).saturating_sub(1));
        }
        if let Some(time) = self.limit("movetime").map(milliseconds) {
            limits = limits.time(time - DELIVERY.min(time / 10));
        }
        let shortest = || {
            let time = CLOCKS.iter().filter_map(|name| self.time(name)).min()?;
            notes.push("There is no clock for the mover, so the shortest one counts".into());
            Some(Clock::new(time, Duration::ZERO))
        };
        let Some(clock) = self.clock(letters).or_else(shortest) else { return limits };
        let moves = self.limit("movestogo").or(self.limit("moves_to_go"));
        let moves = moves.filter(|&moves| moves >= 1.0);
        limits.clock(moves.map_or(clock, |moves| clock.moves_to_go(moves as u32)))
    }

    fn clock(&self, letters: &str) -> Option<Clock> {
        letters.chars().find_map(|owner| {
            let increment = self.time(&format!("{owner}inc")).unwrap_or_default();
            Some(Clock::new(self.time(&format!("{owner}time"))?, increment))
        })
    }
}

fn milliseconds(number: f64) -> Duration {
    Duration::from_micros((number * 1000.0) as u64)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each of four players' own clock, and then the team's.
    const LETTERS: [&str; 4] = ["rw", "b", "yw", "gb"];

    fn go(command: &str, letters: &str) -> Go<&'static str> {
        let legal_move = |word: &str| ["e1f3", "d2d4", "h2h3"].into_iter().find(|&mv| mv == word);
        Go::parse(&command.split_whitespace().collect::<Vec<_>>(), letters, legal_move)
    }

    #[test]
    fn each_player_reads_the_right_clock() {
        for (command, clocks) in [
            (
                "rtime 10 btime 20 ytime 30.5 gtime -5 rinc 1 binc 2 yinc 3",
                [(10_000, 1), (20_000, 2), (30_500, 3), (0, 0)],
            ),
            ("wtime 1 btime 2 winc -1 binc 2", [(1000, 0), (2000, 2), (1000, 0), (2000, 2)]),
            ("ytime 3 yinc 4 rtime 5", [(5000, 0), (3000, 0), (3000, 4), (3000, 0)]),
        ] {
            for (turn, (micros, increment)) in LETTERS.into_iter().zip(clocks) {
                let clock =
                    Clock::new(Duration::from_micros(micros), Duration::from_millis(increment));
                assert_eq!(go(command, turn).limits, Limits::new().clock(clock), "{command}");
            }
        }
    }

    #[test]
    fn the_move_overhead_comes_off_a_fixed_time_and_off_a_clock() {
        let millis = Duration::from_millis;
        let settings = Settings { overhead: millis(50), ..Settings::default() };
        let limits = |command| go(command, "w").under(&settings, &[], 0).limits;
        assert_eq!(limits("movetime 103"), Limits::new().time(millis(50)));
        let clock = Clock::new(millis(950), millis(10));
        assert_eq!(limits("wtime 1000 winc 60"), Limits::new().clock(clock));
    }

    #[test]
    fn what_cannot_be_used_is_skipped_and_leaves_a_search_that_ends() {
        let (none, time) =
            (Limits::new, |micros| Limits::new().time(Duration::from_micros(micros)));
        for (command, limits) in [
            ("depth 2 rdelay 100", none().depth(2)),
            ("depth nodes 1e3", none().nodes(1000)),
            ("movetime 1184.5", time(1_181_500)),
            ("movetime -1", time(0)),
            ("movetime -1 depth 3", none().depth(3)),
            ("movetime NaN", none().time(FALLBACK)),
            ("rinc 5", none().time(FALLBACK)),
            ("ponder", none().time(FALLBACK)),
            ("searchmoves h2-h5 x e1f3 depth 1 d2d4", none().depth(1).moves(["e1f3"])),
            ("searchmoves h2-h5", none().time(FALLBACK)),
        ] {
            let go = go(command, LETTERS[0]);
            assert_eq!((go.limits, go.endless), (limits, false), "{command}");
        }
        for command in ["", "infinite x", "searchmoves h2h3"] {
            assert!(go(command, LETTERS[0]).endless, "{command}");
        }
    }
}
