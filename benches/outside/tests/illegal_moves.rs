//! `do_move` trusts its move. An illegal one trips a debug assertion, so what it does without them
//! can be tested only in a release build.
#![cfg(not(debug_assertions))]

use quadrille_game::geometry::{Color::*, Square};
use quadrille_game::position::{Move, Position, Rules, Setup, Start};
use quadrille_game::{Action, Game};
use quadrille_movegen::MoveGen;
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

#[test]
fn a_move_out_of_turn_does_not_hang() {
    let moves = ["g1a7", "m8l8"].map(|text| text.parse::<Move>().unwrap());
    let mut game = Game::new(Position::start(Start::Modern, Rules::FREE_FOR_ALL));
    let mut position = game.position().clone();
    for mv in moves {
        game.do_move(mv);
        position.do_move(mv);
    }
    assert_eq!((game.position().turn(), game.position().out()), (Yellow, Blue.into()));
    let judged = Game::new(position);
    assert!(judged.position().movers().contains(judged.position().turn()));
    game.reserve(usize::MAX);
}

#[test]
fn no_run_of_arbitrary_moves_hangs_or_panics() {
    for seed in 0..300 {
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        let rules =
            [Rules::TEAMS, Rules::FREE_FOR_ALL, Rules::FREE_FOR_ALL.with_walking_kings(false)]
                [seed as usize % 3];
        let mut game = Game::new(Position::start(Start::Modern, rules));
        let mut position = game.position().clone();
        for _ in 0..400 {
            let mut pick = |squares: &[Square]| squares[random.next_u32() as usize % squares.len()];
            let own: Vec<_> = game.position().by_color(game.position().turn()).iter().collect();
            let from = pick(&[&own.repeat(20), &Square::ALL[..]].concat());
            let plain = Move::new(from, pick(&Square::ALL));
            let mv = Move::unpack(random.next_u32() as u16 | 0x6000).unwrap_or(plain);
            game.do_move(mv);
            position.do_move(mv);
            match random.next_u32() % 50 {
                0 => drop(game.undo()),
                1 => drop(game.act(Action::ResignAndPass)),
                2 => game = game.fork(),
                3 => drop(Game::new(position.seen_by(Blue)).preview(mv)),
                4 => drop((position.pack(), position.book_key(), position.changes(mv).count())),
                _ => {}
            }
            assert_eq!(game.position().legal_moves().len(), game.position().count_legal_moves());
            position.legal_moves();
            assert!(!Setup::from(&position).to_string().is_empty());
        }
        while game.undo().is_some() {}
    }
}
