//! `quadrille uci` on other boards, and `--moves`.

use crate::*;

/// The answers to `commands`, without the lines about the search's progress.
fn answers(args: &[&str], commands: &str) -> Vec<String> {
    let mut child = command(&[&["uci"], args].concat()).spawn().unwrap();
    // The input stays open until a last answer has come, so that no search is cut short.
    let mut input = child.stdin.take().unwrap();
    writeln!(input, "{commands}\ngo perft 0").unwrap();
    let lines = std::io::BufRead::lines(std::io::BufReader::new(child.stdout.take().unwrap()));
    let lines = lines.map(Result::unwrap).take_while(|line| line != "Nodes searched: 1");
    let said = lines.filter(|line| !line.is_empty() && !line.starts_with("info depth")).collect();
    drop(input);
    assert!(child.wait().unwrap().success());
    said
}

#[test]
fn every_game_is_a_variant_whose_moves_and_counts_are_those_of_the_commands() {
    let greeting = answers(&[], "uci");
    let listed = greeting.iter().find(|line| line.contains("UCI_Variant")).unwrap();
    for name in run(&["board", "games"]).ok().lines().map(|line| line.split(' ').next().unwrap()) {
        assert!(listed.contains(&format!(" var {name} ")), "{name}");
        let said = answers(
            &[],
            &format!("setoption name UCI_Variant value {name}\nlegalmoves\ngo nodes 50"),
        );
        let moves = run(&["board", "moves", "--game", name]).ok();
        assert_eq!(said[0], format!("legalmoves {}", moves.trim().replace('\n', " ")));
        let best = said[1].strip_prefix("bestmove ").unwrap();
        let count = run(&["board", "perft", "1", "--game", name, "--moves", best]).ok();
        let said =
            answers(&["--game", name], &format!("position startpos moves {best}\ngo perft 1"));
        assert_eq!(said.last(), Some(&format!("Nodes searched: {}", count.trim())));
    }
}

#[test]
fn one_program_goes_from_game_to_game() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("my  game.toml");
    let file = format!("\u{feff}{}# Mine\r\n", run(&["board", "games", "gardner"]).ok());
    std::fs::write(&path, Vec::from_iter(file.encode_utf16().flat_map(u16::to_le_bytes))).unwrap();
    let steps = [
        ("UCI_Variant value custom", "go perft 1", "Nodes searched: 20"),
        (
            "UCI_Variant value chess",
            "position startpos moves f3 e5 g4\ngo depth 2",
            "bestmove d8h4",
        ),
        ("Hash value 2", "position startpos moves f3 e5 g4 Qh4\ngo depth 2", "bestmove (none)"),
        (
            "Mode value Auto",
            "position fen 4k3/8/8/8/8/8/8/4K2R w K\ngo depth 1 searchmoves O-O",
            "bestmove e1g1",
        ),
        ("UCI_Chess960 value true", "go depth 1 searchmoves O-O", "bestmove e1h1"),
        (
            &format!("GameFile value {}", path.display()),
            "setoption name UCI_Variant value custom\ngo perft 1",
            "Nodes searched: 7",
        ),
        ("GameFile value /dev/zero", "go perft 2", "Nodes searched: 53"),
        ("UCI_Variant value ffa", "position startpos moves R\ngo perft 1", "Nodes searched: 5"),
    ];
    let mut commands = String::new();
    for (option, command, expected) in steps {
        commands += &format!("setoption name {option}\n{command}\n");
        let said = answers(&[], &commands);
        assert_eq!(said.last().unwrap(), expected, "{commands}");
    }
    let notes = answers(&[], &commands).join("\n");
    assert!(notes.contains("set GameFile before") && notes.contains("KiB at most"), "{notes}");
}

#[test]
fn moves_are_played_before_a_listing_a_count_or_a_picture() {
    let after = |command: &[&str], moves| run(&[command, &["--moves", moves]].concat());
    assert_eq!(after(&["perft", "1"], "f2f3").ok(), "18\n");
    assert_eq!(after(&["moves"], " f2-f3 ").ok().lines().count(), 18);
    assert_eq!(after(&["moves"], "").ok(), run(&["moves"]).ok());
    let fen4 = after(&["show", "--format", "fen4", "--mode", "ffa"], "Nf3 R").ok();
    assert!(fen4.starts_with("B-") && fen4.contains("'resigned':(null,true,"), "{fen4}");

    assert!(after(&["show"], "h3 R").ok().ends_with("Result: 1-0, by resignation.\n"));
    assert_eq!(after(&["moves"], "h3 R").ok(), "");
    assert!(after(&["perft", "1"], "h3 R").refused().contains("ended by resignation"));
    assert!(after(&["moves"], "h3 h4").refused().contains("--moves: move 2, `h4`: "));
    assert!(after(&["board", "moves", "--game", "chess"], "e4 e4").refused().contains("move 2"));
}
