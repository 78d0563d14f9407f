//! One replay of a scanned game, from one start that fits its tags.

use super::scan::{Item, Scanned, own_line};
use crate::error::Fault;
use crate::replayer::{PlaceInLine, Replayer};
use crate::result::ResultTag;
use crate::settings::Candidate;
use crate::syntax::token::{Body, Token};
use crate::{Line, ReadErrorKind, Turn, Warning, WarningKind};
use quadrille_game::Game;
use quadrille_game::notation::excerpt;
use quadrille_game::notation::{PieceMove, WrittenMove};
use quadrille_position::PieceKind;
use quadrille_position::text::is_blank;
use std::{fmt::Display, slice};

/// A way to judge the two rules that no tag states, and in which writers of records differ.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Convention {
    /// A king whose player has left is still to move, and the mates of one move are judged together.
    Standard,
    /// An `R` or `T` that stands alone takes up its player's turn.
    KingsPass,
    /// The mates of one move are judged one after another, as in [`Game::with_mates_in_turn`].
    MatesInTurn,
}

pub(super) struct Attempt<'a> {
    /// The game's text.
    text: &'a str,
    /// The items that are yet to be played.
    items: slice::Iter<'a, Item<'a>>,
    pub(super) replayer: Replayer,
    pub(super) main: Line,
    pub(super) warnings: Vec<Warning>,
    /// The first turn that cannot be played, in any line.
    pub(super) fault: Option<Fault>,
    /// The offset at which the main line stops short.
    pub(super) cut: Option<usize>,
    pub(super) assumed: Vec<String>,
    /// Whether some pawn promotes with `=Q`.
    pub(super) names_a_queen: bool,
    /// Whether some move lacks its piece letter or its `x`, as in a match runner's log, which has
    /// no marks.
    is_bare: bool,
    /// The offsets of moves without marks that came before `is_bare` was known. A runner's log may
    /// open with pawn moves, which look like chess.com's.
    unmarked: Vec<usize>,
}

impl<'a> Attempt<'a> {
    pub(super) fn make(from: Candidate, convention: Convention, scanned: &'a Scanned<'a>) -> Self {
        let (Candidate { start, mut assumed }, Scanned { items, text, .. }) = (from, scanned);
        let mut game = if convention == Convention::MatesInTurn {
            assumed.push("the mates of one move are judged in turn, as in version 0.1.0".into());
            Game::with_mates_in_turn(start)
        } else {
            Game::new(start)
        };
        game.reserve(items.len());
        let mut attempt = Self {
            text,
            items: items.iter(),
            replayer: Replayer {
                passes: convention == Convention::KingsPass,
                ..Replayer::new(game)
            },
            main: Line::default(),
            warnings: Vec::new(),
            fault: None,
            cut: None,
            assumed,
            names_a_queen: false,
            is_bare: false,
            unmarked: Vec::new(),
        };
        let mut main = Line { comments: Vec::new(), turns: Vec::with_capacity(items.len()) };
        attempt.cut = attempt.read_line(&mut main, scanned.stated());
        attempt.main = main;
        if attempt.is_bare {
            attempt.warnings.retain(|it| attempt.unmarked.binary_search(&it.place).is_err());
        }
        attempt
    }

    /// Ranks attempts: the one that gets further is better, and then the one with fewer wrong marks.
    pub(super) fn merit(&self) -> impl Ord + use<> {
        (
            self.cut.unwrap_or(usize::MAX),
            self.fault.as_ref().map_or(usize::MAX, |fault| fault.offset),
            std::cmp::Reverse(self.warnings.len()),
        )
    }

    /// Plays as much of a line as can be played, and keeps the rest of its text as a comment. Gives
    /// the offset of that rest.
    fn read_line(&mut self, line: &mut Line, stated: ResultTag) -> Option<usize> {
        let offset = self.play_line(line, stated).err()?;
        let end = self.skip_line().unwrap_or(self.text.len());
        let rest = self.text[offset..end].trim_matches(is_blank);
        if !rest.is_empty() {
            line.last_comments().push(format!("Not played: {rest}"));
        }
        Some(offset)
    }

    /// Passes over the rest of the current line, and gives the offset of the `)` that closes it.
    fn skip_line(&mut self) -> Option<usize> {
        own_line(&mut self.items).find_map(|item| match *item {
            Item::Close(offset) => Some(offset),
            _ => None,
        })
    }

    /// Whether the current line has no further turn.
    fn is_at_end_of_line(&self) -> bool {
        let mut rest = own_line(self.items.clone());
        let next = rest.find(|item| !matches!(item, Item::Comment(_) | Item::Open(_)));
        matches!(next, None | Some(Item::Close(_)))
    }

