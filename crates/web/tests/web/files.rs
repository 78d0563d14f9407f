//! Opening what people have saved.

use crate::*;

fn open(name: &str, bytes: impl AsRef<[u8]>) -> Value {
    last_reply(&json!({"ask": "open", "name": name}), bytes.as_ref())["value"].take()
}

#[test]
fn a_broken_game_is_there_up_to_its_fault_and_the_next_one_whole() {
    let file = "[Variant \"Teams\"]\n[Red \"Zoë\"]\n1. h2-h3 .. b7-c7\n.. g13-g9\n\n[Variant \"FFA\"]\n1. g2-g3";
    let utf16: Vec<_> =
        "\u{feff}".encode_utf16().chain(file.encode_utf16()).flat_map(u16::to_le_bytes).collect();
    let entries = open("games.pgn4", file)["entries"].take();
    assert_eq!(open("games.pgn4", utf16)["entries"], entries);
    assert_eq!(
        column(&entries, "title"),
        json!(["Zoë and Yellow against Blue and Green", "Free-for-all"])
    );
    assert_eq!((&entries[0]["fault"]["line"], &entries[1]["fault"]), (&json!(4), &json!(null)));
    let study = ask(json!({"ask": "show", "document": entries[0]["document"]}));
    assert_eq!(last_node(&study)["text"], "b7-c7");
}

#[test]
fn positions_are_listed_with_their_notes_and_faults() {
    let entries = open("", "4PCo ; classic\nR-0,0\n")["entries"].take();
    let study = ask(json!({"ask": "show", "document": entries[0]["document"]}));
    assert!(study["nodes"][0]["comment"].as_str().unwrap().contains("classic"));
    assert_eq!((&entries[1]["fault"]["line"], &entries[1]["document"]), (&json!(2), &json!(null)));
}

#[test]
fn a_game_file_is_told_from_a_saved_game() {
    let rules = include_str!("../../../hypergames/games/tiger.toml");
    assert_eq!(
        open("tiger.TOML", rules),
        json!({"kind": "rules", "name": "tiger.TOML", "text": rules})
    );
    let saved = include_str!("../../../hypergames/tests/data/saved-1.toml");
    assert_eq!(open("a.toml", saved)["entries"][0]["document"]["format"], "saved");
    assert_eq!(open("Pasted text", saved)["entries"][0]["document"]["format"], "saved");
    assert_eq!(open("Pasted text", rules)["kind"], "rules");
    let later = open("a.toml", saved.replace("version = 1", "version = 2"));
    assert!(later["message"].as_str().unwrap().contains("not 2"), "{later}");
}

#[test]
fn nothing_and_too_much_are_refused() {
    for (name, bytes, cause) in [
        ("", Vec::new(), "empty"),
        ("", "4PC\n".repeat(10_001).into(), "10000 games or positions"),
        ("", vec![b' '; quadrille_web::MAX_FILE_BYTES + 1], "32 MiB"),
        ("a.toml", vec![b' '; 5 << 20], "4 MiB"),
    ] {
        let fault = open(name, bytes);
        assert!(fault["message"].as_str().unwrap().contains(cause), "{fault}");
    }
}
