//! What is left of a game that cannot be read whole.

use crate::*;
use quadrille_pgn4::{ReadErrorKind, result_text};
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

const WON: &str = "[Result \"0-1\"]\n[Termination \"Red resigned\"]\n";

/// The part of a broken game that could be read, once it has been stored and opened again.
#[track_caller]
fn stored(text: &str) -> Record {
    let error = read_one(text).unwrap_err();
    assert_round_trip(error.partial().unwrap());
    read(&error.partial().unwrap().to_string())
}

#[test]
fn a_fault_in_a_variation_stops_only_that_variation() {
    for rest in ["b7-b8 {a} ( b7-c7 ) .. g12", "oops .. b7-c7", "} b7-c7", "1-0"] {
        let moves = format!("1. h2-h3 ( d2-d4 .. {rest} ) ( e2-e4 ) c7 g12 l8 2. R {{ end }}");
        let record = stored(&format!("{WON}{TEAMS}{moves}"));
        assert_eq!(tokens(&record), "h2-h3 b7-c7 g13-g12 m8-l8 R");
        assert_eq!((record.tag("Result"), record.warnings()), (Some("0-1"), &[][..]));
        let [broken, sound] = record.turns()[0].variations() else { panic!("{record}") };
        assert_eq!(broken.turns()[0].comments(), [format!("Not played: {rest}")]);
        assert_eq!(sound.turns().len(), 1);
    }
    let record = stored(&format!("{TEAMS}1. h2-h3 ( ( d2-d4 ) e2-e4 ) b7-c7"));
    assert_eq!(tokens(&record), "h2-h3 b7-c7");
    assert_eq!(record.turns()[0].variations()[0].comments(), ["Not played: ( d2-d4 ) e2-e4"]);
}

#[test]
fn a_game_cut_short_keeps_its_text_and_claims_no_result() {
    for wrong in ["b7-e7", "oops", "--", ")"] {
        let rest = format!("{wrong} {{ hm }} .. g13-g12 .. m8-l8\n2. R 0-1");
        let text = format!("My game\n{WON}{TEAMS}1. h2-h3 .. {rest}\n\nAny tips");
        let record = stored(&text);
        assert_eq!(record.turns()[0].comments(), [format!("Not played: {rest}")]);
        assert_eq!((&*record.title()[0], &*record.notes()[0]), ("My game", "Any tips"));
        let tags = ["Result", "Termination", "StatedResult", "StatedTermination"];
        assert_eq!(tags.map(|it| record.tag(it)), [None, None, Some("0-1"), Some("Red resigned")]);
        assert!(!kinds(&record).contains(&WarningKind::Result));
    }
    for tags in ["[Result \"Aborted\"]", "[Result \"1-0\"][Termination \"Illegal move\"]"] {
        for moves in ["1. h2-h3 .. b7-e7", "1. h2-h3 ( d2-d4 .. b7-c7"] {
            let record = stored(&format!("{tags}{TEAMS}{moves}"));
            assert_eq!(result_text(record.game()), "*, unfinished");
        }
    }
}

#[test]
fn a_resignation_before_the_fault_reads_the_same_once_stored() {
    let drawn = stored(&format!("{FFA}{} R oops", THERE_AND_BACK.repeat(2)));
    assert!(result_text(drawn.game()).ends_with("by repetition"));
}

#[test]
fn no_comment_is_lost_wherever_a_fault_falls() {
    let moves = "1. h2-h3 {c1} ( d2-d4 {c2} b7-c7 ( b8-c8 {c3} ) g13-g12 ) b7-c7 {c4} g13-g12 \
        ( {c5} R ) m8-l8 {c6} 2. R {c7} 0-1";
    let faults = ["oops", "h2-h9", "(", ")", "}", "{", "--", "#", "1-0", "R"];
    let mut rng = ChaCha8Rng::seed_from_u64(0);
    let mut broken = 0;
    for _ in 0..2000 {
        let mut words = Vec::from_iter(moves.split_whitespace());
        for _ in 0..2 {
            let at = 1 + rng.next_u32() as usize % words.len();
            words.insert(at, faults[rng.next_u32() as usize % faults.len()]);
        }
        let text = format!("{WON}{TEAMS}{}", words.join(" "));
        if read_one(&text).is_err() {
            let record = stored(&text);
            let written = record.to_string().replace("c7-", "").replace("-c7", "");
            assert!((1..=7).all(|number| written.contains(&format!("c{number}"))), "{text}");
            let result = record.tag("Result");
            assert!(result.is_none() || result_text(record.game()).starts_with("0-1"), "{text}");
            broken += 1;
        }
    }
    assert!(broken > 1500);
}

#[test]
fn two_player_pgn_is_refused_by_name() {
    let players = "[Event \"?\"]\n[White \"a\"]\n[Black \"b\"]\n";
    for text in [
        format!("{players}[Result \"1-0\"]\n\n1. e4 e5 2. Qh5 Nc6 3. Bc4 Nf6 4. Qxf7# 1-0"),
        format!("{players}\n1. e4 {{ [%clk 0:03:00] }} 1... c5 *"),
        format!("{players}\n1. d4 *"),
        format!("{players}[Variant \"Chess960\"]\n\n1. Nc3 *"),
        "[FEN \"4k3/8/8/8/8/8/8/4K3 w - - 0 1\"]\n\n1. Kd2".into(),
        "1. d4 d5".into(),
        "1.e4 c5 2.Nf3 d6".into(),
        "e2e4 e7e5 g1f3".into(),
    ] {
        let error = read_one(&text).unwrap_err();
        assert_eq!(
            (error.kind(), error.partial().is_some()),
            (ReadErrorKind::TwoPlayer, false),
            "{text}"
        );
    }
    for text in [
        format!("{players}{TEAMS}1. e4 c5"),
        format!("{players}\n1. h2h3 b7c7 g13g12"),
        "1. e4 .. c5".into(),
        "1. e4 ( d4 )".into(),
        "h2-h3 b7-c7".into(),
    ] {
        read(&text);
    }
    assert!(read_one("Dear reader").unwrap_err().partial().is_none());
}
