//! `quadrille board`: two-player games and attacks on other boards.

mod info;
mod options;
mod play;
mod show;

use anyhow::Result;
use options::{BoardArgs, PieceArgs};
use std::io::Write;

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// Count the move sequences of a given length in a game
    Perft(play::PerftArgs),
    /// List the legal moves of a game's position
    Moves(play::GameArgs),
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
    },
    /// Tell a board's directions, lines, cuts and table sizes
    Info(BoardArgs),
    /// List the built-in games, or print the file of one
    Games {
        /// The game whose file to print
        name: Option<String>,
    },
}

pub(crate) fn run(command: &Command, out: &mut impl Write) -> Result<()> {
    match command {
        Command::Perft(args) => play::perft(args, out),
        Command::Moves(args) => play::moves(args, out),
        Command::Attacks { board, piece } => show::attacks(board, piece, out),
        Command::Show { board, piece } => show::draw(board, piece, out),
        Command::Info(board) => info::board(board, out),
        Command::Games { name } => info::games(name.as_deref(), out),
    }
}
