//! An engine in a process of its own.

use anyhow::{Context, Result, bail, ensure};
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::str::FromStr;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

/// For starting up, and for clearing the hash table.
const PATIENCE: Duration = Duration::from_secs(30);

pub(crate) struct Player<'a> {
    pub(crate) command: &'a str,
    /// The `setoption` commands that it starts with.
    settings: String,
    process: Option<Process>,
}

/// `NAME=VALUE` on the command line.
#[derive(Clone)]
pub(crate) struct UciOption {
    name: String,
    value: String,
}

impl FromStr for UciOption {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (name, value) = text.split_once('=').ok_or("expected NAME=VALUE, such as Threads=2")?;
        Ok(Self { name: name.into(), value: value.into() })
    }
}

/// How an engine answers `go`.
#[derive(Debug, PartialEq)]
pub(crate) enum Answer {
    Move(String),
    /// It says that the game is over, in these words.
    Completed(String),
    /// It refuses the position or a move, in these words.
    Refusal(String),
    Late,
    Gone,
}

/// What the last `info` line said.
#[derive(Default)]
pub(crate) struct Thought {
    pub(crate) depth: u64,
    pub(crate) nodes: u64,
    pub(crate) milliseconds: u64,
}

impl<'a> Player<'a> {
    pub(crate) fn new(command: &'a str, hash: u32, options: &[UciOption]) -> Self {
        let mut settings =
            format!("setoption name Hash value {hash}\nsetoption name Threads value 1");
        for UciOption { name, value } in options {
            settings += &format!("\nsetoption name {name} value {value}");
        }
        Self { command, settings, process: None }
    }

    /// Starts the engine if it is not running.
    pub(crate) fn new_game(&mut self) -> Result<()> {
        let failed = || format!("cannot start `{}`", self.command);
        let process = match &mut self.process {
            Some(process) => process,
            None => self
                .process
                .insert(Process::start(self.command, &self.settings).with_context(failed)?),
        };
        process.ask("ucinewgame\nisready", "readyok").with_context(failed)
    }

    /// Ends an engine that may be in any state. The next game starts it afresh.
    pub(crate) fn dismiss(&mut self) {
        self.process = None;
    }

    pub(crate) fn think(&mut self, commands: &str, allowed: Duration) -> (Answer, Thought) {
        let mut thought = Thought::default();
        let Some(process) = &mut self.process else { return (Answer::Gone, thought) };
        let started = Instant::now();
        process.send(commands);
        loop {
            let line = match process.lines.recv_timeout(allowed.saturating_sub(started.elapsed())) {
                Ok(line) => line,
                Err(RecvTimeoutError::Timeout) => return (Answer::Late, thought),
                Err(RecvTimeoutError::Disconnected) => return (Answer::Gone, thought),
            };
            if let Some(answer) = hear(&line, &mut thought) {
                return (answer, thought);
            }
        }
    }

    /// The most memory that the process has held, in KiB, where the system tells.
    pub(crate) fn peak_memory(&self) -> Option<u64> {
        let id = self.process.as_ref()?.child.id();
        let status = std::fs::read_to_string(format!("/proc/{id}/status")).ok()?;
        word_after(&status, "VmHWM:")?.parse().ok()
    }
}

fn word_after<'a>(text: &'a str, name: &str) -> Option<&'a str> {
    text.split_whitespace().skip_while(|&word| word != name).nth(1)
}

fn hear(line: &str, thought: &mut Thought) -> Option<Answer> {
    if let Some(message) = line.strip_prefix("info string ") {
        return match message {
            _ if message.starts_with("Game completed") => Some(Answer::Completed(message.into())),
            _ if message.starts_with("Invalid") => Some(Answer::Refusal(message.into())),
            _ => None,
        };
    }
    if line.starts_with("bestmove") {
        return Some(Answer::Move(word_after(line, "bestmove").unwrap_or_default().into()));
    }
    let number = |name| word_after(line, name)?.parse().ok();
    if let (Some(nodes), Some(milliseconds)) = (number("nodes"), number("time")) {
        *thought = Thought { depth: number("depth").unwrap_or(thought.depth), nodes, milliseconds };
    }
    None
}

struct Process {
    child: Child,
    lines: Receiver<String>,
}

impl Process {
    fn start(command: &str, settings: &str) -> Result<Self> {
        let words = shlex::split(command).context("a quote is not closed")?;
        let (program, args) = words.split_first().context("the command is empty")?;
        let mut child = Command::new(program)
            .args(args)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()?;
        let output = BufReader::new(child.stdout.take().expect("it was piped"));
        let (sender, lines) = mpsc::channel();
        std::thread::spawn(move || {
            let text = |bytes: Vec<u8>| String::from_utf8_lossy(&bytes).trim().to_owned();
            output.split(b'\n').map_while(Result::ok).try_for_each(|line| sender.send(text(line)))
        });
        let mut process = Self { child, lines };
        process.ask("uci", "uciok")?;
        process.send(settings);
        Ok(process)
    }

    /// An engine that has gone shows when its answer is awaited.
    fn send(&mut self, commands: &str) {
        if let Some(input) = &mut self.child.stdin {
            input.write_all(format!("{commands}\n").as_bytes()).ok();
        }
    }

    fn ask(&mut self, commands: &str, answer: &str) -> Result<()> {
        self.send(commands);
        let deadline = Instant::now() + PATIENCE;
        let next =
            || self.lines.recv_timeout(deadline.checked_duration_since(Instant::now())?).ok();
        for line in std::iter::from_fn(next) {
            // Or else a match would measure something other than what was asked for.
            ensure!(!line.starts_with("info string Invalid option"), "it said `{line}`");
            if line == answer {
                return Ok(());
            }
        }
        bail!("it did not answer `{answer}`")
    }
}

/// Some engines spin for ever at the end of their input, so none is left to end by itself.
impl Drop for Process {
    fn drop(&mut self) {
        self.child.kill().ok();
        self.child.wait().ok();
    }
}
