//! Who takes part in a match.

use crate::{Error, Pace};
use std::collections::HashSet;
use std::fmt;
use std::path::Path;
use std::str::FromStr;
use std::sync::Arc;

const LONGEST_NAME: usize = 64;
/// The extensions of files that an interpreter runs.
const SCRIPTS: [&str; 9] = ["py", "js", "mjs", "ts", "sh", "jar", "rb", "pl", "lua"];

/// Is given each line that passes to or from a program.
pub(crate) type Trace = Arc<dyn Fn(&str) + Send + Sync>;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Command {
    Quadrille,
    Greedy,
    Random,
    /// A program and its arguments.
    Program(Vec<String>),
}

/// A name, a command, and that player's own options and limits.
///
/// As text, a player is `NAME=COMMAND`, or a command alone, which is then its name too.
#[derive(Clone)]
#[must_use]
pub struct Player {
    name: String,
    pub(crate) command: Command,
    pub(crate) options: Vec<(String, String)>,
    pub(crate) pace: Option<Pace>,
    pub(crate) trace: Option<Trace>,
}

impl Player {
    /// `command` is the command line of a UCI program. It is split into words as by a Unix shell, but
    /// no shell runs it. Three commands are built in:
    ///
    /// - `quadrille` is Quadrille's engine;
    /// - `greedy` wins at once if it can, and else takes what is worth most;
    /// - `random` plays any legal move.
    ///
    /// # Errors
    ///
    /// If the name is empty, is longer than 64 characters, or holds a colon or a control character,
    /// or if the command is empty or has an open quote.
    pub fn new(name: &str, command: &str) -> Result<Self, Error> {
        let is_fit = (1..=LONGEST_NAME).contains(&name.chars().count())
            && !name.contains(|it: char| it == ':' || it.is_control());
        Error::unless(is_fit, || {
            format!(
                "`{name:.70}` is no name: write NAME=COMMAND, with a name of 1 to {LONGEST_NAME} \
                 characters and no colon"
            )
        })?;
        let wrong = |cause: &str| Error::Player { name: name.into(), cause: cause.into() };
        let words = shlex::split(command).ok_or_else(|| wrong("a quote is not closed"))?;
        let command = match Vec::from_iter(words.iter().map(String::as_str))[..] {
            [] => return Err(wrong("the command is empty")),
            ["quadrille"] => Command::Quadrille,
            ["greedy"] => Command::Greedy,
            ["random"] => Command::Random,
            _ => Command::Program(words),
        };
        Ok(Self { name: name.into(), command, options: Vec::new(), pace: None, trace: None })
    }

    /// The name under which it is rated.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Whether it takes UCI options. `greedy` and `random` do not.
    pub fn takes_options(&self) -> bool {
        !matches!(self.command, Command::Greedy | Command::Random)
    }

    /// Sets a UCI option, in place of any earlier value.
    ///
    /// # Errors
    ///
    /// If the player [takes no options](Self::takes_options), or the text holds a control character.
    pub fn set_option(&mut self, name: &str, value: &str) -> Result<(), Error> {
        if !self.takes_options() {
            return Err(self.error("it is no UCI program, so it takes no option"));
        }
        if name.contains(char::is_control) || value.contains(char::is_control) {
            return Err(self.error("an option must fit on one line"));
        }
        self.options.retain(|(known, _)| !known.eq_ignore_ascii_case(name));
        self.options.push((name.into(), value.into()));
        Ok(())
    }

    /// Gives it limits of its own, in place of all those of the match.
    pub fn set_pace(&mut self, pace: Pace) {
        self.pace = Some(pace);
    }

    /// Calls `trace` with each line that is sent to its programs (`NAME 1 < uci`), that they answer
    /// (`NAME 1 > uciok`), or that they write to standard error (`NAME 1 ! text`). The number tells
    /// the processes apart.
    pub fn set_trace(&mut self, trace: impl Fn(&str) + Send + Sync + 'static) {
        self.trace = Some(Arc::new(trace));
    }

    /// Checks that `players` can be told apart.
    ///
    /// # Errors
    ///
    /// If two of them have the same name.
    pub fn check_names(players: &[Self]) -> Result<(), Error> {
        let mut names = HashSet::new();
        players.iter().map(Self::name).try_for_each(|name| {
            Error::unless(names.insert(name), || format!("two players have the name {name}"))
        })
    }

    pub(crate) fn option(&self, name: &str) -> Option<&str> {
        let found = self.options.iter().find(|(known, _)| known.eq_ignore_ascii_case(name));
        found.map(|(_, value)| &**value)
    }

    pub(crate) fn error(&self, cause: impl fmt::Display) -> Error {
        Error::Player { name: self.name.clone(), cause: cause.to_string() }
    }

    /// What decides how it plays at `pace`, as text that is the same in every release.
    pub(crate) fn identity(&self, pace: Pace) -> String {
        let command = match &self.command {
            Command::Quadrille => "quadrille".into(),
            Command::Greedy => "greedy".into(),
            Command::Random => "random".into(),
            Command::Program(words) => {
                format!("{}\t{:08x}", words.join("\t"), checksum_of_code(words))
            }
        };
        let options = self.options.iter().map(|(name, value)| format!("{name}={value}\n"));
        format!("{}\n{command}\n{}\n{}", self.name, pace.identity(), String::from_iter(options))
    }
}

/// A checksum of the files that hold a bot's code: the program, if `words` give its path, and any script
/// among its arguments. Other files are left out, since they may be the bot's own logs.
fn checksum_of_code(words: &[String]) -> u32 {
    let is_script =
        |word: &&String| word.rsplit_once('.').is_some_and(|it| SCRIPTS.contains(&it.1));
    let program = words.first().filter(|word| word.contains(std::path::is_separator));
    let paths = program.into_iter().chain(words[1..].iter().filter(is_script)).map(Path::new);
    let mut hasher = crc32fast::Hasher::new();
    for path in paths.filter(|path| path.is_file()) {
        hasher.update(&std::fs::read(path).unwrap_or_default());
    }
    hasher.finalize()
}

impl FromStr for Player {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let (name, command) = text.split_once('=').unwrap_or((text, text));
        Self::new(name.trim(), command)
    }
}

impl fmt::Debug for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { name, command, .. } = self;
        f.debug_struct("Player")
            .field("name", name)
            .field("command", command)
            .finish_non_exhaustive()
    }
}
