//! Why a move is bad, and which moves are good.

use super::*;
use quadrille_review::{Reason, ReasonKind, TurnReview};

/// Blue's rook can check on the first rank, and Yellow's then mates on the second.
const LADDER: &str = "rKh1 rNm6 rPd7 bKa7 bRe10 bPb7 yKg14 yRj10 yPg13 gKn10 gPl8";

fn first_turn(rules: Rules, points: [u32; 4], pieces: &str, actions: &str) -> TurnReview {
    review(&record(rules, points, pieces, actions)).turns()[0].clone()
}

fn reason(turn: &TurnReview) -> (ReasonKind, &str) {
    let Reason { kind, text, .. } = turn.reason.as_ref().unwrap_or_else(|| panic!("{turn:?}"));
    (*kind, text)
}

#[test]
fn a_mate_by_two_rivals_is_shown_as_the_game_had_it() {
    let turn = first_turn(Rules::FREE_FOR_ALL, [0; 4], LADDER, "m6l8 e10e1 j10j2");
    assert_eq!(reason(&turn), (ReasonKind::AllowsMate, "Leaves j2 to Yellow's rook, with mate"));
    assert_eq!(turn.reason.as_ref().unwrap().line, ["Nm6xl8", "Re10-e1+", "Rj10-j2#"]);
    assert!(turn.verdict().ends_with("allows mate") && !turn.better.is_empty());
}

#[test]
fn a_mate_of_somebody_else_is_a_fault_if_it_pays_a_rival() {
    // Red's rook stands between Blue's rook and the square from which it mates Green.
    let pieces = "rKh2 rRh5 rPh3 bKa7 bRe5 bPb7 bRm4 yKg14 yPg13 gKn9";
    let turn = first_turn(Rules::FREE_FOR_ALL, [25, 15, 0, 0], pieces, "h5h6");
    assert_eq!(reason(&turn).0, ReasonKind::AllowsMate);
    assert!(reason(&turn).1.ends_with("mate of Green"), "{turn:?}");
}

#[test]
fn a_teams_mate_in_two_is_at_least_a_mistake_and_is_shown_to_its_end() {
    let pieces = "rKh1 rRd5 rPg2 rPh2 rPi2 bKa7 bRe10 bQb11 yKg14 yPg13 gKn8 gPm8";
    let turn = first_turn(Rules::TEAMS, [0; 4], pieces, "d5d6");
    assert!(turn.mark >= Some(Mark::Mistake) && reason(&turn).0 == ReasonKind::AllowsMate);
    let mut game = record(Rules::TEAMS, [0; 4], pieces, "d5d6").game().restarted();
    turn.reason.unwrap().line_moves.into_iter().for_each(|mv| _ = game.play(mv).unwrap());
    assert!(game.outcome().unwrap().winners().contains(Color::Blue));
}

#[test]
fn material_that_is_lost_or_missed_is_named() {
    for variant in ["Teams", "FFA"] {
        let review = review(&format!("[Variant \"{variant}\"]\n{QUEEN_LOST}").parse().unwrap());
        let (kind, text) = reason(&review.turns()[4]);
        assert!(
            kind == ReasonKind::HangsPiece && text.starts_with("Leaves the queen on m7 to Green's")
        );
    }
    let pieces = "rKh1 rNe4 rPg2 rPh2 rRk1 bKa7 bQf6 bPb7 bPb8 yKg14 yPg13 yNd14 gKn8 gPm8 gNn4";
    for rules in [Rules::TEAMS, Rules::FREE_FOR_ALL] {
        let turn = first_turn(rules, [0; 4], pieces, "h2h3");
        assert_eq!(
            reason(&turn),
            (ReasonKind::MissesCapture, "Misses Ne4xQf6, which takes Blue's queen on f6")
        );
        let found = first_turn(rules, [0; 4], pieces, "e4f6");
        assert_eq!((found.verdict(), found.best), ("only move".into(), vec!["Ne4xQf6".into()]));
    }
}

#[test]
fn a_missed_mate_or_claim_is_the_reason() {
    let pieces = "rKh1 bKa4 yKg14 gKn8 rRb11 rRe10 bPf9 yPd13 gPm5";
    let turn = first_turn(Rules::FREE_FOR_ALL, [0; 4], pieces, "b11g11");
    assert_eq!(reason(&turn), (ReasonKind::MissesMate, "Misses Re10-a10+#, which mates Blue"));
    let turn = first_turn(Rules::FREE_FOR_ALL, [21, 0, 0, 0], "rKh1 rRe2 yKg14 yQk6 yRf13", "e2e6");
    assert_eq!((reason(&turn).0, turn.missed), (ReasonKind::MissesClaim, Some(Missed::Claim)));
}

#[test]
fn ordinary_first_moves_get_no_mark_and_have_equals() {
    for variant in ["Teams", "FFA"] {
        let opening = format!("[Variant \"{variant}\"] 1. h2-h3 .. b7-c7 .. g13-g12 .. m8-l8");
        let review = review(&opening.parse().unwrap());
        assert!(review.turns().iter().all(|turn| turn.verdict().is_empty()), "{review}");
        assert!(review.turns().iter().any(|turn| turn.best.len() > 1));
    }
}

/// Random play is full of faults of every kind.
#[test]
fn in_random_games_every_mistake_has_a_reason_that_plays_out() {
    for rules in [Rules::TEAMS, Rules::FREE_FOR_ALL] {
        let (mut game, mut seed) = (Game::new(Position::start(Start::Modern, rules)), 1_usize);
        while let Some(mv) =
            game.pick_move(|count| seed % count).filter(|_| game.history().len() < 100)
        {
            game.do_move(mv);
            seed = seed * 7919 % 10_007;
        }
        let record = Record::from(&game);
        let review = Reviewer::new().with_nodes(300).review(&record);
        let mistakes = review.turns().iter().filter(|turn| turn.mark >= Some(Mark::Mistake));
        assert!(mistakes.clone().count() >= 5);
        for turn in mistakes {
            assert!(turn.after.chances()[turn.player] <= turn.before.chances()[turn.player]);
            let Reason { kind, line, line_moves, .. } = turn.reason.as_ref().unwrap();
            let mut game = record.game_after(turn.turn - 1).unwrap();
            let last = line_moves.iter().map(|&mv| game.play(mv).unwrap()).last().unwrap();
            let mates = !last.mated().is_empty() || last.king_taken().is_some();
            use ReasonKind::{AllowsAttack, AllowsMate, MissesAttack, MissesMate};
            assert!(
                mates || !matches!(kind, AllowsMate | MissesMate | AllowsAttack | MissesAttack)
            );
            assert!(line.len() == line_moves.len() && !turn.better.is_empty());
        }
    }
}
