//! The `go` command.

use super::board::read_move;
use super::quoted;
use crate::game::Game;
use crate::geometry::Color;
use crate::{Clock, Limits};
use std::collections::HashMap;
use std::time::Duration;

/// Taken off `movetime`, so that the move has arrived by then.
const DELIVERY: Duration = Duration::from_millis(3);

const CLOCKS: [&str; 5] = ["rtime", "btime", "ytime", "gtime", "wtime"];
const INCREMENTS: [&str; 5] = ["rinc", "binc", "yinc", "ginc", "winc"];
const COUNTS: [&str; 6] = ["depth", "nodes", "mate", "movetime", "movestogo", "moves_to_go"];

pub(super) struct Go {
    pub(super) limits: Limits,
    /// Whether the move must be held back until `stop`.
    pub(super) holds: bool,
    /// Whether nothing but `stop` is sure to end the search.
    pub(super) endless: bool,
}

impl Go {
    pub(super) fn parse(words: &[&str], game: &Game) -> Result<Self, String> {
        Self::read(words, game).map_err(|cause| format!("Invalid go command: {cause}"))
    }

    fn read(words: &[&str], game: &Game) -> Result<Self, String> {
        let (mut numbers, mut moves, mut holds) = (Numbers::default(), Vec::new(), false);
        let mut words = words.iter().copied().peekable();
        while let Some(word) = words.next() {
            match word {
                "infinite" | "ponder" => holds = true,
                "searchmoves" => {
                    while let Some(Ok(mv)) = words.peek().map(|word| read_move(word)) {
                        if !game.legal_moves().contains(&mv) {
                            return Err(format!("{mv} is not a legal move"));
                        }
                        moves.push(mv);
                        words.next();
                    }
                }
                name => numbers.read(name, words.next())?,
            }
        }
        let limits = numbers.limits(game)?;
        let endless = holds || limits == Limits::new();
        Ok(Self { limits: limits.moves(moves), holds, endless })
    }
}

#[derive(Default)]
struct Numbers<'a>(HashMap<&'a str, u64>);

impl<'a> Numbers<'a> {
    fn read(&mut self, name: &'a str, value: Option<&str>) -> Result<(), String> {
        if !CLOCKS.iter().chain(&INCREMENTS).chain(&COUNTS).any(|&known| known == name) {
            return Err(format!("{} is unknown", quoted(name)));
        }
        let value = value.ok_or_else(|| format!("{name} needs a number"))?;
        let number = match value.strip_prefix('-') {
            // A match runner with a margin lets a clock run below zero.
            Some(debt) if CLOCKS.contains(&name) => debt.parse::<u64>().map(|_| 0),
            _ => value.parse(),
        };
        let wrong = |_| format!("{name} needs a whole number from 0 up, not {}", quoted(value));
        self.0.insert(name, number.map_err(wrong)?);
        Ok(())
    }

    fn count(&self, name: &str) -> Option<u32> {
        self.0.get(name).map(|&number| number.try_into().unwrap_or(u32::MAX))
    }

    fn time(&self, name: &str) -> Option<Duration> {
        self.0.get(name).copied().map(Duration::from_millis)
    }

    fn limits(&self, game: &Game) -> Result<Limits, String> {
        let mut limits = Limits::new();
        if let Some(depth) = self.count("depth") {
            limits = limits.depth(depth);
        }
        if let Some(&nodes) = self.0.get("nodes") {
            limits = limits.nodes(nodes);
        }
        if let Some(moves) = self.count("mate") {
            limits = limits.mate(moves.saturating_mul(2).saturating_sub(1));
        }
        if let Some(time) = self.time("movetime") {
            limits = limits.time(time - DELIVERY.min(time / 10));
        }
        let mover = game.position().turn();
        match self.clock(mover) {
            Some(clock) => Ok(limits.clock(clock)),
            None if game.outcome().is_none()
                && CLOCKS.iter().any(|name| self.0.contains_key(name)) =>
            {
                Err(format!("there is no clock for {mover}, who is to move"))
            }
            None => Ok(limits),
        }
    }

    /// The player's own clock, or else the team's. Blue's name serves for both.
    fn clock(&self, mover: Color) -> Option<Clock> {
        let team = if matches!(mover, Color::Red | Color::Yellow) { 'w' } else { 'b' };
        let clock = [mover.letter(), team].into_iter().find_map(|owner| {
            let increment = self.time(&format!("{owner}inc")).unwrap_or_default();
            Some(Clock::new(self.time(&format!("{owner}time"))?, increment))
        })?;
        let moves = self.count("movestogo").or(self.count("moves_to_go"));
        Some(moves.filter(|&moves| moves > 0).map_or(clock, |moves| clock.moves_to_go(moves)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::position::{Rules, Setup, Start};

    fn clocks(command: &str) -> [Option<(u128, u128)>; 4] {
        Color::ALL.map(|turn| {
            let position = Setup::from(Start::Modern).with_turn(turn).build(Rules::TEAMS).unwrap();
            let words: Vec<_> = command.split(' ').collect();
            let clock = Go::parse(&words, &Game::new(position)).ok()?.limits.clock?;
            Some((clock.remaining.as_millis(), clock.increment.as_millis()))
        })
    }

    #[test]
    fn each_player_reads_the_right_clock() {
        let own = clocks("rtime 10 btime 20 ytime 30 gtime -5 rinc 1 binc 2 yinc 3");
        assert_eq!(own, [(10, 1), (20, 2), (30, 3), (0, 0)].map(Some));
        let teams = clocks("wtime 10 btime 20 winc 1 binc 2");
        assert_eq!(teams, [(10, 1), (20, 2), (10, 1), (20, 2)].map(Some));
        assert_eq!(clocks("ytime 30"), [None, None, Some((30, 0)), None]);
    }
}
