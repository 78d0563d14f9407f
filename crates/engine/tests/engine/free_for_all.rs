//! The free-for-all search.

use super::*;
use quadrille_engine::Strategy;
use quadrille_engine::geometry::ByColor;

fn ffa(setup: Setup) -> Game {
    Game::new(setup.build(Rules::FREE_FOR_ALL).unwrap())
}

fn best(game: &Game) -> Move {
    search(game, 4).best_move().unwrap()
}

#[test]
fn it_takes_a_free_queen_from_the_player_opposite() {
    assert_eq!(best(&ffa(setup(&format!("{KINGS} rRe2 yQe10")))), mv("e2e10"));
}

#[test]
fn it_leaves_a_pawn_that_is_defended_three_plies_later() {
    assert_ne!(best(&ffa(setup(&format!("{KINGS} rQe5 gPk5 gPl6")))), mv("e5k5"));
}

#[test]
fn it_mates_for_twenty_points() {
    let game = ffa(setup("rKh1 bKa4 yKg14 gKn8 rRb11 rRe10 yNk10 yPd13 gPm5"));
    let end = follow(&game, &search(&game, 4).lines()[0]);
    assert!(
        end.position().out().contains(Color::Blue) && end.position().points()[Color::Red] >= 20
    );
}

#[test]
fn it_ends_the_game_only_if_that_wins_it() {
    let with_blue_on = |points| {
        let points = ByColor::new([0, points, 0, 0]);
        ffa(setup("rKh1 bKa4 rRb11 rRe10 bNk9 bPf9 bPg9").with_points(points))
    };
    assert_eq!(best(&with_blue_on(19)), mv("e10a10"));
    assert_ne!(best(&with_blue_on(21)), mv("e10a10"));
}

#[test]
fn every_line_is_legal_with_players_out_and_kings_walking() {
    let mut dice = Dice::new(1);
    for strategy in [Strategy::Paranoid, Strategy::BestReply, Strategy::MaxN] {
        let mut engine = small_engine();
        engine.set_strategy(strategy);
        engine.set_lines(2).unwrap();
        for mut game in dice.game(Rules::FREE_FOR_ALL, 900).into_iter().step_by(30) {
            while game.outcome().is_none() {
                for line in engine.search(&game, &Limits::new().nodes(1000)).lines() {
                    follow(&game, line);
                }
                if game.resign().is_err() {
                    game.play(dice.pick(&game.legal_moves())).unwrap();
                }
            }
        }
    }
}
