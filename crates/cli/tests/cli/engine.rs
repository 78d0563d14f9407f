use crate::{objects, run, run_with};
use serde_json::{Value, json};

/// Red mates with e10a10.
const MATE: &str = "R-0,0,0,0-0,0,0,0-0,0,0,0-0,0,0,0-0-x,x,x,3,yK,4,x,x,x/x,x,x,8,x,x,x/x,x,x,8,x,x,x/\
    1,rR,12/4,rR,9/14/13,gK/14/14/14/bK,13/x,x,x,8,x,x,x/x,x,x,8,x,x,x/x,x,x,4,rK,3,x,x,x";
const GAMES: &str = r#"[Variant "Teams"]
[StartFen4 "4PC"]
[Red "someone"]

1. h2-h3 .. b7-c7 { solid } .. g13-g12 ( .. g13-g11 ) .. m8-l8
2. Qg1xm7+ .. Qa8-c6 .. e13-e12 .. Kn8xQm7
3. R

[Variant "FFA"]
[StartFen4 "4PC"]

1. h2-h3 .. b7-c7 .. g13-g12 .. m8-l8
2. Qg1xm7+ .. Ka7-b7R
"#;

#[test]
fn uci_answers_a_piped_script_and_ends_with_it() {
    let said = run_with(&["uci"], format!("uci\nposition fen {MATE}\ngo depth 3\n")).ok();
    assert!(said.starts_with("id name Quadrille") && said.contains("\nuciok\n"));
    assert!(said.contains(" score mate 1 ") && said.ends_with("bestmove e10-a10\n"), "{said}");
}

#[test]
#[cfg(target_os = "linux")]
fn memory_stays_within_the_hash_and_48_mb_over_many_games() {
    use std::io::{BufRead, BufReader, Write};
    // A small table is cleared in place. A large one is replaced, here with no pause to free it.
    for (hash, games, nodes) in [(16, 300, 300), (64, 3, 100_000)] {
        let mut engine = crate::command(&["uci"]).spawn().unwrap();
        let game = format!("ucinewgame\nposition startpos\ngo nodes {nodes}\n");
        let script = format!("setoption name Hash value {hash}\n{}", game.repeat(games));
        engine.stdin.as_mut().unwrap().write_all(script.as_bytes()).unwrap();
        let said = BufReader::new(engine.stdout.as_mut().unwrap()).lines().map(Result::unwrap);
        said.filter(|line| line.starts_with("bestmove")).nth(games - 1).unwrap();
        let status = std::fs::read_to_string(format!("/proc/{}/status", engine.id())).unwrap();
        let peak = status.split_whitespace().skip_while(|&word| word != "VmHWM:").nth(1).unwrap();
        assert!(peak.parse::<u32>().unwrap() < (hash + 48) * 1024, "{peak} kB with {hash} MB");
        assert!(engine.wait().unwrap().success());
    }
}

#[test]
fn a_flag_writes_info_lines_for_the_4pchess_wrapper() {
    let script = "position startpos\ngo depth 1\n";
    let said = run_with(&["uci", "--4pchess"], script).ok();
    assert!(said.contains(" pv ") && !said.contains(" score cp "), "{said}");
    assert!(run_with(&["uci"], script).ok().contains(" score cp "));
}

#[test]
fn a_position_gets_its_best_lines_however_it_is_given() {
    let lines = run(&["analyze", "--fen", MATE, "--depth", "3"]).ok();
    assert!(lines.starts_with("     #1  e10a10\n") && lines.lines().count() == 3, "{lines}");
    assert_eq!(run(&["analyze", MATE, "--depth", "3"]).ok(), lines);
    assert_eq!(run_with(&["analyze", "-", "--depth", "3"], MATE).ok(), format!("{MATE}\n{lines}"));

    let text = run(&["analyze", MATE, "--depth", "3", "--lines", "1", "--json"]).ok();
    let analysis: Value = serde_json::from_str(&text).unwrap();
    assert_eq!(analysis["lines"], json!([{"cp": null, "mate": 1, "moves": ["e10a10"]}]));
}

#[test]
fn games_come_back_whole_with_the_blunders_marked() {
    let annotated = run_with(&["analyze", "-", "--depth", "4"], GAMES).ok();
    let replay = |text: &str| run_with(&["replay", "-", "--json"], text).ok();
    assert_eq!(replay(&annotated), replay(GAMES));
    for kept in ["[Red \"someone\"]", "{ solid }", "g13-g11"] {
        assert!(annotated.contains(kept), "{kept} is not in {annotated}");
    }
    // Every move but the walking king's is evaluated.
    assert_eq!(annotated.matches("[%eval ").count(), 8 + 5);
    for after in annotated.split("Qg1xm7+ { [%eval -").skip(1) {
        assert!(after.split('}').next().unwrap().contains("?? Blunder."), "{annotated}");
    }
    assert_eq!(annotated.matches("Qg1xm7+ { [%eval -").count(), 2, "{annotated}");
}

