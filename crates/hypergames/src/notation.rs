//! Moves as people write them: coordinates, and standard algebraic notation (SAN).

use crate::position::with_state;
use crate::rules::Piece;
use crate::{IllegalMove, Move, Position};
use quadrille_hyperboard::Cell;

impl Position {
    /// The legal move with this text, which is in [coordinates](crate::Variant::move_text) of either
    /// letter case, or in [SAN](Self::san). The long forms `e2-e4` and `Ng1-f3` are read too.
    ///
    /// In coordinates, castling may always be written as the king capturing its rook. It may also be
    /// written as the king's own move, unless that is an ordinary move too.
    ///
    /// ```
    /// let chess = quadrille_hypergames::Variant::built_in("chess").unwrap();
    /// for text in ["g1f3", "Nf3", "Ng1-f3"] {
    ///     assert_eq!(chess.move_text(chess.start().parse_move(text)?), "g1f3");
    /// }
    /// # Ok::<(), quadrille_hypergames::IllegalMove>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If no legal move has that text, or if several have.
    pub fn parse_move(&self, text: &str) -> Result<Move, IllegalMove> {
        let moves = self.legal_moves();
        let bare = text.trim().trim_end_matches(['+', '#', '!', '?']);
        let bare = bare.trim_end_matches("e.p.").trim_end().replace(['–', '—'], "-");
        // `B2d4` could be a bishop's move or the move from b2. The bishop's move comes first.
        let by_coordinates = self.read_coordinates(&bare, &moves);
        if let Some(mv) = by_coordinates.filter(|_| !bare.starts_with(char::is_uppercase)) {
            return Ok(mv);
        }
        match (by_coordinates, &self.read_san(&bare, &moves)[..]) {
            (_, &[mv]) | (Some(mv), _) => Ok(mv),
            (None, []) => Err(IllegalMove::new(text)),
            (None, &[first, second, ..]) => {
                let choices = Some([first, second].map(|mv| self.san(mv)));
                Err(IllegalMove { text: text.into(), choices })
            }
        }
    }

    /// A legal move in standard algebraic notation, such as `Nbd2`, `exd8=Q+` or `O-O`. On a board
    /// whose cells have no [names](crate::hyperboard::Shape::has_names), the text is the coordinates,
    /// with `+` or `#` after a check.
    ///
    /// ```
    /// let chess = quadrille_hypergames::Variant::built_in("chess").unwrap();
    /// let position = chess.read_fen("k7/8/1K6/8/8/8/8/7R w")?;
    /// assert_eq!(position.san(position.parse_move("h1h8")?), "Rh8#");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Panics
    ///
    /// This may panic if the move is not legal.
    pub fn san(&self, mv: Move) -> String {
        let mut text = self.shortest_san(mv).unwrap_or_else(|| self.variant().move_text(mv));
        let after = self.after(mv);
        if after.in_check() {
            text.push(if after.is_checkmate() { '#' } else { '+' });
        }
        text
    }

    /// The shortest SAN that can mean no other move than `mv`.
    fn shortest_san(&self, mv: Move) -> Option<String> {
        let shape = Some(self.variant().shape()).filter(|shape| shape.has_names())?;
        let moves = self.legal_moves();
        let is_clear = |text: &String| self.read_san(text, &moves) == [mv];
        if mv.castles {
            return ["O-O", "O-O-O"].map(String::from).into_iter().find(is_clear);
        }
        let letter = self.piece_at(mv.from)?.to_ascii_uppercase();
        let is_pawn = letter == 'P' && self.is_pawn(mv.from);
        let piece = if is_pawn { String::new() } else { letter.into() };
        let takes = if self.captured_by(mv).is_some() { "x" } else { "" };
        let promotion = mv.promotion().map_or(String::new(), |letter| format!("={letter}"));
        let (from, to) = (shape.name(mv.from), shape.name(mv.to));
        let (file, rank) = from.split_at(1);
        let origins = ["", file, rank, &from];
        origins.map(|it| format!("{piece}{it}{takes}{to}{promotion}")).into_iter().find(is_clear)
    }

    fn is_pawn(&self, cell: Cell) -> bool {
        with_state!(&self.width, |state| state.kind_at(cell).is_some_and(|kind| kind.is_pawn))
    }

