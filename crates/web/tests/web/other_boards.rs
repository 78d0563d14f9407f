//! Games from game files.

use crate::*;

fn start(name: &str) -> Value {
    Tab::open(json!({"text": built_in(name)})).study
}

#[test]
fn the_engine_moves_in_every_built_in_game() {
    for game in list(&ask(json!({"ask": "hello"}))["games"]) {
        let study = Tab::open(json!({"text": game[1]})).study;
        let document = &study["document"];
        let moves = ask(json!({"ask": "look", "document": document, "at": 0}))["moves"].take();
        let decision = ask(json!({"ask": "think", "document": document, "opponent": 2, "seed": 1}));
        let chosen =
            list(&moves).iter().find(|mv| mv["id"] == decision["edit"]["moves"][0]).unwrap();
        let study = edit(&study, decision["edit"].clone());
        assert_eq!(study["title"], game[0]);
        assert_eq!(last_node(&study)["step"], json!([chosen["from"], chosen["to"]]));
        assert_eq!(last_node(&study)["changes"][0], json!([chosen["from"], null]));
    }
}

#[test]
fn a_game_ends_and_is_taken_back() {
    let study =
        edit(&start("chess"), json!({"kind": "play", "moves": ["f2f3", "e7e5", "g2g4", "d8h4"]}));
    assert_eq!(last_node(&study)["result"], "Black wins by checkmate.");
    assert_eq!(last_node(&study)["checks"], json!([4]));
    let study =
        edit(&edit(&study, json!({"kind": "delete"})), json!({"kind": "resign", "seed": 0}));
    assert_eq!(column(&study["nodes"], "player"), json!([null, 0, 1, 0, 1]));
    assert_eq!(last_node(&study)["result"], "White wins by resignation.");
    let study = edit(&study, json!({"kind": "delete"}));
    assert_eq!(
        (&last_node(&study)["text"], &last_node(&study)["turn"]),
        (&json!("g2g4"), &json!(1))
    );
}

#[test]
fn an_analysis_goes_on_past_a_repetition_at_which_a_played_game_ends() {
    let mut tab = Tab::open(json!({"document": start("chess")["document"]}));
    tab.play(0, &["g1f3", "g8f6", "f3g1", "f6g8"].repeat(2));
    let node = last_node(&tab.study);
    assert_eq!((&node["result"], &node["turn"]), (&json!("Draw by repetition."), &json!(0)));

    let terms = json!({"seats": [1, null], "increment": null});
    let played = Tab::open(json!({"document": tab.stored["document"], "terms": terms}));
    assert_eq!(played.standing(), "Draw by repetition.");
    assert_eq!(played.state["play"]["search"], Value::Null);

    assert_eq!(tab.play(8, &["e2e4"]).reload().study["facts"], "9 turns.");
}

#[test]
fn other_moves_replace_the_later_ones_after_a_question() {
    let mut tab = Tab::open(json!({"document": start("chess")["document"]}));
    tab.play(0, &["e2e4", "e7e5", "g1f3"]);
    tab.play(0, &["e2e4"]);
    assert_eq!((tab.turns(), &tab.study["at"], tab.question()), (3, &json!(1), None));
    tab.play(0, &["e2e4", "c7c5"]);
    assert!(tab.question().unwrap().contains("keeps no variations"));
    assert_eq!(tab.turns(), 3);
    tab.agree();
    assert_eq!(tab.turns(), 2);
    tab.reload().act("undo");
    assert_eq!(tab.turns(), 3);
}

#[test]
fn a_faulty_game_file_is_stored_and_its_fault_has_its_line() {
    let rules = "shape = [5, 5]\n\n[pieces]\nK = \"kong\"\n[setup.white]\n[setup.black]\n";
    let mut tab = Tab::open(json!({"text": built_in("chess")}));
    tab.send(json!({"kind": "write", "text": rules}));
    assert_eq!(tab.reload().state["fault"]["line"], 4);
    assert_eq!(tab.stored["text"], rules);
}

#[test]
fn moves_beside_a_game_file_outlast_a_reload_and_any_typing() {
    let chess = built_in("chess");
    let mut tab = Tab::open(json!({"text": chess}));
    tab.play(0, &["e2e4", "e7e5", "g1f3", "b8c6"]);
    assert_eq!(tab.reload().turns(), 4);
    let write = |tab: &mut Tab, text: &str| {
        tab.send(json!({"kind": "write", "text": text}));
        (tab.reload().turns(), tab.state["forbidden"].clone())
    };
    assert_eq!(write(&mut tab, &format!("{chess} ")), (4, json!(0)));
    let lame = chess.replace("\"knight\"", "\"rook\"");
    assert_eq!(write(&mut tab, &lame), (2, json!(2)));
    write(&mut tab, "shape = ");
    assert_eq!(write(&mut tab, &chess), (4, json!(0)));

    // A move in the place of the forbidden ones can be undone.
    write(&mut tab, &lame);
    tab.play(2, &["d2d4"]);
    assert_eq!((tab.turns(), &tab.state["forbidden"]), (3, &json!(0)));
    tab.act("undo");
    assert_eq!(write(&mut tab, &chess), (4, json!(0)));
}

#[test]
fn an_erased_game_file_comes_back_after_a_reload() {
    let mine = format!("{}# Mine\n", built_in("chess"));
    let mut tab = Tab::open(json!({"text": built_in("chess")}));
    for text in [&mine, ""] {
        tab.send(json!({"kind": "write", "text": text}));
    }
    assert_eq!(tab.reload().act("undo").stored["text"], mine);
    assert_eq!(tab.state["fault"], Value::Null);
}
