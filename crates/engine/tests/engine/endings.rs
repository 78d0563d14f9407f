//! The draws, as the Teams search sees them.

use super::*;
use quadrille_engine::Score;

const DRAW: Option<Score> = Some(Score::Centipawns(0));

fn score_of(game: &Game, only: &str) -> Option<Score> {
    small_engine().search(game, &Limits::new().nodes(3000).moves([mv(only)])).score()
}

fn is_lost(score: Option<Score>) -> bool {
    score.unwrap().expectation() < 0.3
}

#[test]
fn the_losing_team_takes_the_third_repetition_but_the_second_is_no_draw() {
    let mut game = teams(setup(&format!("{KINGS} rQe2 rRf2")));
    let round_trip = ["h1i1", "a7a8", "g14h14", "n8n7", "i1h1", "a8a7", "h14g14", "n7n8"];
    for (ply, text) in round_trip.iter().cycle().take(15).enumerate() {
        if ply == 7 {
            assert!(is_lost(score_of(&game, "n7n8")));
        }
        game.play(mv(text)).unwrap();
    }
    let report = search(&game, 4);
    assert_eq!((report.best_move(), report.score()), (Some(mv("n7n8")), DRAW));
}

#[test]
fn the_winning_team_moves_a_pawn_before_fifty_moves_pass() {
    let game = teams(setup(&format!("{KINGS} rQe2 rPk2")).with_clock(199));
    assert_eq!(score_of(&game, "e2f2"), DRAW);
    assert_eq!(search(&game, 4).best_move().unwrap().from().to_string(), "k2");
}

#[test]
fn a_mate_on_the_last_of_the_fifty_moves_stands() {
    let game = teams(setup("rKh1 bKa4 yKg14 gKn8 rRb11 rRe10").with_clock(199));
    assert_eq!(score_of(&game, "e10a10"), Some(Score::WinIn(1)));
}

#[test]
fn stalemate_is_a_draw() {
    let game = teams(setup("rKh1 bKa4 yKg14 gKn8 rRb11 rRe6"));
    assert_eq!(score_of(&game, "e6e5"), DRAW);
}

#[test]
fn bare_kings_are_a_draw() {
    let game = teams(setup(&format!("{KINGS} bQh2")));
    let report = search(&game, 3);
    assert_eq!((report.best_move(), report.score()), (Some(mv("h1h2")), DRAW));
}

#[test]
fn a_finished_game_has_no_line() {
    let mut game = Game::default();
    game.resign().unwrap();
    let report = search(&game, 3);
    assert_eq!((report.best_move(), report.score(), report.lines()), (None, None, &[][..]));
}
