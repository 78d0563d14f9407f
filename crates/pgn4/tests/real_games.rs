//! Real chess.com games, which may not be distributed with the project.
//!
//! `QUADRILLE_GAMES=FOLDER cargo test -p quadrille-pgn4 --test real_games -- --ignored`

use quadrille_pgn4::{Reader, Record, teams_result};
use std::path::Path;

fn file(name: &str) -> String {
    let folder = std::env::var_os("QUADRILLE_GAMES").expect("QUADRILLE_GAMES names the folder");
    // Cargo runs tests in the crate's folder, but is itself run from the workspace's.
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(folder).join(name);
    std::fs::read_to_string(&path).unwrap_or_else(|error| panic!("{}: {error}", path.display()))
}

fn records(name: &str, text: &str) -> Vec<Record> {
    let sound = |read: Result<Record, _>| read.unwrap_or_else(|error| panic!("{name}, {error}"));
    Reader::new(text.as_bytes()).map(sound).collect()
}

fn without_tag(text: &str, name: &str) -> String {
    match text.split_once(&format!("[{name} \"")) {
        Some((before, rest)) => format!("{before}{}", rest.split_once("\"]").unwrap().1),
        None => text.into(),
    }
}

fn outcome(record: &Record) -> String {
    let points = record.game().position().points().into_array().map(|points| points.to_string());
    teams_result(record.game()).map_or(points.join(","), Into::into)
}

#[test]
#[ignore = "needs the folder that QUADRILLE_GAMES names"]
fn each_game_replays_to_its_known_outcome() {
    let table = file("expected.tsv");
    assert!(table.lines().count() > 1);
    for row in table.lines().skip(1) {
        let (name, expected) = row.split_once('\t').unwrap();
        let text = file(name);
        let untold = without_tag(&without_tag(&text, "Result"), "Termination");
        let rewritten = records(name, &text)[0].to_string();
        for text in [text, untold, rewritten] {
            let [record] = &records(name, &text)[..] else { panic!("{name} is not one game") };
            assert_eq!(
                format!("{}\t{}", record.turns().len(), outcome(record)),
                expected,
                "{name}"
            );
        }
    }
}

#[test]
#[ignore = "needs the folder that QUADRILLE_GAMES names"]
fn many_games_are_written_as_chess_com_wrote_them() {
    fn tokens(text: &str) -> Vec<&str> {
        let moves = text.lines().filter(|line| !line.starts_with('['));
        moves.flat_map(str::split_whitespace).filter(|word| !word.ends_with('.')).collect()
    }
    let name = "ffa-2018-many.pgn4";
    let text = file(name);
    let records = records(name, &text);
    assert_eq!(records.len(), 177);
    for (number, record) in (1..).zip(&records) {
        assert_eq!(record.warnings(), [], "game {number}");
    }
    let written: String = records.iter().map(Record::to_string).collect();
    let (ours, theirs) = (tokens(&written), tokens(&text));
    assert_eq!(ours.iter().zip(&theirs).find(|(ours, theirs)| ours != theirs), None);
    assert_eq!(ours.len(), theirs.len());
}
