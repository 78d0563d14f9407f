//! The opening of a UCI conversation: which options a program has, and which it is given.

use super::link::{Link, Wait};
use crate::contest::GameOption;
use crate::{Contest, Error, NoMove, Player};
use std::collections::HashMap;
use std::io::Write;

/// Every program that has these options gets these values, unless the user gives others. Programs
/// often obey them without declaring them.
const EVEN_TERMS: [(&str, &str); 2] = [("Hash", "16"), ("Threads", "1")];

/// The options that a program declares, by their names in lower case, each with the values that it
/// lists.
#[derive(Default)]
struct Declared(HashMap<String, Vec<String>>);

impl Declared {
    fn add(&mut self, line: &str) {
        let line = line.split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase();
        if let Some((name, kind)) =
            line.strip_prefix("option name ").and_then(|it| it.split_once(" type "))
        {
            self.0.insert(name.into(), kind.split(" var ").skip(1).map(String::from).collect());
        }
    }

    fn values(&self, name: &str) -> Option<&[String]> {
        self.0.get(&name.to_lowercase()).map(Vec::as_slice)
    }
}

/// Introduces the runner, and sets the options of `player` and of `game`. The outer error stops the
/// match, since it would measure something other than what was asked for. The inner one loses a game.
pub(super) fn set_up<G: Contest>(
    link: &mut Link,
    player: &Player,
    game: &G,
    wait: Wait,
) -> Result<Result<(), NoMove>, Error> {
    let mut declared = Declared::default();
    link.send("uci".into());
    let read = |line: &str| {
        declared.add(line);
        (line == "uciok").then_some(())
    };
    if let Err(no_move) = link.read(Wait { answer: "uciok", ..wait }, read) {
        return Ok(Err(no_move));
    }

    let (mut options, rules) = game.options();
    // The engine in this process was given its game when it was made.
    let rules = rules.filter(|_| link.process.is_some() && declared.values("GameFile").is_some());
    let file = rules.map(temporary_file).transpose();
    let file =
        file.map_err(|error| player.error(format_args!("cannot write its game file: {error}")))?;
    if let Some(file) = &file {
        let value = file.path().display().to_string();
        options.insert(0, GameOption { name: "GameFile", value, is_needed: false });
    }
    link.send(commands(player, &declared, &options)?);
    let answer = link.read(Wait { answer: "readyok", ..wait }, |line| match line {
        "readyok" => Some(Ok(())),
        _ => is_refusal(line).then(|| Err(player.error(format_args!("it said `{line:.300}`")))),
    });
    answer.map_or_else(|no_move| Ok(Err(no_move)), |answer| answer.map(Ok))
}

fn temporary_file(rules: &str) -> std::io::Result<tempfile::NamedTempFile> {
    let mut file = tempfile::Builder::new().suffix(".toml").tempfile()?;
    file.write_all(rules.as_bytes()).map(|()| file)
}

/// These are the words of Quadrille and 4pchess, and of Stockfish and its kin.
fn is_refusal(line: &str) -> bool {
    let message = line.strip_prefix("info string ").unwrap_or(line).to_lowercase();
    message.starts_with("invalid") || message.starts_with("no such option")
}

/// The `setoption` commands, and then `isready`.
fn commands(player: &Player, declared: &Declared, of_game: &[GameOption]) -> Result<String, Error> {
    let is_left_open = |name| player.option(name).is_none();
    let mut options = EVEN_TERMS.to_vec();
    options.retain(|&(name, _)| is_left_open(name) && declared.values(name).is_some());
    for (name, value) in &player.options {
        let is_usual = EVEN_TERMS.iter().any(|(usual, _)| usual.eq_ignore_ascii_case(name));
        if declared.values(name).is_none() && !is_usual {
            return Err(player.error(format_args!("it declares no option `{name}`")));
        }
        options.push((name, value));
    }
    for GameOption { name, value, is_needed } in of_game.iter().filter(|it| is_left_open(it.name)) {
        match declared.values(name) {
            Some(values) if !values.is_empty() && !values.contains(&value.to_lowercase()) => {
                return Err(player.error(format_args!(
                    "its option {name} has no value `{value}`; if it knows this game by another \
                     name, set that option yourself"
                )));
            }
            None if !is_needed => {}
            _ => options.push((name, value)),
        }
    }
    let command = |(name, value)| match value {
        "" => format!("setoption name {name}\n"),
        _ => format!("setoption name {name} value {value}\n"),
    };
    Ok(String::from_iter(options.into_iter().map(command)) + "isready")
}
