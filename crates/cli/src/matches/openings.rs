//! The files of `--openings`.

use crate::board::options::read_file;
use crate::input::{Input, WarningLog};
use crate::options::PositionArgs;
use anyhow::{Context, Result, anyhow, bail, ensure};
use quadrille::game::Game;
use quadrille::hypergames::{self, Variant};
use quadrille::pgn4::{Contents, Fen4Entry, ReadError, Record, WarningKind};
use std::path::Path;

/// The most openings that are read for a match of no fixed length.
pub(super) const MOST: usize = 100_000;
const MAX_FEN_FILE_BYTES: usize = 256 << 20;

/// The first `most` positions or games of a file. There is at least one.
pub(super) fn of_four_players(path: &Path, args: &PositionArgs, most: usize) -> Result<Vec<Game>> {
    let Input { bytes, name } = Input::open(path)?;
    let openings = match args.contents(&name, bytes)? {
        Contents::Positions(reader) => {
            let game = |entry: Result<Fen4Entry>| {
                let Fen4Entry { position, line, warnings, .. } = entry?;
                if warnings.iter().any(|it| it.kind() == WarningKind::Assumed) {
                    bail!("{name}, line {line}: an opening's rules must be certain");
                }
                Ok(Game::new(position))
            };
            args.entries(&name, reader)?.take(most).map(game).collect::<Result<_>>()
        }
        Contents::Games(reader) => {
            let mut log = WarningLog::new(&name);
            let game = |read: Result<Record, ReadError>| {
                let record = read.map_err(|error| anyhow!("{name}, {error}"))?;
                record.warnings().iter().for_each(|warning| log.note(warning));
                Ok(record.game_after(record.turns().len()).expect("it has that many turns"))
            };
            reader.take(most).map(game).collect()
        }
    };
    some(&name, openings?)
}

/// The first `most` positions of a file with a FEN on each line. There is at least one.
pub(super) fn of_variant(
    path: &Path,
    variant: &Variant,
    most: usize,
) -> Result<Vec<hypergames::Game>> {
    let input = Input::open(path)?;
    let name = input.name.clone();
    let text = read_file(input, "a file of openings", MAX_FEN_FILE_BYTES)?;
    let lines = (1..).zip(text.lines().map(str::trim));
    let lines = lines.filter(|(_, line)| !line.is_empty() && !line.starts_with('#'));
    let game = |(number, line)| {
        variant
            .read_fen(line)
            .map(hypergames::Game::new)
            .with_context(|| format!("{name}, line {number}"))
    };
    some(&name, lines.take(most).map(game).collect::<Result<_>>()?)
}

fn some<G>(name: &str, openings: Vec<G>) -> Result<Vec<G>> {
    ensure!(!openings.is_empty(), "{name} is empty: it holds no opening");
    Ok(openings)
}
