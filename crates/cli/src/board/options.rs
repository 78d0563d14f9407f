//! The options that name a board, a game and a piece.

use crate::input::Input;
use crate::terminal::note;
use anyhow::{Context, Result, anyhow};
use quadrille::hyperboard::{Attacks, Cell, Method, Shape};
use quadrille::hypergames::{MAX_FILE_BYTES, Position, Variant};
use quadrille::pgn4::read_text_and_warning;
use std::io::ErrorKind;
use std::path::Path;

#[derive(clap::Args)]
pub(crate) struct BoardArgs {
    /// The lengths of the axes, such as 4x4x4
    #[arg(long, required_unless_present = "game")]
    shape: Option<String>,
    /// The axes whose ends are joined, counted from 0, such as 0,1
    #[arg(long, value_name = "AXES")]
    wrap: Option<String>,
    /// The cells that are missing, such as '1,1;2,2'
    #[arg(long, value_name = "CELLS")]
    holes: Option<String>,
    /// A built-in game or a game file, in place of a shape
    #[arg(long, value_name = "NAME|FILE", conflicts_with_all = ["shape", "wrap", "holes"])]
    game: Option<String>,
    /// How to find attacks: slices, magic, shells, rays, spans, lines, strips or sweep [default: the fastest]
    #[arg(long, value_name = "NAME")]
    backend: Option<Method>,
}

#[derive(clap::Args)]
pub(crate) struct PositionArgs {
    /// A built-in game (see `quadrille board games`), a game file, or - for standard input
    #[arg(long, value_name = "NAME|FILE")]
    game: String,
    /// The position, as a FEN [default: the start]
    #[arg(long, value_name = "TEXT")]
    fen: Option<String>,
    /// How to find attacks: slices, magic, shells, rays, spans, lines, strips or sweep [default: the fastest]
    #[arg(long, value_name = "NAME")]
    backend: Option<Method>,
}

impl PositionArgs {
    pub(super) fn position(&self) -> Result<Position> {
        position(&load_variant(&self.game, self.backend)?, self.fen.as_deref())
    }
}

#[derive(clap::Args)]
pub(crate) struct PieceArgs {
    /// The piece, such as queen, unicorn, knight, 'rook+leaper(1,3)', 'rider(2,4)' or 'betza(gQ)'
    #[arg(long, value_name = "NAME", requires = "at", conflicts_with = "game")]
    pub(super) piece: Option<String>,
    /// The piece's cell, as coordinates from 0 such as 0,1,2
    #[arg(long, value_name = "CELL")]
    pub(super) at: Option<String>,
    /// The other pieces' cells, such as '1,1,2;2,2,2'
    #[arg(long, value_name = "CELLS", conflicts_with = "game")]
    pub(super) occupied: Option<String>,
    /// The game's position, as a FEN [default: the start]
    #[arg(long, value_name = "TEXT", conflicts_with = "shape")]
    pub(super) fen: Option<String>,
}

impl BoardArgs {
    /// The board's attack tables, and the variant if `--game` names one.
    pub(super) fn board(&self) -> Result<(Attacks, Option<Variant>)> {
        if let Some(name) = &self.game {
            let variant = load_variant(name, self.backend)?;
            return Ok((variant.attacks().clone(), Some(variant)));
        }
        let shape: Shape = self.shape.as_deref().unwrap_or_default().parse().context("--shape")?;
        let axis = |text: &str| {
            text.trim().parse().with_context(|| {
                format!("--wrap: `{text:.40}` is no axis; expected numbers from 0 such as 0,1")
            })
        };
        let wraps = listed(self.wrap.as_deref(), ',').map(axis).collect::<Result<Vec<usize>>>()?;
        let shape = shape.with_wraps(&wraps).context("--wrap")?;
        let holes = cells(&shape, self.holes.as_deref()).context("--holes")?;
        let attacks = Attacks::with_method(&shape.with_holes(holes), self.backend);
        warn_of_stand_in(self.backend, &attacks);
        Ok((attacks, None))
    }
}

fn listed(list: Option<&str>, separator: char) -> impl Iterator<Item = &str> {
    list.unwrap_or_default().split(separator).filter(|item| !item.trim().is_empty())
}

/// Reads a list of cells that are separated by semicolons.
pub(super) fn cells(shape: &Shape, list: Option<&str>) -> Result<Vec<Cell>> {
    let mut cells = std::collections::BTreeSet::new();
    for item in listed(list, ';') {
        cells.extend(shape.parse_cells(item).with_context(|| format!("`{:.40}`", item.trim()))?);
    }
    Ok(cells.into_iter().collect())
}

fn warn_of_stand_in(asked: Option<Method>, attacks: &Attacks) {
    if let Some(asked) = asked.filter(|&asked| asked != attacks.method()) {
        note(format_args!(
            "warning: using {} in place of {asked} for this shape on this CPU",
            attacks.method()
        ));
    }
}

pub(super) fn built_in_file(name: &str) -> Result<&'static str> {
    let names = || Variant::built_in_files().map(|(name, _)| name).collect::<Vec<_>>().join(", ");
    let found = Variant::built_in_files().find(|(known, _)| known.eq_ignore_ascii_case(name));
    found
        .map(|(_, file)| file)
        .with_context(|| format!("`{name}` is none of the built-in games ({})", names()))
}

pub(crate) fn read_file(Input { bytes, name }: Input, what: &str, most: usize) -> Result<String> {
    let (text, warning) =
        read_text_and_warning(bytes, most).map_err(|error| match error.kind() {
            ErrorKind::FileTooLarge => anyhow!("{name}: {what} may be {} KiB at most", most / 1024),
            _ => anyhow!("cannot read {name}: {error}"),
        })?;
    if let Some(warning) = warning {
        note(format_args!("warning: {name}, {warning}"));
    }
    Ok(text)
}

pub(crate) fn load_variant(name: &str, method: Option<Method>) -> Result<Variant> {
    let text = match built_in_file(name) {
        Ok(file) => file.into(),
        Err(unknown) => read_file(
            Input::open(Path::new(name)).context(unknown)?,
            "a game file",
            MAX_FILE_BYTES,
        )?,
    };
    let variant = Variant::from_toml(&text, method).with_context(|| name.to_string())?;
    warn_of_stand_in(method, variant.attacks());
    Ok(variant)
}

pub(crate) fn position(variant: &Variant, fen: Option<&str>) -> Result<Position> {
    Ok(fen.map_or_else(|| Ok(variant.start()), |fen| variant.read_fen(fen))?)
}
