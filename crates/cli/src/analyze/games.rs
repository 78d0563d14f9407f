//! Games written back with an evaluation after each move, and the lapses marked.

use super::score_text;
use crate::input::Input;
use crate::{games, note};
use anyhow::{Context, Result};
use quadrille::engine::{Engine, Lapse, Limits, Review};
use quadrille::game::Action;
use quadrille::pgn4::{Record, Style, move_text};
use quadrille::prelude::*;
use std::io::{self, Write};
use std::path::Path;

/// How much of the better line is shown: two rounds.
const VARIATION_PLIES: usize = 8;

pub(super) fn write(
    engine: &mut Engine,
    limits: &Limits,
    path: &Path,
    input: Input,
    out: &mut impl Write,
) -> Result<()> {
    let mut input = Some(input);
    let open = |_: &Path| input.take().context("the file has been read");
    games::for_each_opened(&[path.into()], open, out, |entry, out| {
        match entry.read {
            Ok(record) => {
                writeln!(out, "{}", annotated(engine, limits, record).map_err(io::Error::other)?)?;
            }
            Err(error) => note(format_args!("error: {}, {error}", entry.file)),
        }
        out.flush()
    })
}

fn annotated(engine: &mut Engine, limits: &Limits, record: &Record) -> Result<Record> {
    let (mut game, mut annotated) = (Game::new(record.game().start().clone()), record.clone());
    engine.clear();
    for (index, turn) in record.turns().iter().enumerate() {
        // A walking king's moves are nobody's choice.
        if let Some(Action::Move(mv)) = turn.actions().next()
            && game.position().live().contains(turn.player())
        {
            game.play_on();
            if let Some(review) = engine.review(&game, mv, limits) {
                annotate(&mut annotated, index, game.position(), &review)?;
            }
        }
        turn.apply(&mut game)?;
    }
    Ok(annotated)
}

fn annotate(record: &mut Record, index: usize, position: &Position, review: &Review) -> Result<()> {
    // Teams scores are Red and Yellow's throughout, so that they read as one curve.
    let flipped = position.mode() == Mode::Teams && position.turn().index() % 2 == 1;
    let score = |score| score_text(score, if flipped { -1 } else { 1 });
    let mut comment = format!("[%eval {}]", score(review.played().score()));
    if let Some(lapse) = review.lapse() {
        let better = review.best().moves();
        comment += &format!(
            " {} {} gives {}.",
            if lapse == Lapse::Mistake { "? Mistake." } else { "?? Blunder." },
            move_text(position, better[0], Style::default())?,
            score(review.best().score())
        );
        let first_moves =
            record.turns()[index].variations().iter().map(|line| line.turns().first());
        if first_moves.flatten().all(|turn| turn.played() != Some(better[0])) {
            record.add_variation(
                index,
                better.iter().take(VARIATION_PLIES).map(|&mv| Action::Move(mv)),
            )?;
        }
    }
    record.comments_after(index + 1).context("the turn is in the record")?.push(comment);
    Ok(())
}
