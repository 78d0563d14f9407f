//! The course of a game, as an SVG graph.

use crate::{GameReview, Mark, Standing};
use html_escape::encode_text;
use quadrille_geometry::Color;
use quadrille_position::Mode;
use std::fmt;

const WIDTH: f32 = 900.0;
const HEIGHT: f32 = 240.0;
/// Room for the labels of the axes.
const LEFT: f32 = 48.0;
const MARGIN: f32 = 24.0;

/// Writes the graph. Each dot links to the element whose id is `anchor` followed by the turn's number.
pub(crate) fn write(f: &mut fmt::Formatter<'_>, review: &GameReview, anchor: &str) -> fmt::Result {
    let (turns, in_teams) = (review.turns(), review.mode == Mode::Teams);
    let Some(last) = turns.last() else { return Ok(()) };
    let standings = turns.iter().flat_map(|it| [(it.turn - 1, it.before), (it.turn, it.after)]);
    let mut standings = Vec::from_iter(standings);
    standings.dedup_by_key(|(turn, _)| *turn);
    let x = |turn: usize| LEFT + (WIDTH - LEFT - MARGIN) * turn as f32 / last.turn as f32;
    let y = |share: f32| MARGIN / 2.0 + (HEIGHT - 1.5 * MARGIN) * (1.0 - share);
    let (name, labels, drawn): (_, &[_], &[_]) = match in_teams {
        true => ("Winning chances of Red and Yellow", &["0%", "50%", "100%"], &[Color::Red]),
        false => ("Expected place", &["4th", "3rd", "2nd", "1st"], &Color::ALL),
    };
    writeln!(
        f,
        r#"<h3>{name}</h3><svg class="graph" viewBox="0 0 {WIDTH} {HEIGHT}" aria-label="{name}">"#
    )?;
    for (index, label) in labels.iter().enumerate() {
        let y = y(index as f32 / (labels.len() - 1) as f32);
        write!(f, r#"<path class="grid" d="M{LEFT} {y:.1}H{}"/>"#, WIDTH - MARGIN)?;
        writeln!(
            f,
            r#"<text x="{}" y="{:.1}" text-anchor="end">{label}</text>"#,
            LEFT - 8.0,
            y + 4.0
        )?;
    }
    let step = last.round.div_ceil(60) * 5;
    for turn in turns.chunk_by(|one, other| one.round == other.round).map(|round| &round[0]) {
        if turn.round % step == 0 {
            let (x, y) = (x(turn.turn), HEIGHT - 4.0);
            writeln!(f, r#"<text x="{x:.1}" y="{y}" text-anchor="middle">{}</text>"#, turn.round)?;
        }
    }
    for &color in drawn {
        write!(f, r#"<polyline class="{color}" points=""#)?;
        for (turn, standing) in &standings {
            write!(f, "{:.1},{:.1} ", x(*turn), y(share(standing, color)))?;
        }
        writeln!(f, r#""/>"#)?;
    }
    for turn in turns.iter().filter(|turn| turn.is_grave()) {
        let (color, number) = (turn.player, turn.turn);
        let (x, y) = (x(number), y(share(&turn.after, if in_teams { Color::Red } else { color })));
        let radius = if turn.mark == Some(Mark::Blunder) { 6 } else { 4 };
        write!(
            f,
            r##"<a href="#{anchor}{number}"><circle class="{color}" cx="{x:.1}" cy="{y:.1}" r="{radius}">"##
        )?;
        writeln!(
            f,
            "<title>{}: {}</title></circle></a>",
            encode_text(&turn.heading()),
            turn.verdict()
        )?;
    }
    writeln!(f, "</svg>")
}

/// The height of `color`'s curve, from 0 at the foot of the graph to 1 at its top.
fn share(standing: &Standing, color: Color) -> f32 {
    standing.places().map_or(standing.chances()[color], |places| (4.0 - places[color]) / 3.0)
}
