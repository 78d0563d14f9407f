//! The levels, in seeded games of Teams.

use crate::*;
use quadrille_game::{Game, points};
use quadrille_geometry::Color;
use quadrille_pgn4::Record;
use quadrille_position::Move;

/// One who takes the largest piece on offer, sees a mate in one, and otherwise moves at random.
fn novice(game: &Game, seed: u64) -> Move {
    let worth = |&mv: &Move| {
        let wins = game.preview(mv).unwrap().outcome().is_some_and(|end| !end.winners().is_empty());
        let luck = (u64::from(mv.pack()) + seed).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 40;
        (wins, points::for_captures(game.position(), mv), luck)
    };
    game.legal_moves().iter().copied().max_by_key(worth).unwrap()
}

/// How many of `games` Red and Yellow win. `None` is the novice.
fn wins(levels: [Option<usize>; 2], games: u64) -> usize {
    let backend = backend();
    let red_wins = |&round: &u64| {
        let mut game = Game::default();
        while game.outcome().is_none() && game.history().len() < 600 {
            let seed = 1000 * round + game.history().len() as u64;
            let mv = levels[game.position().turn().index() % 2].map_or_else(
                || novice(&game, seed),
                |level| {
                    let document =
                        json!({"format": "pgn4", "text": Record::from(&game).to_string()});
                    let request =
                        json!({"ask": "think", "document": document, "opponent": level, "seed": seed});
                    let reply = replies_to(&backend, &request, b"").remove(0);
                    reply["value"]["edit"]["moves"][0].as_str().unwrap().parse().unwrap()
                },
            );
            game.play(mv).unwrap();
        }
        game.outcome().is_some_and(|end| end.winners().contains(Color::Red))
    };
    (0..games).filter(red_wins).count()
}

#[test]
fn a_novice_beats_the_lowest_level() {
    let won = wins([None, Some(0)], 80);
    assert!(won > 40, "{won} of 80");
}

#[test]
fn each_of_the_quick_levels_beats_the_one_below() {
    for level in 1..=2 {
        let won = wins([Some(level), Some(level - 1)], 10);
        assert!(won >= 7, "level {level} won {won} of 10");
    }
}
