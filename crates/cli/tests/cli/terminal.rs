//! Users' text reaches the terminal as text.

use crate::{Outcome, run, run_with};

/// Resets the terminal, rings, and starts another command in its one-character form.
const NASTY: &str = "zz\u{1b}c\u{7}\u{9b}";

#[track_caller]
fn assert_harmless(outcome: Outcome) {
    let all = outcome.out + &outcome.err;
    assert!(all.contains("zz"), "the text is not shown in {all:?}");
    assert!(!all.contains(|it: char| it.is_control() && it != '\n'), "{all:?}");
}

#[test]
fn from_games() {
    let sound = format!("{NASTY}\n[Red \"{NASTY}\"]\n[Result \"{NASTY}\"]\n1. h2-h3 {{{NASTY}}}");
    let commands: [&[&str]; 6] = [
        &["replay", "-"],
        &["replay", "-", "--json"],
        &["export", "-", "--format", "pgn4"],
        &["analyze", "-", "--depth", "1"],
        &["show", "-"],
        &["show", "-", "--format", "svg"],
    ];
    for file in [sound, format!("1. h2-h3 .. {NASTY}"), format!("[Variant \"{NASTY}\"] 1. h3")] {
        commands.iter().for_each(|command| assert_harmless(run_with(command, &file)));
    }
}

#[test]
fn from_positions_suites_and_game_files() {
    assert_harmless(run(&["show", "--fen", &format!("R-{NASTY}")]));
    assert_harmless(run(&["moves", "--rules", NASTY]));
    assert_harmless(run_with(&["show", "-"], format!("{NASTY}\n4PC")));
    assert_harmless(run_with(&["perft", "--suite", "-"], format!("4PC ;{NASTY}")));
    assert_harmless(run(&[
        "board",
        "moves",
        "--game",
        "chess",
        "--fen",
        &format!("8/8/8/8/8/8/8/K6k {NASTY}"),
    ]));
    let game = "shape = [4, 4]\npieces = { K = \"zz\\u001bc\" }\nsetup = {}";
    assert_harmless(run_with(&["board", "moves", "--game", "-"], game));
    assert_harmless(run_with(&["uci"], format!("{NASTY}\nposition startpos moves {NASTY}\n")));
}

#[test]
fn from_arguments() {
    for command in ["replay", "export", "show", "analyze", "perft"] {
        assert_harmless(run(&[command, NASTY]));
    }
    assert_harmless(run(&["board", "games", NASTY]));
}

#[cfg(unix)]
#[test]
fn from_the_name_of_a_sound_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(NASTY).to_str().unwrap().to_string();
    std::fs::write(&path, "1. h2-h3").unwrap();
    for command in [&["replay"][..], &["replay", "--json"], &["export"], &["show"]] {
        assert_harmless(run(&[command, &[&path]].concat()));
    }
}
