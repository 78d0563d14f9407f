//! Games from game files.

use crate::*;

fn start(name: &str) -> Value {
    let games = ask(json!({"ask": "hello"}))["games"].take();
    let game = list(&games).iter().find(|game| game[0] == name).unwrap();
    ask(json!({"ask": "startOther", "rules": game[1]}))
}

#[test]
fn the_engine_moves_in_every_built_in_game() {
    for game in list(&ask(json!({"ask": "hello"}))["games"]) {
        let study = ask(json!({"ask": "startOther", "rules": game[1]}));
        let document = &study["document"];
        let moves = ask(json!({"ask": "look", "document": document, "at": 0}))["moves"].take();
        let decision = ask(json!({"ask": "think", "document": document, "level": 2, "seed": 1}));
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

    let branch = json!({"kind": "play", "moves": ["e2e4"]});
    let cause =
        refusal(json!({"ask": "edit", "document": study["document"], "at": 0, "edit": branch}));
    assert!(cause.contains("no variations"), "{cause}");
}

#[test]
fn a_fault_in_a_game_file_has_its_line() {
    let rules = "shape = [5, 5]\n\n[pieces]\nK = \"kong\"\n[setup.white]\n[setup.black]\n";
    let fault = last_reply(&json!({"ask": "startOther", "rules": rules}), b"");
    assert_eq!(fault["value"]["line"], 4, "{fault}");
}
