//! The small files in `tests/cases`, each of which stands for a way to be misread.

use crate::{objects, run, run_with};
use serde_json::Value;
use std::path::{Path, PathBuf};

fn folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cases")
}

fn case(name: &str) -> String {
    folder().join(name).to_str().unwrap().into()
}

fn names(prefix: &str, suffix: &str) -> Vec<String> {
    let names =
        folder().read_dir().unwrap().map(|it| it.unwrap().file_name().into_string().unwrap());
    let names: Vec<_> = names.filter(|it| it.starts_with(prefix) && it.ends_with(suffix)).collect();
    assert!(names.len() > 1);
    names
}

fn report(file: impl AsRef<[u8]>) -> Value {
    let [report] = objects(&run_with(&["replay", "-", "--json"], file).ok()).try_into().unwrap();
    report
}

fn report_on(name: &str) -> Value {
    report(std::fs::read(case(name)).unwrap())
}

/// A row gives turns, and final points or the result; `-` leaves that open.
fn check_rows(folder: &Path) {
    let table = std::fs::read_to_string(folder.join("expected.tsv")).unwrap();
    assert!(table.lines().count() > 1);
    for row in table.lines().skip(1) {
        let [name, turns, outcome] = Vec::from_iter(row.split('\t')).try_into().unwrap();
        let file = std::fs::read(folder.join(name)).unwrap();
        let rewritten = run_with(&["export", "-", "--format", "pgn4"], &file).ok();
        for report in [report(&file), report(rewritten)] {
            let points = report["points"].to_string();
            let found = report["result"].as_str().unwrap_or(points.trim_matches(['[', ']']));
            assert!(["-", &report["turns"].to_string()].contains(&turns), "{name}: {report}");
            assert!(["-", found].contains(&outcome), "{name}: {report}");
        }
    }
}

#[test]
fn each_case_replays_to_its_known_outcome() {
    check_rows(&folder());
}

#[test]
#[ignore = "needs the folder that QUADRILLE_CASES names, with real games"]
fn each_real_case_replays_to_its_known_outcome() {
    check_rows(std::env::var_os("QUADRILLE_CASES").expect("QUADRILLE_CASES is set").as_ref());
}

#[test]
fn same_files_mean_the_clean_one_and_bad_ones_are_refused_by_name() {
    let show = |name: &str| run(&["show", &case(name), "--format", "fen4"]);
    for name in names("same-", ".fen4") {
        assert_eq!(show(&name).ok(), show("clean.fen4").ok(), "{name}");
    }
    assert!(show("bad-king-squares.fen4").refused().contains("`'kingSquares'`"));
    assert!(show("bad-spells.fen4").refused().contains("`'spells'`"));
}

#[test]
fn every_command_reads_what_replay_reads() {
    let files = names("", ".pgn4").into_iter().map(|name| std::fs::read(case(&name)).unwrap());
    for file in files.chain(["1.h2-h3".into(), "h2-h3 b7-c7".into()]) {
        let report = report(&file);
        let shown = run_with(&["show", "-", "--format", "fen4"], &file).ok();
        assert_eq!(shown.split(';').next().unwrap().trim_end(), report["fen4"]);
        let samples = objects(&run_with(&["export", "-"], &file).ok());
        assert_eq!(samples.last().unwrap()["fen4"], report["fen4"]);
        let analysed = self::report(run_with(&["analyze", "-", "--depth", "1"], &file).ok());
        assert_eq!([&analysed["fen4"], &analysed["reason"]], [&report["fen4"], &report["reason"]]);
    }
}

#[test]
fn what_is_guessed_or_taken_on_trust_is_said() {
    let said = |name| report_on(name)["warnings"].to_string();
    assert!(said("no-promote-to.pgn4").contains("`=Q` is the 1-point queen"));
    assert!(said("runner-adjudicated.pgn4").contains("only its stated Result decides"));
    for name in ["castle-check.pgn4", "runner-king-capture.pgn4", "runner-other-draw.pgn4"] {
        assert_eq!(said(name), "[]");
    }
}

#[test]
fn an_aborted_game_has_no_winner() {
    let report = report_on("aborted.pgn4");
    assert_eq!((&report["reason"], &report["ranking"]), (&"aborted".into(), &[1; 4].into()));
}

#[test]
fn export_and_analyze_keep_marks_titles_and_notes() {
    for command in [["export", "--format", "pgn4"], ["analyze", "--depth", "1"]] {
        let written = |name| run(&[&command[..], &[&case(name)]].concat()).ok();
        assert!(written("double-mate.pgn4").contains("Rg2-g14++##"));
        assert!(written("title-4pc.pgn4").starts_with("4PC World Championship\n"));
        assert!(written("footer.pgn4").trim_end().ends_with("\nThanks for looking!"));
    }
}

#[test]
fn a_fen4_comes_with_the_rules_that_it_needs() {
    let shown = run(&["show", &case("prom8.pgn4"), "--turn", "16", "--format", "fen4"]);
    assert!(shown.out.ends_with(" ;teams EnPassant Prom=8\n"), "{}", shown.out);
    assert!(run(&["moves", "--fen", &shown.out]).ok().contains("h7h8q"));
    let sample = &objects(&run(&["export", &case("prom8.pgn4")]).ok())[16];
    let [fen4, rules] = ["fen4", "rules"].map(|key| sample[key].as_str().unwrap());
    assert!(run(&["moves", "--fen", fen4, "--rules", rules]).ok().contains("h7h8q"));
    assert!(!run(&["moves", "--fen", fen4]).ok().contains("h7h8q"));

    let shown = run(&["show", &case("footer.pgn4"), "--format", "fen4"]);
    assert!(shown.out.contains(" ;ffa "), "{}", shown.out);
    assert_eq!(run_with(&["show", "-", "--format", "fen4"], &shown.out).ok(), shown.out);
    let plain = run(&["show", &case("numeric-annotation.pgn4"), "--format", "fen4"]);
    assert!(plain.out.ends_with(",x\n"), "{}", plain.out);
    assert!(run(&["moves", "--rules", "KotH"]).refused().contains("KotH"));
}
