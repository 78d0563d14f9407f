//! Reviews of short games whose faults are plain.

mod annotation;
mod reasons;

use quadrille_engine::Engine;
use quadrille_game::{Action, Game};
use quadrille_geometry::{ByColor, Color, ColorSet};
use quadrille_pgn4::Record;
use quadrille_position::{Piece, PieceKind, Position, Rules, Setup, Start};
use quadrille_review::{GameReview, Mark, Missed, Page, Reviewer, players_named};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

const QUEEN_LOST: &str =
    "1. h2-h3 .. b7-c7 .. g13-g12 .. m8-l8 2. Qg1xm7+ .. b4-d4 .. e13-e12 .. Kn8xQm7";

/// A game from pieces such as `rKh1`, in which `R` resigns.
fn record(rules: Rules, points: [u32; 4], pieces: &str, actions: &str) -> Record {
    let (mut setup, mut out) = (Setup::empty().with_points(ByColor::new(points)), ColorSet::ALL);
    for word in pieces.split(' ') {
        let color = Color::from_letter(word.as_bytes()[0].into()).unwrap();
        let piece = Piece::new(color, PieceKind::from_letter(word.as_bytes()[1].into()).unwrap());
        (setup, out) = (setup.with_piece(word[2..].parse().unwrap(), piece), out.without(color));
    }
    let mut game = Game::new(setup.with_out(out).build(rules).unwrap());
    for word in actions.split(' ') {
        game.act(word.parse().map_or(Action::Resign, Action::Move)).unwrap();
    }
    Record::from(&game)
}

fn review(record: &Record) -> GameReview {
    Reviewer::new().with_nodes(4000).review(record)
}

#[test]
fn a_queen_thrown_away_is_the_turning_point_in_either_mode() {
    for variant in ["Teams", "FFA"] {
        let review = review(&format!("[Variant \"{variant}\"]\n{QUEEN_LOST}").parse().unwrap());
        let (turn, red) = (&review.turns()[4], review.player(Color::Red));
        assert_eq!((turn.round, turn.mark, &*turn.played), (2, Some(Mark::Blunder), "Qg1xm7+"));
        assert_eq!(turn.verdict(), "blunder");
        assert!(turn.after.chances()[Color::Red] < turn.before.chances()[Color::Red]);
        assert_eq!(turn.after.places().is_some(), variant == "FFA");
        assert!(!turn.better.is_empty() && turn.better.len() == turn.better_moves.len());
        assert_eq!((red.blunders, &*red.turning_points), (1, &[5][..]));
        for player in [Color::Blue, Color::Yellow] {
            assert!(red.accuracy < review.player(player).accuracy, "{variant}, {player}");
        }
    }
}

#[test]
fn a_missed_mate_is_named() {
    for rules in [Rules::TEAMS, Rules::FREE_FOR_ALL] {
        let pieces = "rKh1 bKa4 yKg14 gKn8 rRb11 rRe10 bPf9 yPd13 gPm5";
        let missed = |mv| review(&record(rules, [0; 4], pieces, mv)).turns()[0].missed;
        assert_eq!(missed("b11g11"), Some(Missed::Mate { moves: 1 }));
        assert_eq!(missed("b11g11").unwrap().to_string(), "misses mate in 1");
        assert_eq!(missed("e10a10"), None);
    }
}

#[test]
fn a_missed_claim_is_named_once_and_a_claim_wins() {
    let actions = "h2h3 g13g12 h3h4 g12g11 R";
    let review =
        review(&record(Rules::FREE_FOR_ALL, [30, 0, 0, 0], "rKh1 rPh2 yKg14 yPg13", actions));
    let missed: Vec<_> = review.turns().iter().map(|turn| turn.missed).collect();
    assert_eq!(Missed::Claim.to_string(), "could have claimed the win");
    assert_eq!(missed, [Some(Missed::Claim), None, None, None, None]);
    assert_eq!(review.turns()[4].after.places().unwrap().into_array(), [1.0, 3.5, 2.0, 3.5]);
}

#[test]
fn a_position_has_one_forecast_on_any_number_of_threads() {
    for variant in ["Teams", "FFA"] {
        let record = format!("[Variant \"{variant}\"]\n{QUEEN_LOST}").parse().unwrap();
        let [one, three] = [1, 3].map(|threads| {
            let mut engine = Engine::new();
            engine.set_threads(threads).unwrap();
            Reviewer::with_engine(engine).with_nodes(1000).review(&record)
        });
        assert!(one.turns().len() == 8 && one.turns() == three.turns());
        assert!(one.turns().is_sorted_by(|turn, next| turn.after == next.before));
        assert!(one.turns().iter().all(|turn| turn.trend == turn.after));
    }
}

