//! `{:?}` describes a value, and leaves its tables out.

use quadrille::hyperboard::Movement;
use quadrille::hypergames::{Game, Variant};
use quadrille::{engine, hyperengine};
use std::fmt::Debug;

#[test]
fn no_value_prints_its_tables() {
    let variant = Variant::built_in("penteract").unwrap();
    let piece = variant.attacks().piece(&"knight".parse::<Movement>().unwrap()).unwrap();
    let values: [(&str, &dyn Debug); 10] = [
        ("a shape", variant.shape()),
        ("attacks", variant.attacks()),
        ("a piece", &piece),
        ("a piece's rules", &variant.piece('K', variant.shape().cells().next().unwrap()).unwrap()),
        ("perft with a table", &quadrille::movegen::Perft::new().with_hash(1).unwrap()),
        ("a variant", &variant),
        ("a position", &variant.start()),
        ("a game", &Game::new(variant.start())),
        ("the engine for any board", &hyperengine::Engine::new(&variant)),
        ("the engine", &engine::Engine::new()),
    ];
    let lengths = values.map(|(name, value)| (name, format!("{value:?}").len()));
    assert!(lengths.iter().all(|&(_, length)| length < 4000), "{lengths:?}");
}
