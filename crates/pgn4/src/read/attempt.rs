//! One replay of a scanned game, under one reading of its tags.

use super::scan::Item;
use crate::error::{Cause, Fault};
use crate::game::Game;
use crate::play::{Place, Player};
use crate::position::PieceKind;
use crate::result::Stated;
use crate::settings::Candidate;
use crate::token::{Body, PieceMove, ShortMove, Token};
use crate::{Line, Turn, Warning, WarningKind};
use std::slice;

/// How a record's writer judged what no tag states.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Custom {
    Usual,
    /// An `R` or `T` that stands alone takes up its player's turn.
    KingsPass,
    /// See [`Game::with_mates_in_turn`].
    MatesInTurn,
}

pub(super) struct Attempt {
    pub(super) player: Player,
    pub(super) main: Line,
    pub(super) warnings: Vec<Warning>,
    pub(super) fault: Option<Fault>,
    pub(super) assumed: Vec<String>,
    /// Some pawn promotes with `=Q`.
    pub(super) names_a_queen: bool,
    /// Some move lacks its piece letter or its `x`, as in a match runner's log, which has no marks.
    is_bare: bool,
    /// Where marks are missing that such a log would lack. It may open with pawn moves alone.
    unmarked: Vec<usize>,
}

impl Attempt {
    pub(super) fn make(
        Candidate { start, mut assumed }: Candidate,
        custom: Custom,
        items: &[Item<'_>],
        stated: Stated,
    ) -> Self {
        let mut game = if custom == Custom::MatesInTurn {
            assumed.push("the mates of one move are judged in turn, as in version 0.1.0".into());
            Game::with_mates_in_turn(start)
        } else {
            Game::new(start)
        };
        game.reserve(items.len());
        let mut attempt = Self {
            player: Player { passes: custom == Custom::KingsPass, ..Player::new(game) },
            main: Line::default(),
            warnings: Vec::new(),
            fault: None,
            assumed,
            names_a_queen: false,
            is_bare: false,
            unmarked: Vec::new(),
        };
        let mut main = Line { comments: Vec::new(), turns: Vec::with_capacity(items.len()) };
        attempt.fault = attempt.play_line(&mut items.iter(), &mut main, stated).err().map(|it| *it);
        attempt.main = main;
        if attempt.is_bare {
            attempt.warnings.retain(|it| attempt.unmarked.binary_search(&it.place).is_err());
        }
        attempt
    }

    /// Greater for an attempt that gets further, and then for one with fewer wrong marks.
    pub(super) fn merit(&self) -> impl Ord + use<> {
        (
            self.fault.as_ref().map_or(usize::MAX, |fault| fault.offset),
            std::cmp::Reverse(self.warnings.len()),
        )
    }

    /// Plays to the end of the line. The game is left after its last good turn, even on a fault.
    fn play_line(
        &mut self,
        items: &mut slice::Iter<'_, Item<'_>>,
        line: &mut Line,
        stated: Stated,
    ) -> Result<(), Box<Fault>> {
        let mut last = None;
        while let Some(item) = items.next() {
            match *item {
                Item::Turn { token, text, offset } => {
                    let before = self.player.bookmark();
                    let closes = matches!(token.body, Body::Nothing | Body::Draw)
                        && ends_line(items.as_slice());
                    let place = if closes { Place::Last(stated) } else { Place::Inner };
                    let turn = self.player.play(token, place).map_err(|error| {
                        self.player.rewind(before);
                        Fault::new(offset, text, error)
                    })?;
                    if !self.agrees(token, &turn, offset) {
                        let message = format!("`{text}` replays as `{}`", turn.token);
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
                        return Err(Fault::new(offset, "(", Cause::VariationFirst).into());
                    };
                    let mut variation = Line::default();
                    self.player.rewind(before);
                    let played = self.play_line(items, &mut variation, Stated::Nothing);
                    self.player.rewind(before);
                    self.player
                        .play(token, place)
                        .map_err(|error| Fault::new(offset, "(", error))?;
                    played?;
                    replaced.variations.push(variation);
                }
                Item::Close => break,
            }
        }
        Ok(())
    }

    /// Whether the marks that were written fit the turn as it replays.
    fn agrees(&mut self, written: Token, turn: &Turn, offset: usize) -> bool {
        let (theirs, ours) = (written.marks, turn.token.marks);
        let unmarked = theirs.checks == 0 && theirs.mates == 0 && !theirs.stalemate;
        let played = if let Body::Piece(played) = turn.token.body { Some(played) } else { None };
        let (may_lack_marks, right_separator) = match written.body {
            Body::Piece(text) => {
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
            Body::Castle(_) => (ours.mates == 0, true),
            Body::Short(_) => (true, true),
            Body::Draw | Body::Pass | Body::Nothing => {
                return (theirs.mates, theirs.stalemate) == (ours.mates, ours.stalemate);
            }
        };
        self.names_a_queen |= matches!(
            written.body,
            Body::Piece(PieceMove { promotion: Some(PieceKind::Queen), .. })
                | Body::Short(ShortMove { promotion: Some(PieceKind::Queen), .. })
        );
        let checks = theirs.checks == ours.checks || theirs.checks == 0 && played.is_none();
        // One `#` for several mates is how version 0.1.0 wrote them.
        let mates = theirs.mates == ours.mates || theirs.mates == 1 && ours.mates > 1;
        let stalemate = !theirs.stalemate
            || played.is_some_and(|played| played.victim == Some(PieceKind::King))
            || !self.player.stalemated.is_empty();
        may_lack_marks && unmarked || checks && mates && stalemate && right_separator
    }
}

/// Whether no further turn of the current line is among `items`.
fn ends_line(items: &[Item<'_>]) -> bool {
    let mut depth = 0usize;
    for item in items {
        match item {
            Item::Turn { .. } if depth == 0 => return false,
            Item::Close if depth == 0 => break,
            Item::Open(_) => depth += 1,
            Item::Close => depth -= 1,
            _ => {}
        }
    }
    true
}
