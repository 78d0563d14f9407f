//! The program, run as a user runs it.

mod boards;
mod cases;
#[cfg(unix)]
mod cutoff;
mod engine;
mod games;
#[cfg(unix)]
mod matches;
mod parts;
mod perft;
mod positions;
mod serve;
mod shards;
mod terminal;
mod uci;
#[cfg(unix)]
mod walkthroughs;

use serde_json::Value;
use std::io::Write;
use std::process::{Command, Stdio};

struct Outcome {
    /// -1 if a signal ended the program.
    status: i32,
    out: String,
    err: String,
}

fn command(args: &[&str]) -> Command {
    piped(Command::new(env!("CARGO_BIN_EXE_quadrille")), args)
}

fn piped(mut command: Command, args: &[&str]) -> Command {
    command.args(args).env_remove("CLICOLOR_FORCE").env_remove("NO_COLOR");
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

fn run_with(args: &[&str], input: impl AsRef<[u8]>) -> Outcome {
    talk(command(args), input)
}

fn talk(mut command: Command, input: impl AsRef<[u8]>) -> Outcome {
    let mut child = command.spawn().unwrap();
    let (mut stdin, input) = (child.stdin.take().unwrap(), input.as_ref().to_vec());
    // The program may refuse the input before it has read it all.
    let feeder = std::thread::spawn(move || stdin.write_all(&input).is_ok());
    let output = child.wait_with_output().unwrap();
    feeder.join().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Outcome {
        status: output.status.code().unwrap_or(-1),
        out: text(output.stdout),
        err: text(output.stderr),
    }
}

fn run(args: &[&str]) -> Outcome {
    run_with(args, "")
}

fn objects(lines: &str) -> Vec<Value> {
    lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

impl Outcome {
    /// The output of a run that succeeded.
    #[track_caller]
    fn ok(self) -> String {
        assert_eq!(self.status, 0, "{}", self.err);
        self.out
    }

    /// The message of a run that refused its input.
    #[track_caller]
    fn refused(self) -> String {
        assert_eq!(self.status, 1, "{}{}", self.out, self.err);
        self.err
    }
}

#[test]
fn help() {
    let pages = [
        &["--help"][..],
        &["perft", "-h"],
        &["moves", "-h"],
        &["show", "-h"],
        &["replay", "-h"],
        &["export", "-h"],
        &["selfplay", "-h"],
        &["analyze", "-h"],
        &["review", "-h"],
        &["serve", "-h"],
        &["match", "-h"],
    ];
    insta::assert_snapshot!(pages.map(|args| run(args).ok()).join("\n"));
}

#[test]
fn wrong_usage_exits_with_2() {
    let wrong: [&[&str]; 6] = [
        &[],
        &["perft"],
        &["perft", "-1"],
        &["perft", "1", "--backend", "magic"],
        &["perft", "1", "--max-depth", "1"],
        &["show", "file", "--fen", "4PC"],
    ];
    for args in wrong {
        assert_eq!(run(args).status, 2, "{args:?}");
    }
}

#[test]
fn info_names_every_back_end() {
    let info = run(&["info"]).ok();
    for word in [
        "CPU features:",
        "Vectors:",
        "Default back end:",
        "portable",
        "ray",
        "pext",
        "vector",
        "KiB",
    ] {
        assert!(info.contains(word), "{word} is not in {info}");
    }
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    let mut child = command(&["show", "-"]).spawn().unwrap();
    drop(child.stdout.take());
    child.stdin.take().unwrap().write_all("4PC\n".repeat(500).as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), vec![]));
}
