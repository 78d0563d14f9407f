//! Games with what people and their tools put around them.

use crate::*;
use quadrille_pgn4::Format;

const MOVES: &str = "h2-h3 b7-c7 g13-g12 m8-l8";

#[test]
fn markup_is_passed_over_wherever_it_opens_and_closes() {
    let game = format!("{FFA}{ROUND}");
    let one_line = game.replace('\n', " ");
    let mut texts = vec![game.lines().map(|line| format!("> > {line}\n")).collect::<String>()];
    texts.push(game.replace('\n', "<br />\n").replace("h2-h3", "**h2-h3**"));
    for (open, close) in [
        ("```", "```"),
        ("```pgn ", "```"),
        ("~~~ ", " ~~~"),
        ("`", "`"),
        ("[code]", "[/code]"),
        ("[QUOTE=\"someone\"][pgn]", "[/pgn][/QUOTE]"),
        ("<pre><code class=\"pgn\">", "</code></pre>"),
        ("||", "||"),
    ] {
        texts.extend([&game, &one_line].map(|game| format!("{open}{game}{close}")));
        texts.push(format!("{open}\n{game}\n{close}\n"));
    }
    for text in texts {
        assert_eq!(clean(&text).to_string(), clean(&game).to_string(), "{text}");
        assert_eq!(Format::of(&text), Some(Format::Pgn4), "{text}");
        let twice = read_all(format!("{text}\n{text}"));
        assert!(twice.iter().map(|game| tokens(game.as_ref().unwrap())).eq([MOVES; 2]), "{text}");
    }
}

#[test]
fn titles_and_notes_are_kept_and_written_back() {
    for prose in [
        "4PC World Championship",
        "# Round 2",
        "h3 is best by test",
        "1-0 in ten moves",
        "R wins again",
        "Was Qg1xm7 a blunder, do you think?",
        "[Analysis] my game",
        "(from the club night)",
        "https://example.org/game/1",
        "% written by a tool",
        "Thanks!",
        "a__b \u{1b}[0m &#38;#1; 🙂",
    ] {
        for gap in ["\n", "\n\n"] {
            let text = format!("{prose}{gap}{TEAMS}{ROUND}\n\n{prose}{gap}{FFA}{ROUND}\n\n{prose}");
            let games: Vec<_> = read_all(&text).into_iter().map(Result::unwrap).collect();
            let [first, second] = &games[..] else { panic!("{text}") };
            let line = [prose.replace("&#38;", "&")];
            assert!([first.title(), second.title(), second.notes()] == [&line; 3], "{text}");
            assert_eq!([first, second].map(tokens), [MOVES; 2]);
            assert_eq!(kinds(second).len(), if prose.starts_with('%') { 0 } else { 2 });
            assert!(
                !second.to_string().contains('\u{1b}') && Format::of(&text) == Some(Format::Pgn4)
            );
            assert_round_trip(second);
            assert_eq!(read(&second.to_string()).notes(), line);
        }
    }
}

#[test]
fn a_game_with_no_moves_keeps_its_note() {
    for moves in ["1.", "{ none } 1.", "*"] {
        let record = read(&format!("{TEAMS}{moves}\n\nNobody came"));
        assert_eq!(read(&record.to_string()).notes(), ["Nobody came"]);
    }
}

#[test]
fn two_lines_of_a_title_are_not_written_as_a_tag() {
    let written = read(&format!("See [here\n> \"and there\"]\n{TEAMS}{ROUND}")).to_string();
    assert_eq!(read(&written).title(), ["% See [here", "\"and there\"]"]);
    assert_eq!(read(&written).to_string(), written);
}

#[test]
fn prose_may_share_a_line_with_the_game() {
    let one_line = format!("{FFA}{ROUND}").replace('\n', " ");
    for text in [
        format!("My **best** game: {one_line}\nAny tips"),
        format!("My best game: ```{one_line}``` Any tips"),
        format!("My best game: {ROUND} * Any tips"),
    ] {
        let record = read(&text);
        assert_eq!((&*record.title()[0], &*record.notes()[0]), ("My best game:", "Any tips"));
        assert_eq!(tokens(&record), MOVES);
    }
}

#[test]
fn titles_may_be_numbered_and_a_game_may_have_no_moves_or_tags() {
    let text = format!(
        "1. First game\n{TEAMS}{ROUND}\n\n2. Second game\n{FFA}\n\nThird\nand long\n\n[Event \"x\"]\n{TEAMS}{ROUND}\n\nFourth\n{ROUND}"
    );
    let games: Vec<_> = read_all(text).into_iter().map(Result::unwrap).collect();
    let lengths: Vec<_> =
        games.iter().map(|game| (game.title().len(), game.turns().len())).collect();
    assert_eq!(lengths, [(1, 4), (1, 0), (2, 4), (1, 4)]);
    let written: String = games.iter().map(|game| format!("{game}\n")).collect();
    let again: String =
        read_all(&written).into_iter().map(|game| format!("{}\n", game.unwrap())).collect();
    assert_eq!(again, written);
}

#[test]
fn a_broken_last_round_is_no_title_or_note() {
    for broken in [
        "2. Qg1xz99 b9-c9",
        "2. d2_d4 { comment }",
        "2. two words",
        "9. oops",
        "9. oops b9-c9",
        "D2-D4",
        "d2-d",
        "Qg1-",
        "oops .. b9-c9",
        "oops b9-c9 d13-d12",
        "Nf4",
        "a note\n2. d2-d4",
    ] {
        for gap in ["\n", "\n\n"] {
            let text = format!("{TEAMS}{ROUND}{gap}{broken}");
            assert!(read_one(&text).is_err(), "{text}");
            let games = read_all(format!("{text}{gap}{FFA}{ROUND}"));
            assert!(matches!(&games[..], [Err(_), Ok(next)] if next.title().is_empty()), "{text}");
        }
    }
    for broken in [format!("{ROUND}\noops"), format!("{ROUND}\ne3 oops"), "oops".into()] {
        assert!(read_one(&format!("{TEAMS}{broken}")).is_err(), "{broken}");
    }
}

#[test]
fn a_result_may_follow_the_moves() {
    let closing = "[Result \"0-1\"]\n[Termination \"Red resigned\"]";
    for (before, after) in [("\n", "\n\n"), ("\n\n", "\n\n"), (" ", "\n"), ("\n", "\n\nNext\n")] {
        let games =
            read_all(format!("{TEAMS}1. R{before}{closing}{after}{TEAMS}1. R{before}{closing}"));
        assert_eq!(games.len(), 2, "{games:?}");
        for game in games.into_iter().map(Result::unwrap) {
            assert_eq!((game.tag("Result"), game.tags().count()), (Some("0-1"), 4));
        }
    }
    assert_round_trip(&read(&format!("{closing}\n{TEAMS}1. R\n{closing}")));
    // These open the next game.
    for next in [format!("{closing}\n{TEAMS}1. R"), format!("{closing}\n\n1. R")] {
        let games = read_all(format!("{TEAMS}{ROUND}\n\n{next}"));
        assert!(games.iter().flatten().map(|game| game.tag("Result")).eq([None, Some("0-1")]));
    }
    for result in ["0-1", "0–1"] {
        let record = clean(&format!("{TEAMS}1. R\n\n{result}"));
        assert!(record.to_string().ends_with("1. R 0-1\n"));
    }
}
