//! The parts of a move in standard algebraic notation, and the legal moves that fit them.

use crate::Move;
use crate::rules::{Piece, Rules};
use crate::state::State;
use arrayvec::ArrayVec;
use quadrille_hyperboard::Cell;
use std::num::NonZeroU8;

/// A move other than castling.
pub(crate) struct San {
    /// The capital letter of the moving piece, if the text names it.
    piece: Option<u8>,
    /// On a wide board `x` is also a file, so the text before the destination is read both with and
    /// without its last character.
    origins: [Option<Origin>; 2],
    to: Cell,
    promotion: Option<NonZeroU8>,
}

/// All, part or none of a cell's name, and whether the sign of a capture follows it.
#[derive(Clone, Copy)]
struct Origin {
    file: Option<usize>,
    rank: Option<usize>,
    takes: bool,
}

impl Origin {
    fn read(text: &str, takes: bool) -> Option<Self> {
        let file = text.bytes().next().filter(u8::is_ascii_lowercase);
        let rank = match &text[usize::from(file.is_some())..] {
            "" => None,
            digits if digits.starts_with(['0', '+']) => return None,
            digits => Some(digits.parse::<usize>().ok()? - 1),
        };
        Some(Self { file: file.map(|file| usize::from(file - b'a')), rank, takes })
    }

    fn is_whole(&self) -> bool {
        self.file.is_some() && self.rank.is_some()
    }
}

impl San {
    pub(crate) fn read(mut text: &str, rules: &Rules) -> Option<Self> {
        let shape = rules.shape();
        if !shape.has_names() || !text.is_ascii() {
            return None;
        }
        let capital = |letter| rules.piece_or_alias(letter).map(Piece::letter);
        let mut promotion = None;
        if let Some(letter) = text.chars().next_back().filter(char::is_ascii_alphabetic) {
            promotion = NonZeroU8::new(capital(letter)?);
            text = text[..text.len() - 1].trim_end_matches('=');
        }
        let (mut origin, to) = text.split_at(text.bytes().rposition(|it| !it.is_ascii_digit())?);
        let is_file = |letter: char| {
            letter.is_ascii_lowercase() && (letter as usize - 'a' as usize) < shape.lengths()[0]
        };
        let to = shape.parse_cell(to).ok().filter(|_| to.starts_with(is_file))?;
        // A small letter, as in `nf3`, names a piece only if the board has no such file.
        let piece = origin.chars().next().filter(|&it| !is_file(it)).and_then(capital);
        if piece.is_some() {
            origin = &origin[1..];
        }
        let before_a_sign = origin.strip_suffix(['x', ':', '-']);
        let before_a_sign = before_a_sign.and_then(|it| Origin::read(it, !origin.ends_with('-')));
        Some(Self { piece, origins: [Origin::read(origin, false), before_a_sign], to, promotion })
    }

    /// The first two legal moves that fit.
    pub(crate) fn moves<const W: usize>(
        &self,
        rules: &Rules,
        state: &State<W>,
    ) -> ArrayVec<Move, 2> {
        let mut moves = ArrayVec::new();
        let has_whole_origin = self.origins.iter().flatten().any(Origin::is_whole);
        for (kind, sets) in rules.kinds_of(state.turn).zip(&state.kinds) {
            let letter = kind.piece.letter();
            // Only a pawn may go without both its letter and its whole cell.
            let is_pawn = letter == b'P' || kind.is_pawn;
            if !self.piece.map_or(is_pawn || has_whole_origin, |piece| piece == letter) {
                continue;
            }
            for from in &sets[state.turn as usize] {
                let mv = Move { promotion: self.promotion, ..Move::new(from, self.to) };
                let fits = |it: &Origin| {
                    (self.piece.is_some() || it.is_whole() || is_pawn && it.rank.is_none())
                        && self.fits(it, mv, rules, state)
                };
                if self.origins.iter().flatten().any(fits) && state.is_legal(mv) {
                    _ = moves.try_push(mv);
                }
            }
        }
        moves
    }

    #[inline(always)]
    fn fits<const W: usize>(
        &self,
        origin: &Origin,
        mv: Move,
        rules: &Rules,
        state: &State<W>,
    ) -> bool {
        let is_on = |axis, named: Option<usize>| {
            named.is_none_or(|named| named == rules.shape().coordinate(mv.from, axis))
        };
        let takes = || state.captured_by(mv).is_some();
        // A pawn's capture must name the pawn's file.
        let may_take = self.piece.is_some() || origin.file.is_some();
        is_on(0, origin.file)
            && is_on(1, origin.rank)
            && (!origin.takes || takes())
            && (may_take || !takes())
    }
}