#[test]
fn a_review_of_one_player_has_only_that_players_turns() {
    let mut record: Record = QUEEN_LOST.parse().unwrap();
    record.set_tag("Red", "Ärger").unwrap();
    record.set_tag("Yellow", "Blue").unwrap();
    let named = ["ärger", "blue", "GREEN", "nobody"].map(|name| players_named(&record, name));
    assert_eq!(
        named,
        [Color::Red.into(), Color::Yellow.into(), Color::Green.into(), ColorSet::EMPTY]
    );

    let mut reviewer = Reviewer::new().with_nodes(4000);
    reviewer.set_players(Color::Red.into());
    let (own, all) = (reviewer.review(&record), review(&record));
    assert_eq!(own.turns(), [0, 4].map(|index| all.turns()[index].clone()));
    assert!(own.to_string().contains("Red: 2. Qg1xm7+") && !own.to_string().contains("%  Green"));
    let comments = own.annotated().turns().iter().map(|it| it.comments().len()).collect::<Vec<_>>();
    assert_eq!(comments, [1, 0, 0, 0, 1, 0, 0, 0]);
    assert!(Page::new(&[own]).to_string().contains(r#"id="game-1-turn-5""#));
}

#[test]
fn a_turn_in_the_json_of_version_1_opens() {
    let standing = r#"{"chances":[0.5,0.5,0.5,0.5],"places":null}"#;
    let stored = format!(
        r#"{{"turn":1,"round":1,"player":"Red","played":"h2-h3","before":{standing},"after":{standing},
        "trend":{standing},"loss":0.3,"mark":"blunder","missed":null,"better":["g2-g3"],
        "better_moves":["g2g3"],"score":"-1.00"}}"#
    );
    let turn: quadrille_review::TurnReview = serde_json::from_str(&stored).unwrap();
    assert_eq!((turn.verdict(), turn.reason, turn.better.len()), ("blunder".into(), None, 1));
}

#[test]
fn a_player_who_is_already_lost_does_not_blunder() {
    let pieces = "rKh1 rRe2 yKg14 bKa7 gKn8 bQb8 bQb6 gQm9 gQm7 bRa10";
    let teams = record(Rules::TEAMS, [0; 4], pieces, "e2e8");
    let ffa = record(Rules::FREE_FOR_ALL, [0, 90, 90, 90], &format!("{pieces} yQg13"), "e2e8");
    for record in [teams, ffa] {
        assert_eq!(review(&record).turns()[0].mark, None);
    }
}

#[test]
fn progress_is_by_turn_and_a_stop_keeps_what_is_done() {
    let (record, stop) = (QUEEN_LOST.parse().unwrap(), AtomicBool::new(false));
    let mut told = Vec::new();
    let stopped = Reviewer::new().with_nodes(4000).review_with(&record, &stop, |turn| {
        told.push(turn.clone());
        stop.store(turn.turn == 3, Relaxed);
    });
    assert!(told == stopped.turns() && told == review(&record).turns()[..3]);
}

#[test]
fn a_review_goes_on_from_the_stored_turns_that_still_match() {
    let whole = review(&QUEEN_LOST.parse().unwrap());
    let stored = serde_json::to_string(&whole.turns()[..6]).unwrap();
    for (moves, kept, all) in [(QUEEN_LOST, 6, 8), ("1. h2-h3 .. b7-c7 .. g13-g11", 2, 3)] {
        let (record, done) = (moves.parse().unwrap(), serde_json::from_str(&stored).unwrap());
        let (stop, mut told) = (AtomicBool::new(false), Vec::new());
        let mut reviewer = Reviewer::new().with_nodes(500);
        let resumed = reviewer.resume_with(&record, done, &stop, |turn| told.push(turn.turn));
        assert_eq!(resumed.turns()[..kept], whole.turns()[..kept]);
        assert_eq!((told, resumed.turns().len()), (Vec::from_iter(kept + 1..=all), all));
    }
}

#[test]
fn names_stay_text() {
    let mut record: Record = QUEEN_LOST.parse().unwrap();
    record.set_tag("Red", "<script>&\u{1b}[2J\u{202e}é").unwrap();
    let review = review(&record);
    let (text, page) = (review.to_string(), Page::new(&[review]).to_string());
    assert!(text.contains("Red (<script>&\\u{1b}[2J\\u{202e}é)"), "{text}");
    assert!(
        page.contains("&lt;script&gt;&amp;")
            && !page.contains("<script")
            && !page.contains('\u{1b}')
    );
    assert!(page.contains(r##"href="#game-1-turn-5""##) && page.contains(r#"id="game-1-turn-5""#));
}

#[test]
fn a_game_without_turns_has_no_accuracy() {
    let review = review(&Record::from(&Game::default()));
    let json = serde_json::to_value(&review).unwrap();
    assert_eq!((&json["version"], &json["players"][0]["accuracy"]), (&2.into(), &().into()));
    assert!(Page::new(&[review]).to_string().contains("Teams, 0 turns"));
}
