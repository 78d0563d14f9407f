//! The best lines of a position.

use super::Args;
use crate::progress::Progress;
use crate::terminal::json_line;
use anyhow::Result;
use quadrille::engine::{Engine, Line, Score};
use quadrille::pgn4::{result_text, rule_variants};
use quadrille::prelude::*;
use serde::Serialize;
use std::io::Write;

#[derive(Serialize)]
struct Analysis {
    fen4: String,
    mode: String,
    depth: u32,
    nodes: u64,
    lines: Vec<JsonLine>,
    rules: String,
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
    let (game, progress) = (Game::new(position), Progress::start(0));
    engine.clear();
    let report = engine.search(&game, &args.limits(1000));
    progress.finish_count(report.nodes().into(), format_args!("depth {}", report.depth()));
    if args.json {
        let analysis = Analysis {
            fen4: game.start().to_string(),
            mode: game.start().mode().to_string(),
            depth: report.depth(),
            nodes: report.nodes(),
            lines: report.lines().iter().map(JsonLine::from).collect(),
            rules: rule_variants(game.start().rules()),
        };
        json_line(&analysis, out)?;
    } else if game.outcome().is_some() {
        writeln!(out, "The game is over: {}", result_text(&game))?;
    } else {
        for line in report.lines() {
            let moves = JsonLine::from(line).moves.join(" ");
            writeln!(out, "{:>7}  {moves}", line.score().text())?;
        }
    }
    Ok(out.flush()?)
}
