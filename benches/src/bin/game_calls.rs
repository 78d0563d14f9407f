//! The calls on whole games, for a short game and for one that is 16 times as long.
//!
//! A call that goes through the game counts once for each turn. So no rate should fall as the game grows.

#[path = "../../calls.rs"]
mod calls;
#[path = "../../games.rs"]
mod games;

use calls::Calls;
use quadrille::engine::{Engine, Limits};
use quadrille::learning::{actions, planes};
use quadrille::pgn4::{Record, Tree};
use quadrille::picture::{BoardPicture, Picture};
use quadrille::play::{Draws, Play};
use quadrille::prelude::*;
use quadrille::review::{Page, Reviewer};
use quadrille::{hyperengine, hypergames};
use std::cell::LazyCell;

fn first_game<G: Play + Clone>(start: G, plies: usize) -> G {
    games::random(start, plies).next().expect("there is no last game")
}

fn any_game(calls: &Calls, owner: &str, game: &(impl Play + Clone), plies: usize) {
    let (games, mv) = (&mut [game.clone()], game.legal_moves()[0]);
    calls.add(&format!("{owner}: legal moves"), games, |it| it.legal_moves());
    calls.add(&format!("{owner}: a move and undo"), games, |it| (it.do_move(mv), it.undo()));
    calls.add_batch(&format!("{owner}: copy"), plies, || game.clone());
}

fn four_players(calls: &Calls, plies: usize) {
    let game = first_game(Game::new(Position::start(Start::Modern, Rules::FREE_FOR_ALL)), plies);
    any_game(calls, "game", &game, plies);
    let mut input = planes::EMPTY;
    calls.add("game: planes", &mut [&game], |it| planes::write(it, &mut input));
    calls.add("game: actions", &mut [&game], |it| actions::legal(it).sum::<usize>());
    calls.add_batch("game: picture", 1, || Picture::new(game.position()).to_string());
    let (mut engine, limits) = (LazyCell::new(Engine::new), Limits::new().nodes(1000));
    calls.add_batch("game: search", 1000, || engine.search(&game, &limits));

    let record = Record::from(&game);
    let text = record.to_string();
    calls.add_batch("PGN4: record", plies, || Record::from(&game));
    calls.add_batch("PGN4: write", plies, || record.to_string());
    calls.add_batch("PGN4: read", plies, || text.parse::<Record>());
    calls.add_batch("PGN4: positions", plies, || record.positions().count());
    calls.add_batch("PGN4: a tree and back", plies, || Tree::from(record.clone()).to_record());

    let review = || Reviewer::new().with_nodes(50).review(&record);
    calls.add_batch("review: search", plies, review);
    let reviews = LazyCell::new(|| [review()]);
    calls.add_batch("review: text", plies, || reviews[0].to_string());
    calls.add_batch("review: page", plies, || Page::new(&*reviews).to_string());
    calls.add_batch("review: PGN4", plies, || reviews[0].annotated());
}

fn any_board(calls: &Calls, name: &str, plies: usize) {
    let variant = hypergames::Variant::built_in(name).expect("it exists");
    let game = first_game(hypergames::Game::new(variant.start()).with_draws(Draws::Claimed), plies);
    any_game(calls, name, &game, plies);
    let (text, limits) = (game.to_string(), hyperengine::Limits::new().nodes(1000));
    calls.add_batch(&format!("{name}: write"), plies, || game.to_string());
    calls.add_batch(&format!("{name}: read"), plies, || text.parse::<hypergames::Game>());
    calls.add_batch(&format!("{name}: picture"), 1, || {
        BoardPicture::from(game.position()).to_string()
    });
    let mut engine = LazyCell::new(|| hyperengine::Engine::new(&variant));
    calls.add_batch(&format!("{name}: search"), 1000, || engine.search(&game, &limits));
}

fn main() {
    let calls = &Calls::from_arguments();
    let plies = if calls.is_small { 25 } else { 400 };
    four_players(calls, plies);
    for name in ["xiangqi", "raumschach"] {
        any_board(calls, name, plies);
    }
}
