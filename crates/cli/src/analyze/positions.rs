//! The best lines of a position.

use super::Args;
use crate::progress::Progress;
use crate::terminal::json_line;
use anyhow::Result;
use quadrille::engine::{Engine, Line, Prospects, Report, Score};
use quadrille::pgn4::{result_text, rule_variants};
use quadrille::prelude::*;
use serde::Serialize;
use std::io::{self, Write};

#[derive(Serialize)]
struct Analysis {
    fen4: String,
    mode: String,
    depth: u32,
    nodes: u64,
    lines: Vec<JsonLine>,
    rules: String,
    #[serde(flatten)]
    outlook: Option<Outlook>,
}

/// For free-for-all.
#[derive(Serialize)]
struct Outlook {
    places: [f32; 4],
    first: [f32; 4],
    claim: bool,
}

impl Outlook {
    fn new(game: &Game, report: &Report) -> Option<Self> {
        let (position, claim) = (game.position(), report.claim());
        let prospects = report.prospects().unwrap_or_else(|| Prospects::at_end(position.points()));
        let (places, first) = (prospects.places().into_array(), prospects.first().into_array());
        (position.mode() == Mode::FreeForAll).then_some(Self { places, first, claim })
    }

    fn write(&self, mover: Color, out: &mut impl Write) -> io::Result<()> {
        writeln!(out, "\nPlayer  Expected place  Chance of first")?;
        for color in Color::ALL {
            let (place, first) = (self.places[color.index()], 100.0 * self.first[color.index()]);
            writeln!(out, "{:<6}  {place:>14.2}  {first:>14.0}%", color.name())?;
        }
        if self.claim {
            writeln!(out, "{mover} can claim the win by resigning.")?;
        }
        Ok(())
    }
}

#[derive(Serialize)]
struct JsonLine {
    cp: Option<i32>,
    mate: Option<i32>,
    moves: Vec<String>,
}

impl From<&Line> for JsonLine {
    fn from(line: &Line) -> Self {
        Self {
            cp: if let Score::Centipawns(lead) = line.score() { Some(lead) } else { None },
            mate: line.score().mate_in_moves(),
            moves: line.moves().iter().map(Move::to_string).collect(),
        }
    }
}

pub(super) fn write(
    engine: &mut Engine,
    args: &Args,
    position: Position,
    out: &mut impl Write,
) -> Result<()> {
    let (mut game, progress) = (Game::new(position), Progress::start(0));
    // Whoever asks for lines does not count the game as drawn by a limit.
    game.play_on();
    engine.clear();
    let report = engine.search(&game, &args.limits());
    progress.finish_count(report.nodes().into(), format_args!("depth {}", report.depth()));
    if args.json {
        let analysis = Analysis {
            fen4: game.start().to_string(),
            mode: game.start().mode().to_string(),
            depth: report.depth(),
            nodes: report.nodes(),
            lines: report.lines().iter().map(JsonLine::from).collect(),
            rules: rule_variants(game.start().rules()),
            outlook: Outlook::new(&game, &report),
        };
        json_line(&analysis, out)?;
    } else if game.outcome().is_some() {
        writeln!(out, "The game is over: {}", result_text(&game))?;
    } else {
        for line in report.lines() {
            let moves = JsonLine::from(line).moves.join(" ");
            writeln!(out, "{:>7}  {moves}", line.score().text())?;
        }
        if let Some(outlook) = Outlook::new(&game, &report) {
            outlook.write(game.position().turn(), out)?;
        }
    }
    Ok(out.flush()?)
}
