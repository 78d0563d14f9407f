//! Four-player games: what is shown of them, and how they are edited.

use crate::*;
use quadrille_geometry::Square;
use quadrille_pgn4::{Record, Tree};
use std::collections::BTreeMap;

fn text(study: &Value) -> &str {
    study["document"]["text"].as_str().unwrap()
}

/// The pieces at each node, as the page finds them.
fn boards(study: &Value) -> Vec<BTreeMap<String, String>> {
    let (board, mut boards) = (&study["board"], Vec::<BTreeMap<_, _>>::new());
    let index = |value: &Value| value.as_u64().map(|it| it as usize);
    for node in list(&study["nodes"]) {
        let mut pieces = index(&node["parent"]).map(|it| boards[it].clone()).unwrap_or_default();
        for change in list(&node["changes"]) {
            let cell = board["cells"][index(&change[0]).unwrap()].as_str().unwrap().to_string();
            match index(&change[1]).and_then(|piece| board["pieces"][piece]["name"].as_str()) {
                Some(name) => pieces.insert(cell, name.to_string()),
                None => pieces.remove(&cell),
            };
        }
        boards.push(pieces);
    }
    boards
}

#[test]
fn the_changes_give_every_position_of_every_line() {
    let released = concat!(env!("CARGO_MANIFEST_DIR"), "/../quadrille/tests/released/0.1.0");
    for name in ["games.pgn4", "analysed.pgn4"] {
        let file = std::fs::File::open(format!("{released}/{name}")).unwrap();
        for record in quadrille_pgn4::Reader::new(file).map(Result::unwrap) {
            let study = show(&json!({"format": "pgn4", "text": record.to_string()}));
            let (tree, turns) = (Tree::from(record.clone()), record.turns().len());
            assert_eq!(list(&study["nodes"]).len(), tree.nodes().count());
            for (node, shown) in tree.nodes().zip(boards(&study)).take(turns) {
                let game = tree.game(node);
                let named = |square: Square| {
                    let piece = game.position().piece_at(square)?;
                    let side = piece.color().map_or("Grey", |color| color.name());
                    Some((square.to_string(), format!("{side} {}", piece.kind())))
                };
                assert_eq!(shown, Square::ALL.into_iter().filter_map(named).collect());
            }
            let is_over = study["nodes"][turns]["result"].is_string();
            assert_eq!(is_over, record.game().outcome().is_some());
            let noted = edit(&study, json!({"kind": "comment", "text": "mine"}));
            assert_eq!(text(&noted).parse::<Record>().unwrap().turns(), record.turns());
        }
    }
}

#[test]
fn an_edit_says_where_it_has_led() {
    let study = show(&pgn4("Teams", "1. h2-h3 .. b7-c7"));
    let study = edit(&study, json!({"kind": "play", "moves": ["h2h3", "b8c8", "g13g12"]}));
    assert_eq!(column(&study["nodes"], "parent"), json!([null, 0, 1, 1, 3]));
    assert_eq!((&study["at"], &boards(&study)[4]["c8"]), (&json!(4), &"Blue pawn".to_string()));
    let study = edit(&study, json!({"kind": "makeMain"}));
    assert_eq!(column(&study["nodes"], "text"), json!(["", "h2-h3", "b8-c8", "g13-g12+", "b7-c7"]));
    assert_eq!(study["at"], 3);
    let study = edit(&study, json!({"kind": "delete"}));
    assert_eq!((&study["at"], list(&study["nodes"]).len()), (&json!(2), 4));
    let illegal = json!({"kind": "play", "moves": ["h3h4"]});
    let cause = refusal(editing(&study, illegal));
    assert!(cause.contains("Yellow's turn"), "{cause}");
}

#[test]
fn clocks_are_read_from_comments_and_outlast_an_edit_of_them() {
    let moves = "[TimeControl \"1+15D\"] 1. h2-h3 { date=2018-12-17T18:20:15Z clock=58207 bold } \
                 .. b7-c7 { clock=what }";
    let mut study = show(&pgn4("FFA", moves));
    assert_eq!(column(&study["nodes"][2]["seats"], "clock"), json!([58207, 60000, 60000, 60000]));
    assert_eq!(column(&study["nodes"], "comment"), json!(["", "bold", "clock=what"]));
    study["at"] = json!(1);
    let study = edit(&study, json!({"kind": "comment", "text": "} rash"}));
    assert!(text(&study).contains("{ date=2018-12-17T18:20:15Z clock=58207 }"));
    assert_eq!(study["nodes"][1]["comment"], "} rash");

    for (control, start) in [
        ("2 | 10", json!(120_000)),
        ("0.5+1", json!(30_000)),
        ("4 min", json!(240_000)),
        ("0+7", json!(7_000)),
        ("30s", json!(null)),
    ] {
        let study = show(&pgn4("FFA", &format!("[TimeControl \"{control}\"] 1.")));
        assert_eq!(study["nodes"][0]["seats"][0]["clock"], start, "{control}");
    }
    let unstamped = show(&pgn4("FFA", "[TimeControl \"1+7\"] 1. h2-h3"));
    assert_eq!(unstamped["nodes"][1]["seats"][0]["clock"], json!(null));
}

