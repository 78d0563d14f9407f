use crate::*;
use quadrille_pgn4::{Contents, MAX_GAME_BYTES, MAX_VARIATION_DEPTH};
use std::io::{self, Read};
use std::time::{Duration, Instant};

fn cause(game: &Result<Record, ReadError>) -> String {
    game.as_ref().unwrap_err().cause().to_string()
}

#[test]
fn a_game_may_fill_the_size_limit_and_no_more() {
    let sized = |bytes: usize| {
        let (head, tail) = (format!("{TEAMS}{ROUND} {{"), "}\n");
        let filling = "x".repeat(bytes - head.len() - tail.len());
        read_all(format!("{head}{filling}{tail}{FFA}{ROUND}"))
    };
    assert!(matches!(sized(MAX_GAME_BYTES)[..], [Ok(_), Ok(_)]));
    for bytes in [MAX_GAME_BYTES + 1, 3 * MAX_GAME_BYTES] {
        let games = sized(bytes);
        assert_eq!(cause(&games[0]), "a game may be 1 MiB at most");
        assert!(matches!(games[..], [Err(_), Ok(_)]));
    }
}

#[test]
fn an_endless_game_is_refused_without_reading_it_all() {
    for byte in *b"x({.[" {
        let mut source = io::repeat(byte).take(u64::MAX);
        assert!(cause(&Reader::new(&mut source).next().unwrap()).contains("1 MiB"));
        assert!(u64::MAX - source.limit() < 2 * MAX_GAME_BYTES as u64);
    }
}

#[test]
fn a_file_may_be_longer_than_a_game() {
    let game = format!("{TEAMS}{ROUND} {{{}}}\n", "é".repeat(5000));
    let games = read_all(game.repeat(400) + "2. h2-h3");
    assert_eq!(games.iter().flatten().count(), 399);
    assert_eq!(games[399].as_ref().unwrap_err().line(), 4 * 400 + 1);
}

#[test]
fn variations_may_nest_to_the_limit_and_no_deeper() {
    let nested =
        |depth| format!("{TEAMS}1. h2-h3 {}{}", "( d2-d4 ".repeat(depth), ")".repeat(depth));
    assert_round_trip(&clean(&nested(MAX_VARIATION_DEPTH)));
    for depth in [MAX_VARIATION_DEPTH + 1, 100_000] {
        assert_eq!(cause(&read_one(&nested(depth))), "variations may nest 100 deep at most");
    }
    assert!(read_one(&format!("{TEAMS}1. h2-h3 {}", "(".repeat(100_000))).is_err());
}

/// Each of these takes milliseconds, and would take many seconds if each piece rescanned the rest.
#[test]
fn no_input_takes_quadratic_time() {
    const BYTES: usize = 200_000;
    let pieces = [
        "[",
        "[a \"",
        "[a \"x\n{}",
        "[a \"\nx ",
        "[a \"x\"",
        "[a \"\"]x",
        "[ \n",
        "\" ",
        "{",
        "{\n",
        "{\n[",
        "{ x\n[a \"b\"]",
        "x ",
        "x\n\n",
        "x y\n\n",
        "1. x y\n\n",
        "--- ",
        "---\n",
        "2. ",
        "9",
        "&#",
        "\r",
        ": 1 - ",
        "( d2-d4 ) ",
        "** R .. ",
        "** x ",
        "`",
        "` ",
        "> ",
        ">\n",
        "<b ",
        "[b=",
        "% x\n\n",
        "; x\n",
        "\n[Result \"*\"]\n\n",
        "[StartFen \"\"]",
        "* ",
        "x: ",
        "R ( ",
    ];
    let mut inputs: Vec<String> = Vec::new();
    for head in ["", "[Variant \"FFA\"][Result \"", &format!("{TEAMS}1. h2-h3 ")] {
        inputs
            .extend(pieces.map(|piece| format!("{head}{}\"]", piece.repeat(BYTES / piece.len()))));
    }
    let many_tags: String = (0..45_000).map(|number| format!("[t{number} \"\"]")).collect();
    inputs.push(many_tags + &"[Variant \"FFA\"]".repeat(30_000));
    inputs.push(TEAMS.to_string() + &THERE_AND_BACK.repeat(BYTES / THERE_AND_BACK.len()));
    for input in inputs {
        let started = Instant::now();
        // Some are a flood of tiny games, of which the first few thousand tell enough.
        Reader::new(input.as_bytes()).take(4000).for_each(drop);
        if let Contents::Positions(positions) = Contents::open(input.as_bytes()) {
            positions.for_each(drop);
        }
        let (time, start) = (started.elapsed(), &input[..60]);
        assert!(time < Duration::from_secs(2), "{time:?} for {start:?}");
    }
}
