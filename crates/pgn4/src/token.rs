//! The text of one turn, taken apart but not yet played.

use crate::MoveError;
use crate::game::Action;
use crate::geometry::{CastlingSide, Square};
use crate::position::PieceKind;
use std::fmt::{self, Write};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Token {
    pub(crate) body: Body,
    pub(crate) marks: Marks,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Body {
    Piece(PieceMove),
    Castle(CastlingSide),
    /// `D`.
    Draw,
    /// The marks alone: `R`, `T#`, `#`, `S`.
    Nothing,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct PieceMove {
    pub(crate) piece: Option<PieceKind>,
    pub(crate) from: Square,
    pub(crate) separator: Option<char>,
    pub(crate) victim: Option<PieceKind>,
    pub(crate) to: Square,
    pub(crate) promotion: Option<PieceKind>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Marks {
    pub(crate) checks: u8,
    /// `R` or `T`, which comes before the move if there is one.
    pub(crate) leaving: Option<Action>,
    pub(crate) mate: bool,
    pub(crate) stalemate: bool,
}

impl Token {
    pub(crate) fn parse(text: &str) -> Result<Self, MoveError> {
        if !text.is_ascii() {
            let plain = |c| match c {
                '\u{2010}'..='\u{2015}' | '\u{2212}' => Some('-'),
                '×' => Some('x'),
                _ => Some(c).filter(char::is_ascii),
            };
            return Self::parse(
                &text.chars().map(plain).collect::<Option<String>>().ok_or(MoveError::Malformed)?,
            );
        }
        let (body, rest) = match text.as_bytes() {
            [b'O', b'-', b'O', b'-', b'O', rest @ ..]
            | [b'0', b'-', b'0', b'-', b'0', rest @ ..] => {
                (Body::Castle(CastlingSide::Queenside), rest)
            }
            [b'O', b'-', b'O', rest @ ..] | [b'0', b'-', b'0', rest @ ..] => {
                (Body::Castle(CastlingSide::Kingside), rest)
            }
            [b'D'] => (Body::Draw, &[][..]),
            rest @ ([b'R' | b'T'] | [b'R' | b'T', b'#' | b'S'] | [b'#' | b'S']) => {
                (Body::Nothing, rest)
            }
            text => piece_move(text).map(|(written, rest)| (Body::Piece(written), rest))?,
        };
        Ok(Self { body, marks: marks(rest)? })
    }
}

fn piece_move(text: &[u8]) -> Result<(PieceMove, &[u8]), MoveError> {
    let (piece, rest) = kind(text);
    let (from, rest) = square(rest)?;
    let (separator, rest) = match rest {
        [separator @ (b'-' | b'x'), rest @ ..] => (Some(char::from(*separator)), rest),
        _ => (None, rest),
    };
    let (victim, rest) = kind(rest);
    let (to, rest) = square(rest)?;
    let (promotion, rest) = match rest {
        // After a king's move, a bare `R` is a resignation.
        [b'=', letter, rest @ ..]
        | [letter @ (b'a'..=b'z' | b'Q' | b'B' | b'N' | b'D'), rest @ ..] => {
            (Some(kind(&[letter.to_ascii_uppercase()]).0.ok_or(MoveError::Malformed)?), rest)
        }
        _ => (None, rest),
    };
    Ok((PieceMove { piece, from, separator, victim, to, promotion }, rest))
}

fn kind(text: &[u8]) -> (Option<PieceKind>, &[u8]) {
    match text.first().and_then(|&letter| PieceKind::from_letter(letter.into())) {
        Some(kind) => (Some(kind), &text[1..]),
        None => (None, text),
    }
}

fn square(text: &[u8]) -> Result<(Square, &[u8]), MoveError> {
    let (file, rank, rest) = match text {
        [file @ b'a'..=b'z', tens @ b'1'..=b'9', ones @ b'0'..=b'9', rest @ ..] => {
            (file, 10 * (tens - b'0') + (ones - b'0'), rest)
        }
        [file @ b'a'..=b'z', ones @ b'1'..=b'9', rest @ ..] => (file, ones - b'0', rest),
        _ => return Err(MoveError::Malformed),
    };
    Ok((Square::new(file - b'a', rank - 1).ok_or(MoveError::OffBoard)?, rest))
}

fn marks(text: &[u8]) -> Result<Marks, MoveError> {
    let mut marks = Marks::default();
    for mark in text {
        match mark {
            b'+' if marks.checks < 3 => marks.checks += 1,
            b'#' => marks.mate = true,
            b'S' => marks.stalemate = true,
            b'R' if marks.leaving.is_none() => marks.leaving = Some(Action::Resign),
            b'T' if marks.leaving.is_none() => marks.leaving = Some(Action::Flag),
            _ => return Err(MoveError::Malformed),
        }
    }
    Ok(marks)
}

impl fmt::Display for Token {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.body {
            Body::Piece(PieceMove { piece, from, separator, victim, to, promotion }) => {
                piece.map_or(Ok(()), |kind| f.write_char(kind.letter()))?;
                write!(f, "{from}")?;
                separator.map_or(Ok(()), |separator| f.write_char(separator))?;
                victim.map_or(Ok(()), |kind| f.write_char(kind.letter()))?;
                write!(f, "{to}")?;
                promotion.map_or(Ok(()), |kind| write!(f, "={}", kind.letter()))?;
            }
            Body::Castle(CastlingSide::Kingside) => f.write_str("O-O")?,
            Body::Castle(CastlingSide::Queenside) => f.write_str("O-O-O")?,
            Body::Draw => f.write_str("D")?,
            Body::Nothing => {}
        }
        self.marks.fmt(f)
    }
}

impl fmt::Display for Marks {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let leaving =
            self.leaving.map_or("", |action| if action == Action::Resign { "R" } else { "T" });
        let (mate, stalemate) = (&"#"[..self.mate.into()], &"S"[..self.stalemate.into()]);
        write!(f, "{}{leaving}{mate}{stalemate}", &"+++"[..self.checks.into()])
    }
}
