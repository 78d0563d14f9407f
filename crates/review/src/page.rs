//! Reviews as one HTML page.

use crate::{GameReview, PlayerReview, TurnReview, graph};
use html_escape::encode_text;
use quadrille_geometry::Color;
use quadrille_picture::Picture;
use quadrille_position::Position;
use std::fmt::{self, Display, Formatter};

/// An HTML document that loads nothing else and runs no script. For each game it has the players'
/// accuracy, a graph, a board for each mistake, blunder, missed win and allowed mate,
/// and a table of all turns.
#[derive(Clone, Copy, Debug)]
pub struct Page<'a>(&'a [GameReview]);

impl<'a> Page<'a> {
    /// The page of these games.
    pub fn new(reviews: &'a [GameReview]) -> Self {
        Self(reviews)
    }

    /// The text that every page begins with. A program can use it to tell a review page from another file.
    pub const START: &'static str = concat!(
        r#"<!DOCTYPE html><html lang="en"><meta charset="utf-8">"#,
        "\n",
        r#"<meta name="viewport" content="width=device-width, initial-scale=1">"#,
        "\n<title>Game review</title>",
    );
}

impl Display for Page<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}<style>\n{}</style>", Self::START, include_str!("page.css"))?;
        writeln!(f, "<h1>Game review</h1>")?;
        for (number, review) in (1..).zip(self.0) {
            let anchor = format!("game-{number}-turn-");
            writeln!(f, "<h2>{}</h2>", encode_text(&review.title()))?;
            players(f, review, &anchor)?;
            graph::write(f, review, &anchor)?;
            moments(f, review, &anchor)?;
            all_turns(f, review)?;
        }
        writeln!(f, "</html>")
    }
}

fn table_head(f: &mut Formatter<'_>, columns: &[&str]) -> fmt::Result {
    writeln!(f, r#"<div class="scroll"><table><thead><tr><th>{}<tbody>"#, columns.join("<th>"))
}

fn players(f: &mut Formatter<'_>, review: &GameReview, anchor: &str) -> fmt::Result {
    table_head(
        f,
        &[
            "Player",
            "Accuracy",
            "Inaccuracies",
            "Mistakes",
            "Blunders",
            "Turning points",
            "Only moves",
        ],
    )?;
    for player in review.reviewed() {
        let PlayerReview { color, inaccuracies, mistakes, blunders, .. } = player;
        write!(f, r#"<tr class="{color}"><th>{}"#, encode_text(&player.title()))?;
        write!(
            f,
            "<td>{}<td>{inaccuracies}<td>{mistakes}<td>{blunders}<td>",
            player.accuracy_text()
        )?;
        for TurnReview { turn, round, played, .. } in review.turning_points(*color) {
            write!(f, r##"<a href="#{anchor}{turn}">{round}. {}</a> "##, encode_text(played))?;
        }
        writeln!(f, "<td>{}", review.only_moves(*color).count())?;
    }
    writeln!(f, "</table></div>")
}

fn moments(f: &mut Formatter<'_>, review: &GameReview, anchor: &str) -> fmt::Result {
    writeln!(f, r#"<div class="moments">"#)?;
    let (mut game, mut played) = (review.record.game().restarted(), 0);
    for found in review.turns().iter().filter(|turn| turn.is_grave()) {
        for turn in &review.record.turns()[played..found.turn - 1] {
            turn.apply(&mut game).expect("a record's turns are legal");
        }
        played = found.turn - 1;
        write!(f, r#"<figure id="{anchor}{}" class="{}"><figcaption>"#, found.turn, found.player)?;
        write!(f, "<b>{}</b>: {}", encode_text(&found.heading()), found.verdict())?;
        if let Some(reason) = &found.reason {
            write!(
                f,
                "<br>{}: {}",
                encode_text(&reason.text),
                encode_text(&reason.line.join(" "))
            )?;
        }
        write!(f, "<br>{}", found.change())?;
        if !found.better.is_empty() {
            write!(
                f,
                "<br>The arrow shows the better move: {}",
                encode_text(&found.better.join(" "))
            )?;
        }
        writeln!(f, "</figcaption>{}</figure>", board(review, found, game.position()))?;
    }
    writeln!(f, "</div>")
}

/// The board before the move, seen from the mover's seat, with an arrow for the better move.
fn board<'a>(review: &GameReview, turn: &TurnReview, position: &'a Position) -> Picture<'a> {
    let mut picture = Picture::new(position).viewed_by(turn.player);
    for color in Color::ALL {
        if let Some(name) = &review.player(color).name {
            picture = picture.with_name(color, name);
        }
    }
    match turn.better_moves.first() {
        Some(&better) => picture.with_last_move(turn.player, better),
        None => picture,
    }
}

fn all_turns(f: &mut Formatter<'_>, review: &GameReview) -> fmt::Result {
    writeln!(f, "<details><summary>All turns</summary>")?;
    table_head(f, &["Turn", "Change", "Verdict", "Best moves"])?;
    for turn in review.turns() {
        write!(f, r#"<tr class="{}"><th>{}"#, turn.player, encode_text(&turn.heading()))?;
        let best = turn.best.join(", ");
        writeln!(f, "<td>{}<td>{}<td>{}", turn.change(), turn.verdict(), encode_text(&best))?;
    }
    writeln!(f, "</table></div></details>")
}
