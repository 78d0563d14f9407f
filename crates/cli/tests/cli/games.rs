use crate::{objects, run, run_with};
use serde_json::json;

const TEAMS: &str = r#"[Variant "Teams"]
[StartFen4 "4PC"]
[Red "<first> & co"]

1. h2-h3 .. b7-c7 { solid } .. g13-g12 ( .. g13-g11 ) .. R
"#;
const FFA: &str = r#"[Variant "FFA"]
[StartFen4 "4PC"]

1. h2-h3 .. b7-c7 .. g13-g12 .. m8-l8
2. Qg1xm7+ .. Ka7-b7R
"#;
const FFA_RULES: &str = "DeadKingWalking EnPassant PromoteTo=D";
const BROKEN: &str = r#"[Variant "Teams"]
[StartFen4 "4PC"]

1. d2-d4 .. b7-e7
"#;

fn fen4(file: &str, options: &[&str]) -> String {
    run_with(&[&["show", "-", "--format", "fen4"], options].concat(), file).ok().trim_end().into()
}

#[test]
fn replay_gives_a_line_for_each_game_and_fails_if_one_is_broken() {
    let outcome = run_with(&["replay", "-"], [TEAMS, BROKEN, FFA, "\n1. h2-h3+"].concat());
    assert_eq!(outcome.status, 1);
    insta::assert_snapshot!(format!("{}\n{}", outcome.out, outcome.err));
}

#[test]
fn replay_as_json() {
    let outcome = run_with(&["replay", "-", "--json"], [TEAMS, FFA, BROKEN].concat());
    assert_eq!(outcome.status, 1);
    let expected = [
        json!({
            "file": "-", "game": 1, "ok": true, "error": null, "mode": "teams", "turns": 4,
            "points": [0, 0, 0, 0], "result": "1-0", "fen4": fen4(TEAMS, &[]),
            "reason": "resignation", "ranking": [1, 3, 1, 3], "warnings": [], "rules": "EnPassant",
        }),
        json!({
            "file": "-", "game": 2, "ok": true, "error": null, "mode": "ffa", "turns": 6,
            "points": [1, 0, 0, 0], "result": null, "fen4": fen4(FFA, &[]),
            "reason": null, "ranking": [1, 2, 2, 2], "warnings": [], "rules": FFA_RULES,
        }),
        json!({
            "file": "-", "game": 3, "ok": false, "mode": "teams", "turns": 1,
            "error": "game 3, line 14, `b7-e7`: a pawn cannot go from b7 to e7",
            "points": [0, 0, 0, 0], "result": "*", "fen4": fen4(BROKEN, &["--turn", "1"]),
            "reason": null, "ranking": [1, 1, 1, 1], "warnings": [], "rules": "EnPassant",
        }),
    ];
    assert_eq!(objects(&outcome.out), expected);
}

#[test]
fn a_wrong_result_tag_is_only_a_warning() {
    let report = run_with(&["replay", "-", "--json"], format!("[Result \"0-1\"]\n{TEAMS}")).ok();
    let report = &objects(&report)[0];
    assert_eq!(report["result"], "1-0");
    assert_eq!(report["warnings"].as_array().unwrap().len(), 1);
}

#[test]
fn replay_goes_on_after_a_missing_or_empty_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name| folder.path().join(name).to_str().unwrap().to_string();
    let [missing, empty, sound] = ["missing", "empty", "sound"].map(path);
    std::fs::write(&empty, "\n").unwrap();
    std::fs::write(&sound, TEAMS).unwrap();
    let outcome = run(&["replay", &missing, &empty, &sound]);
    assert_eq!(outcome.out, format!("{sound}, game 1: teams, 4 turns: 1-0, by resignation\n"));
    let errors = outcome.refused();
    assert!(errors.contains("cannot open") && errors.contains("is empty"), "{errors}");
    assert_eq!([run(&["replay"]).status, run(&["export"]).status], [2, 2]);
}

#[test]
fn export_writes_games_that_read_back() {
    let export = |format, file: &str| run_with(&["export", "-", "--format", format], file).ok();
    let file = [TEAMS, FFA].concat();
    let (pgn4, coordinates) = (export("pgn4", &file), export("coordinates", &file));
    assert_eq!(export("pgn4", &coordinates), pgn4);
    insta::assert_snapshot!(pgn4 + &coordinates);
}

