//! Game files: their keys, and the checks that turn them into rules.

mod castling;
mod pawns;
mod pieces;
mod setup;

use crate::error::AtKey;
use crate::hyperboard::{Attacks, Cell, Method, Shape};
use crate::rules::{Layout, Rules};
use crate::{GameError, GameErrorKind};
use serde::Deserialize;
use std::collections::{BTreeMap, BTreeSet};

/// The longest game file that is read: 256 KiB.
pub const MAX_FILE_BYTES: usize = 256 * 1024;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    shape: Vec<usize>,
    #[serde(default)]
    wrap: Vec<usize>,
    #[serde(default)]
    holes: Vec<String>,
    pieces: BTreeMap<String, String>,
    #[serde(default)]
    pawns: pawns::Section,
    setup: setup::Section,
    #[serde(default)]
    castling: Vec<castling::Section>,
}

pub(crate) fn read(text: &str, method: Option<Method>) -> Result<(Rules, Layout), GameError> {
    if text.len() > MAX_FILE_BYTES {
        return Err(GameError::new(
            "the file",
            format!("it may be {} KiB at most", MAX_FILE_BYTES / 1024),
        )
        .of_kind(GameErrorKind::TooLong));
    }
    let file = parse(text)?;
    let shape = Shape::new(&file.shape).at("shape")?.with_wraps(&file.wrap).at("wrap")?;
    let mut holes = BTreeSet::<Cell>::new();
    for block in file.holes.iter().collect::<BTreeSet<_>>() {
        holes.extend(shape.parse_cells(block).at("holes")?);
    }
    let shape = shape.with_holes(holes);

    // Everything is checked before the large tables are built.
    let pieces = pieces::check(&file.pieces, &shape)?;
    let promotions = file.pawns.check(&shape, &pieces)?;
    let mirror = |cell| file.pawns.mirror(&shape, cell);
    let castles = castling::castles(&file.castling, &shape, &pieces, &mirror)?;
    let layout = file.setup.layout(&shape, &pieces, &castles, &mirror)?;

    let attacks =
        method.map_or_else(|| Attacks::new(&shape), |method| Attacks::with_method(&shape, method));
    let (kinds, powers) = pieces.compile(&attacks);
    let (pawns, en_passant) = (file.pawns.tables(&shape), file.pawns.en_passant);
    Ok((Rules { attacks, kinds, powers, pawns, promotions, en_passant, castles }, layout))
}

fn parse(text: &str) -> Result<File, GameError> {
    // What a word processor or a web page does to a text; none of it has another meaning here.
    let text = text.trim_start_matches('\u{feff}').replace(['“', '”'], "\"").replace('\u{a0}', " ");
    toml::from_str(&text).map_err(|error| {
        let start = error
            .span()
            .filter(|span| span.end > 0)
            .map(|span| text.floor_char_boundary(span.start));
        let line = start.map(|start| text[..start].matches('\n').count() + 1);
        let place = line.map_or("the file".into(), |line| {
            format!("line {line}, `{:.50}`", text.lines().nth(line - 1).unwrap_or_default().trim())
        });
        GameError::new(place, error.message()).of_kind(GameErrorKind::Syntax { line })
    })
}
