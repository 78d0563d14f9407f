//! Finds where a game ends, and takes its text apart without playing it.

use super::tags::{self, Tags, line_starts_tag, starts_tag};
use crate::error::{Cause, Fault, excerpt};
use crate::escape::{is_blank, unescape};
use crate::settings::is_setting;
use crate::token::{Body, Token};
use crate::{MAX_VARIATION_DEPTH, Warning};
use std::collections::HashMap;

pub(super) enum Item<'a> {
    Turn { token: Token, text: &'a str, offset: usize },
    Comment(String),
    Open(usize),
    Close,
}

/// A game's text in pieces. After a fault, only its end is still looked for.
#[derive(Default)]
pub(super) struct Scanned<'a> {
    pub(super) tags: Tags,
    pub(super) items: Vec<Item<'a>>,
    /// A result after the moves, as in two-player PGN, and its offset.
    pub(super) result: Option<(&'a str, usize)>,
    pub(super) warnings: Vec<Warning>,
    pub(super) fault: Option<Fault>,
}

#[derive(Default)]
struct Scanner<'a> {
    text: &'a str,
    at: usize,
    game: Scanned<'a>,
    /// The index of the first tag of each name, in lower case.
    tag_names: HashMap<String, usize>,
    /// The last tag that a blank line stands before.
    block: Option<Block>,
    in_moves: bool,
    /// Where each open variation starts.
    open: Vec<usize>,
    round: Option<u64>,
    /// The line breaks before the current piece.
    breaks: usize,
    /// Where the last run of lines that was no title ends.
    no_title_before: usize,
}

/// Where a run of tags starts, and how much of the game comes before it.
#[derive(Clone, Copy)]
struct Block {
    at: usize,
    tags: usize,
    items: usize,
}

/// The first game of `text`, which is not blank, and its length.
pub(super) fn game(text: &str) -> (Scanned<'_>, usize) {
    let mut scanner = Scanner { text, breaks: 2, ..Scanner::default() };
    scanner.skip_title();
    while scanner.at < text.len() && scanner.piece() {
        scanner.skip_gap();
    }
    if let Some(&offset) = scanner.open.last() {
        scanner.fail(offset, "(", Cause::OpenVariation);
    }
    if !scanner.in_moves && scanner.game.tags.pairs.is_empty() {
        scanner.fail(0, text, Cause::NoGame);
    }
    (scanner.game, scanner.at)
}

impl<'a> Scanner<'a> {
    fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    fn skip_gap(&mut self) {
        // The usual gap, between two turns of a round.
        if let [b' ', b'.', b'.', b' ', b'A'..=b'z', ..] = self.text.as_bytes()[self.at..]
            && self.in_moves
        {
            (self.at, self.breaks) = (self.at + 4, 0);
            return;
        }
        let end = self.text.len() - self.rest().trim_start_matches(is_blank).len();
        (self.at, self.breaks) = (end, super::line_breaks(&self.text[self.at..end]));
    }

    fn fail(&mut self, offset: usize, token: &str, cause: impl Into<Cause>) {
        self.game.fault.get_or_insert_with(|| Fault::new(offset, token, cause));
    }

    fn push(&mut self, item: Item<'a>) {
        if self.game.fault.is_none() {
            self.game.items.push(item);
        }
    }

    /// Passes over lines of prose above the game, and says so.
    fn skip_title(&mut self) {
        self.at = prose_length(self.text);
        if self.at > 0 && !is_ruled_line(self.text) {
            let message = format!("`{}` is passed over as a title", excerpt(self.text));
            self.game.warnings.push(Warning { place: 0, message });
        }
    }

