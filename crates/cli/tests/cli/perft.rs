use crate::{run, run_with};

#[test]
fn the_count_stands_alone() {
    assert_eq!(run(&["perft", "0"]).ok(), "1\n");
    assert_eq!(run(&["perft", "4", "--fen", "4PCo", "--no-bulk"]).ok(), "158402\n");
    assert_eq!(run_with(&["perft", "3", "--fen", "-"], "4PCb\n").ok(), "7880\n");
    for backend in ["portable", "ray", "pext", "vector"] {
        assert_eq!(run(&["perft", "4", "--backend", backend]).ok(), "152050\n");
    }
}

#[test]
fn divide() {
    insta::assert_snapshot!(run(&["perft", "3", "--divide"]).ok());
}

#[test]
fn a_depth_that_could_overflow_is_refused() {
    assert_eq!(
        run(&["perft", "13"]).refused(),
        "error: depth 13 could overflow the count; the most is 12\n"
    );
}

#[test]
fn a_suite_passes_up_to_the_depth_asked() {
    let suite = "# Starts\r\n4PC ;D1 20 ;D2 395 ;D40 1\r\n\r\n4PCo;D2\t399;";
    let out = run_with(&["perft", "--suite", "-", "--max-depth", "2"], suite).ok();
    assert_eq!(out, "3 of 3 counts match, in 2 positions\n");
}

#[test]
fn a_line_of_a_suite_may_state_its_mode() {
    // Red's king may take Yellow's knight only in free-for-all.
    let board = "3,yK,10/14/14/13,gK/14/14/14/14/14/14/bK,13/14/14/3,rK,yN,9";
    let fen4 = format!("R-0,0,0,0-0,0,0,0-0,0,0,0-0,0,0,0-0-{board}");
    let suite = format!("{fen4} ;ffa ;D1 3\n{fen4} ;D1 2 ;teams");
    let out = run_with(&["perft", "--suite", "-"], suite).ok();
    assert_eq!(out, "2 of 2 counts match, in 2 positions\n");
}

#[test]
fn a_suite_names_each_line_at_fault() {
    let suite = "4PC ;D1 21\n4PC ;D1 twenty\n4PD ;D1 20\n4PC\n4PC ;D13 1\n4PC ;D2 395 ;D3 1\n";
    let outcome = run_with(&["perft", "--suite", "-"], suite);
    insta::assert_snapshot!(outcome.out.clone() + &outcome.refused());
}

#[test]
fn a_suite_that_checks_nothing_fails() {
    assert!(run_with(&["perft", "--suite", "-"], "\n").refused().contains("holds no count"));
}

#[test]
fn threads_and_a_hash_change_no_line() {
    let plain = run(&["perft", "5", "--divide"]).ok();
    assert_eq!(run(&["perft", "5", "--divide", "--threads", "3", "--hash", "1"]).ok(), plain);
}

#[test]
fn too_much_memory_or_too_many_threads_is_refused() {
    assert!(run(&["perft", "1", "--hash", "99999999999999"]).refused().contains("no memory"));
    assert!(run(&["perft", "1", "--threads", "100000"]).refused().contains("the most is 1024"));
}

#[test]
fn reuse_gives_the_same_count_with_threads_and_a_table() {
    let count = run(&["perft", "5", "--reuse", "--threads", "2", "--hash", "1"]).ok();
    assert_eq!(count, run(&["perft", "5"]).ok());
    assert_eq!(run(&["perft", "5", "--reuse", "--no-bulk"]).status, 2);
}
