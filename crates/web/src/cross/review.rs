//! Reviews a game, and reports each turn as soon as it is judged.

use super::board::plies;
use crate::messages::{Judgement, Summary};
use quadrille_engine::Engine;
use quadrille_game::Draws;
use quadrille_geometry::{ByColor, Color};
use quadrille_pgn4::Record;
use quadrille_review::Reviewer;
use serde_json::Value;
use std::sync::atomic::AtomicBool;

pub(crate) fn review(
    record: &Record,
    done: Vec<Value>,
    engine: Engine,
    stop: &AtomicBool,
    mut progress: impl FnMut(Judgement),
) -> Vec<Summary> {
    // Reviews stored by version 0.1.0 have no findings, so their turns are judged again.
    let done = done.into_iter().map_while(|it| serde_json::from_value(it).ok()).collect();
    let (mut game, mut played) = (record.game().restarted(), 0);
    let review = Reviewer::with_engine(engine).resume_with(record, done, stop, |turn| {
        for earlier in &record.turns()[played..turn.turn - 1] {
            earlier.apply(&mut game).expect("a record's turns are legal");
        }
        played = turn.turn - 1;
        let earlier = game.fork().with_draws(Draws::Claimed);
        let (verdict, reason) = (turn.verdict(), turn.reason.as_ref());
        let line = reason.map(|it| &it.line_moves).filter(|it| !turn.better_moves.starts_with(it));
        progress(Judgement {
            node: turn.turn,
            chances: turn.after.chances().into_array(),
            places: turn.after.places().map(ByColor::into_array),
            mark: turn.mark.map(|mark| mark.to_string()),
            reason: reason.map(|reason| reason.text.clone()),
            line: line.map(|line| plies(&earlier, line)),
            best: Some(turn.best_moves.iter().flat_map(|&mv| plies(&earlier, &[mv])).collect()),
            only_move: Some(turn.only_move),
            change: turn.change(),
            better: if verdict.is_empty() {
                Vec::new()
            } else {
                plies(&earlier, &turn.better_moves)
            },
            verdict,
            findings: serde_json::to_value(turn).expect("findings have only text for keys"),
        });
    });
    let players = Color::ALL.into_iter().map(|color| review.player(color));
    players
        .map(|it| Summary { accuracy: it.accuracy, turning_points: it.turning_points.clone() })
        .collect()
}
