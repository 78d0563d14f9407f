//! `quadrille board perft` and `quadrille board moves`.

use super::options::PositionArgs;
use crate::options::play_each;
use crate::perft::write_counts;
use crate::progress;
use anyhow::Result;
use quadrille::hypergames::Position;
use std::io::Write;

#[derive(clap::Args)]
pub(crate) struct MovesArgs {
    #[command(flatten)]
    position: PositionArgs,
    /// Play these moves first, such as 'e2e4 Nf6'
    #[arg(long, value_name = "LIST")]
    moves: Option<String>,
}

impl MovesArgs {
    fn position(&self) -> Result<Position> {
        let mut position = self.position.position()?;
        play_each(self.moves.as_deref().unwrap_or_default(), |word| {
            Ok(position.play(word).map(drop)?)
        })?;
        Ok(position)
    }
}

#[derive(clap::Args)]
pub(crate) struct PerftArgs {
    /// The length of the sequences, in plies
    depth: u32,
    #[command(flatten)]
    position: MovesArgs,
    /// Print the count for each first move before the total
    #[arg(long)]
    divide: bool,
    /// The number of threads; 0 means one for each core
    #[arg(long, value_name = "N", default_value_t = 1)]
    threads: usize,
}

pub(super) fn perft(args: &PerftArgs, out: &mut impl Write) -> Result<()> {
    let position = args.position.position()?;
    let variant = position.variant();
    let mut lines = Vec::new();
    let progress = progress::start(position.count_legal_moves() as u64);
    let total = position.divide(args.depth, args.threads, |mv, count| {
        lines.extend(args.divide.then(|| (variant.move_text(mv), count)));
        progress.inc(1);
    })?;
    progress::finish_count(progress, total, variant.attacks().method());
    write_counts(lines, total, out)
}

pub(super) fn moves(args: &MovesArgs, out: &mut impl Write) -> Result<()> {
    let position = args.position()?;
    let (variant, moves) = (position.variant(), position.legal_moves());
    let mut lines: Vec<String> = moves.into_iter().map(|mv| variant.move_text(mv)).collect();
    lines.sort();
    Ok(lines.iter().try_for_each(|line| writeln!(out, "{line}"))?)
}
