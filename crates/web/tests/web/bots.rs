//! Programs that the server offers as opponents.

use crate::*;
use quadrille_web::arena::Player;

/// A back end with the bot `mine`, which answers `go` by running `answer`.
fn offering(answer: &str) -> Backend {
    let command = format!(
        "sh -c 'while read -r command words; do case $command in uci) echo uciok;; \
         isready) echo readyok;; position) position=$words;; go) {answer};; esac; done'"
    );
    backend().with_bots(vec![Player::new("mine", &command).unwrap(), "greedy".parse().unwrap()])
}

fn think(backend: &Backend, document: &Value, name: &str, clock: Value) -> Value {
    let request =
        json!({"ask": "think", "document": document, "opponent": name, "seed": 0, "clock": clock});
    replies_to(backend, &request, b"").remove(0)["value"].take()
}

fn hour() -> Value {
    json!({"left": 3_600_000, "increment": 0})
}

#[test]
fn the_page_learns_only_names_and_can_give_no_command() {
    let backend = offering("echo secret");
    let hello = replies_to(&backend, &json!({"ask": "hello"}), b"").remove(0);
    assert_eq!(hello["value"]["bots"], json!(["mine", "greedy"]));
    assert!(!hello.to_string().contains("secret"));
    let folder = tempfile::tempdir().unwrap();
    let touch = format!("touch {}/made", folder.path().display());
    for name in [&touch, &format!("mine={touch}"), "random", "quadrille"] {
        let reply = think(&backend, &pgn4("Teams", ""), name, Value::Null);
        assert!(reply["message"].as_str().unwrap().contains("with --engine"), "{reply}");
    }
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
}

#[test]
fn a_bot_follows_take_backs_and_other_games() {
    let backend = offering("echo bestmove ${position##* }");
    // It echoes the last word that it was sent, and the refusal of that move quotes the word.
    for (document, last) in [
        (pgn4("Teams", "1. h2-h3 .. b7-c7"), "`b7-c7`"),
        (pgn4("Teams", "1. h2-h4"), "`h2-h4`"),
        (pgn4("FFA", "1. h2-h3 .. b7-c7 .. g13-g12"), "`g13-g12`"),
    ] {
        let message = think(&backend, &document, "mine", hour())["message"].take();
        assert!(
            message.as_str().unwrap().starts_with(&format!("mine broke a rule: played {last}")),
            "{message}"
        );
    }
    let backend = offering(
        "case $position in *h2-h3) echo bestmove b7c7;; *h2-h4) echo bestmove b8c8;; *) echo bestmove resign;; esac",
    );
    for (moves, edit) in
        [("1. h2-h3", "b7c7"), ("1. h2-h4", "b8c8"), ("", "resign"), ("1. h2-h3", "b7c7")]
    {
        let decision = think(&backend, &pgn4("Teams", moves), "mine", hour());
        assert!(decision["edit"].to_string().contains(edit), "{decision}");
    }
}

#[test]
fn a_bot_plays_other_boards_and_is_never_asked_for_a_walking_king() {
    let backend = offering("exit");
    let chess = ask(act(json!({"text": built_in("chess")}), json!({"kind": "open"})));
    let decision = think(&backend, &chess["study"]["document"], "greedy", Value::Null);
    assert_eq!(decision["edit"]["kind"], "play", "{decision}");
    let walking = pgn4(
        "FFA",
        "1. h2-h3 .. b7-c7 .. g13-g12 .. m8-l8 2. Kh1-h2R .. b11-c11 .. d13-d12 .. m4-l4",
    );
    assert_eq!(think(&backend, &walking, "mine", Value::Null)["edit"]["kind"], "play");
}

#[test]
fn a_bot_whose_clock_runs_out_loses_and_its_name_is_kept() {
    let choices = json!({"seats": ["mine", null, 0, "greedy"], "minutes": 0.001, "seconds": 0});
    let position = json!({"fen": "4PC", "mode": "teams", "rules": null});
    let state = ask(json!({"ask": "start", "position": position, "choices": choices}));
    let (document, search) = (&state["work"]["document"], &state["play"]["search"]);
    assert!(
        search["opponent"] == "mine"
            && document["text"].as_str().unwrap().contains("[Red \"mine\"]")
    );
    let decision = think(&offering(":"), document, "mine", search["clock"].clone());
    let decide = json!({"kind": "decide", "at": 0, "decision": decision});
    assert_eq!(
        ask(act(state["work"].clone(), decide))["play"]["standing"],
        "Blue and Green win by timeout."
    );
}
