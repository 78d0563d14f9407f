//! The engine against a player that takes the largest piece on offer.

use crate::eval::value;
use crate::search::{Engine, Limits};
use quadrille_movegen::MoveGen;
use quadrille_movegen::geometry::Color;
use quadrille_movegen::position::{Mode, Move, Position};

/// One of the moves that take the most, chosen by the `seed`.
fn greedy(position: &Position, seed: u64) -> Option<Move> {
    let taken = |mv| position.captured(mv).iter().flatten().map(|it| value(it.kind())).sum::<i32>();
    let lot = |mv| position.hash_after(mv).wrapping_mul(2 * seed + 1);
    position.legal_moves().into_iter().max_by_key(|&mv| (taken(mv), lot(mv)))
}

/// Whether the engine wins one game. The seed also decides which team it plays.
fn wins(seed: u64) -> bool {
    let ours = Mode::Teams.allies(Color::Red.after(seed as usize));
    let (mut engine, mut position, mut earlier) = (Engine::new(), Position::default(), Vec::new());
    let limits = Limits { depth: u64::MAX, nodes: 5000, deadline: None };
    while earlier.len() < 400 {
        let is_our_turn = ours.contains(position.turn());
        let mv = match is_our_turn {
            true => engine.think(&position, &earlier, limits, |_| {}),
            false => greedy(&position, seed),
        };
        let Some(mv) = mv else {
            // A king has been taken, or the mover is mated or stalemated.
            let mated = position.is_checkmate().then_some(position.turn());
            return position.out().iter().chain(mated).any(|loser| !ours.contains(loser));
        };
        earlier.push(position.hash());
        position.play(mv).unwrap();
    }
    false
}

#[test]
fn the_engine_wins_19_games_in_20_against_a_greedy_player() {
    let won = (0..40).filter(|&seed| wins(seed)).count();
    assert!(won >= 38, "{won} of 40");
}
