//! The marks that close a record, as chess.com and match runners write them.

use crate::*;
use quadrille_game::{Action, Reason};
use quadrille_pgn4::result_text;

const WALKING: &str = "[RuleVariants \"DeadKingWalking PromoteTo=D\"]";

fn with_result(result: &str, pieces: &str, moves: &str) -> String {
    format!("[Result \"{result}\"]{}1. {moves}", from_pieces("Teams", pieces))
}

#[test]
fn a_last_r_or_t_after_a_draw_changes_nothing() {
    let repeated = THERE_AND_BACK.repeat(2);
    for mark in ["R", "T", "R { late }"] {
        for (game, result) in [
            (format!("{FFA}{repeated}"), "Red 15, Blue 15, Yellow 15, Green 15, by repetition"),
            (format!("{TEAMS}{repeated}"), "1/2-1/2, by repetition"),
            (format!("{FFA}1. D "), "Red 15, Blue 15, Yellow 15, Green 15, by agreement"),
        ] {
            let record = clean(&format!("{game}{mark}"));
            assert_eq!(result_text(record.game()), result);
            assert_round_trip(&record);
        }
    }
    let went_on = clean(&format!("{FFA}{repeated} Kh1xh2R .. b7-c7"));
    assert_eq!(went_on.game().outcome(), None);
    let lost = clean(&format!("[Result \"0-1\"]{TEAMS}{repeated} T"));
    assert_eq!(result_text(lost.game()), "0-1, by timeout");
}

#[test]
fn a_runners_mark_notes_any_win_or_draw() {
    let exposed = format!("{KINGS} rRh7 bPd9");
    let won = clean(&with_result("1-0", &exposed, "h7-a7 .. #"));
    assert_eq!(result_text(won.game()), "1-0, by king capture");
    assert_round_trip(&won);
    let drawn = clean(&format!("{TEAMS}{} S", THERE_AND_BACK.repeat(2)));
    assert_eq!(result_text(drawn.game()), "1/2-1/2, by repetition");

    for mark in ["S", "D"] {
        let wrong = read(&with_result("1/2-1/2", &exposed, &format!("h7-a7 .. {mark}")));
        assert_eq!(result_text(wrong.game()), "1-0, by king capture");
        assert_eq!(kinds(&wrong), [WarningKind::Result]);
    }
}

#[test]
fn where_only_the_result_decides_that_is_said() {
    for (result, mark) in [("1-0", "#"), ("0-1", "#"), ("1/2-1/2", "S")] {
        let tagged = format!("[Result \"{result}\"]{TEAMS}{ROUND} 2. {mark}");
        for text in [tagged, format!("{TEAMS}{ROUND} 2. {mark} {result}")] {
            let record = read(&text);
            assert_eq!(result_text(record.game()), format!("{result}, by adjudication"));
            assert_eq!(kinds(&record), [WarningKind::Result]);
            assert_round_trip(&record);
            assert_eq!(Record::from(record.game()).game().outcome(), record.game().outcome());
        }
    }
    for (result, moves) in [("*", "#"), ("1-0", "S"), ("1/2-1/2", "#"), ("1-0", "# h2-h3")] {
        assert!(read_one(&format!("[Result \"{result}\"]{TEAMS}1. {moves}")).is_err());
    }
}

#[test]
fn a_runners_pawn_checks_have_no_mark() {
    let tags = from_pieces("Teams", "rKh1 bKe6 yKg14 gKn8 yPf9");
    clean(&format!("{tags}1. h1-h2 .. e6-e7 .. f9-f8"));
    assert_eq!(kinds(&read(&format!("{tags}1. Kh1-h2 .. Ke6-e7 .. f9-f8"))), [WarningKind::Marks]);
}

#[test]
fn an_aborted_game_has_no_winner() {
    for (tags, moves, result) in [
        (TEAMS, "1. h2-h3 .. R", "*, aborted"),
        (TEAMS, "", "*, aborted"),
        (FFA, "1. Kh1xh2R Ka7xb7R T", "Red 0, Blue 0, Yellow 0, Green 0, aborted"),
    ] {
        let record = clean(&format!("[Result \"Aborted\"]{tags}{moves}"));
        assert_eq!(result_text(record.game()), result);
        assert!(record.game().outcome().unwrap().winners().is_empty());
        assert_round_trip(&record);
        assert_round_trip(&Record::from(record.game()));
    }
}

#[test]
fn a_king_may_pass_as_its_player_leaves() {
    let record = clean(&format!("{WALKING}{FFA}1. R .. b7-c7 .. g13-g12 .. m8-l8 2. Kh1xh2"));
    assert!(record.turns()[0].actions().eq([Action::ResignAndPass]));
    assert_round_trip(&record);
}

