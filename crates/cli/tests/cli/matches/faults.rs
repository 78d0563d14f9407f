//! Each way in which a bot can fail.

use super::*;
use std::fs::File;
use std::io::{BufRead, BufReader, Read};

/// Starts a child that outlives its bot, unless it is killed too. It holds the pipe `watch` open.
const CHILD: &str = "(sleep 120; echo survived) >watch 2>&1 &";

/// Makes the pipe `watch`. Reading it ends once the returned writer is dropped and no child is left.
fn watch(folder: &TempDir) -> (BufReader<File>, File) {
    let path = folder.path().join("watch");
    assert!(Command::new("mkfifo").arg(&path).status().unwrap().success());
    let writer = File::options().read(true).write(true).open(&path).unwrap();
    (BufReader::new(File::open(&path).unwrap()), writer)
}

fn assert_no_process_is_left((mut reader, writer): (BufReader<File>, File)) {
    drop(writer);
    let mut said = String::new();
    reader.read_to_string(&mut said).unwrap();
    assert!(!said.contains("survived"));
}

/// Checks that the bot `bad` loses each of `games` games by a fault of `kind`, for `cause`.
#[track_caller]
fn loses(folder: &TempDir, args: &str, games: usize, kind: &str, cause: &str) {
    let pipe = watch(folder);
    let args = format!("--engine bad='sh bad' --engine random --gauntlet --games {games} {args}");
    let (played, summary) = results(folder, &format!("{args} --pgn4 games"));
    assert_no_process_is_left(pipe);
    let (bad, good) = (player(&summary, "bad"), player(&summary, "random"));
    assert_eq!(
        (&bad["losses"], &bad["faults"], &good["faults"]),
        (&json!(games), &json!(games), &json!(0))
    );
    assert_eq!(bad["fault_kinds"], json!({kind: games}), "{played:?}");
    assert!(bad["rating"].as_f64() < Some(0.0) && bad["score"] == 0.0);
    let text = read(folder, "games");
    assert_eq!(
        text.lines().filter(|it| it.starts_with("[Fault \"") && it.contains(cause)).count(),
        games,
        "{text}"
    );
    assert!(!text.contains('\u{1b}'));
    if !args.contains("--game ") {
        assert_eq!(records(folder, "games").len(), games);
    }
    // The faults are read back from the file.
    let (again, resumed) = results(folder, &format!("{args} --pgn4 games"));
    assert!(again.is_empty() && player(&resumed, "bad")["fault_kinds"] == bad["fault_kinds"]);
}

#[test]
fn a_bot_that_fails_at_its_move_loses_that_game() {
    for (answer, kind, cause) in [
        (
            "echo first >&2; echo 'It \"broke\" }' >&2; exit 3",
            "crash",
            "crashed: exit status: 3, after `It ",
        ),
        ("kill -s KILL $$", "crash", "crashed: signal: 9"),
        ("printf 'bestmove h'; exit", "crash", "crashed: exit status: 0"),
        ("yes info string hello", "flood", "4 MiB without `bestmove`"),
        ("yes | tr -d '\\n'", "flood", "4 MiB without `bestmove`"),
        ("echo bestmove d1-d14", "illegal", "played `d1-d14`: "),
        ("echo bestmove", "illegal", "played ``: "),
        ("printf 'bestmove \\033[2J\\377\\n'", "illegal", "played `\u{fffd}[2J\u{fffd}`"),
        ("echo info string Invalid move", "illegal", "said `Invalid move`"),
        ("echo info string Game completed. Stalemate.", "illegal", "said `Game completed"),
    ] {
        for game in ["--mode teams", "--mode ffa", "--game chess"] {
            let folder = tempdir().unwrap();
            bot(&folder, "bad", &format!("{CHILD} {answer}"));
            loses(&folder, &format!("{game} {UNHURRIED} --max-plies 40"), 2, kind, cause);
        }
    }
}

#[test]
fn a_bot_that_fails_before_its_first_move_loses_every_game() {
    for (script, kind, cause) in [
        ("no-such-command", "crash", "no-such-command"),
        ("exec >&-; sleep 120", "crash", "it closed its output"),
        ("sleep 120 & exit 5", "crash", "exit status: 5"),
        ("read -r _; echo uciok; read -r _", "crash", "crashed"),
        ("yes", "flood", "without `uciok`"),
    ] {
        let folder = tempdir().unwrap();
        write(&folder, "bad", format!("{CHILD} {script}"));
        loses(&folder, UNHURRIED, 2, kind, cause);
    }
}

