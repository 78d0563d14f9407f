//! Positions, from and to links and the editor.

use super::board::{piece, piece_index};
use super::seat;
use crate::engine::geometry::{ByColor, CastlingSide, Color, ColorSet, Square};
use crate::engine::pgn4::{parse_rule_variants, rule_variants};
use crate::engine::position::{Mode, PieceKind, Position, Rules, Setup, Start};
use crate::messages::{Draft, DraftPlayer, Origin, Result};

pub(crate) fn starts() -> Vec<(String, String)> {
    let name = |start| match start {
        Start::Modern | Start::Classic => format!("{start:?}"),
        _ => format!("{start:?}").to_uppercase(),
    };
    Start::ALL.iter().map(|&start| (name(start), start.alias().into())).collect()
}

fn rules(mode: Mode, list: Option<&str>) -> Result<Rules> {
    Ok(list.map_or(Ok(Rules::new(mode)), |list| parse_rule_variants(mode, list))?)
}

pub(super) fn position(Origin { fen, mode, rules: list }: &Origin) -> Result<Position> {
    let setup: Setup = fen.parse().map_err(|error| format!("in the FEN4, {error}"))?;
    let mode = mode.as_deref().map_or(Ok(setup.likely_mode()), str::parse)?;
    Ok(setup.build(rules(mode, list.as_deref())?)?)
}

pub(super) fn origin(position: &Position) -> Origin {
    let (mode, rules) = (position.mode(), position.rules());
    Origin {
        fen: position.to_string(),
        mode: Some(mode.to_string()),
        rules: (rules != Rules::new(mode)).then(|| rule_variants(rules)),
    }
}

pub(crate) fn draft(from: &Origin) -> Result<Draft> {
    let position = position(from)?;
    let placed =
        |square: Square| Some((square.grid_index(), piece_index(position.piece_at(square)?)));
    let player = |color| DraftPlayer {
        castling: CastlingSide::ALL.map(|side| position.has_castling_right(color, side)),
        points: position.points()[color],
        resigned: (position.resigned() | position.flagged()).contains(color),
    };
    Ok(Draft {
        mode: position.mode().to_string(),
        rules: origin(&position).rules,
        pieces: Square::ALL.into_iter().filter_map(placed).collect(),
        turn: position.turn().index(),
        players: Color::ALL.map(player),
    })
}

pub(crate) fn arrange(draft: &Draft) -> Result<Origin> {
    let mode: Mode = draft.mode.parse()?;
    let (mut setup, mut kingless) = (Setup::empty().with_turn(seat(draft.turn)?), ColorSet::ALL);
    for &(cell, index) in &draft.pieces {
        let placed = Square::from_grid_index(cell).zip(piece(index));
        let (square, piece) = placed.ok_or("there is no such square or piece")?;
        setup = setup.with_piece(square, piece);
        if let Some(color) = piece.color().filter(|_| piece.kind() == PieceKind::King) {
            kingless = kingless.without(color);
        }
    }
    let those = |test: &dyn Fn(&DraftPlayer) -> bool| {
        Color::ALL.into_iter().filter(|color| test(&draft.players[color.index()])).collect()
    };
    for (index, side) in CastlingSide::ALL.into_iter().enumerate() {
        setup = setup.with_castling(side, those(&|player| player.castling[index]));
    }
    if mode == Mode::FreeForAll {
        let points = ByColor::from_fn(|color| draft.players[color.index()].points);
        setup =
            setup.with_out(kingless).with_resigned(those(&|it| it.resigned)).with_points(points);
    }
    let position = setup.build(rules(mode, draft.rules.as_deref())?)?;
    match position.is_over() {
        true => Err("at least two players need a king, and must not have resigned".into()),
        false => Ok(origin(&position)),
    }
}
