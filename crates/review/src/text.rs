//! A review in words.

use crate::{GameReview, PlayerReview, TurnReview};
use quadrille_geometry::Color;
use quadrille_position::Mode;
use std::fmt::{self, Display};

impl TurnReview {
    /// The round, the player and the move, such as `12. Red Qg1xm7+`.
    pub(crate) fn heading(&self) -> String {
        format!("{}. {} {}", self.round, self.player, self.played)
    }

    /// The verdict in a few words, such as `blunder, misses mate in 2`, `allows mate` or `only move`.
    /// Empty for an ordinary move.
    pub fn verdict(&self) -> String {
        let parts = [
            self.mark.map(|it| it.to_string()),
            self.missed.map(|it| it.to_string()),
            self.allows_mate().then(|| "allows mate".into()),
            self.only_move.then(|| "only move".into()),
        ];
        Vec::from_iter(parts.into_iter().flatten()).join(", ")
    }

    /// The moves that are as good as the first of the better line.
    pub(crate) fn other_good_moves(&self) -> Vec<&str> {
        let is_other = |mv: &&String| Some(*mv) != self.better.first() && **mv != self.played;
        self.best.iter().filter(is_other).map(String::as_str).collect()
    }

    /// How the turn changed its player's chances, such as `winning chances 61% to 34%`.
    pub fn change(&self) -> String {
        let [before, after] = [self.before, self.after].map(|it| 100.0 * it.chances()[self.player]);
        match self.before.places().zip(self.after.places()) {
            Some((from, to)) => format!(
                "expected place {:.2} to {:.2}, chance of first {before:.0}% to {after:.0}%",
                from[self.player], to[self.player]
            ),
            None => format!("winning chances {before:.0}% to {after:.0}%"),
        }
    }
}

impl PlayerReview {
    /// The colour and the name. Control characters in the name are escaped, so a terminal shows them.
    pub(crate) fn title(&self) -> String {
        let Some(name) = &self.name else { return self.color.to_string() };
        let shown = |character: char| match character {
            '\'' | '"' | '\\' => character.to_string(),
            _ => format!(" {character}").escape_debug().skip(1).collect(),
        };
        format!("{} ({})", self.color, name.chars().map(shown).collect::<String>())
    }

    pub(crate) fn accuracy_text(&self) -> String {
        self.accuracy.map_or("-".into(), |accuracy| format!("{accuracy:.0}%"))
    }
}

impl GameReview {
    pub(crate) fn title(&self) -> String {
        let mode = if self.mode == Mode::Teams { "Teams" } else { "Free-for-all" };
        let (turns, result) = (self.record.turns().len(), &self.result);
        format!("{mode}, {turns} turn{}: {result}", if turns == 1 { "" } else { "s" })
    }

    pub(crate) fn turning_points(&self, color: Color) -> impl Iterator<Item = &TurnReview> {
        let points = &self.player(color).turning_points;
        self.turns().iter().filter(|turn| points.contains(&turn.turn))
    }

    pub(crate) fn only_moves(&self, color: Color) -> impl Iterator<Item = &TurnReview> {
        self.turns().iter().filter(move |turn| turn.player == color && turn.only_move)
    }

    /// The players who have a turn in the review, or all of them if nobody has.
    pub(crate) fn reviewed(&self) -> impl Iterator<Item = &PlayerReview> {
        let has_turns = |color| self.turns().iter().any(|turn| turn.player == color);
        let is_shown = move |&color: &Color| self.turns().is_empty() || has_turns(color);
        Color::ALL.into_iter().filter(is_shown).map(|color| self.player(color))
    }
}

/// Writes each player's `turns` under a `title`, unless nobody has any.
fn list<'a, I: Iterator<Item = &'a TurnReview>>(
    f: &mut fmt::Formatter<'_>,
    title: &str,
    turns: impl Fn(Color) -> I,
) -> fmt::Result {
    let mut heading = format!("\n{title}\n");
    for color in Color::ALL {
        let moves = Vec::from_iter(turns(color).map(|it| format!("{}. {}", it.round, it.played)));
        if !moves.is_empty() {
            writeln!(f, "{}  {color}: {}", std::mem::take(&mut heading), moves.join(", "))?;
        }
    }
    Ok(())
}

impl Display for GameReview {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}\n\nAccuracy  Inaccuracies  Mistakes  Blunders  Player", self.title())?;
        for player in self.reviewed() {
            let PlayerReview { inaccuracies, mistakes, blunders, .. } = player;
            let (accuracy, title) = (player.accuracy_text(), player.title());
            writeln!(
                f,
                "{accuracy:>8}  {inaccuracies:>12}  {mistakes:>8}  {blunders:>8}  {title}"
            )?;
        }
        list(f, "Turning points", |color| self.turning_points(color))?;
        list(f, "Only moves, well found", |color| self.only_moves(color))?;
        for turn in self.notable() {
            writeln!(f, "\n{}: {}", turn.heading(), turn.verdict())?;
            if let Some(reason) = &turn.reason {
                writeln!(f, "  {}", reason.text)?;
            }
            writeln!(f, "  {}", turn.change())?;
            let line =
                turn.reason.as_ref().map(|it| &it.line).filter(|it| !turn.better.starts_with(it));
            let rows = [
                ("line", line.map_or(String::new(), |line| line.join(" "))),
                ("better", turn.better.join(" ")),
                ("as good", turn.other_good_moves().join(", ")),
            ];
            for (name, moves) in rows.iter().filter(|(_, moves)| !moves.is_empty()) {
                writeln!(f, "  {name}: {moves}")?;
            }
        }
        Ok(())
    }
}
