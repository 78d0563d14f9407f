//! The `quadrille` program, for whoever ships it inside another.

mod analyze;
mod board;
mod export;
mod games;
mod info;
mod input;
mod moves;
mod options;
mod output;
mod parts;
mod perft;
mod progress;
mod replay;
mod review;
mod selfplay;
mod serve;
mod shards;
mod show;
mod suite;
mod terminal;
mod uci;

use clap::Parser;
use std::ffi::OsString;
use std::io::{self, Write};
use terminal::{note, printable};

/// Four-player chess: legal moves, perft, game records, pictures and an engine.
#[derive(Parser)]
#[command(name = "quadrille", version)]
enum Command {
    /// Count the move sequences of a given length
    Perft(perft::Args),
    /// List the legal moves
    Moves(moves::Args),
    /// Draw a position, or a game at any turn
    Show(show::Args),
    /// Check and score the games in PGN4 files
    Replay(replay::Args),
    /// Write out every position of every game, as JSON or training data, or the games as clean PGN4
    Export(export::Args),
    /// Play games against itself, and store them as training data
    Selfplay(selfplay::Args),
    /// Give the best lines of a position, or mark the blunders in games
    Analyze(analyze::Args),
    /// Tell what each move of a game changed, who played how well, and where the game turned
    Review(review::Args),
    /// Review, analyse and play in the browser
    Serve(serve::Args),
    /// Play as an engine, over UCI on standard input and output
    Uci(uci::Args),
    /// Two-player games and attacks on other boards, in up to six dimensions
    #[command(subcommand)]
    Board(board::Command),
    /// Tell which CPU features and back ends are in use
    Info,
}

/// Runs a command line that starts with the program's name, and gives its exit status. Help and
/// errors of usage end the process.
pub fn run(args: &[OsString]) -> u8 {
    let command = Command::try_parse_from(args).unwrap_or_else(|error| {
        // A usage message repeats the argument at fault.
        let shown = args.iter().map(|arg| printable(arg.display()).to_string());
        Command::try_parse_from(shown).err().unwrap_or(error).exit()
    });
    let out = &mut io::BufWriter::new(io::stdout());
    let result = match command {
        Command::Perft(args) => perft::run(&args, out),
        Command::Moves(args) => moves::run(&args, out),
        Command::Show(args) => show::run(&args, out),
        Command::Replay(args) => replay::run(&args, out),
        Command::Export(args) => export::run(&args, out),
        Command::Selfplay(args) => selfplay::run(&args),
        Command::Analyze(args) => analyze::run(&args, out),
        Command::Review(args) => review::run(&args, out),
        Command::Serve(args) => serve::run(&args, out),
        Command::Uci(args) => uci::run(&args, out),
        Command::Board(command) => board::run(&command, out),
        Command::Info => info::run(out),
    };
    let flushed = out.flush();
    match result.and_then(|()| Ok(flushed?)) {
        Err(error) if !is_closed_pipe(&error) => {
            note(format_args!("error: {error:#}"));
            1
        }
        _ => 0,
    }
}

fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}
