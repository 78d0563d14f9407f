//! The `quadrille` program.

mod fen4_file;
mod info;
mod input;
mod moves;
mod options;
mod perft;
mod progress;
mod show;
mod suite;

use clap::Parser;
use std::io::{self, Write};
use std::process::ExitCode;

/// Four-player chess: legal moves, perft and diagrams.
#[derive(Parser)]
#[command(name = "quadrille", version)]
enum Command {
    /// Count the move sequences of a given length
    Perft(perft::Args),
    /// List the legal moves
    Moves(moves::Args),
    /// Draw a position, or each of a file's
    Show(show::Args),
    /// Tell which CPU features and back ends are in use
    Info,
}

/// Writes a line to standard error. Unlike `eprintln!`, it does not panic on a closed pipe.
fn note(message: impl std::fmt::Display) {
    let _ = writeln!(io::stderr(), "{message}");
}

fn main() -> ExitCode {
    let command = Command::parse();
    let out = &mut io::BufWriter::new(io::stdout());
    let result = match command {
        Command::Perft(args) => perft::run(&args, out),
        Command::Moves(args) => moves::run(&args, out),
        Command::Show(args) => show::run(&args, out),
        Command::Info => info::run(out),
    };
    let flushed = out.flush();
    match result.and_then(|()| Ok(flushed?)) {
        Err(error) if !is_closed_pipe(&error) => {
            note(format_args!("error: {error:#}"));
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}

fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}