#[test]
fn a_typed_comment_never_becomes_a_clock() {
    let mut study = show(&pgn4("FFA", "[TimeControl \"1+7\"] 1. h2-h3"));
    study["at"] = json!(1);
    for typed in ["clock=5", " clock=58 was all he had", "date=2018"] {
        study = edit(&study, json!({"kind": "comment", "text": typed}));
        assert_eq!(study["nodes"][1]["comment"], format!("\"{}\"", typed.trim()));
        assert_eq!(study["nodes"][1]["seats"][0]["clock"], json!(null));
    }
}

#[test]
fn a_resigned_army_turns_grey_and_its_king_walks() {
    let mut study = show(&pgn4("FFA", "1. h2-h3 .. b7-c7 .. g13-g12 .. m8-l8"));
    study["at"] = json!(4);
    let study = edit(&study, json!({"kind": "flag", "seed": 1}));
    assert_eq!(last_node(&study)["text"], "Kh1-h2T");
    assert_eq!(
        last_node(&study)["seats"][0],
        json!({"points": 0, "clock": 0, "status": "timed out", "playing": false})
    );
    assert_eq!(boards(&study)[5]["h3"], "Grey pawn");
    let study = edit(&study, json!({"kind": "play", "moves": ["c7d7", "g12g11", "l8k8"]}));
    assert_eq!(
        (&last_node(&study)["turn"], &last_node(&study)["walks"]),
        (&json!(0), &json!(true))
    );
    let decision =
        ask(json!({"ask": "think", "document": study["document"], "opponent": 4, "seed": 3}));
    assert_eq!(last_node(&edit(&study, decision["edit"].clone()))["chosen"], false);
}

#[test]
fn a_review_judges_each_turn_and_then_each_player() {
    let document = pgn4("Teams", "1. h2-h3 .. b7-c7 .. g13-g12 .. m8-l8 2. Qg1xm7+");
    let replies = replies_to(&backend(), &json!({"ask": "review", "document": document}), b"");
    let [.., blunder, summaries] = &replies[..] else { panic!() };
    assert_eq!(replies.len(), 6);
    assert_eq!(
        (&blunder["value"]["node"], &blunder["value"]["mark"]),
        (&json!(5), &json!("blunder"))
    );
    assert_eq!(blunder["value"]["better"][0]["player"], 0);
    assert_eq!(summaries["value"][0]["turningPoints"], json!([5]));
}

#[test]
fn a_review_goes_on_from_the_turns_that_are_judged() {
    let document = pgn4("Teams", "1. h2-h3 .. b7-c7 .. g13-g12 .. m8-l8 2. Qg1xm7+ .. c7-d7");
    let review = |done: &[Value]| {
        let request = json!({"ask": "review", "document": document, "done": done});
        column(&replies_to(&backend(), &request, b"").into(), "value")
    };
    let whole = review(&[]);
    let findings = column(&whole, "findings");
    let rest = review(&list(&findings)[..5]);
    assert_eq!(column(&rest, "node"), json!([6, null]));
    assert_eq!(rest[1][0], whole[6][0], "Red's summary rests on the stored findings alone");
    assert_eq!(rest[1][0]["turningPoints"], json!([5]));

    // The first release stored no findings.
    let mut done = list(&findings)[..6].to_vec();
    done[4] = Value::Null;
    assert_eq!(column(&review(&done), "node"), json!([5, 6, null]));
}

#[test]
fn a_game_of_too_many_turns_is_refused() {
    let moves = "e1f3 a5c6 e14f12 n5l6 f3e1 c6a5 f12e14 l6n5 ".repeat(1251);
    let document = pgn4("Teams", &format!("1. {moves}"));
    let review = json!({"ask": "review", "document": document});
    for request in [act(json!({"document": document}), json!({"kind": "open"})), review] {
        let cause = refusal(request);
        assert!(cause.contains("10000 turns"), "{cause}");
    }
}
