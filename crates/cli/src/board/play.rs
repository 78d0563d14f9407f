//! `quadrille board perft` and `quadrille board moves`.

use super::options::{load_game, position};
use crate::perft::write_counts;
use crate::progress::Progress;
use anyhow::Result;
use quadrille::hyperboard::Method;
use std::io::Write;

#[derive(clap::Args)]
pub(crate) struct GameArgs {
    /// A built-in game (see `quadrille board games`), a game file, or - for standard input
    #[arg(long, value_name = "NAME|FILE")]
    game: String,
    /// The position, on a board of two axes [default: the start]
    #[arg(long, value_name = "TEXT")]
    fen: Option<String>,
    /// slices, magic, shells or rays [default: the fastest for the shape]
    #[arg(long, value_name = "NAME")]
    backend: Option<Method>,
}

#[derive(clap::Args)]
pub(crate) struct PerftArgs {
    /// The length of the sequences
    depth: u32,
    #[command(flatten)]
    game: GameArgs,
    /// Give each first move's count before the total
    #[arg(long)]
    divide: bool,
    /// The threads to count on; 0 is one for each core
    #[arg(long, value_name = "N", default_value_t = 1)]
    threads: usize,
}

pub(super) fn perft(args: &PerftArgs, out: &mut impl Write) -> Result<()> {
    let game = load_game(&args.game.game, args.game.backend)?;
    let position = position(&game, args.game.fen.as_deref())?;
    let mut lines = Vec::new();
    let progress = Progress::start(position.count_legal_moves() as u64);
    let total = position.divide(args.depth, args.threads, |mv, count| {
        lines.extend(args.divide.then(|| (game.move_text(mv), count)));
        progress.advance(1);
    })?;
    progress.finish_count(total, game.attacks().method());
    write_counts(lines, total, out)
}

pub(super) fn moves(args: &GameArgs, out: &mut impl Write) -> Result<()> {
    let game = load_game(&args.game, args.backend)?;
    let moves = position(&game, args.fen.as_deref())?.legal_moves();
    let mut lines: Vec<String> = moves.into_iter().map(|mv| game.move_text(mv)).collect();
    lines.sort();
    Ok(lines.iter().try_for_each(|line| writeln!(out, "{line}"))?)
}
