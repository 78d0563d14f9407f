//! Finds where a game ends, and takes its text apart without playing it.

use super::header::Header;
use crate::error::Fault;
use crate::result::ResultTag;
use crate::syntax::markup::Gap;
use crate::syntax::prose::{Prose, may_be_movetext, opens_with_move, starts_first_round};
use crate::syntax::tags::{Tags, resembles_tag, starts_tag};
use crate::syntax::token::Token;
use crate::syntax::words::{first_word, round_number};
use crate::{MAX_VARIATION_DEPTH, ReadErrorKind, Warning, WarningKind};
use quadrille_game::notation::excerpt;
use std::fmt::Display;

pub(super) enum Item<'a> {
    Turn {
        token: Token,
        text: &'a str,
        offset: usize,
    },
    Comment(String),
    Open(usize),
    Close(usize),
    /// Text from this offset on that is no piece of a game. Its line cannot be played further.
    Broken(usize),
}

/// Leaves out of `items` what stands inside a variation, and that variation's `Close`. So the first
/// `Close` that is left ends the line in which `items` start.
pub(super) fn own_line<'a>(
    items: impl Iterator<Item = &'a Item<'a>>,
) -> impl Iterator<Item = &'a Item<'a>> {
    let mut depth = 0_isize;
    items.filter(move |item| {
        let is_own = depth == 0;
        match item {
            Item::Open(_) => depth += 1,
            Item::Close(_) => depth -= 1,
            _ => {}
        }
        is_own
    })
}

/// A game's text in pieces.
#[derive(Default)]
pub(super) struct Scanned<'a> {
    /// The text up to the closing notes.
    pub(super) text: &'a str,
    pub(super) title: Vec<String>,
    pub(super) tags: Tags,
    pub(super) items: Vec<Item<'a>>,
    /// A result after the moves, as in two-player PGN, and its offset.
    pub(super) result: Option<(&'static str, usize)>,
    pub(super) notes: Vec<String>,
    pub(super) warnings: Vec<Warning>,
    /// The first fault.
    pub(super) fault: Option<Fault>,
    /// Whether a fault hides the end of the main line, so no more items are gathered.
    pub(super) is_cut: bool,
}

impl Scanned<'_> {
    /// What the `Result` tag says, or else the result after the moves.
    pub(super) fn stated(&self) -> ResultTag {
        let texts = self.tags.get("Result").into_iter().chain(self.result.map(|(text, _)| text));
        texts.map(ResultTag::read).find(|&it| it != ResultTag::Nothing).unwrap_or_default()
    }
}

#[derive(Default)]
pub(super) struct Scanner<'a> {
    pub(super) text: &'a str,
    pub(super) at: usize,
    pub(super) game: Scanned<'a>,
    pub(super) header: Header,
    pub(super) in_moves: bool,
    /// Where each open variation starts.
    pub(super) open: Vec<usize>,
    pub(super) round: Option<u64>,
    /// What stands before the current piece.
    pub(super) gap: Gap,
    /// The offset up to which the text is known to hold no title or note.
    no_prose_before: usize,
    /// Where the closing notes start.
    notes_at: Option<usize>,
}

/// The first game of `text`, which is not blank, and its length.
pub(super) fn game(text: &str) -> (Scanned<'_>, usize) {
    let mut scanner = Scanner { text, at: Gap::at(text, true).length, ..Scanner::default() };
    scanner.game.title = scanner.take_prose(Prose::at(scanner.rest()), "a title");
    scanner.gap.breaks = 2;
    while scanner.at < text.len() && scanner.piece() {
        scanner.skip_gap();
    }
    if let Some(&offset) = scanner.open.last() {
        let cause = "the variation that opens here is not closed";
        scanner.game.fault.get_or_insert(Fault::new(offset, "(", ReadErrorKind::Syntax, cause));
        scanner.game.is_cut = true;
    }
    if !scanner.in_moves {
        scanner.without_moves();
    }
    scanner.game.text = &text[..scanner.notes_at.unwrap_or(scanner.at)];
    (scanner.game, scanner.at)
}

