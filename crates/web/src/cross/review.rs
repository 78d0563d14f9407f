//! A review, told turn by turn.

use super::board::plies;
use crate::engine::Engine;
use crate::engine::geometry::{ByColor, Color};
use crate::engine::pgn4::Record;
use crate::messages::{Judgement, Result, Summary, check_turns};
use quadrille_review::Reviewer;
use std::sync::atomic::AtomicBool;

pub(crate) fn reviewable(text: &str) -> Result<Record> {
    let record: Record = text.parse()?;
    check_turns(record.turns().len()).map(|()| record)
}

pub(crate) fn review(
    record: &Record,
    engine: Engine,
    stop: &AtomicBool,
    mut progress: impl FnMut(Judgement),
) -> Vec<Summary> {
    let mut game = record.game().restarted();
    let review = Reviewer::with_engine(engine).review_with(record, stop, |turn| {
        game.play_on();
        let verdict = turn.verdict();
        progress(Judgement {
            node: turn.turn,
            chances: turn.trend.chances().into_array(),
            places: turn.trend.places().map(ByColor::into_array),
            mark: turn.mark.map(|mark| mark.to_string()),
            change: turn.change(),
            better: if verdict.is_empty() { Vec::new() } else { plies(&game, &turn.better_moves) },
            verdict,
        });
        record.turns()[turn.turn - 1].apply(&mut game).expect("a record's turns are legal");
    });
    let players = Color::ALL.into_iter().map(|color| review.player(color));
    players
        .map(|it| Summary { accuracy: it.accuracy, turning_points: it.turning_points.clone() })
        .collect()
}
