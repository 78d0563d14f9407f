//! Forks, previews, rulings, and calls that break their contract.

use crate::{KINGS, ffa, play, points, random, reason, setup, winners};
use quadrille_game::{Action, Game, Illegal, Reason};
use quadrille_geometry::Color::*;
use quadrille_geometry::{ByColor, Square};
use quadrille_play::{Draws, Play};
use quadrille_position::Start;

#[test]
fn a_fork_and_a_restart_play_out_as_the_game_did() {
    for seed in 0..60 {
        let mut forks = Vec::new();
        let game = random::game(seed, 1500, |game| {
            if game.history().len() % 97 == 5 {
                forks.push((game.history().len(), game.fork()));
            }
        });
        for (skipped, mut fork) in forks.into_iter().chain([(0, game.restarted())]) {
            fork.set_draws(Draws::Claimed);
            for step in &game.history()[skipped..] {
                fork.act(step.action()).unwrap();
            }
            assert_eq!(fork.repeatable_hashes(), game.repeatable_hashes(), "seed {seed}");
            fork.set_draws(game.draws());
            assert_eq!((fork.position(), fork.outcome()), (game.position(), game.outcome()));
        }
    }
}

#[test]
fn a_fork_finds_a_repetition_of_what_came_before_it() {
    let mut game = ffa(Start::Modern.into());
    let there_and_back = "e1f3 a5c6 e14f12 n5l6 f3e1 c6a5 f12e14 l6n5";
    play(&mut game, there_and_back);
    let mut fork = game.fork();
    assert!(fork.undo().is_none());
    play(&mut fork, there_and_back);
    for drawn in [fork.fork(), fork.fork().restarted(), fork] {
        assert_eq!((reason(&drawn), points(&drawn)), (Some(Reason::Repetition), [15; 4]));
    }
}

#[test]
fn a_preview_holds_mated_armies_and_everybodys_points() {
    let game = ffa(setup("rKh1 bKa7 yKg14 gKn4 rRm11 rRj10 gNn10 gPk5"));
    let mate = game.preview("j10n10".parse().unwrap()).unwrap();
    assert_eq!((mate.step().mated(), mate.outcome()), (Green.into(), None));
    assert_eq!(mate.points().into_array(), [3 + 20, 0, 0, 0]);
    let squares: Vec<_> = mate.changes().iter().map(|change| change.square).collect();
    assert_eq!(squares, [Square::N4, Square::K5, Square::J10, Square::N10]);
    assert!(mate.changes()[1].after.unwrap().is_grey());

    let game = ffa(setup("rKh1 bKa4 rRb11 rRe6").with_points(ByColor::new([5; 4])));
    let stalemate = game.preview("e6e5".parse().unwrap()).unwrap();
    assert_eq!(stalemate.points().into_array(), [0, 20, 0, 0]);
    assert_eq!(stalemate.outcome().unwrap().winners(), Blue.into());
    assert!(game.preview("e6f7".parse().unwrap()).is_err());
}

#[test]
fn a_ruling_names_the_winners_and_an_aborted_game_has_none() {
    let mut game = Game::default();
    play(&mut game, "h2h3");
    game.adjudicate(Some(Green)).unwrap();
    assert_eq!((winners(&game), game.ranking().into_array()), (vec![Blue, Green], [3, 1, 3, 1]));
    assert_eq!(game.adjudicate(None), Err(Illegal::GameOver(Reason::Adjudication)));
    game.undo();
    assert_eq!(game.outcome(), None);

    let mut game = ffa(setup(&format!("{KINGS} rRe2 bQe6")));
    play(&mut game, "e2e6");
    game.abort();
    assert_eq!((winners(&game), game.ranking().into_array()), (vec![], [1; 4]));
}

#[test]
fn the_shared_trait_gives_each_modes_points() {
    fn scores(game: &impl Play) -> Vec<f64> {
        (0..game.seats()).map(|seat| game.points(seat)).collect()
    }
    let mut game = Game::default();
    Play::do_move(&mut game, "h2h3".parse().unwrap());
    assert_eq!((Play::turn(&game), Play::legal_moves(&game).len()), (1, 20));
    assert_eq!(scores(&game), [0.0; 4]);
    game.resign().unwrap();
    assert_eq!((scores(&game), Play::legal_moves(&game).len()), (vec![1.0, 0.0, 1.0, 0.0], 0));
    assert!(Play::undo(&mut game) && Play::outcome(&game).is_none());
    game.act(Action::AgreeDraw).unwrap();
    assert_eq!(scores(&game), [0.5; 4]);
    game.abort();
    assert_eq!(scores(&game), [0.0; 4]);

    let mut game = ffa(setup(&format!("{KINGS} rRe2 bQe6")));
    assert!(!Play::undo(&mut game));
    play(&mut game, "e2e6");
    assert_eq!(scores(&game), [9.0, 0.0, 0.0, 0.0]);
}

#[test]
#[cfg(debug_assertions)]
#[should_panic = "b7c7 is not a legal move in R-"]
fn a_move_out_of_turn_trips_a_debug_assertion() {
    Game::default().do_move("b7c7".parse().unwrap());
}

#[test]
fn a_preview_shows_what_playing_does_and_allocates_nothing() {
    let mut reasons = std::collections::HashSet::new();
    let mut check = |game: &Game, mv| {
        let (mut after, mut preview) = (game.fork(), None);
        let step = after.do_move(mv);
        let heap = allocation_counter::measure(|| preview = game.preview(mv).ok());
        let (preview, before) = (preview.unwrap(), game.position());
        let gained = ByColor::from_fn(|it| after.position().points()[it] - before.points()[it]);
        let differs = |&at: &Square| before.piece_at(at) != after.position().piece_at(at);
        assert_eq!(
            (preview.outcome(), preview.points()),
            (after.outcome(), gained),
            "{mv} in {before}"
        );
        assert_eq!((preview.step().mated(), heap.count_total), (step.mated(), 0));
        assert!(
            preview
                .changes()
                .iter()
                .map(|it| it.square)
                .eq(Square::ALL.into_iter().filter(differs))
        );
        reasons.extend(reason(&after));
    };
    let mut shuffled = ffa(Start::Modern.into());
    play(&mut shuffled, &"e1f3 a5c6 e14f12 n5l6 f3e1 c6a5 f12e14 l6n5 ".repeat(2));
    for played in (0..20).map(|seed| random::game(seed, 1500, |_| {})).chain([shuffled]) {
        let mut game = played.restarted().with_draws(Draws::Claimed);
        for step in played.history() {
            if let Action::Move(mv) = step.action() {
                check(&game, mv);
                if game.claimable_draw().is_none() {
                    check(&game.fork().with_draws(Draws::Automatic), mv);
                }
            }
            game.act(step.action()).unwrap();
        }
    }
    assert!(reasons.contains(&Reason::Repetition) && reasons.len() > 2, "{reasons:?}");
}