#[test]
fn export_gives_each_position_and_leaves_out_broken_games() {
    let outcome = run_with(&["export", "-"], [BROKEN, FFA].concat());
    let samples = objects(&outcome.out);
    assert!(outcome.refused().contains("game 1, line 4, `b7-e7`"));
    let first = json!({
        "file": "-", "game": 2, "mode": "ffa", "turn": 0, "fen4": fen4("4PC", &[]),
        "action": "move", "move": "h2h3", "points": [1, 0, 0, 0], "result": null, "finished": false,
        "rules": FFA_RULES,
    });
    assert_eq!(samples[0], first);
    // The last turn is two actions.
    let last: Vec<_> =
        samples[5..].iter().map(|at| json!([at["turn"], at["action"], at["move"]])).collect();
    assert_eq!(json!(last), json!([[5, "resign", null], [5, "move", "a7b7"], [6, null, null]]));
    assert_eq!(samples[7]["fen4"], fen4(FFA, &[]));
}

#[test]
fn show_picks_a_game_and_a_turn() {
    let file = [TEAMS, FFA].concat();
    assert_eq!(fen4(&file, &[]), format!("{}\n{}", fen4(TEAMS, &[]), fen4(FFA, &[])));
    assert_eq!(fen4(&file, &["--game", "2", "--turn", "0"]), fen4("4PC", &["--mode", "ffa"]));
    assert!(
        fen4(&file, &["--game", "2", "--turn", "5"])
            .starts_with("B-0,0,0,0-1,1,1,1-1,1,1,1-1,0,0,0-")
    );
    assert!(run_with(&["show", "-"], TEAMS).ok().ends_with("Result: 1-0, by resignation.\n"));

    let refusal =
        |options: &[&str], file| run_with(&[&["show", "-"], options].concat(), file).refused();
    assert!(refusal(&["--game", "3"], file.as_str()).contains("has no game 3"));
    assert!(refusal(&["--turn", "5"], TEAMS).contains("only 4 turns"));
    assert!(refusal(&["--mode", "ffa"], TEAMS).contains("leave out --mode"));
    assert!(refusal(&["--turn", "1"], "4PC").contains("--turn does not apply"));
    assert!(refusal(&["--turn", "2"], BROKEN).contains("`b7-e7`"));
    assert!(refusal(&["--format", "svg"], &file).contains("choose one with --game"));
}

#[test]
fn show_goes_on_after_a_broken_game_or_position() {
    let show = |file: String| run_with(&["show", "-", "--format", "fen4"], file);
    let games = show([BROKEN, TEAMS].concat());
    assert_eq!(games.out.trim_end(), fen4(TEAMS, &[]));
    assert!(games.refused().contains("`b7-e7`"));
    let positions = show(fen4("4PC", &[]).replace("bQ", "bZ") + "\n4PCo");
    assert_eq!(positions.out.trim_end(), fen4("4PCo", &[]));
    assert!(positions.refused().contains("`bZ`"));
}

#[test]
fn a_picture_of_a_game_has_its_names_and_last_moves() {
    let picture = |file: &str| run_with(&["show", "-", "--format", "svg"], file).ok();
    let named = picture(TEAMS);
    assert!(named.starts_with("<svg") && named.contains("&lt;first&gt; &amp; co"), "{named}");
    assert!(picture(FFA).len() > picture(&fen4(FFA, &[])).len());
}

#[test]
fn an_export_that_grows_past_a_mebibyte_reads_back() {
    let file = format!("{FFA}{}", "! ".repeat(200_000));
    let exported = run_with(&["export", "-", "--format", "pgn4"], &file).ok();
    assert!(file.len() < 1 << 20 && exported.len() > 1 << 20);
    assert!(run_with(&["export", "-", "--format", "pgn4"], &exported).ok() == exported);
}

#[test]
fn a_file_gives_a_thousand_warnings_and_counts_the_rest() {
    let (games, positions) = ("1. h2-h3\n".repeat(1200), "A title\n4PC\n".repeat(1200));
    let show = ["show", "-", "--format", "fen4"];
    for (args, file) in [(&["replay", "-"][..], &games), (&show, &games), (&show, &positions)] {
        let err = run_with(args, file).err;
        assert_eq!(err.matches("warning: ").count(), 1001);
        assert!(err.contains(" more warnings left out\n"), "{args:?}");
    }
}
