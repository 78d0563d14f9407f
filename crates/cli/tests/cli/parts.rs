use crate::{run, run_with};
use std::fs;

/// Bare kings, whose moves transpose from the fifth on.
const KINGS: &str =
    "R-0,0,0,0-0,0,0,0-0,0,0,0-0,0,0,0-0-3,yK,10/14/14/13,gK/14/14/14/14/14/14/bK,13/14/14/10,rK,3";

fn fresh_log(name: &str) -> String {
    let path = format!("{}/{name}.log", env!("CARGO_TARGET_TMPDIR"));
    fs::write(&path, "").unwrap();
    path
}

fn number(text: String) -> u128 {
    text.trim().parse().unwrap()
}

#[test]
fn shares_add_up_to_the_whole_count() {
    for mode in ["teams", "ffa"] {
        let parts = run(&["perft", "8", "--split", "6", "--fen", KINGS, "--mode", mode]).ok();
        let lines: Vec<_> = parts.lines().collect();
        let plain = |depth| number(run(&["perft", depth, "--fen", KINGS, "--mode", mode]).ok());
        assert!((lines.len() as u128) < plain("6"));
        let share = |depth, lines: &[&str]| {
            let args = ["perft", depth, "--parts", "-", "--mode", mode];
            number(run_with(&args, lines.join("\r\n")).ok())
        };
        assert_eq!(share("6", &lines), plain("6"));
        assert_eq!(share("8", &lines[..100]) + share("8", &lines[100..]), plain("8"));
    }
}

#[test]
fn a_log_carries_a_count_over_a_stop() {
    let (parts, log) = (run(&["perft", "--split", "1"]).ok(), fresh_log("stop"));
    let count = |lines: &str| run_with(&["perft", "3", "--parts", "-", "--log", &log], lines).ok();
    let first = number(count(parts.lines().next().unwrap()));
    // A wrong count in the log shows that its part is not counted again.
    let logged = fs::read_to_string(&log).unwrap();
    fs::write(&log, logged.trim_end().replace(&format!(";D2 {first}"), ";D2 0")).unwrap();
    for _ in 0..2 {
        assert_eq!(number(count(&parts)), 7800 - first);
        assert_eq!(fs::read_to_string(&log).unwrap().lines().count(), 20);
    }
}

#[test]
#[cfg(unix)]
fn a_count_that_is_killed_or_fails_as_it_logs_goes_on() {
    use crate::cutoff::{cutoffs, run_cut_off};
    let parts = run(&["perft", "--split", "1"]).ok();
    for seed in 0..8 {
        let log = fresh_log("cut");
        let args = ["perft", "3", "--parts", "-", "--log", &log];
        for cutoff in cutoffs(seed, 3, parts.len()) {
            let before = fs::read(&log).unwrap();
            assert_ne!(run_cut_off(&args, &parts, cutoff).status, 0, "{cutoff:?}");
            assert!(fs::read(&log).unwrap().starts_with(&before));
        }
        for _ in 0..2 {
            assert_eq!(run_with(&args, &parts).ok(), "7800\n");
            assert_eq!(fs::read_to_string(&log).unwrap().lines().count(), 20);
        }
    }
}

#[test]
fn a_line_that_is_cut_anywhere_is_counted_again_even_after_logs_are_joined() {
    let (parts, log) = (run(&["perft", "--split", "1"]).ok(), fresh_log("joined"));
    let count = || run_with(&["perft", "3", "--parts", "-", "--log", &log], &parts).ok();
    count();
    let whole = fs::read_to_string(&log).unwrap();
    let (first, others) = whole.split_once('\n').unwrap();
    for length in (0..5).chain([100]).chain(first.len() - 60..=first.len()) {
        for text in [[others, &first[..length]].concat(), [&first[..length], others].concat()] {
            fs::write(&log, text).unwrap();
            assert_eq!(count(), "7800\n", "{length}");
            assert_eq!(fs::read_to_string(&log).unwrap().lines().count(), 20, "{length}");
        }
    }
}

#[test]
fn a_log_that_cannot_be_trusted_or_added_to_is_refused() {
    let (log, tail) = (fresh_log("bad"), ";weight 1 ;ply 0 ;teams EnPassant ;part 1\n");
    let refused = |text: &[u8]| {
        fs::write(&log, text).unwrap();
        run_with(&["perft", "2", "--parts", "-", "--log", &log], format!("4PC {tail}")).refused()
    };
    assert!(refused(format!("4PC {tail}").as_bytes()).contains("line 1: a log's lines have"));
    let twice = format!("4PC ;D1 20 {tail}4PC ;D1 21 {tail}");
    assert!(refused(twice.as_bytes()).contains("line 2: an earlier line counts 20, not 21"));
    let wide = format!("\u{feff}4PC ;D1 20 {tail}");
    let wide: Vec<u8> = wide.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert!(refused(&wide).contains("not in UTF-8"));
}

#[test]
fn version_1_stays_as_it_is() {
    let written = run(&["perft", "--split", "0", "--mode", "ffa"]).ok();
    assert!(
        written.ends_with(" ;weight 1 ;ply 0 ;ffa DeadKingWalking EnPassant PromoteTo=D ;part 1\n")
    );
    let stored = "4PC ;D3 7800 ;weight 3 ;ply 2 ;teams EnPassant ;part 1";
    assert_eq!(run_with(&["perft", "4", "--parts", "-"], stored).ok(), "1185\n");
}

#[test]
fn a_broken_part_gives_no_total() {
    let lines = [
        "",
        "4PC ;D1 20",
        "4PC ;D1 20 ;weight 1 ;ply 0 ;teams EnPassant",
        "4PC ;weight 1 ;ply 0 ;teams EnPassant ;part 2",
        "4PC ;weight -1 ;ply 0 ;teams EnPassant ;part 1",
        "4PC ;weight 1 ;ply 3 ;teams EnPassant ;part 1",
        "4PC ;weight 1 ;ply 0 ;teams EnPassant ;part 1\n4PC ;weight 1 ;ply 0 ;ffa EnPassant PromoteTo=D ;part 1",
        "4PC ;weight 100000000000000000000000000000000000000 ;ply 0 ;teams EnPassant ;part 1",
    ];
    let outcomes = lines.map(|line| run_with(&["perft", "2", "--parts", "-"], line));
    assert!(outcomes.iter().all(|outcome| outcome.out.is_empty()));
    insta::assert_snapshot!(outcomes.map(|outcome| outcome.refused()).concat());

    let ffa = "4PC ;weight 1 ;ply 0 ;ffa EnPassant PromoteTo=D ;part 1";
    assert_eq!(run_with(&["perft", "2", "--parts", "-"], ffa).ok(), "395\n");
    let overruled = run_with(&["perft", "2", "--parts", "-", "--mode", "teams"], ffa).refused();
    assert!(overruled.contains("the split had other rules; give --mode ffa"), "{overruled}");
}

#[test]
fn a_split_that_is_too_deep_is_refused() {
    assert!(run(&["perft", "--split", "9"]).refused().contains("depth 6 has over ten million"));
    assert!(run(&["perft", "--split", "13"]).refused().contains("the most is 12"));
    assert!(run(&["perft", "2", "--split", "3"]).refused().contains("past depth 2"));
}