    /// Where a castling move's king ends, and where its rook starts.
    fn castling_cells(&self, mv: Move) -> Option<[Cell; 2]> {
        with_state!(&self.width, |state| state.castle_of(mv).map(|it| [it.king[1], it.rook[0]]))
    }

    fn read_coordinates(&self, text: &str, moves: &[Move]) -> Option<Move> {
        let shape = self.variant().shape();
        let text = if shape.has_names() { text.replacen('-', "", 1) } else { text.into() };
        let is_named = |mv| self.variant().move_text(mv).eq_ignore_ascii_case(&text);
        // Writing every move's text is slow, so first keep the moves whose origin begins the text.
        let starts = |mv: &Move| {
            let name = shape.name(mv.from);
            text.get(..name.len()).is_some_and(|start| start.eq_ignore_ascii_case(&name))
        };
        let groups = moves.chunk_by(|a, b| a.from == b.from).filter(|group| starts(&group[0]));
        let has_other_name = |&mv: &Move| {
            self.castling_cells(mv).into_iter().flatten().any(|to| is_named(Move { to, ..mv }))
        };
        let mut own = groups.flatten().copied();
        own.clone().find(|&mv| is_named(mv)).or_else(|| own.find(has_other_name))
    }

    /// The `moves` that `text` could mean as SAN.
    fn read_san(&self, text: &str, moves: &[Move]) -> Vec<Move> {
        let moves = moves.iter().copied();
        let castling = text.replace(['0', 'o'], "O");
        if castling == "O-O" || castling == "O-O-O" {
            let is_short =
                |mv: Move| self.castling_cells(mv).is_some_and(|[_, rook]| rook > mv.from);
            return moves.filter(|&mv| mv.castles && is_short(mv) == (castling == "O-O")).collect();
        }
        let Some(san) = San::read(text, self) else { return Vec::new() };
        moves.filter(|&mv| san.fits(mv, self)).collect()
    }
}

/// The parts of a move in SAN, other than castling.
struct San<'a> {
    /// The capital letter of the moving piece, if the text names it.
    piece: Option<char>,
    /// The text between the piece and the destination: all, part or none of the origin, and then
    /// perhaps `x` or `-`.
    origin: &'a str,
    to: Cell,
    promotion: Option<char>,
}

impl<'a> San<'a> {
    fn read(mut text: &'a str, position: &Position) -> Option<Self> {
        let (rules, shape) = (&position.variant().rules, position.variant().shape());
        if !shape.has_names() || !text.is_ascii() {
            return None;
        }
        let capital = |letter| rules.piece_or_alias(letter).map(Piece::letter).map(char::from);
        let mut promotion = None;
        if let Some(letter) = text.chars().next_back().filter(char::is_ascii_alphabetic) {
            promotion = Some(capital(letter)?);
            text = text[..text.len() - 1].trim_end_matches('=');
        }
        let (mut origin, to) = text.split_at(text.rfind(|it: char| !it.is_ascii_digit())?);
        let is_file = |letter: char| ('a'..='z').take(shape.lengths()[0]).any(|it| it == letter);
        let to = shape.parse_cell(to).ok().filter(|_| to.starts_with(is_file))?;
        // A small letter, as in `nf3`, names a piece only if the board has no such file.
        let piece = origin.chars().next().filter(|&it| !is_file(it)).and_then(capital);
        if piece.is_some() {
            origin = &origin[1..];
        }
        Some(Self { piece, origin, to, promotion })
    }

    fn fits(&self, mv: Move, position: &Position) -> bool {
        if mv.to != self.to || mv.castles || mv.promotion() != self.promotion {
            return false;
        }
        let (from, takes) =
            (position.variant().shape().name(mv.from), position.captured_by(mv).is_some());
        let letter = position.piece_at(mv.from).map(|it| it.to_ascii_uppercase());
        let (file, rank) = from.split_at(1);
        let is_origin = |origin: &str| match self.piece {
            Some(_) => self.piece == letter && ["", file, rank, &from].contains(&origin),
            None if origin == from => true,
            // A pawn's capture must name the pawn's file.
            None => {
                (letter == Some('P') || position.is_pawn(mv.from))
                    && (origin == file || origin.is_empty() && !takes)
            }
        };
        // On a wide board `x` is also a file, so the origin is tried with and without its last
        // character.
        let signs: &[char] = if takes { &['x', ':', '-'] } else { &['-'] };
        is_origin(self.origin) || self.origin.strip_suffix(signs).is_some_and(is_origin)
    }
}
