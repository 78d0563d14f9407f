//! Writes records in the form of chess.com's own.

use crate::game::Game;
use crate::geometry::Color;
use crate::position::Mode;
use crate::{Line, Record, Style, escape, settings};
use std::fmt::{self, Display, Formatter};

/// `1-0` if Red and Yellow have won, `0-1`, `1/2-1/2`, or `*` while the game goes on. `None` in
/// free-for-all, whose result is the points.
pub fn teams_result(game: &Game) -> Option<&'static str> {
    (game.position().mode() == Mode::Teams).then(|| match game.outcome() {
        None => "*",
        Some(outcome) if outcome.winners().is_empty() => "1/2-1/2",
        Some(outcome) if outcome.winners().contains(Color::Red) => "1-0",
        Some(_) => "0-1",
    })
}

impl Record {
    /// The record as PGN4 with its moves in `style`. It ends with a line break.
    pub fn text(&self, style: Style) -> impl Display + '_ {
        fmt::from_fn(move |f| {
            let mut tag =
                |name: &str, value: &str| writeln!(f, "[{name} \"{}\"]", escape::tag_value(value));
            // The tags as they were read may leave open what the reader then had to find out.
            let stated = settings::tags_for(self);
            for (name, value) in self.tags() {
                let restated =
                    stated.iter().find(|(setting, _)| setting.eq_ignore_ascii_case(name));
                tag(name, restated.map_or(value, |(_, value)| value))?;
            }
            for (name, value) in stated.iter().filter(|(name, _)| self.tag(name).is_none()) {
                tag(name, value)?;
            }
            writeln!(f)?;
            write_line(f, &self.main, Round { number: 0, last: None }, style, false)?;
            writeln!(f)
        })
    }
}

impl Display for Record {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.text(Style::ChessCom).fmt(f)
    }
}

#[derive(Clone, Copy)]
struct Round {
    number: usize,
    /// Who has had the round's last slot so far.
    last: Option<Color>,
}

fn write_line(
    f: &mut Formatter<'_>,
    line: &Line,
    mut round: Round,
    style: Style,
    nested: bool,
) -> fmt::Result {
    write_comments(f, &line.comments, if nested { " " } else { "" })?;
    for (index, turn) in line.turns.iter().enumerate() {
        let before = round;
        if round.last.is_some_and(|last| last < turn.player) {
            f.write_str(" .. ")?;
        } else {
            round.number += 1;
            match (index, nested) {
                (0, true) => write!(f, "{}.. ", round.number)?,
                (0, false) if line.comments.is_empty() => write!(f, "{}. ", round.number)?,
                _ => write!(f, "\n{}. ", round.number)?,
            }
        }
        round.last = Some(turn.player);
        turn.text(style).fmt(f)?;
        write_comments(f, &turn.comments, " ")?;
        for variation in &turn.variations {
            f.write_str(" (")?;
            write_line(f, variation, before, style, true)?;
            f.write_str(" ) ")?;
        }
    }
    Ok(())
}

fn write_comments(f: &mut Formatter<'_>, comments: &[String], before: &str) -> fmt::Result {
    comments.iter().try_for_each(|comment| write!(f, "{before}{{ {} }} ", escape::comment(comment)))
}