#[test]
fn analyze_and_review_give_the_same_verdicts() {
    let verdicts =
        |command| run_with(&[command, "-", "--nodes", "3000"], GAMES).ok().to_lowercase();
    let (annotated, reviewed) = (verdicts("analyze"), verdicts("review"));
    for mark in ["inaccuracy", "mistake", "blunder"] {
        let named = reviewed.matches(&format!(": {mark}")).count();
        assert_eq!(annotated.matches(mark).count(), named, "{annotated}{reviewed}");
    }
    let changes: Vec<_> = reviewed.lines().filter(|line| line.contains("% to ")).collect();
    assert!(changes.len() >= 2 && changes.iter().all(|line| annotated.contains(line.trim())));
}

#[test]
fn analyze_names_the_mode_that_it_assumes() {
    let analyze = |more: &[&str], input| {
        let outcome = run_with(&[&["analyze", "--depth", "1"], more].concat(), input);
        (
            outcome.err.matches("teams is assumed; for free-for-all, give --mode ffa").count(),
            outcome.ok(),
        )
    };
    for args in [&["-"][..], &["4PC"], &["--fen", "4PC"], &["-", "--json"]] {
        assert_eq!(analyze(args, "4PC\n4PCo").0, 1, "{args:?}");
    }
    assert_eq!(analyze(&["4PC", "--mode", "teams"], "").0, 0);
    let (notes, stated) = analyze(&["-"], "4PC ;ffa");
    assert!(notes == 0 && stated.contains("Expected place"), "{stated}");
    assert_eq!(analyze(&["-"], stated.lines().next().unwrap()), (0, stated.clone()));
}

#[test]
fn a_game_with_no_room_for_a_review_comes_back_as_it_was() {
    let comment = "x".repeat(quadrille::pgn4::MAX_GAME_BYTES - 200);
    let game = format!("1. h2-h3 {{ {comment} }} .. b7-c7 .. g13-g12 .. m8-l8 2. e2-e3 .. b8-c8");
    let outcome = run_with(&["analyze", "-", "--nodes", "9"], &game);
    assert!(outcome.out == run_with(&["export", "-", "--format", "pgn4"], &game).ok());
    assert!(outcome.refused().contains("game 1 is written without its review"));
}

#[test]
fn a_game_can_be_analysed_by_time() {
    let annotated = run_with(&["analyze", "-", "--movetime", "1"], GAMES).ok();
    assert_eq!(annotated.matches("[%eval ").count(), 8 + 5);
}

#[test]
fn a_position_at_the_move_limit_still_gets_its_lines() {
    let late = MATE.replace("-0-x", "-200-x");
    assert!(run(&["analyze", &late, "--depth", "1"]).ok().starts_with("     #1  e10a10\n"));
}

#[test]
fn analysing_again_changes_nothing() {
    let analyze = |games: &str| run_with(&["analyze", "-", "--depth", "4"], games).ok();
    let once = analyze(GAMES);
    assert_eq!(analyze(&once), once);
}

#[test]
fn what_cannot_be_analysed_is_refused_with_its_cause() {
    let broken = GAMES.replacen("b7-c7", "b7-e7", 1);
    let partly = run_with(&["analyze", "-", "--depth", "1"], broken);
    assert!(partly.out.contains("[Variant \"FFA\"]"));
    assert!(partly.refused().contains("b7-e7"));
    assert!(run_with(&["analyze", "-"], "").refused().contains("is empty"));
    assert!(run(&["analyze", "R-0,0"]).refused().contains("column"));
    assert!(run(&["analyze", "--threads", "0"]).refused().contains("--threads"));
    assert!(run_with(&["analyze", "-", "--json"], GAMES).refused().contains("--json"));
}

#[test]
fn free_for_all_gets_places_chances_and_the_claim() {
    let duel =
        MATE.replace("R-0,0,0,0-0,0,0,0-0,0,0,0-0,0,0,0", "R-0,1,1,0-0,0,0,0-0,0,0,0-30,5,0,0");
    let analyze = |fen4: &str, mode| {
        objects(&run(&["analyze", fen4, "--mode", mode, "--depth", "2", "--json"]).ok()).remove(0)
    };
    let open = analyze("4PC", "ffa");
    let sum =
        |key: &str| open[key].as_array().unwrap().iter().filter_map(Value::as_f64).sum::<f64>();
    assert!((sum("places") - 10.0).abs() < 1e-4 && (sum("first") - 1.0).abs() < 1e-4, "{open}");
    assert!(open["claim"] == false && open["lines"][0]["cp"].is_i64(), "{open}");
    assert_eq!(analyze("4PC", "teams").get("places"), None);

    let won = analyze(&duel, "ffa");
    assert_eq!((&won["claim"], &won["first"]), (&json!(true), &json!([1.0, 0.0, 0.0, 0.0])));
    let text = run(&["analyze", &duel, "--depth", "2"]).ok();
    assert!(text.ends_with("Red can claim the win by resigning.\n"), "{text}");
}

