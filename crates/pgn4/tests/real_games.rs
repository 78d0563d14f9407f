//! Real chess.com games, which may not be distributed with the project.
//!
//! `QUADRILLE_GAMES=FOLDER cargo test -p quadrille-pgn4 --test real_games -- --ignored`

use quadrille_game::Action;
use quadrille_geometry::{Color, ColorSet};
use quadrille_movegen::attacks::Portable;
use quadrille_movegen::{Generator, MoveGen, Selection};
use quadrille_pgn4::{Reader, Record, teams_result};
use quadrille_position::{CheckInfo, Mode, Move, Position, Setup};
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

/// Who is newly checked and who is mated once `mv` has been made.
fn make_and_look(before: &Position, mv: Move) -> (ColorSet, ColorSet) {
    let (mut after, mut checked, mut mated) = (before.clone(), ColorSet::EMPTY, ColorSet::EMPTY);
    after.do_move(mv);
    for victim in after.movers().without(before.turn()) {
        let checkers = after.checkers(victim);
        if checkers.is_empty() {
            continue;
        }
        if checkers.contains(mv.to()) || !(checkers - before.checkers(victim)).is_empty() {
            checked = checked.with(victim);
        }
        let counts = !after.is_over() && (after.mode() != Mode::Teams || victim == after.turn());
        if counts && Generator::new(Portable, &after).for_player(victim).list().is_empty() {
            mated = mated.with(victim);
        }
    }
    if !checked.is_empty() || !mated.is_empty() {
        assert_eq!(after.mated(), mated, "{mv} in {before}");
    }
    (checked, mated)
}

/// Compares what is foreseen for `player` with what making each move shows. Gives the mates.
fn compare_checks_and_mates(position: &Position, player: Color) -> Vec<Move> {
    let turned = Setup::from(position).with_turn(player).build(position.rules()).unwrap();
    let info = CheckInfo::for_player(Portable, position, player);
    let (mut checks, mut mates) = (Vec::new(), Vec::new());
    for mv in turned.legal_moves() {
        let (checked, mated) = make_and_look(&turned, mv);
        let foreseen = (position.checks_given(mv), info.checks_given(position, mv));
        assert_eq!(foreseen, (checked, checked), "{mv} in {position}");
        checks.extend((!(checked - position.mode().allies(player)).is_empty()).then_some(mv));
        mates.extend((!mated.is_empty()).then_some(mv));
    }
    let generator = Generator::new(Portable, position).for_player(player);
    assert_eq!(*generator.select(Selection::Checks).list(), checks, "{player} in {position}");
    assert_eq!(*position.mating_moves(player), mates, "{player} in {position}");
    assert_eq!(position.can_mate(player), !mates.is_empty(), "{player} in {position}");
    mates
}

#[test]
#[ignore = "needs the folder that QUADRILLE_GAMES names"]
fn checks_and_mates_are_foreseen_in_every_position() {
    let table = file("expected.tsv");
    let names = table.lines().skip(1).map(|row| row.split_once('\t').unwrap().0);
    let (mut all, mut without_check) = (0, 0);
    for name in names.chain(["ffa-2018-many.pgn4"]) {
        for record in records(name, &file(name)) {
            let mut game = record.game().clone().with_draws(quadrille_play::Draws::Claimed);
            while let Some(step) = game.undo() {
                let position = game.position();
                let mates = compare_checks_and_mates(position, position.turn());
                if let Action::Move(mv) = step.action() {
                    assert_eq!(mates.contains(&mv), !step.mated().is_empty(), "{mv} in {position}");
                }
                all += mates.len();
                without_check += mates.iter().filter(|&&mv| !position.gives_check(mv)).count();
                // Each of the waiting players is tried in every third position.
                let waiting = position.turn().after(1 + game.history().len() % 3);
                if position.movers().contains(waiting) {
                    compare_checks_and_mates(position, waiting);
                }
            }
        }
    }
    assert!(all > 900 && without_check > 200, "{all} mates, {without_check} without a check");
}
