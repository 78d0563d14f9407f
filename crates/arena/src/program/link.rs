//! Lines to and from a program, with no wait that a program can make endless.
//!
//! A thread does the writing and another the reading, since either can block for ever.

use super::process::Process;
use crate::player::Trace;
use crate::{Fault, FaultKind, NoMove};
use quadrille_uci::{Dialect, Service};
use std::io::{self, BufReader, Read, Write};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

/// The most that a program may write in answer to one command.
const FLOOD_BYTES: usize = 4 << 20;
/// The most that is read at once.
const CHUNK_BYTES: usize = 1 << 14;
/// How often a wait checks the stop flag, and whether the program still runs.
const GLANCE: Duration = Duration::from_millis(100);

/// How long to wait for an answer.
#[derive(Clone, Copy)]
pub(super) struct Wait<'a> {
    /// The answer's first word.
    pub(super) answer: &'static str,
    pub(super) time: Option<Duration>,
    pub(super) stop: &'a AtomicBool,
}

pub(super) struct Link {
    /// `None` once the program's input is closed.
    commands: Option<Sender<String>>,
    chunks: Receiver<Vec<u8>>,
    /// What the program has written since the last command, and any line that it had begun before.
    output: Vec<u8>,
    /// How much of `output` has been passed on as lines, and how much has been searched for their ends.
    taken: usize,
    searched: usize,
    sent: Instant,
    /// `None` for the engine in this process.
    pub(super) process: Option<Process>,
    trace: Option<Trace>,
}

impl Link {
    pub(super) fn to_program(words: &[String], trace: Option<Trace>) -> io::Result<Self> {
        let (process, input, output) = Process::start(words, trace.clone())?;
        Self::new(input, output, Some(process), trace)
    }

    /// Runs `service` on a thread, which ends when the link is dropped.
    pub(super) fn to_service(
        service: impl FnOnce() -> Service + Send + 'static,
        trace: Option<Trace>,
    ) -> io::Result<Self> {
        let ((commands, input), (output, answers)) = (io::pipe()?, io::pipe()?);
        thread::Builder::new().spawn(move || {
            let commands = BufReader::new(commands.chain(&b"\nquit\n"[..]));
            quadrille_uci::serve(vec![service()], Dialect::Standard, commands, answers)
        })?;
        Self::new(input, output, None, trace)
    }

    fn new(
        mut input: impl Write + Send + 'static,
        output: impl Read + Send + 'static,
        process: Option<Process>,
        trace: Option<Trace>,
    ) -> io::Result<Self> {
        let (commands, queue) = mpsc::channel::<String>();
        thread::Builder::new()
            .spawn(move || queue.iter().try_for_each(|text| input.write_all(text.as_bytes())))?;
        // The bound holds back a program that writes while nobody listens.
        let (sender, chunks) = mpsc::sync_channel(64);
        let gathers = trace.is_none();
        thread::Builder::new().spawn(move || forward(output, &sender, gathers))?;
        let (commands, output, sent) = (Some(commands), Vec::new(), Instant::now());
        Ok(Self { commands, chunks, output, taken: 0, searched: 0, sent, process, trace })
    }

    /// Sends one or more lines. A failure is ignored, because it shows when the answer is awaited.
    pub(super) fn send(&mut self, mut commands: String) {
        if let Some(trace) = &self.trace {
            commands.lines().for_each(|line| trace(&format!("< {line}")));
        }
        commands.push('\n');
        self.output.drain(..self.taken);
        (self.taken, self.searched, self.sent) = (0, 0, Instant::now());
        self.commands.as_ref().map(|it| it.send(commands));
    }

    /// Gives each line to `read`, until that returns an answer. The time counts from the last command.
    pub(super) fn read<T>(
        &mut self,
        wait: Wait,
        mut read: impl FnMut(&str) -> Option<T>,
    ) -> Result<T, NoMove> {
        loop {
            while let Some(end) = self.output[self.searched..].iter().position(|&it| it == b'\n') {
                self.searched += end + 1;
                let line = String::from_utf8_lossy(&self.output[self.taken..self.searched]);
                let line = line.trim_start_matches('\u{feff}').trim();
                self.taken = self.searched;
                self.trace.iter().for_each(|trace| trace(&format!("> {line}")));
                if let Some(answer) = read(line) {
                    return Ok(answer);
                }
            }
            self.searched = self.output.len();
            if self.output.len() > FLOOD_BYTES {
                let cause = format!("{} MiB without `{}`", FLOOD_BYTES >> 20, wait.answer);
                return Err(Fault::new(FaultKind::Flood, cause).into());
            }
            let chunk = self.receive(wait)?;
            self.output.extend(chunk);
        }
    }

    fn receive(&mut self, wait: Wait) -> Result<Vec<u8>, NoMove> {
        // A program's own children may keep its output open after it has ended.
        let mut has_ended = false;
        while !wait.stop.load(Relaxed) {
            let left = wait.time.map_or(GLANCE, |time| time.saturating_sub(self.sent.elapsed()));
            match (self.chunks.recv_timeout(left.min(GLANCE)), wait.time) {
                (Ok(chunk), _) => return Ok(chunk),
                (Err(error), _) if has_ended || error == RecvTimeoutError::Disconnected => {
                    let cause = self.process.as_mut().map(Process::cause_of_end);
                    let cause = cause.unwrap_or("it panicked".into());
                    return Err(Fault::new(FaultKind::Crash, cause).into());
                }
                (_, Some(time)) if left <= GLANCE => {
                    let cause = format!("no `{}` within {} ms", wait.answer, time.as_millis());
                    return Err(Fault::new(FaultKind::Timeout, cause).into());
                }
                _ => has_ended = self.process.as_mut().is_some_and(Process::has_ended),
            }
        }
        Err(NoMove::Stopped)
    }

    /// Asks the program to end, so that it can finish its own work before it is killed.
    pub(super) fn quit(mut self) {
        self.send("quit".into());
        self.commands = None;
        self.process.as_mut().map(Process::let_quit);
    }
}

/// Passes on a program's output until it ends, or nobody listens. If it `gathers`, lines about the
/// search wait for the next other line, since waking the listener costs more than all that it does.
fn forward(mut output: impl Read, chunks: &SyncSender<Vec<u8>>, gathers: bool) {
    let (mut buffer, mut held) = (vec![0; CHUNK_BYTES], Vec::new());
    loop {
        let read = match output.read(&mut buffer) {
            Ok(length @ 1..) => &buffer[..length],
            Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
            _ => return,
        };
        held.extend(read);
        let can_wait =
            read.split_inclusive(|&it| it == b'\n').all(|line| line.starts_with(b"info depth"));
        let waits = gathers && can_wait && held.len() < CHUNK_BYTES;
        if !waits && chunks.send(std::mem::take(&mut held)).is_err() {
            return;
        }
    }
}
