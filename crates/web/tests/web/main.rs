//! The back end and the server, asked as the page asks them.

#[cfg(unix)]
mod bots;
mod clocks;
mod files;
mod levels;
mod other_boards;
mod play;
mod server;
mod setup;
mod store;
mod studies;
mod undo;
mod work;

use quadrille_engine::Engine;
use quadrille_web::Backend;
use serde_json::{Value, json};
use std::sync::LazyLock;
use work::Tab;

fn backend() -> Backend {
    Backend::new(|_| Ok(Engine::new()))
}

fn replies_to(backend: &Backend, request: &Value, file: &[u8]) -> Vec<Value> {
    let (message, mut replies) = ([format!("{request}\n").as_bytes(), file].concat(), Vec::new());
    backend.answer(&message, &false.into(), |it| replies.push(serde_json::from_str(&it).unwrap()));
    replies
}

fn last_reply(request: &Value, file: &[u8]) -> Value {
    static BACKEND: LazyLock<Backend> = LazyLock::new(backend);
    replies_to(&BACKEND, request, file).pop().unwrap()
}

#[track_caller]
fn ask(request: Value) -> Value {
    let mut reply = last_reply(&request, b"");
    assert_ne!(reply["kind"], "fault", "{reply}");
    reply["value"].take()
}

#[track_caller]
fn refusal(request: Value) -> String {
    let reply = last_reply(&request, b"");
    reply["value"]["message"].as_str().unwrap_or_else(|| panic!("{request} passed")).into()
}

fn pgn4(variant: &str, moves: &str) -> Value {
    json!({"format": "pgn4", "text": format!("[Variant \"{variant}\"][StartFen4 \"4PC\"]\n{moves}")})
}

fn act(work: Value, action: Value) -> Value {
    let context = json!({"now": 0, "seed": 0, "isConfirmed": false});
    json!({"ask": "act", "work": work, "action": action, "context": context})
}

#[track_caller]
fn show(document: &Value) -> Value {
    ask(act(json!({"document": document}), json!({"kind": "open"})))["study"].take()
}

fn editing(study: &Value, edit: Value) -> Value {
    let action = json!({"kind": "edit", "at": study["at"], "edit": edit});
    act(json!({"document": study["document"]}), action)
}

#[track_caller]
fn edit(study: &Value, edit: Value) -> Value {
    ask(editing(study, edit))["study"].take()
}

fn built_in(name: &str) -> String {
    let games = ask(json!({"ask": "hello"}))["games"].take();
    list(&games).iter().find(|game| game[0] == name).unwrap()[1].as_str().unwrap().into()
}

fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

fn column(rows: &Value, key: &str) -> Value {
    list(rows).iter().map(|row| row[key].clone()).collect()
}

fn last_node(study: &Value) -> &Value {
    list(&study["nodes"]).last().unwrap()
}

#[test]
fn what_is_no_request_is_refused() {
    let document = pgn4("Teams", "1. h2-h3");
    let start = |seats: Value, minutes: i32| {
        let choices = json!({"seats": seats, "minutes": minutes, "seconds": 0});
        json!({"ask": "start", "position": {"fen": "4PC", "mode": "ffa"}, "choices": choices})
    };
    let misfit = json!([{"start": 999, "length": 1, "text": "", "nodes": [0, 0]}]);
    for (request, cause) in [
        (json!({"ask": "nothing"}), "the request cannot be read"),
        (json!({"ask": "look", "document": document, "at": 2}), "no turn 2"),
        (json!({"ask": "picture", "document": document, "at": 0, "seat": 4}), "no seat 4"),
        (json!({"ask": "think", "document": document, "opponent": 9, "seed": 0}), "no level 9"),
        (json!({"ask": "start", "position": {"fen": "4PC", "mode": "x"}}), "teams"),
        (start(json!([null]), 1), "4 seats, not 1"),
        (start(json!([null, 0, 0, 9]), 1), "no level 9"),
        (start(json!([null, 0, 0, 0]), -1), "from 0 to 180 minutes"),
        (act(json!({}), json!({"kind": "open"})), "holds no game"),
        (act(json!({"document": document}), json!({"kind": "takeBack"})), "to an analysis"),
        (act(json!({"document": document, "undo": misfit}), json!({"kind": "undo"})), "not fit"),
    ] {
        let found = refusal(request);
        assert!(found.contains(cause), "{found}");
    }
}
