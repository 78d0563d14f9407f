//! `quadrille board attacks` and `quadrille board show`.

use super::options::{Board, BoardArgs, PieceArgs, cells, position};
use anyhow::{Context, Result, ensure};
use quadrille::hyperboard::{Cell, CellSet, MAX_CELLS, Movement};
use quadrille::hypergames::Side;
use quadrille::picture::BoardPicture;
use std::collections::HashMap;
use std::io::Write;

type AnySet = CellSet<{ MAX_CELLS / 64 }>;

#[derive(Clone, Copy, clap::ValueEnum)]
pub(crate) enum Format {
    /// A grid of letters
    Text,
    /// A picture
    Svg,
    /// The position's text, as --fen takes it
    Fen,
}

/// What stands on a board, and what the chosen piece attacks.
#[derive(Default)]
struct Scene {
    letters: HashMap<Cell, char>,
    at: Option<Cell>,
    attacked: AnySet,
    checked: Option<Cell>,
    fen: Option<String>,
}

fn scene(board: &Board, args: &PieceArgs) -> Result<Scene> {
    let shape = board.attacks().shape();
    let at = args.at.as_deref().map(|text| shape.parse_cell(text)).transpose().context("--at")?;
    let mut scene = Scene { at, ..Scene::default() };
    match board {
        Board::Game(game) => {
            let position = position(game, args.fen.as_deref())?;
            scene.checked = position.king(position.turn()).filter(|_| position.in_check());
            scene.fen = Some(position.to_string());
            scene.letters =
                shape.cells().filter_map(|cell| Some((cell, position.piece_at(cell)?))).collect();
            if let Some(at) = at {
                ensure!(
                    position.piece_at(at).is_some(),
                    "--at: there is no piece on {}",
                    shape.name(at)
                );
                scene.attacked = position.attacks_from(at).into_iter().collect();
            }
        }
        Board::Bare(attacks) => {
            let occupied = cells(shape, args.occupied.as_deref()).context("--occupied")?;
            scene.letters = occupied.iter().map(|&cell| (cell, 'o')).collect();
            if let Some(at) = at {
                let name =
                    args.piece.as_deref().context("--at needs --piece on a board with no game")?;
                let piece = name
                    .parse()
                    .and_then(|movement: Movement| attacks.piece(&movement))
                    .context("--piece")?;
                scene.attacked = attacks.of(&piece, at, &occupied.into_iter().collect());
                scene.letters.insert(at, '@');
            }
        }
    }
    Ok(scene)
}

pub(super) fn attacks(board: &BoardArgs, piece: &PieceArgs, out: &mut impl Write) -> Result<()> {
    let board = board.board()?;
    let shape = board.attacks().shape();
    let mut cells: Vec<Cell> = scene(&board, piece)?.attacked.iter().collect();
    cells.sort_by_cached_key(|&cell| shape.coordinates(cell));
    Ok(cells.into_iter().try_for_each(|cell| writeln!(out, "{}", shape.coordinate_text(cell)))?)
}

pub(super) fn draw(
    board: &BoardArgs,
    piece: &PieceArgs,
    format: Format,
    out: &mut impl Write,
) -> Result<()> {
    let board = board.board()?;
    let scene = scene(&board, piece)?;
    let glyph = |cell| match (scene.letters.get(&cell), scene.attacked.contains(cell)) {
        (Some(&letter), true) => [letter, '*'],
        (Some(&letter), false) => [letter, ' '],
        (None, true) => ['*', ' '],
        (None, false) => ['.', ' '],
    };
    let text = match format {
        Format::Text => board.attacks().shape().diagram(glyph),
        Format::Svg => picture(&board, &scene).to_string(),
        Format::Fen => scene.fen.context("--format fen needs --game")?,
    };
    Ok(writeln!(out, "{text}")?)
}

fn picture<'a>(board: &'a Board, scene: &Scene) -> BoardPicture<'a> {
    let mut picture = BoardPicture::new(board.attacks().shape());
    for (&cell, &letter) in &scene.letters {
        let side = if letter.is_ascii_lowercase() { Side::Black } else { Side::White };
        picture = match board {
            Board::Game(game) => match game.piece(letter, cell).and_then(|piece| piece.role()) {
                Some(role) => picture.with_piece(cell, side, role),
                None => picture.with_fairy_piece(cell, side, letter.to_ascii_uppercase()),
            },
            Board::Bare(_) => picture.with_fairy_piece(cell, side, ' '),
        };
    }
    if let Some(at) = scene.at {
        picture = picture.with_attacks(at, &scene.attacked);
    }
    scene.checked.into_iter().fold(picture, BoardPicture::with_check)
}
