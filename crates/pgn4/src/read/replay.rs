//! Plays a scanned game under each reading of its tags, until one holds.

use super::scan::{Item, Scanned};
use super::{Tags, audit};
use crate::error::{Cause, Fault};
use crate::game::Game;
use crate::play::Player;
use crate::position::{Mode, PieceKind};
use crate::settings::{self, Candidate};
use crate::token::{Body, Token};
use crate::{Line, Record, Turn, Warning};
use std::slice;

/// The record, or the fault and the record up to it.
pub(super) fn record(scanned: Scanned<'_>) -> Result<Record, (Fault, Option<Box<Record>>)> {
    let candidates = match settings::candidates(&scanned.tags) {
        Ok(candidates) => candidates,
        Err(fault) => {
            return Err((
                scanned.fault.filter(|first| first.offset < fault.offset).unwrap_or(fault),
                None,
            ));
        }
    };
    let mut best: Option<Attempt> = None;
    for candidate in candidates {
        let attempt = Attempt::make(candidate, &scanned.items);
        if best.as_ref().is_none_or(|best| attempt.merit() > best.merit()) {
            let flawless = attempt.fault.is_none() && attempt.warnings.is_empty();
            best = Some(attempt);
            if flawless {
                break;
            }
        }
    }
    let Attempt { mut player, main, mut warnings, fault, assumed } =
        best.expect("there is a candidate");

    if !assumed.is_empty() {
        let message =
            format!("the tags leave it open, so it is assumed that {}", assumed.join(" and "));
        warnings.push(Warning { place: 0, message });
    }
    if fault.is_none() && scanned.fault.is_none() && ends_in_a_claim(&scanned.tags, &player.game) {
        let claimant = player.game.position().turn();
        let message = format!(
            "the old export stops with {claimant} safely ahead, which is read as a claimed win"
        );
        warnings.extend(
            player
                .game
                .resign()
                .ok()
                .map(|_| Warning { place: scanned.tags.offset("Site"), message }),
        );
    }
    warnings.extend(audit::tags(&scanned, &player.game));
    warnings.extend(scanned.warnings);
    let mut record = Record { tags: scanned.tags.pairs, main, game: player.game, warnings };
    match fault.or(scanned.fault) {
        None => Ok(record),
        Some(fault) => {
            record.warnings.clear();
            Err((fault, Some(Box::new(record))))
        }
    }
}

/// Whether a chess.com export from before walking kings stops where the player to move could claim
/// the win. Exports are of finished games, and in those a claim may have no token.
fn ends_in_a_claim(tags: &Tags, game: &Game) -> bool {
    let (position, player) = (game.position(), game.position().turn());
    let old_export =
        tags.get("Site").is_some_and(|site| site.ends_with("chess.com/4-player-chess"))
            && position.mode() == Mode::FreeForAll
            && !position.rules().walking_kings();
    if !old_export || position.live().len() != 2 {
        return false;
    }
    let mut claimed = game.clone();
    claimed.resign().is_ok() && claimed.outcome().is_some_and(|end| end.winners() == player.into())
}

struct Attempt {
    player: Player,
    main: Line,
    warnings: Vec<Warning>,
    fault: Option<Fault>,
    assumed: Vec<String>,
}

impl Attempt {
    fn make(Candidate { start, assumed }: Candidate, items: &[Item<'_>]) -> Self {
        let mut game = Game::new(start);
        game.reserve(items.len());
        let mut attempt = Self {
            player: Player::new(game),
            main: Line::default(),
            warnings: Vec::new(),
            fault: None,
            assumed,
        };
        let mut main = Line { comments: Vec::new(), turns: Vec::with_capacity(items.len()) };
        attempt.fault = attempt.play_line(&mut items.iter(), &mut main).err();
        Self { main, ..attempt }
    }

    /// Greater for an attempt that gets further, and then for one with fewer wrong marks.
    fn merit(&self) -> impl Ord + use<> {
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
    ) -> Result<(), Fault> {
        let mut last = None;
        while let Some(item) = items.next() {
            match *item {
                Item::Turn { token, text, offset } => {
                    let before = self.player.bookmark();
                    let turn = self.player.play(token).map_err(|error| {
                        self.player.rewind(before);
                        Fault::new(offset, text, error)
                    })?;
                    if !agrees(token, &turn) {
                        let message = format!("`{text}` replays as `{}`", turn.token);
                        self.warnings.push(Warning { place: offset, message });
                    }
                    last = Some((before, token));
                    line.turns.push(turn);
                }
                Item::Comment(ref text) => {
                    line.turns
                        .last_mut()
                        .map_or(&mut line.comments, |turn| &mut turn.comments)
                        .push(text.clone());
                }
                Item::Open(offset) => {
                    let (Some((before, token)), Some(replaced)) = (last, line.turns.last_mut())
                    else {
                        return Err(Fault::new(offset, "(", Cause::VariationFirst));
                    };
                    let mut variation = Line::default();
                    self.player.rewind(before);
                    let played = self.play_line(items, &mut variation);
                    self.player.rewind(before);
                    self.player.play(token).map_err(|error| Fault::new(offset, "(", error))?;
                    played?;
                    replaced.variations.push(variation);
                }
                Item::Close => break,
            }
        }
        Ok(())
    }
}

/// Whether the marks that were written fit the turn as it replays.
fn agrees(written: Token, turn: &Turn) -> bool {
    let (theirs, ours) = (written.marks, turn.token.marks);
    let (Body::Piece(text), Body::Piece(played)) = (written.body, turn.token.body) else {
        // Bare king's squares for castling are a match runner's, and those write no marks.
        return theirs == ours
            || matches!(written.body, Body::Piece(_)) && theirs == Default::default();
    };
    let unmarked = theirs.checks == 0 && !theirs.mate && !theirs.stalemate;
    let bare = text.separator.is_none()
        || text.piece.is_none() && (played.piece.is_some() || text.separator != played.separator);
    let took_a_king = played.victim == Some(PieceKind::King);
    bare && unmarked
        || (theirs.checks, theirs.mate) == (ours.checks, ours.mate)
            && (!theirs.stalemate || took_a_king)
            && (text.piece.is_none() || text.separator == played.separator)
}
