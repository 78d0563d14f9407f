//! Moves as people write them: coordinates, and standard algebraic notation (SAN).

use crate::position::with_state;
use crate::san::San;
use crate::{IllegalMove, Move, Position, Variant};
use arrayvec::ArrayVec;
use quadrille_hyperboard::Cell;
use std::borrow::Cow;
use std::num::NonZeroU8;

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
        let bare = text.trim().trim_end_matches(['+', '#', '!', '?']);
        let bare = plain_dashes(bare.strip_suffix("e.p.").unwrap_or(bare).trim_end());
        // `B2d4` could be a bishop's move or the move from b2. The bishop's move comes first.
        let by_coordinates = self.read_coordinates(&bare);
        if let Some(mv) = by_coordinates.filter(|_| !bare.starts_with(char::is_uppercase)) {
            return Ok(mv);
        }
        match (by_coordinates, &self.read_san(&bare)[..]) {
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

    /// A move of this position, or of one that follows from it, as UCI writes it. That is in
    /// [coordinates](Variant::move_text), but where the rook may start anywhere, castling is always the
    /// king capturing its rook.
    ///
    /// ```
    /// let chess960 = quadrille_hypergames::Variant::built_in("chess960").unwrap();
    /// let position = chess960.read_fen("4k3/8/8/8/8/8/8/4K2R w K")?;
    /// assert_eq!(position.uci_text(position.parse_move("O-O")?), "e1h1");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn uci_text(&self, mv: Move) -> String {
        let rook = with_state!(&self.width, |state| {
            state.castle_of(mv).filter(|castle| castle.is_free).map(|castle| castle.rook[0])
        });
        self.variant().move_text(Move { to: rook.unwrap_or(mv.to), ..mv })
    }

    /// The shortest SAN that can mean no other move than `mv`.
    fn shortest_san(&self, mv: Move) -> Option<String> {
        let shape = Some(self.variant().shape()).filter(|shape| shape.has_names())?;
        let is_clear = |text: &String| self.read_san(text)[..] == [mv];
        if mv.castles {
            return ["O-O", "O-O-O"].map(String::from).into_iter().find(is_clear);
        }
        let letter = self.piece_at(mv.from)?.to_ascii_uppercase();
        let is_pawn = letter == 'P' && self.is_pawn(mv.from);
        let takes = if self.captured_by(mv).is_some() { "x" } else { "" };
        let (from, to) = (shape.name(mv.from), shape.name(mv.to));
        let (file, rank) = from.split_at(1);
        let with_origin = |origin| {
            let mut text = String::with_capacity(16);
            text.extend((!is_pawn).then_some(letter));
            text.extend([origin, takes, &to]);
            text.extend(mv.promotion().into_iter().flat_map(|letter| ['=', letter]));
            text
        };
        ["", file, rank, &from].into_iter().map(with_origin).find(is_clear)
    }

    fn is_pawn(&self, cell: Cell) -> bool {
        with_state!(&self.width, |state| state.kind_at(cell).is_some_and(|kind| kind.is_pawn))
    }

    /// Where a castling move's king ends, and where its rook starts.
    fn castling_cells(&self, mv: Move) -> Option<[Cell; 2]> {
        with_state!(&self.width, |state| state.castle_of(mv).map(|it| [it.king[1], it.rook[0]]))
    }

    fn castling_moves(&self) -> impl Iterator<Item = Move> {
        with_state!(&self.width, |state| Vec::from_iter(state.castling_moves())).into_iter()
    }

    fn read_coordinates(&self, text: &str) -> Option<Move> {
        let mv = coordinates(self.variant(), text)?;
        let mut forms = [mv, Move { castles: true, ..mv }].into_iter();
        let has_other_name = |&castling: &Move| {
            let mut ends = self.castling_cells(castling).into_iter().flatten();
            ends.any(|to| Move::new(castling.from, to) == mv)
        };
        forms.find(|&it| self.is_legal(it)).or_else(|| self.castling_moves().find(has_other_name))
    }

    /// The first two legal moves that `text` could mean as SAN.
    fn read_san(&self, text: &str) -> ArrayVec<Move, 2> {
        if matches!(text.len(), 3 | 5) && text.split('-').all(|it| matches!(it, "O" | "o" | "0")) {
            let is_short =
                |mv: Move| self.castling_cells(mv).is_some_and(|[_, rook]| rook > mv.from);
            let fits = |&mv: &Move| is_short(mv) == (text.len() == 3);
            return self.castling_moves().filter(fits).take(2).collect();
        }
        let Some(san) = San::read(text, &self.variant().rules) else { return ArrayVec::new() };
        with_state!(&self.width, |state| san.moves(&self.variant().rules, state))
    }
}

/// `text` with hyphens for the dashes that word processors put in their place.
pub(crate) fn plain_dashes(text: &str) -> Cow<'_, str> {
    if text.is_ascii() { text.into() } else { text.replace(['–', '—'], "-").into() }
}

/// The move that [`Variant::move_text`] writes as `text`, in either letter case. It may be illegal.
fn coordinates(variant: &Variant, text: &str) -> Option<Move> {
    let shape = variant.shape();
    // A name's second character is a digit, which rules out most moves in SAN at once.
    if shape.has_names() && !text.bytes().filter(|&it| it != b'-').nth(1)?.is_ascii_digit() {
        return None;
    }
    let mut text = text.to_ascii_lowercase();
    let (from, rest) = if shape.has_names() {
        text = text.replacen('-', "", 1);
        text.split_at(1 + text.get(1..)?.find(|it: char| !it.is_ascii_digit())?)
    } else {
        text.split_once('-')?
    };
    let (to, promotion) = rest.split_at(1 + rest.rfind(|it: char| it.is_ascii_digit())?);
    let promotion = promotion.bytes().last().and_then(|it| NonZeroU8::new(it.to_ascii_uppercase()));
    let mv =
        Move { promotion, ..Move::new(shape.parse_cell(from).ok()?, shape.parse_cell(to).ok()?) };
    variant.move_text(mv).eq_ignore_ascii_case(&text).then_some(mv)
}
