use crate::*;
use cpu_time::ThreadTime;
use quadrille_pgn4::{Contents, EditError, Fen4Reader, MAX_GAME_BYTES, MAX_VARIATION_DEPTH};
use std::io::{self, Read};
use std::time::Duration;

fn cause(game: &Result<Record, ReadError>) -> String {
    game.as_ref().unwrap_err().cause().to_string()
}

#[test]
fn a_game_may_fill_the_size_limit_and_no_more() {
    let sized = |bytes: usize| {
        let empty = clean(&format!("{TEAMS}{ROUND} {{}}")).to_string() + "\n";
        let filling = format!("{{ {} }}", "x".repeat(bytes - empty.len()));
        read_all(format!("{}{FFA}{ROUND}", empty.replace("{  }", &filling)))
    };
    assert!(matches!(sized(MAX_GAME_BYTES)[..], [Ok(_), Ok(_)]));
    for bytes in [MAX_GAME_BYTES + 1, 3 * MAX_GAME_BYTES] {
        let games = sized(bytes);
        assert_eq!(cause(&games[0]), "a game may be 8 MiB at most");
        assert!(matches!(games[..], [Err(_), Ok(_)]));
    }
}

#[test]
fn whatever_is_read_can_be_written_and_read_again() {
    // Each of these braces is written as six bytes.
    let growing = |bytes: usize| read_one(&format!("{TEAMS}{ROUND} {{{}}}", "{".repeat(bytes)));
    let mut record = growing(1 << 20).unwrap();
    assert!(clean(&record.checked_text(Style::ChessCom).unwrap()).turns() == record.turns());
    assert!(cause(&growing(2 << 20)).ends_with("would be more when written"));

    record.comments_after(0).unwrap().push("x".repeat(2 << 20));
    assert_eq!(record.checked_text(Style::ChessCom).err(), Some(EditError::Limit));
}

#[test]
fn warnings_are_capped_and_the_rest_are_counted() {
    let marked = THERE_AND_BACK.replace(' ', "+ ").repeat(10);
    let games = read_all(format!("{TEAMS}{marked} h2h3 1-0\n").repeat(60));
    for (index, game) in games.into_iter().map(Result::unwrap).enumerate() {
        let (kept, last) = (if index < 50 { 20 } else { 1 }, game.warnings().last().unwrap());
        assert_eq!((game.warnings().len(), last.left_out()), (kept, 81 - kept));
        assert!(last.message().ends_with(&format!("({} more warnings are left out)", 81 - kept)));
        assert_eq!(last.kind(), WarningKind::Result);
    }
    let position = format!("4PC {}\n", ";ffa KotH".repeat(30));
    let entries = Fen4Reader::new(io::Cursor::new(position.repeat(60))).map(Result::unwrap);
    let counts = entries.map(|it| (it.warnings.len(), it.warnings.last().unwrap().left_out()));
    assert!(counts.eq([(20, 10); 50].into_iter().chain([(1, 29); 10])));
}

#[test]
fn an_endless_game_is_refused_without_reading_it_all() {
    for byte in *b"x({.[" {
        let mut source = io::repeat(byte).take(u64::MAX);
        assert!(cause(&Reader::new(&mut source).next().unwrap()).contains("8 MiB"));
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
/// The time is what this thread spent computing, which other work on the machine does not add to.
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
        "( x ) ",
        "( h2-h9 ) ",
        "+-",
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
        let started = ThreadTime::now();
        // Some are a flood of tiny games, of which the first few thousand tell enough.
        Reader::new(input.as_bytes()).take(4000).for_each(drop);
        if let Contents::Positions(positions) = Contents::open(input.as_bytes()) {
            positions.for_each(drop);
        }
        let (time, start) = (started.elapsed(), &input[..60]);
        assert!(time < Duration::from_secs(2), "{time:?} for {start:?}");
    }
}
