//! `quadrille board`: two-player games and attacks on other boards.

mod analyze;
mod info;
mod moves;
pub(crate) mod options;
mod play;
mod save_file;
mod saved;
mod self_play;
mod show;

use anyhow::Result;
use options::{BoardArgs, PieceArgs};
use std::io::Write;
use std::path::PathBuf;

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// Count the move sequences of a given length in a game
    Perft(moves::PerftArgs),
    /// List the legal moves of a position
    Moves(moves::MovesArgs),
    /// Show the engine's best moves in a position, with their scores and lines
    Analyze(analyze::Args),
    /// Play a game in the terminal, against the engine or a person
    Play(play::Args),
    /// Let the engine play against itself, and report the scores, lengths and endings
    Match(self_play::Args),
    /// Check a saved game, and print its moves and result
    Replay {
        /// The file, or - for standard input
        file: PathBuf,
    },
    /// List the cells that a piece attacks
    #[command(mut_arg("at", |at| at.required(true)))]
    Attacks {
        #[command(flatten)]
        board: BoardArgs,
        #[command(flatten)]
        piece: PieceArgs,
    },
    /// Draw a board, with a piece's attacks marked
    Show {
        #[command(flatten)]
        board: BoardArgs,
        #[command(flatten)]
        piece: PieceArgs,
        /// The form of the output
        #[arg(long, default_value = "text")]
        format: show::Format,
    },
    /// Describe a board and its attack tables, and give the values of a game's pieces
    Info(BoardArgs),
    /// List the built-in games, or print the file of one
    Games {
        /// The game whose file to print
        name: Option<String>,
    },
}

pub(crate) fn run(command: &Command, out: &mut impl Write) -> Result<()> {
    match command {
        Command::Perft(args) => moves::perft(args, out),
        Command::Moves(args) => moves::moves(args, out),
        Command::Analyze(args) => analyze::run(args, out),
        Command::Play(args) => play::run(args, out),
        Command::Match(args) => self_play::run(args, out),
        Command::Replay { file } => saved::replay(file, out),
        Command::Attacks { board, piece } => show::attacks(board, piece, out),
        Command::Show { board, piece, format } => show::draw(board, piece, *format, out),
        Command::Info(board) => info::board(board, out),
        Command::Games { name } => info::games(name.as_deref(), out),
    }
}