#[test]
fn a_bot_that_never_answers_the_greeting_loses() {
    let folder = tempdir().unwrap();
    write(&folder, "bad", format!("{CHILD} sleep 120"));
    loses(&folder, "--margin 1", 1, "timeout", "no `uciok` within 10001 ms");
}

#[test]
fn a_bot_that_hangs_loses_under_any_limit() {
    for (limit, answer) in [
        ("--movetime 1 --margin 1", "trap '' HUP INT TERM; sleep 120"),
        ("--nodes 1 --margin 2", "kill -s STOP $$"),
        ("--depth 1 --margin 2", "yes >&2"),
        ("--limit bad:tc=0.002 --mode ffa", "while sleep 1; do echo info depth 1; done"),
    ] {
        let folder = tempdir().unwrap();
        bot(&folder, "bad", &format!("{CHILD} {answer}"));
        loses(&folder, limit, 2, "timeout", "ran out of time: no `");
    }
}

/// The commands are more than a pipe holds.
#[test]
fn a_bot_that_reads_nothing_does_not_block_the_match() {
    let folder = tempdir().unwrap();
    let answers = "option name Style type string\\nuciok\\nreadyok\\nreadyok\\nbestmove no\\n";
    write(&folder, "bad", format!("{CHILD} printf '{answers}'; sleep 120"));
    let args = format!("{UNHURRIED} --option bad:Style={}", "x".repeat(100_000));
    loses(&folder, &args, 2, "illegal", "played `no`");
}

#[test]
fn a_bot_at_fault_is_last_whatever_its_points() {
    let folder = tempdir().unwrap();
    bot(&folder, "bad", "exit");
    let ahead = run(&["show", "--format", "fen4"]).ok().replace("-0,0,0,0-0-", "-900,0,0,0-0-");
    loses(
        &folder,
        &format!("{} {UNHURRIED} --mode ffa", always(&folder, ahead.trim(), 1)),
        1,
        "crash",
        "Red",
    );
    assert_eq!(records(&folder, "games")[0].game().ranking().into_array()[0], 1);
}

#[test]
fn the_first_faults_of_a_bot_are_told_as_they_happen() {
    let told =
        play(&tempdir().unwrap(), "--engine gone=false --engine random --games 30 --jobs 1").err;
    let lines = Vec::from_iter(told.lines());
    assert_eq!(lines[1], "Game 2: gone, as Blue, crashed: exit status: 1");
    assert!(lines.len() == 11 && lines[10].starts_with("Further faults of gone"), "{told}");
}

#[test]
fn a_bot_that_ends_between_games_is_started_again() {
    let folder = tempdir().unwrap();
    let once = bot(&folder, "once", "echo bestmove resign; exit");
    let (_, summary) =
        results(&folder, &format!("{once} --engine random --games 4 --jobs 1 {UNHURRIED}"));
    assert_eq!(player(&summary, "once")["faults"], 0);
}

#[test]
fn no_process_outlives_a_match_that_ends_or_is_killed() {
    for signal in ["KILL", "INT", "TERM", "HUP", ""] {
        let folder = tempdir().unwrap();
        let mut pipe = watch(&folder);
        let then = if signal.is_empty() {
            "echo bestmove resign"
        } else {
            "sleep 120; echo survived >watch"
        };
        let stubborn =
            bot(&folder, "a", &format!("trap '' HUP INT TERM; {CHILD} echo on >watch; {then}"));
        let args = format!("{stubborn} --engine random --games 1 {UNHURRIED}");
        let mut runner = arena(folder.path(), &args).spawn().unwrap();
        pipe.0.read_line(&mut String::new()).unwrap();
        // A shell that runs the tests in the background has them ignore INT, so KILL follows.
        for signal in [signal, "KILL"].into_iter().filter(|_| !signal.is_empty()) {
            Command::new("sh")
                .args(["-c", &format!("kill -s {signal} {}", runner.id())])
                .status()
                .unwrap();
        }
        assert_eq!(runner.wait().unwrap().success(), signal.is_empty());
        assert_no_process_is_left(pipe);
    }
}
