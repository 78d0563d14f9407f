//! `quadrille moves`.

use crate::options::{MovesArg, PositionArgs};
use anyhow::Result;
use quadrille::prelude::*;
use std::io::Write;

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    position: PositionArgs,
    #[command(flatten)]
    moves: MovesArg,
    /// List only the moves that capture a piece
    #[arg(long)]
    captures: bool,
}

pub(crate) fn run(args: &Args, out: &mut impl Write) -> Result<()> {
    let start = args.position.position()?;
    let game = args.moves.game(&start)?;
    if game.as_ref().is_some_and(|game| game.outcome().is_some()) {
        return Ok(());
    }
    let position = game.as_ref().map_or(&start, Game::position);
    let mut moves = if args.captures { position.captures() } else { position.legal_moves() };
    moves.sort_by_cached_key(Move::to_string);
    Ok(moves.iter().try_for_each(|mv| writeln!(out, "{mv}"))?)
}