#[test]
fn a_review_comes_as_text_as_json_and_as_a_page() {
    let review =
        |more: &[&str]| run_with(&[&["review", "-", "--nodes", "3000"], more].concat(), GAMES);
    let text = review(&[]).ok();
    assert!(
        text.starts_with("Game 1. Teams, 9 turns") && text.contains("\n\nGame 2. Free-for-all"),
        "{text}"
    );
    assert_eq!(text.matches("2. Red Qg1xm7+: blunder").count(), 2, "{text}");

    let games = objects(&review(&["--json"]).ok());
    assert_eq!(
        (&games[0]["players"][0]["name"], &games[1]["turns"][4]["mark"]),
        (&json!("someone"), &json!("blunder"))
    );
    assert_eq!(objects(&review(&["--json", "--game", "2"]).ok()), games[1..]);

    let folder = tempfile::tempdir().unwrap();
    let page = format!("{}/page.html", folder.path().display());
    review(&["--html", &page, "--game", "99"]).refused();
    assert!(!std::path::Path::new(&page).exists());
    assert_eq!(review(&["--html", &page]).ok(), text);
    assert_eq!(std::fs::read_to_string(&page).unwrap().matches(r#"class="graph""#).count(), 2);

    #[cfg(unix)]
    {
        let (link, target) = (folder.path().join("link"), folder.path().join("target"));
        std::os::unix::fs::symlink(&target, &link).unwrap();
        review(&["--html", link.to_str().unwrap()]).ok();
        assert!(
            link.is_symlink() && std::fs::read(target).unwrap() == std::fs::read(&page).unwrap()
        );
    }

    assert!(review(&["--game", "3"]).refused().contains("has no game 3: its last is game 2"));
    assert!(review(&["--html", &format!("{page}/below")]).refused().contains("cannot write"));
    assert!(run(&["review", &page, "--html", &page]).refused().contains("did not replay"));
    assert_eq!(std::fs::read_to_string(&page).unwrap().matches(r#"class="graph""#).count(), 2);
    assert!(run_with(&["review", "-"], "").refused().contains("is empty"));
    let partly = run_with(&["review", "-", "--nodes", "99"], GAMES.replacen("b7-c7", "b7-e7", 1));
    assert!(partly.out.contains("Game 2.") && partly.refused().contains("b7-e7"));
}

#[test]
fn a_review_takes_many_files_and_one_player() {
    let folder = tempfile::tempdir().unwrap();
    let [one, two, none] =
        ["one", "two", "none"].map(|it| format!("{}/{it}", folder.path().display()));
    [&one, &two].into_iter().for_each(|path| std::fs::write(path, GAMES).unwrap());
    let review = |more: &[&str]| run(&[&["review", "--nodes", "200", &one], more].concat());

    let partly = review(&[&none, &two]);
    assert!(partly.out.contains(&format!("\n\nGame 2 of {two}. Free-for-all")), "{}", partly.out);
    assert!(partly.refused().contains("1 file gave no game"));
    assert_eq!(review(&["--threads", "1"]).ok(), review(&["--threads", "3"]).ok());

    let games = objects(&review(&[&two, "--player", "SOMEONE", "--json"]).ok());
    assert_eq!((games.len(), &games[1]["file"], &games[1]["game"]), (2, &json!(two), &json!(1)));
    let turns = games[0]["turns"].as_array().unwrap();
    assert!(turns.len() == 3 && turns.iter().all(|turn| turn["player"] == "Red"));
    assert!(review(&["--player", "nobody"]).refused().contains("no game has a player named"));
}

#[test]
fn a_page_replaces_only_a_page() {
    let folder = tempfile::tempdir().unwrap();
    let path = format!("{}/file", folder.path().display());
    let review = |input| run_with(&["review", input, "--nodes", "9", "--html", &path], GAMES);
    for theirs in [GAMES, "<!DOCTYPE html><title>My club</title>"] {
        std::fs::write(&path, theirs).unwrap();
        for input in ["-", &path] {
            assert!(review(input).refused().contains("would overwrite"));
            assert_eq!(std::fs::read_to_string(&path).unwrap(), theirs);
        }
    }
    std::fs::write(&path, "").unwrap();
    for _ in 0..2 {
        review("-").ok();
        assert!(std::fs::read_to_string(&path).unwrap().ends_with("</html>\n"));
    }
}

#[test]
#[cfg(unix)]
fn a_page_may_go_to_a_pipe() {
    let out = run_with(&["review", "-", "--nodes", "9", "--html", "/dev/stdout"], GAMES).ok();
    assert!(out.ends_with("</html>\n"));
}

#[test]
#[cfg(unix)]
fn a_page_outlasts_a_write_that_is_killed_or_fails() {
    use crate::cutoff::{cutoffs, run_cut_off};
    let folder = tempfile::tempdir().unwrap();
    let path = format!("{}/page.html", folder.path().display());
    let args = ["review", "-", "--nodes", "9", "--html", &path];
    run_with(&args, GAMES).ok();
    let page = std::fs::read(&path).unwrap();
    for cutoff in cutoffs(1, 10, page.len()) {
        assert_ne!(run_cut_off(&args, GAMES, cutoff).status, 0, "{cutoff:?}");
        assert!(std::fs::read(&path).unwrap() == page, "{cutoff:?}");
    }
}
