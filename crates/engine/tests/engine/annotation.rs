//! Reviews written into records.

use super::*;
use quadrille_engine::Score;
use quadrille_engine::pgn4::Record;

const OPENING: &str = "[Variant \"Teams\"][StartFen4 \"4PC\"] 1. h3 c7 g12 l8 2. Qg1xm7+";

fn annotated(text: &str, depth: u32) -> Record {
    small_engine().annotate(&text.parse().unwrap(), &Limits::new().depth(depth))
}

/// The blunder's comments, and the first move of each of its variations.
fn last(record: &Record) -> (&[String], Vec<Move>) {
    let turn = record.turns().last().unwrap();
    let first_moves = turn.variations().iter().map(|line| line.turns()[0].played().unwrap());
    (turn.comments(), first_moves.collect())
}

#[test]
fn a_second_review_replaces_the_first_and_keeps_the_users_notes() {
    let game = format!("{OPENING} {{ [%eval 0.3] }} {{ oops }} ( d2-d3 {{ solid }} ) ( k2-k3 )");
    let once = annotated(&game, 4);
    assert_eq!((last(&once).0.len(), last(&once).1.len()), (3, 3));
    for depth in [2, 4, 5] {
        assert_eq!(
            annotated(&once.to_string(), depth).to_string(),
            annotated(&game, depth).to_string()
        );
    }
}

#[test]
fn what_the_user_adds_to_ours_stays() {
    let once = annotated(OPENING, 4).to_string();
    let edited =
        once.replace(". }", ". I was tired. }").replace("[%engine] }", "[%engine] } { why? }");
    let twice = annotated(&edited, 4);
    assert_eq!(last(&twice).0[0], "I was tired.");
    assert_eq!((last(&twice).0.len(), last(&twice).1.len()), (2, 1));
    assert!(twice.to_string().contains("why?"));
}

#[test]
fn the_users_own_line_with_the_better_move_outlasts_any_review() {
    let better = last(&annotated(OPENING, 4)).1[0];
    let once = annotated(&format!("{OPENING} ( {better} )"), 4);
    assert!(last(&once).0[0].ends_with("as in the variation.") && last(&once).1 == [better]);
    for depth in 1..=6 {
        assert_eq!(last(&annotated(&once.to_string(), depth)).1[0], better);
    }
}

#[test]
fn an_unmarked_line_of_the_first_release_is_replaced() {
    let old = format!("{OPENING} {{ [%eval -9.80] ?? Blunder. k2-k3 gives #-2. }} ( k2-k3 b4-c4 )");
    assert_eq!(annotated(&old, 4).to_string(), annotated(OPENING, 4).to_string());
}

#[test]
fn scores_have_an_order_and_another_side() {
    use quadrille_engine::Score::*;
    let rising = [LossIn(2), LossIn(4), Centipawns(-35), Centipawns(0), WinIn(3), WinIn(1)];
    assert!(rising.is_sorted() && rising.iter().rev().map(|&score| -score).is_sorted());
    assert_eq!(rising.map(Score::text), ["#-1", "#-2", "-0.35", "+0.00", "#2", "#1"]);
    assert_eq!(rising.map(|score| (-score).text()), ["#1", "#2", "+0.35", "+0.00", "#-2", "#-1"]);
}