    /// Notes a fault, and gives its offset.
    fn fail(&mut self, at: usize, text: &str, kind: ReadErrorKind, why: impl Display) -> usize {
        self.fault.get_or_insert_with(|| Fault::new(at, text, kind, why));
        at
    }

    /// Plays to the end of the line, or gives the offset of a fault. The game is left after the
    /// line's last good turn.
    fn play_line(&mut self, line: &mut Line, stated: ResultTag) -> Result<(), usize> {
        let mut last = None;
        while let Some(item) = self.items.next() {
            match *item {
                Item::Turn { token, text, offset } => {
                    let before = self.replayer.bookmark();
                    let closes = matches!(token.body, Body::Nothing | Body::Draw)
                        && self.is_at_end_of_line();
                    let place = if closes { PlaceInLine::Last(stated) } else { PlaceInLine::Inner };
                    let turn = self.replayer.play(token, place).map_err(|error| {
                        self.replayer.rewind(before);
                        self.fail(offset, text, ReadErrorKind::Move(error), error)
                    })?;
                    if !self.agrees(token, &turn, offset) {
                        let message = format!("`{}` replays as `{}`", excerpt(text), turn.token);
                        self.warnings.push(Warning::new(WarningKind::Marks, offset, message));
                    }
                    last = Some((before, token, place));
                    line.turns.push(turn);
                }
                Item::Comment(ref text) => line.last_comments().push(text.clone()),
                Item::Open(offset) => {
                    let (Some((before, token, place)), Some(replaced)) =
                        (last, line.turns.last_mut())
                    else {
                        self.skip_line();
                        let cause = "a variation must follow the move that it replaces";
                        return Err(self.fail(offset, "(", ReadErrorKind::Syntax, cause));
                    };
                    let mut variation = Line::default();
                    self.replayer.rewind(before);
                    self.read_line(&mut variation, ResultTag::Nothing);
                    self.replayer.rewind(before);
                    self.replayer.play(token, place).map_err(|error| {
                        self.fail(offset, "(", ReadErrorKind::Move(error), error)
                    })?;
                    replaced.variations.push(variation);
                }
                Item::Close(_) => break,
                Item::Broken(offset) => return Err(offset),
            }
        }
        Ok(())
    }

    /// Whether the marks that were written fit the turn as it replays.
    fn agrees(&mut self, written: Token, turn: &Turn, offset: usize) -> bool {
        let (theirs, ours) = (written.marks, turn.token.marks);
        let unmarked = theirs.checks == 0 && theirs.mates == 0 && !theirs.stalemate;
        let played = piece_move(turn.token);
        let (may_lack_marks, right_separator) = match written.body {
            Body::Move(WrittenMove::Piece(text)) if text.is_short() => (true, true),
            Body::Move(WrittenMove::Piece(text)) => {
                let is_usual = |played: PieceMove| {
                    text.piece.is_some()
                        || played.piece.is_none() && text.separator == played.separator
                };
                self.is_bare |= text.separator.is_none() || !played.is_some_and(is_usual);
                let right = played.is_none_or(|played| text.separator == played.separator);
                let is_plain = text.piece.is_none() || text.separator.is_none();
                if is_plain && unmarked && theirs != ours && !self.is_bare {
                    self.unmarked.push(offset);
                }
                (self.is_bare && is_plain, right || text.piece.is_none())
            }
            // chess.com marks no check by castling.
            Body::Move(WrittenMove::Castle(_)) => (ours.mates == 0, true),
            Body::Draw | Body::Pass | Body::Nothing => {
                return (theirs.mates, theirs.stalemate) == (ours.mates, ours.stalemate);
            }
        };
        self.names_a_queen |=
            piece_move(written).is_some_and(|text| text.promotion == Some(PieceKind::Queen));
        let checks = theirs.checks == ours.checks || theirs.checks == 0 && played.is_none();
        // One `#` for several mates is how version 0.1.0 wrote them.
        let mates = theirs.mates == ours.mates || theirs.mates == 1 && ours.mates > 1;
        let stalemate = !theirs.stalemate
            || played.is_some_and(|played| played.victim == Some(PieceKind::King))
            || !self.replayer.stalemated.is_empty();
        may_lack_marks && unmarked || checks && mates && stalemate && right_separator
    }
}

fn piece_move(token: Token) -> Option<PieceMove> {
    if let Body::Move(WrittenMove::Piece(text)) = token.body { Some(text) } else { None }
}
