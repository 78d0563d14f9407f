//! The free-for-all search.

use super::*;
use quadrille_engine::tuning::untempered;
use quadrille_engine::{Evaluator, Prospects};
use quadrille_geometry::ByColor;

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
fn it_leaves_a_pawn_where_two_rivals_could_mate_it() {
    let game = ffa(setup("rKh1 rNm6 rPd7 bKa7 bRe10 bPb7 yKg14 yRj10 yPg13 gKn10 gPl8"));
    assert!(game.risks_mate(mv("m6l8")) && !game.risks_mate(mv("h1h2")));
    assert!(!game.risks_mate(best(&game)));
}

#[test]
fn it_foresees_a_mate_between_two_others() {
    let game = ffa(setup("rKh1 rPh2 rPi2 rNg1 bKa7 bRe5 bRm4 yKg14 yPd13 gKn9")
        .with_points(ByColor::new([5; 4])));
    let report = search(&game, 6);
    assert!(
        follow(&game, &report.lines()[0]).position().out().contains(Color::Green),
        "{report:?}"
    );
    assert!(report.prospects().unwrap().points()[Color::Blue] > 25.0);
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
    for _ in 0..3 {
        let mut engine = small_engine();
        let mut walking = 0;
        for mut game in dice.game(Rules::FREE_FOR_ALL, 900).into_iter().step_by(30) {
            while game.outcome().is_none() {
                let report = engine.search(&game, &Limits::new().nodes(1000).lines(2));
                assert_eq!(
                    report.lines().len(),
                    game.legal_moves().len().min(2),
                    "{}",
                    game.position()
                );
                walking += usize::from(!game.position().live().contains(game.position().turn()));
                for line in report.lines() {
                    follow(&game, line);
                }
                if game.resign().is_err() {
                    game.play(dice.pick(&game.legal_moves())).unwrap();
                }
            }
        }
        assert!(walking >= 10, "it moved only {walking} walking kings");
    }
}

/// The game after both sides have played it to the end, with `nodes` nodes a move.
fn played_out(mut game: Game, nodes: u64) -> Game {
    let mut engine = small_engine();
    while let Some(mv) = engine.search(&game, &Limits::new().nodes(nodes)).best_move() {
        game.play(mv).unwrap();
    }
    game
}

#[test]
fn it_wins_against_a_bare_king() {
    for army in ["rQd1", "rDd1", "rRd1 rRe1", "rRd1", "rPe4"] {
        for lead in [0, 70] {
            let start =
                setup(&format!("rKe5 yKj9 {army}")).with_points(ByColor::new([lead, 5, 5, 5]));
            let end = played_out(ffa(start), 10_000);
            assert!(end.outcome().unwrap().winners() == Color::Red.into(), "{army}");
            assert!(lead > 0 || end.position().out().contains(Color::Yellow), "{army}");
        }
    }
}

#[test]
fn it_collects_a_walking_king() {
    let start = setup("rKh1 rQe5 rRf4 bKa7 yKg14 yPg13 yPf13 yPh13 gKn8 gPm8 gPm7 gPm9");
    let (mut game, mut engine) = (ffa(start.with_resigned(Color::Blue.into())), small_engine());
    let mut dice = Dice::new(4);
    // The king's points go to whoever mates it, or else to the last player.
    let is_paid = |game: &Game| {
        game.position().out().contains(Color::Blue) || game.position().live() == Color::Red.into()
    };
    while !is_paid(&game) && game.history().len() < 120 {
        let best = engine.search(&game, &Limits::new().nodes(5000)).best_move().unwrap();
        let walks = game.position().turn() == Color::Blue;
        game.do_move(if walks { dice.pick(&game.legal_moves()) } else { best });
    }
    assert!(is_paid(&game), "{}", game.position());
    let kings = (!game.position().live()).len() as u32;
    assert!(game.position().points()[Color::Red] >= 20 * kings, "{}", game.position());
}