#[test]
fn a_king_that_leaves_in_check_is_paid_for_once() {
    let play = |pieces: &str, moves: &str| {
        let tags = from_pieces("FFA", &format!("{KINGS} gPm5 {pieces}"));
        let record = clean(&format!("{WALKING}{tags}1. {moves}"));
        assert_eq!(tokens(&Record::from(record.game())), moves);
        assert_round_trip(&record);
        points(&record)
    };
    assert_eq!(play("yRh9", "R#"), [0, 0, 20, 0]);
    assert_eq!(play("yRh9", "T# Ka7-a8 Rh9xKh1#"), [0, 0, 20, 0]);
    // Mated as its army turns grey, it is out, unless the record has it walk on.
    let mated = "yRd1 yRk2 rNe3 bBg4";
    assert_eq!(play(mated, "R# Bg4xRd1 Kg14-g13 Kn8-n9 Ka7-a8"), [0, 5, 20, 0]);
    assert_eq!(play(mated, "R# Bg4xRd1 Kg14-g13 Kn8-n9 Kh1-g1"), [0, 5, 20, 0]);
}

#[test]
fn a_record_may_have_judged_two_mates_in_turn() {
    let tags = from_pieces("FFA", "rKh1 bKa4 yKg14 gKn4 rRb10 rRe5 rRm11 rBn9 bRn11");
    let old = read(&format!("{WALKING}{tags}1. Bn9-j13++# .. Kg14-g13 .. S"));
    assert_eq!((points(&old), kinds(&old)), ([21, 0, 0, 20], vec![WarningKind::Assumed]));
    assert_eq!(old.positions().count(), 3);
    assert_round_trip(&old);
}

#[test]
fn a_game_with_an_unchecked_illegal_move_is_written_up_to_it() {
    // Only a game can judge a walking king's castling, so no debug assertion stops this one.
    let mut game = clean(&format!(
        "[Variant \"FFA\"]\n[StartFen4 \"4PC\"]\n{WALKING}1. h2-h3 b7-c7 g13-g12 m8-l8 2. R"
    ))
    .game()
    .clone();
    let legal = tokens(&Record::from(&game));
    for mv in ["h1j1", "c7d7"] {
        game.do_move(mv.parse().unwrap());
    }
    let record = Record::from(&game);
    assert_eq!((tokens(&record), record.warnings().len()), (legal, 1));
    game.abort();
    assert_eq!(Record::from(&game).game().outcome().unwrap().reason(), Reason::Aborted);
}

#[test]
fn without_a_hash_nobody_is_paid_for_a_king_that_leaves_in_check() {
    let (checked, mated) = ("yRh9", "yRd1 yRk2 rNe3 bBg4");
    for (pieces, moves, expected) in [
        (checked, "R Ka7-a8 Rh9-i9 Kn8-n7 Kh1-h2", [0; 4]),
        (checked, "T Ka7-a8 Rh9xKh1#", [0, 0, 20, 0]),
        (mated, "R", [0; 4]),
        (mated, "T Ka7-a8#", [0, 20, 0, 0]),
    ] {
        let tags = from_pieces("FFA", &format!("{KINGS} gPm5 {pieces}"));
        let record = clean(&format!("{WALKING}{tags}1. {moves}"));
        assert_eq!((points(&record), tokens(&record).as_str()), (expected, moves));
        assert_eq!(tokens(&Record::from(record.game())), moves);
        assert_round_trip(&record);
    }
}

#[test]
fn a_forfeit_needs_no_mark() {
    let ended = |tags: &str, result: &str, termination: &str| {
        let record = read(&format!(
            "{tags}[Result \"{result}\"][Termination \"{termination}\"]{TEAMS}{ROUND}"
        ));
        assert_round_trip(&record);
        (result_text(record.game()), record.warnings().len())
    };
    for (result, termination) in [
        ("1-0", "Illegal move"),
        ("0-1", "time forfeit"),
        ("0-1", "Red loses on time"),
        ("1-0", "stalled connection"),
        ("1/2-1/2", "Draw adjudicated"),
    ] {
        assert_eq!(ended("", result, termination), (format!("{result}, by adjudication"), 1));
    }
    // These have lost their last moves.
    assert_eq!(ended("", "1-0", "Checkmate").0, "*, unfinished");
    assert_eq!(ended("[GameNr \"1\"]", "1-0", "Blue forfeits on time").0, "*, unfinished");
}