    /// Reads one piece. False if it belongs to the next game.
    fn piece(&mut self) -> bool {
        let (rest, at) = (self.rest(), self.at);
        if self.breaks > 0 && is_ruled_line(rest) {
            self.at += rest.find('\n').unwrap_or(rest.len());
            return true;
        }
        if self.breaks > 1 && self.in_moves && at >= self.no_title_before {
            let prose = prose_length(rest);
            if prose > 0 && starts_tag(&rest[prose..]) {
                return false;
            }
            self.no_title_before = at + prose;
        }
        match rest.as_bytes()[0] {
            b'[' if !self.in_moves => return self.tag(),
            b'[' if starts_tag(rest) => return false,
            b'{' => self.comment(),
            b'0'..=b'9' if round_number(rest).is_some() => return self.round(),
            b'.' => self.at += 1,
            _ if rest.starts_with('…') => self.at += '…'.len_utf8(),
            _ if !self.in_moves && self.text_among_tags() => {}
            b'(' | b')' => self.parenthesis(),
            _ => self.word(),
        }
        true
    }

    fn tag(&mut self) -> bool {
        let (rest, at) = (self.rest(), self.at);
        let Some((name, value, length)) = tags::tag(rest) else {
            self.fail(at, rest, Cause::BadTag);
            self.at += rest.find('\n').unwrap_or(rest.len());
            return true;
        };
        let count = self.game.tags.pairs.len();
        if self.breaks > 1 && count > 0 {
            self.block = Some(Block { at, tags: count, items: self.game.items.len() });
        }
        let first = *self.tag_names.entry(name.to_ascii_lowercase()).or_insert(count);
        if first < count {
            // Tags that start over belong to the next game: this one has no moves.
            if let Some(block) = self.block.filter(|block| first < block.tags) {
                self.end_before(block);
                return false;
            }
            if first == 0 {
                return false;
            }
            if is_setting(name) && self.game.tags.pairs[first].1 != value {
                self.fail(at, name, Cause::ConflictingTags);
            }
        }
        self.game.tags.push(at, name, value);
        self.at += length;
        true
    }

    /// Refuses a line of text between two tags, if one starts here. Were it taken for moves, the
    /// tags after it would pass for a game of their own, with the moves but not the rules.
    fn text_among_tags(&mut self) -> bool {
        let rest = self.rest();
        let ends = |&(index, found): &(usize, &str)| found == "\n" || starts_tag(&rest[index..]);
        let Some((end, _)) = rest.match_indices(['\n', '[']).find(ends) else { return false };
        let first = first_word(rest);
        let is_stray = starts_tag(rest[end..].trim_start_matches(is_blank))
            && !is_result(first)
            && Token::parse(first.trim_end_matches(['!', '?'])).is_err();
        if is_stray {
            self.fail(self.at, &rest[..end], Cause::AmongTags);
            self.at += end;
        }
        is_stray
    }

    /// Leaves `block` and all that was found in it to the next game.
    fn end_before(&mut self, block: Block) {
        self.at = block.at;
        self.game.tags.truncate(block.tags);
        self.game.items.truncate(block.items);
        self.game.fault.take_if(|fault| fault.offset >= block.at);
    }

    fn comment(&mut self) {
        let (rest, at) = (self.rest(), self.at);
        let ends =
            |&(index, found): &(usize, &str)| found == "}" || line_starts_tag(&rest[index + 1..]);
        match rest.match_indices(['}', '\n']).find(ends) {
            Some((end, "}")) => {
                self.push(Item::Comment(unescape(rest[1..end].trim_matches(is_blank), false)));
                self.at += end + 1;
            }
            next_game => {
                self.fail(at, rest, Cause::OpenComment);
                self.in_moves = true;
                self.at += next_game.map_or(rest.len(), |(end, _)| end);
            }
        }
    }

    fn round(&mut self) -> bool {
        let Some((number, length)) = round_number(self.rest()) else { return true };
        if self.open.is_empty() || self.game.fault.is_some() {
            let continued = self.rest()[length..].starts_with('.');
            match self.round {
                // Games without tags are told apart by their first rounds.
                Some(_) if number == 1 && self.breaks > 0 && !continued && self.open.is_empty() => {
                    return false;
                }
                Some(last) if number != last && number != last.saturating_add(1) => {
                    let message = format!("round {number} follows round {last}");
                    self.game.warnings.push(Warning { place: self.at, message });
                }
                _ => {}
            }
            self.round = Some(number);
        }
        self.in_moves = true;
        self.at += length;
        true
    }

