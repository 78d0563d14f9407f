//! A program's process, which never outlives the match.

use crate::player::Trace;
use std::io::{self, BufRead, BufReader, Read};
use std::process::{Child, ChildStdin, ChildStdout, Command, ExitStatus, Stdio};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};
use std::time::Duration;

/// A longer line of standard error is taken in pieces.
const ERROR_LINE_BYTES: u64 = 1024;

pub(super) struct Process {
    child: Child,
    guard: Option<Child>,
    /// The last line of standard error, which often says why the program has crashed.
    last_words: Arc<Mutex<String>>,
    listener: JoinHandle<()>,
}

/// Puts `command` in a process group of its own, led by a shell that kills the whole group when its
/// input ends. Only this process holds the other end of that pipe. So the program and all that it has
/// started die with this process, even if this process is killed with no chance to clean up.
#[cfg(unix)]
fn guard(command: &mut Command) -> io::Result<Option<Child>> {
    use std::os::unix::process::CommandExt;
    let mut shell = Command::new("/bin/sh");
    shell.args(["-c", "trap '' HUP INT TERM; read _; kill -s KILL 0"]).process_group(0);
    let guard = shell.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn()?;
    command.process_group(guard.id().cast_signed());
    Ok(Some(guard))
}

#[cfg(not(unix))]
fn guard(_: &mut Command) -> io::Result<Option<Child>> {
    Ok(None)
}

impl Process {
    /// Starts the program `words[0]`. `trace` is given the lines of its standard error.
    pub(super) fn start(
        words: &[String],
        trace: Option<Trace>,
    ) -> io::Result<(Self, ChildStdin, ChildStdout)> {
        let mut command = Command::new(&words[0]);
        command.args(&words[1..]).stdin(Stdio::piped()).stdout(Stdio::piped());
        let (errors, error_end) = io::pipe()?;
        let last_words = Arc::<Mutex<String>>::default();
        let kept = last_words.clone();
        let listener = thread::Builder::new().spawn(move || listen(errors, &kept, trace))?;
        let mut guard = guard(&mut command)?;
        let mut child = command.stderr(error_end).spawn().inspect_err(|_| release(&mut guard))?;
        let (input, output) = child.stdin.take().zip(child.stdout.take()).expect("both are piped");
        Ok((Self { child, guard, last_words, listener }, input, output))
    }

    pub(super) fn has_ended(&mut self) -> bool {
        self.status().is_some()
    }

    fn status(&mut self) -> Option<ExitStatus> {
        self.child.try_wait().ok().flatten()
    }

    /// Says how a program ended whose output has closed. Its exit comes a moment after that.
    pub(super) fn cause_of_end(&mut self) -> String {
        wait_until(|| self.has_ended());
        let how = self.status().map_or("it closed its output".into(), |status| status.to_string());
        release(&mut self.guard);
        wait_until(|| self.listener.is_finished());
        match self.last_words.lock().as_deref() {
            Ok(words) if !words.is_empty() => format!("{how}, after `{words:.160}`"),
            _ => how,
        }
    }

    /// Gives a program that has been told to quit a moment to do so.
    pub(super) fn let_quit(&mut self) {
        wait_until(|| self.has_ended());
    }

    /// The most memory that the process has held, in KiB. Only Linux tells.
    pub(super) fn peak_memory(&self) -> Option<u64> {
        let status = std::fs::read_to_string(format!("/proc/{}/status", self.child.id())).ok()?;
        super::word_after(&status, "VmHWM:")?.parse().ok()
    }
}

/// Waits for up to a second.
fn wait_until(mut is_done: impl FnMut() -> bool) {
    for pause in (0..11).map(|step| Duration::from_micros(500 << step)) {
        if is_done() {
            return;
        }
        thread::sleep(pause);
    }
}

/// Has the guard kill the group. `wait` closes the guard's input first.
fn release(guard: &mut Option<Child>) {
    guard.take().map(|mut guard| guard.wait());
}

fn listen(errors: impl Read, last_words: &Mutex<String>, trace: Option<Trace>) {
    let (mut errors, mut line) = (BufReader::new(errors), Vec::new());
    while let Ok(1..) = errors.by_ref().take(ERROR_LINE_BYTES).read_until(b'\n', &mut line) {
        let text = String::from_utf8_lossy(line.trim_ascii());
        trace.iter().for_each(|trace| trace(&format!("! {text}")));
        if let Ok(mut words) = last_words.lock()
            && !text.is_empty()
        {
            text.as_ref().clone_into(&mut words);
        }
        line.clear();
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.child.kill().ok();
        release(&mut self.guard);
        self.child.wait().ok();
    }
}
