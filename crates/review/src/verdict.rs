//! Judging one move: its loss, its mark, and what it has missed.

use crate::course::Course;
use crate::line::{cut, first_mate, play, texts, to_the_end};
use crate::reason::{self, Case};
use crate::survey::{Fate, Forecast, Survey, Surveyor};
use crate::{Mark, Missed, TurnReview};
use quadrille_engine::Score;
use quadrille_game::Game;
use quadrille_geometry::Color;
use quadrille_pgn4::Style;
use quadrille_position::{Mode, Move};

/// A move is as good as the best if it is worse by less than this fraction of an inaccuracy.
const AS_GOOD: f32 = 0.25;

/// The review of the turn at `index`, but for its round and for a missed claim.
pub(crate) fn review(course: &Course<'_>, index: usize, surveyor: &mut Surveyor<'_>) -> TurnReview {
    let (game, turn) = (course.game(index), &course.turns_from(index)[0]);
    let (player, [before, after]) = (turn.player(), [index, index + 1].map(|at| course.survey(at)));
    let played = turn.text(Style::default()).to_string();
    let standings = [before, after].map(|survey| survey.forecast.standing);
    let mut review = TurnReview::unjudged(index + 1, player, played, standings);
    let Some(played) = course.judged_move(index) else { return review };
    review.score = Some(score(game, &after.forecast).to_string());
    if game.legal_moves().len() == 1 && !game.can_claim() {
        return review;
    }

    let good = good_moves(before, player);
    let is_best = before.best()[0] == played;
    // The next search may show that a move was not as good as it seemed.
    let is_good =
        good.contains(&played) && before.forecast.inaccuracies(&after.forecast, player) < AS_GOOD;
    let (loss, mut better) = match (is_best || is_good) && !game.can_claim() {
        true => (0.0, Vec::new()),
        false => loss_and_better_line(course, index, surveyor),
    };
    if is_best {
        better.clear();
    }

    let mut line = [&[played], after.best()].concat();
    let [could, can] = [before, after].map(|survey| survey.forecast.fate(player));
    let is_mated = can == Fate::Lost && could != Fate::Lost && loss > 0.0;
    if is_mated {
        line = to_the_end(game, line, surveyor);
    }
    if loss > 0.0 && !better.is_empty() && can != Fate::Won && mate_in(game, &line, can).is_none() {
        if could == Fate::Won {
            better = to_the_end(game, better, surveyor);
        }
        review.missed = mate_in(game, &better, could).map(|moves| Missed::Mate { moves });
    }
    let swings_a_mate = is_mated || matches!(review.missed, Some(Missed::Mate { moves: ..=3 }));
    review.loss = Some(loss);
    review.mark = mark(&review, loss, swings_a_mate && game.position().mode() == Mode::Teams);

    let actual = course.turns_from(index);
    let mut case = Case { game, review: &review, actual, line, better, is_mated };
    let reason = reason::find(&mut case, surveyor);
    review.better_moves = cut(game, &case.better).to_vec();
    review.better = texts(game, &review.better_moves);
    review.reason = reason;

    review.best_moves =
        Vec::from_iter(good.into_iter().filter(|&mv| mv != played || review.mark.is_none()));
    review.best = review.best_moves.iter().flat_map(|&mv| texts(game, &[mv])).collect();
    let is_mistake =
        |(_, second): &(_, Forecast)| before.forecast.mark(second, player) >= Some(Mark::Mistake);
    review.only_move = is_best
        && review.best_moves == [played]
        && !review.is_notable()
        && before.lines.get(1).is_some_and(is_mistake)
        && before.forecast.mark(&after.forecast, player) < Some(Mark::Mistake)
        && !game.can_claim();
    review
}

/// The best move, and those that are as good. Between a forced mate and a great lead the chances hardly
/// differ, but the moves do.
fn good_moves(survey: &Survey, player: Color) -> Vec<Move> {
    let best = survey.lines[0].1;
    let is_good = |it: &Forecast| {
        best.inaccuracies(it, player) < AS_GOOD && it.fate(player) == best.fate(player)
    };
    survey.lines.iter().filter(|(_, it)| is_good(it)).map(|(moves, _)| moves[0]).collect()
}

/// How far the turn lowers its player's forecast, and the line that was better.
///
/// A forecast also falls when the search first sees a trouble that no move could have escaped. So a
/// loss that would get a mark is held to how much better the best move fares in the same search.
fn loss_and_better_line(
    course: &Course<'_>,
    index: usize,
    surveyor: &mut Surveyor<'_>,
) -> (f32, Vec<Move>) {
    let (game, [before, after]) =
        (course.game(index), [index, index + 1].map(|at| course.survey(at)));
    let (player, best) = (game.position().turn(), before.best());
    let fall = before.forecast.loss(&after.forecast, player);
    let is_proven = game.can_claim() || before.forecast.fate(player) == Fate::Won;
    let is_slight = before.forecast.standing.mark_for(fall).is_none()
        && after.forecast.fate(player) != Fate::Lost;
    if is_proven || is_slight {
        return (fall, if fall > 0.0 { best.to_vec() } else { Vec::new() });
    }
    let instead = surveyor.survey(&play(game, &best[..1]), course.factor(index + 1));
    let loss = fall.min(instead.forecast.loss(&after.forecast, player));
    (loss, if loss > 0.0 { [&best[..1], instead.best()].concat() } else { Vec::new() })
}

/// `swings_a_mate` tells whether a Teams move allows a forced mate, or misses a short one.
fn mark(review: &TurnReview, loss: f32, swings_a_mate: bool) -> Option<Mark> {
    let mark = review.before.mark_for(loss);
    let [before, after] = [review.before, review.after].map(|it| it.chances()[review.player]);
    match mark {
        None if swings_a_mate => Some(Mark::Mistake),
        Some(_) if swings_a_mate => Some(Mark::Blunder),
        // A gamble that gives up places for a better chance of first is a matter of taste.
        Some(_) if after > before => Some(Mark::Inaccuracy),
        _ => mark,
    }
}

/// The score of a move that leads to `after`: Red and Yellow's in Teams, and else the mover's.
fn score(game: &Game, after: &Forecast) -> Score {
    let in_teams = game.position().mode() == Mode::Teams;
    match after.scores[if in_teams { Color::Red } else { game.position().turn() }] {
        Score::WinIn(plies) => Score::WinIn(plies + 1),
        Score::LossIn(plies) => Score::LossIn(plies + 1),
        score => score,
    }
}

/// In how many moves the mover's `line` mates by force. In free-for-all a third player could always
/// interfere, so a mate in two or more counts only between the last two players.
fn mate_in(game: &Game, line: &[Move], fate: Fate) -> Option<u32> {
    let (position, mate) = (game.position(), first_mate(game, line)?);
    let is_forced = match position.mode() {
        Mode::Teams => fate == Fate::Won,
        Mode::FreeForAll => mate.ply == 0 || position.movers().len() == 2,
    };
    (is_forced && mate.ply.is_multiple_of(2)).then_some(mate.ply as u32 / 2 + 1)
}
