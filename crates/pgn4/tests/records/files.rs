//! Files as people save them.

use crate::*;

fn file() -> String {
    let first = format!("[Red \"Zoë\"]\n[Result \"0-1\"]\n{TEAMS}{ROUND} {{ café }}\n2. R\n");
    format!("{first}\n{FFA}{ROUND}\n2. Ne1-f3 ( d2-d4 )\n")
}

/// All that is read, with the tags' names in one case.
fn answers(bytes: impl AsRef<[u8]>) -> Vec<String> {
    let written = |game: Result<Record, _>| game.unwrap().to_string().to_lowercase();
    read_all(bytes).into_iter().map(written).collect()
}

#[test]
fn every_way_of_saving_gives_the_same_games() {
    let text = file();
    let marked = format!("\u{feff}{text}");
    let forms: [(&str, Vec<u8>); 17] = [
        ("CRLF", text.replace('\n', "\r\n").into()),
        ("CR CR LF", text.replace('\n', "\r\r\n").into()),
        ("CR", text.replace('\n', "\r").into()),
        ("byte-order mark", marked.clone().into()),
        ("files joined", marked.replace("R\n\n", "R\n\u{feff}").into()),
        ("UTF-16LE", marked.encode_utf16().flat_map(u16::to_le_bytes).collect()),
        ("UTF-16BE", marked.encode_utf16().flat_map(u16::to_be_bytes).collect()),
        ("Latin-1", text.chars().map(|c| c as u8).collect()),
        ("no final newline", text.trim_end().into()),
        ("blank lines", format!("\n\n{}", text.replace('\n', "\n\n")).into()),
        ("one line", text.replace('\n', " ").into()),
        ("edge spaces", text.replace('\n', " \t\n  ").into()),
        ("no-break spaces", text.replace(' ', "\u{a0}").into()),
        ("curly quotes", text.replace(" \"", " “").replace("\"]", "”]").into()),
        ("dashes", text.replace("h2-h3", "h2–h3").replace("..", "…").into()),
        ("case", text.replace("Variant", "VARIANT").replace("StartFen4", "startfen4").into()),
        ("code fence", format!("```pgn\n{text}```\n").into()),
    ];
    assert_eq!(answers(&text).len(), 2);
    for (name, bytes) in forms {
        assert_eq!(answers(&bytes), answers(&text), "{name}");
        let warnings: usize = read_all(bytes).iter().flatten().map(|it| it.warnings().len()).sum();
        // The guess at the encoding is named.
        assert_eq!(warnings, usize::from(name == "Latin-1"), "{name}");
    }
}

#[test]
fn titles_are_kept_with_a_warning() {
    let titled = format!("Club night\n\n{}", file().replace("R\n\n", "R\n\nGame 2 (rematch)\n"));
    let kept = ["club night", "game 2 (rematch)"].into_iter().zip(answers(file()));
    assert!(
        answers(&titled).into_iter().eq(kept.map(|(title, game)| format!("{title}\n\n{game}")))
    );
    let lines: Vec<_> =
        read_all(titled).iter().flatten().map(|game| game.warnings()[0].line()).collect();
    assert_eq!(lines, [1, 11]);
}

#[test]
fn lines_are_counted_alike_under_every_ending() {
    for ending in ["\n", "\r\n", "\r\r\n", "\r"] {
        let games = read_all(format!("{}3. h2-h9", file()).replace('\n', ending));
        assert_eq!(games[1].as_ref().unwrap_err().line(), 14, "{ending:?}");
    }
}

#[test]
fn a_character_or_line_break_may_straddle_two_reads() {
    for padding in (1 << 16) - 16..1 << 16 {
        let text = format!("{}{{ 😀\r\n€ }}{TEAMS}{ROUND}", " ".repeat(padding));
        assert_eq!(clean(&text).comments(), ["😀\n€"], "{padding}");
    }
}
