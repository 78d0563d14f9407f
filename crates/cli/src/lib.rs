//! The `quadrille` program as a function, so that another program or the Python package can include
//! it.

mod analyze;
mod board;
mod export;
mod games;
mod info;
mod input;
mod matches;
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

/// Four-player chess: review games, analyse positions, play an engine, and list or count moves.
#[derive(Parser)]
#[command(name = "quadrille", version)]
enum Command {
    /// Count all move sequences of a given length, to test a move generator
    Perft(perft::Args),
    /// List the legal moves of a position
    Moves(moves::Args),
    /// Draw a position, or a game at any turn
    Show(show::Args),
    /// Check and score the games in PGN4 files
    Replay(replay::Args),
    /// Convert games to JSON, training data or clean PGN4
    Export(export::Args),
    /// Play the engine against itself, and store the games as training data
    Selfplay(selfplay::Args),
    /// Find the best lines of a position, or write games back with their mistakes marked
    Analyze(analyze::Args),
    /// Review games: mark each player's mistakes, and show better moves
    Review(review::Args),
    /// Review, analyse and play in the browser
    Serve(serve::Args),
    /// Play bots against each other, and rate them
    Match(Box<matches::Args>),
    /// Run the engine for a GUI or a bot, over UCI on standard input and output
    Uci(uci::Args),
    /// Play and study two-player variants on other boards, in up to six dimensions
    #[command(subcommand)]
    Board(board::Command),
    /// Show which CPU features and move generation back ends are in use
    Info,
}

/// Runs a command line, whose first argument is the program's name, and returns its exit status.
/// `--help`, `--version` and wrong usage end the process instead.
pub fn run(args: &[OsString]) -> u8 {
    let command = Command::try_parse_from(args).unwrap_or_else(|error| {
        // A usage message repeats the wrong argument, so it is made again from escaped arguments.
        let shown = args.iter().map(|arg| printable(arg.display()).to_string());
        Command::try_parse_from(shown).err().unwrap_or(error).exit()
    });
    let out = &mut io::BufWriter::with_capacity(1 << 16, io::stdout());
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
        Command::Match(args) => matches::run(&args, out),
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