#[test]
fn it_keeps_its_queen_from_a_walking_king() {
    for rivals in ["yKg14 yPg13", "yKg14 yPg13 gKn8 gPm8"] {
        let start = setup(&format!("rKh1 rQe5 bKf9 yPe10 {rivals}"));
        let game = ffa(start.with_resigned(Color::Blue.into()));
        let choice = Limits::new().nodes(3000).moves([mv("e5e10"), mv("h1h2")]);
        assert_eq!(small_engine().search(&game, &choice).best_move(), Some(mv("h1h2")), "{rivals}");
    }
}

#[test]
fn it_takes_a_draw_only_if_that_serves_its_place() {
    // Taking the last pawn leaves too little material, and pays both players ten.
    let takes = |points: [u32; 4]| {
        let game = ffa(setup("rKe9 yPe10 yKk5").with_points(ByColor::new(points)));
        (best(&game) == mv("e9e10"), search(&game, 4).prospects().unwrap().places()[Color::Red])
    };
    assert_eq!(takes([5, 12, 0, 0]), (true, 1.0));
    // The last move of the fifty draws, unless it is a pawn's.
    let draws = |points: [u32; 4]| {
        let start =
            setup("rKh1 rQd4 rPf3 yKg14 yPk13").with_clock(99).with_points(ByColor::new(points));
        let mut game = ffa(start);
        game.play(best(&game)).unwrap();
        game.outcome().is_some()
    };
    assert!(draws([9, 0, 5, 0]) && !draws([5, 0, 9, 0]));
}

#[test]
fn it_knows_a_claim_and_plays_for_one() {
    let duel = |lead| {
        ffa(setup("rKh1 rRe2 yPe10 yKk14 yQn9 yRk12").with_points(ByColor::new([lead, 0, 0, 0])))
    };
    let report = search(&duel(21), 2);
    assert!(report.claim() && !search(&duel(20), 2).claim());
    assert_eq!(report.prospects().unwrap().places().into_array(), [1.0, 3.5, 2.0, 3.5]);

    let mut engine = small_engine();
    engine.set_claims(true);
    let report = engine.search(&duel(20), &Limits::new().depth(4));
    assert_eq!(report.best_move(), Some(mv("e2e10")));
}

#[test]
fn a_report_is_less_sure_than_its_evaluation() {
    #[derive(Clone)]
    struct Fixed;
    impl Evaluator for Fixed {
        fn prospects(&mut self, _: &Position) -> Prospects {
            let (places, first) = ([1.5, 2.0, 2.5, 4.0], [0.8, 0.1, 0.1, 0.0]);
            let points = [40.0, 40.0, 8.0, 8.0];
            Prospects::new(ByColor::new(places), ByColor::new(first), ByColor::new(points))
        }
    }
    let mut engine = small_engine();
    engine.set_evaluator(Fixed);
    let report = engine.search(&ffa(Start::Modern.into()), &Limits::new().depth(3));
    let shown = report.prospects().unwrap();
    assert_eq!(Some(shown), report.lines()[0].prospects());
    let per_mille = shown.first().into_array().map(|chance| (1000.0 * chance).round());
    assert_eq!(per_mille, [551.0, 328.0, 121.0, 0.0]);
    assert!((untempered(shown).first()[Color::Red] - 0.8).abs() < 1e-4);
}

#[test]
fn a_callers_evaluator_judges_on_every_thread() {
    #[derive(Clone)]
    struct LikesTheRim;
    impl Evaluator for LikesTheRim {
        fn prospects(&mut self, position: &Position) -> Prospects {
            let on_the_rim = position
                .piece_at("d3".parse().unwrap())
                .is_some_and(|it| it.kind() == PieceKind::Knight);
            let gains = ByColor::new([if on_the_rim { 9.0 } else { 0.0 }, 0.0, 0.0, 0.0]);
            Prospects::from_gains(position, gains, ByColor::new([9.0; 4]))
        }
    }
    let mut engine = small_engine();
    engine.set_threads(2).unwrap();
    engine.set_evaluator(LikesTheRim);
    let report = engine.search(&ffa(Start::Modern.into()), &Limits::new().depth(2));
    assert_eq!(report.best_move(), Some(mv("e1d3")));
}
