//! Reads the fourteen ranks.

use super::cursor::Cursor;
use super::error::{Cause, Fen4Error};
use crate::piece_code::PieceCode;
use crate::{Piece, PieceKind, Setup};
use quadrille_geometry::{Color, Square};

const SIZE: u8 = 14;
const A_SQUARE: &str = "a piece such as rP, a number of empty squares, or x";
const AFTER_BOARD: Cause = Cause::Syntax("the text goes on after the board's 14 ranks");

pub(super) fn read(start: Cursor<'_>, setup: &mut Setup) -> Result<(), Fen4Error> {
    read_ranks(&mut { start }, setup).map_err(|error| {
        // If a rank is missing, the later ones were read at the wrong height, and `error` blames one
        // of those.
        match start.rest().split('/').filter(|rank| !rank.trim().is_empty()).count() {
            ranks @ ..14 => start.fault_until(&start, Cause::TooFewRanks(ranks as u8)),
            _ => error,
        }
    })
}

fn read_ranks(cursor: &mut Cursor<'_>, setup: &mut Setup) -> Result<(), Fen4Error> {
    for rank in (0..SIZE).rev() {
        read_rank(cursor, setup, rank)?;
        cursor.eat('/');
    }
    if cursor.peek().is_some() { Err(cursor.fault(AFTER_BOARD)) } else { Ok(()) }
}

fn read_rank(cursor: &mut Cursor<'_>, setup: &mut Setup, rank: u8) -> Result<(), Fen4Error> {
    let rank_start = *cursor;
    let mut file = 0;
    while !matches!(cursor.peek(), None | Some('/')) {
        // The corners are a third of the items, and nearly always spelt so.
        if matches!((file, rank), (0 | 11, 0..3 | 11..)) && cursor.eat_exactly("x,x,x") {
            file += 3;
            cursor.eat(',');
            continue;
        }
        let start = *cursor;
        if file == SIZE {
            let goes_on = rank == 0 && read_item(&mut { start }, None, rank).is_err();
            let cause = if goes_on { AFTER_BOARD } else { Cause::RankTooLong(rank + 1) };
            return Err(start.fault(cause));
        }
        let square = Square::new(file, rank);
        let (width, piece) = read_item(cursor, square, rank)?;
        if width > SIZE - file {
            return Err(start.fault_until(cursor, Cause::RankTooLong(rank + 1)));
        }
        if let Some(square) = square {
            setup.pieces.set(square, piece);
        }
        file += width;
        cursor.eat(',');
    }
    if file < SIZE {
        return Err(rank_start.fault_until(cursor, Cause::RankTooShort(rank + 1, file)));
    }
    Ok(())
}

/// How many squares the next item fills, and with what. `square` is `None` in a corner.
#[inline(always)]
fn read_item(
    cursor: &mut Cursor<'_>,
    square: Option<Square>,
    rank: u8,
) -> Result<(u8, PieceCode), Fen4Error> {
    let start = *cursor;
    if let Some(run) = cursor.digits() {
        let run = u8::try_from(run).unwrap_or(u8::MAX);
        return if run == 0 { Err(start.expected(A_SQUARE)) } else { Ok((run, PieceCode::EMPTY)) };
    }
    if cursor.eat('x') || cursor.eat('X') {
        return match square {
            Some(square) => Err(start.fault_until(cursor, Cause::Wall(square))),
            None => Ok((1, PieceCode::EMPTY)),
        };
    }

    let grey = cursor.eat('d');
    let owner = cursor.peek().filter(char::is_ascii_lowercase).and_then(Color::from_letter);
    if owner.is_some() {
        cursor.bump();
    }
    let is_kind = |letter: &char| !letter.is_ascii_lowercase() && letter.is_alphabetic();
    let letter = cursor.bump().filter(is_kind).filter(|_| grey || owner.is_some());
    let letter = letter.ok_or_else(|| start.expected(A_SQUARE))?;
    let square = square.ok_or_else(|| start.fault_until(cursor, Cause::PieceInCorner(rank + 1)))?;
    let kind = PieceKind::from_letter(letter)
        .ok_or_else(|| start.fault_until(cursor, Cause::FairyPiece(square)))?;
    let piece = match owner {
        Some(color) if !grey => PieceCode::active(color, kind),
        _ => PieceCode::from_piece(Piece::grey(owner, kind)),
    };
    Ok((1, piece))
}