impl<'a> Scanner<'a> {
    pub(super) fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    pub(super) fn skip_gap(&mut self) {
        self.gap = match self.text.as_bytes()[self.at..] {
            // The usual gap, between two turns of a round.
            [b' ', b'.', b'.', b' ', b'A'..=b'Z' | b'a'..=b'z', ..] if self.in_moves => {
                Gap { length: 4, ..Gap::default() }
            }
            _ => Gap::at(self.rest(), false),
        };
        self.at += self.gap.length;
    }

    pub(super) fn fail(&mut self, at: usize, text: &str, kind: ReadErrorKind, why: impl Display) {
        self.game.fault.get_or_insert_with(|| Fault::new(at, text, kind, why));
        self.push(Item::Broken(at));
        self.game.is_cut |= self.open.is_empty() || self.open.len() > MAX_VARIATION_DEPTH;
    }

    pub(super) fn warn(&mut self, kind: WarningKind, offset: usize, message: impl Into<String>) {
        self.game.warnings.push(Warning::new(kind, offset, message));
    }

    pub(super) fn push(&mut self, item: Item<'a>) {
        if !self.game.is_cut {
            self.game.items.push(item);
        }
    }

    /// Passes over `prose`, which starts here, and warns that it is taken for `role`.
    fn take_prose(&mut self, prose: Prose, role: &str) -> Vec<String> {
        if let Some((offset, index)) = prose.unmarked {
            let message = format!("`{}` is read as {role}", excerpt(&prose.lines[index]));
            self.warn(WarningKind::Prose, self.at + offset, message);
        }
        self.at += prose.length;
        prose.lines
    }

    /// Reads one piece. False if it belongs to the next game.
    fn piece(&mut self) -> bool {
        let rest = self.rest();
        let starts_line = self.gap.breaks > 0 || self.gap.has_markup;
        if (starts_line || self.game.result.is_some())
            && self.in_moves
            && self.at >= self.no_prose_before
            && let Some(goes_on) = self.closing_prose()
        {
            return goes_on;
        }
        match rest.as_bytes()[0] {
            b'[' if !self.in_moves => return self.tag(),
            b'[' if starts_tag(rest) || starts_line && resembles_tag(rest) => {
                return self.tag_after_moves();
            }
            b'{' => self.comment(),
            b';' => self.line_comment(),
            b'%' if starts_line => self.line_comment(),
            b'0'..=b'9' if self.number().is_some() => return self.round(),
            b'.' => self.at += 1,
            _ if rest.starts_with('…') => self.at += '…'.len_utf8(),
            _ if !self.in_moves && self.text_among_tags() => {}
            b'(' | b')' => self.parenthesis(),
            _ => self.word(),
        }
        true
    }

    /// Deals with prose after this game's last move. At the end of the file the prose is this game's
    /// note, which gives `true`. Before another game it is that game's title, which gives `false`.
    /// Gives `None` if no such prose starts here.
    fn closing_prose(&mut self) -> Option<bool> {
        let (rest, set_apart) = (self.rest(), self.gap.breaks > 1 || self.gap.has_markup);
        let is_moves = match round_number(rest) {
            Some((number, _)) => !set_apart || self.is_next_round(number),
            // Right under the moves, a comment is about them, and a word that resembles a move is a
            // move.
            None => {
                !set_apart && (rest.starts_with(['%', ';']) || may_be_movetext(first_word(rest)))
            }
        };
        if is_moves || !self.open.is_empty() || opens_with_move(rest) {
            return None;
        }
        let prose = Prose::at(rest);
        self.no_prose_before = self.at + prose.length.max(rest.find('\n').unwrap_or(rest.len()));
        let (first, after) = (prose.lines.first()?, &rest[prose.length..]);
        // A lone word there is more likely a broken move than a note.
        if !set_apart && first_word(first) == first && !first.ends_with('!') {
            return None;
        }
        if after.is_empty() {
            self.notes_at = Some(self.at);
            self.game.notes = self.take_prose(prose, "a closing note");
            return Some(true);
        }
        (resembles_tag(after) || starts_first_round(after)).then_some(false)
    }

    /// Whether a line with this number goes on with the rounds, and not with numbered titles.
    fn is_next_round(&self, number: u64) -> bool {
        let title = self.game.title.iter().find_map(|line| round_number(line));
        self.round.is_none_or(|last| number.wrapping_sub(last) <= 1)
            && title.is_none_or(|(last, _)| number.wrapping_sub(last) != 1)
    }
}
