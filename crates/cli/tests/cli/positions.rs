use crate::{command, run, run_with};

const AS_FEN4: &[&str] = &["show", "-", "--format", "fen4"];

fn start() -> String {
    run(&["show", "--format", "fen4"]).ok()
}

#[test]
fn moves_are_sorted_and_captures_apart() {
    let moves = run(&["moves"]).ok();
    assert!(moves.starts_with("d2d3\nd2d4\ne1d3\n") && moves.lines().count() == 20);
    let with_prey = start().replacen("x,x,x,8,x,x,x/x,x,x,rP", "x,x,x,bN,7,x,x,x/x,x,x,rP", 1);
    assert_eq!(run(&["moves", "--captures", "--fen", &with_prey]).ok(), "e1d3\ne2d3\n");
}

#[test]
fn text_is_in_colour_only_where_wanted() {
    let plain = run(&["show", "--view", "blue", "--mode", "ffa"]).ok();
    insta::assert_snapshot!(plain);
    let forced = command(&["show"]).env("CLICOLOR_FORCE", "1").output().unwrap();
    assert!(String::from_utf8(forced.stdout).unwrap().contains("\x1b[1;31mrK"));
}

#[test]
fn a_file_holds_positions_in_any_layout() {
    let start = start();
    let ranks = start.replace('/', "/\n");
    let file = format!("# Four\n{start}\n{ranks}\"4PC\"\n{} ;D1 20", start.trim());
    for ending in ["\n", "\r\n", "\r", "\r\r\n"] {
        assert_eq!(run_with(AS_FEN4, file.replace('\n', ending)).ok(), start.repeat(4));
    }
    let utf16: Vec<u8> =
        format!("\u{feff}{file}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(run_with(AS_FEN4, utf16).ok(), start.repeat(4));
    assert_eq!(run_with(AS_FEN4, b"\x934PC\x94\xa0").ok(), start);
}

#[test]
fn an_error_names_its_line_in_the_file() {
    let file = format!("4PC\n\n{}", start().replace('/', "/\n").replace("bQ", "bZ"));
    let message =
        "error: standard input, line 9, column 1: `bZ`: the fairy piece on a8 is not supported\n";
    assert_eq!(run_with(AS_FEN4, file).refused(), message);
}

#[test]
fn missing_empty_and_huge_input_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let missing = folder.path().join("missing.fen4");
    assert!(run(&["show", missing.to_str().unwrap()]).refused().contains("cannot open"));
    assert!(run_with(AS_FEN4, " \n").refused().contains("is empty"));
    assert!(run_with(AS_FEN4, "1,".repeat(1 << 20)).refused().contains("64 KiB"));
    assert!(run_with(AS_FEN4, "1,\n".repeat(1 << 20)).refused().contains("64 KiB"));
    assert!(run_with(&["moves", "--fen", "-"], "4PC\n4PC").refused().contains("more than one"));
}