    fn parenthesis(&mut self) {
        let at = self.at;
        if self.rest().starts_with('(') {
            self.open.push(at);
            if self.open.len() > MAX_VARIATION_DEPTH {
                self.fail(at, "(", Cause::TooDeep);
            }
            self.push(Item::Open(at));
        } else if self.open.pop().is_some() {
            self.push(Item::Close);
        } else {
            self.fail(at, ")", Cause::StrayCloser);
        }
        self.in_moves = true;
        self.at += 1;
    }

    fn word(&mut self) {
        let (text, offset) = (first_word(self.rest()), self.at);
        self.in_moves = true;
        self.at += text.len();
        if is_result(text) && self.open.is_empty() {
            self.game.result = Some((text, offset));
            return;
        }
        let bare = text.trim_end_matches(['!', '?']);
        match Token::parse(bare) {
            _ if text == "}" => self.fail(offset, text, Cause::StrayCloser),
            Ok(_) if self.game.result.is_some() => self.fail(offset, text, Cause::AfterResult),
            Ok(token) => self.push(Item::Turn { token, text, offset }),
            Err(error) => self.fail(offset, text, error),
        }
        // PGN4 has no place for `!` and `?` but a comment.
        if bare.len() < text.len() {
            self.push(Item::Comment(text[bare.len()..].into()));
        }
    }
}

fn is_result(word: &str) -> bool {
    matches!(word, "1-0" | "0-1" | "1/2-1/2" | "*")
}

/// The text up to the next blank or punctuation; at least one character.
fn first_word(text: &str) -> &str {
    let usual =
        text.bytes().take_while(|byte| matches!(byte, b'0'..=b'Z' | b'a'..=b'z' | b'-')).count();
    if usual > 0 && matches!(text.as_bytes().get(usual), Some(b' ' | b'\n')) {
        return &text[..usual];
    }
    let ends = |&(index, c): &(usize, char)| {
        index > 0 && (is_blank(c) || matches!(c, '(' | ')' | '{' | '}' | '[' | '.' | '…'))
    };
    &text[..text.char_indices().find(ends).map_or(text.len(), |(index, _)| index)]
}

/// The number in a leading `12.`, and the length of both.
fn round_number(text: &str) -> Option<(u64, usize)> {
    let digits = text.bytes().take(19).take_while(u8::is_ascii_digit).count();
    text[digits..].starts_with(['.', '…']).then_some(())?;
    Some((text[..digits].parse().ok()?, digits + usize::from(text[digits..].starts_with('.'))))
}

/// Whether the first line is a code fence or a rule, as a chat or a forum puts around a game.
fn is_ruled_line(text: &str) -> bool {
    let is_rule = || {
        text.lines()
            .next()
            .is_some_and(|line| line.trim_end().bytes().all(|byte| b"-=_".contains(&byte)))
    };
    text.starts_with("```")
        || ["---", "===", "___"].iter().any(|rule| text.starts_with(rule)) && is_rule()
}

/// The length of the leading lines that hold neither a tag nor a move, with the blanks after them.
fn prose_length(text: &str) -> usize {
    let mut rest = text;
    while !rest.is_empty() && !starts_tag(rest) && !rest.starts_with(['{', '(', ')', '.']) {
        let line = rest.split_inclusive('\n').next().unwrap_or(rest);
        let first = first_word(
            line[round_number(line).map_or(0, |(_, length)| length)..].trim_start_matches(is_blank),
        );
        // `R`, `S` and `D` are moves only where nothing but more moves follows them.
        let alone = line.trim_matches(is_blank).ends_with(first);
        let is_move = Token::parse(first)
            .is_ok_and(|token| alone || matches!(token.body, Body::Piece(_) | Body::Castle(_)));
        let broken_tag = line.starts_with('[') && line.contains(crate::escape::is_quote);
        let numbered = round_number(line).is_some() && (alone || first.starts_with(['.', '{']));
        if is_move || broken_tag || numbered || line.contains(" .. ") {
            break;
        }
        rest = rest[line.len()..].trim_start_matches(is_blank);
    }
    text.len() - rest.len()
}
