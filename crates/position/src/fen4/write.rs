//! Writes FEN4, on one line and in one spelling.

use crate::piece_code::PieceCode;
use crate::{Position, Setup};
use core::fmt::{self, Display, Formatter, Write};
use core::mem::{replace, take};
use quadrille_geometry::{Color, ColorSet, Square};

impl Display for Position {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        Setup::from(self).fmt(f)
    }
}

impl Display for Setup {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let mut line = Line { bytes: [0; _], length: 0 };
        self.write_header(&mut line)?;
        self.write_extras(&mut line)?;
        let mut squares = &Square::ALL[..];
        for length in [8, 8, 8, 14, 14, 14, 14, 14, 14, 14, 14, 8, 8, 8] {
            let (lower, rank) = squares.split_at(squares.len() - length);
            self.write_rank(&mut line, rank);
            squares = lower;
        }
        // The last rank has no slash after it.
        f.write_str(str::from_utf8(&line.bytes[..line.length - 1]).map_err(|_| fmt::Error)?)
    }
}

/// The [letters](crate::Piece::letters) of each piece code.
static PIECES: [([u8; 4], u8); 256] = {
    let (mut pieces, mut code) = ([([0; 4], 0); 256], 0);
    while code < 256 {
        if let Some(piece) = PieceCode::from_bits(code as u8).piece() {
            pieces[code] = piece.letters();
        }
        code += 1;
    }
    pieces
};

/// The text so far. Handing a formatter its letters one by one would take most of the time.
///
/// The board takes at most 712 bytes, the header 77 and the extras 133.
struct Line {
    bytes: [u8; 1024],
    length: usize,
}

impl Write for Line {
    #[inline]
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.put(text.as_bytes(), text.len());
        Ok(())
    }
}

impl Line {
    /// Adds the first `length` of `bytes`. Copying a fixed number of them is fastest.
    #[inline(always)]
    fn put(&mut self, bytes: &[u8], length: usize) {
        self.bytes[self.length..][..bytes.len()].copy_from_slice(bytes);
        self.length += length;
    }

    #[inline(always)]
    fn push(&mut self, ascii: char) {
        self.put(&[ascii as u8], 1);
    }

    /// Writes a value for each colour, with commas between them, and then `end`.
    #[inline(always)]
    fn per_player(
        &mut self,
        end: char,
        value: impl Fn(&mut Self, Color) -> fmt::Result,
    ) -> fmt::Result {
        for color in Color::ALL {
            value(self, color)?;
            self.push(if color == Color::Green { end } else { ',' });
        }
        Ok(())
    }

    #[inline(always)]
    fn flags(&mut self, colors: ColorSet, [no, yes]: [&str; 2], end: char) -> fmt::Result {
        self.per_player(end, |line, color| {
            line.write_str(if colors.contains(color) { yes } else { no })
        })
    }

    /// Writes a run of up to 14 empty squares, if there are any.
    #[inline(always)]
    fn run(&mut self, length: u8) {
        match length {
            0 => {}
            1..10 => self.put(&[b'0' + length, b','], 2),
            _ => self.put(&[b'1', b'0' + length - 10, b','], 3),
        }
    }
}

impl Setup {
    fn write_header(&self, line: &mut Line) -> fmt::Result {
        line.push(self.turn.letter().to_ascii_uppercase());
        line.push('-');
        for colors in [self.players.out, self.castling[0], self.castling[1]] {
            line.flags(colors, ["0", "1"], '-')?;
        }
        let [red, blue, yellow, green] = self.points.into_array();
        write!(line, "{red},{blue},{yellow},{green}-{}-", self.clock)
    }

    fn write_extras(&self, line: &mut Line) -> fmt::Result {
        let mut separator = '{';
        for (key, colors) in
            [("'resigned':(", self.players.resigned), ("'flagged':(", self.players.flagged)]
        {
            if !colors.is_empty() {
                line.push(replace(&mut separator, ','));
                line.write_str(key)?;
                line.flags(colors, ["null", "true"], ')')?;
            }
        }
        if self.en_passant.iter().any(|(_, skipped)| skipped.is_some()) {
            line.push(replace(&mut separator, ','));
            line.write_str("'enPassant':(")?;
            line.per_player(')', |line, color| match self.en_passant[color] {
                None => line.write_str("''"),
                Some(skipped) => match skipped.step(color.forward()) {
                    Some(pawn) => write!(line, "'{skipped}:{pawn}'"),
                    None => write!(line, "'{skipped}'"),
                },
            })?;
        }
        if separator == ',' { line.write_str("}-") } else { Ok(()) }
    }

    /// Writes one rank, and a slash after it.
    #[inline]
    fn write_rank(&self, line: &mut Line, rank: &[Square]) {
        let (corner, mut empty) = (14 - rank.len(), 0);
        line.put(b"x,x,x,", corner);
        for &square in rank {
            let code = self.pieces.get(square);
            if code.is_empty() {
                empty += 1;
            } else {
                let (letters, length) = &PIECES[code.bits() as usize];
                line.run(take(&mut empty));
                line.put(letters, usize::from(length + 1));
            }
        }
        line.run(empty);
        line.put(b"x,x,x,", corner);
        line.bytes[line.length - 1] = b'/';
    }
}
