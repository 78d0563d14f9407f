use crate::{KINGS, play, points, reason, setup, teams, winners};
use quadrille_game::{Game, Reason};
use quadrille_geometry::Color::{self, *};
use quadrille_geometry::{Square, SquareSet};
use quadrille_movegen::MoveGen;
use quadrille_play::Draws;
use quadrille_position::{Piece, PieceKind, Rules};

/// After `j10n10` Green has no move, and Blue's rook can take the checker.
const LADDER: &str = "rKh1 bKa7 yKg14 gKn4 rRm11 rRj10 bRf10";

#[test]
fn mate_is_judged_on_the_victims_turn() {
    let mut game = teams(setup(LADDER));
    let check = play(&mut game, "j10n10");
    assert_eq!((check.checked(), check.mated().len()), (Green.into(), 0));
    play(&mut game, "a7a8");
    assert_eq!(reason(&game), None);

    assert_eq!(play(&mut game, "g14g13").mated(), Green.into());
    assert_eq!((reason(&game), winners(&game)), (Some(Reason::Checkmate), vec![Red, Yellow]));
    assert_eq!(game.ranking().into_array(), [1, 3, 1, 3]);
    assert!(game.legal_moves().is_empty());
}

#[test]
fn the_partner_may_rescue_and_nothing_scores() {
    let mut game = teams(setup(LADDER));
    play(&mut game, "j10n10 f10n10 g14g13 n4n5");
    assert_eq!((reason(&game), points(&game)), (None, [0; 4]));
    assert_eq!(game.ranking().into_array(), [1; 4]);
}

#[test]
fn stalemate_is_a_draw() {
    let mut game = teams(setup("rKh1 bKa4 yKg14 gKn8 rRb11 rRe6"));
    assert_eq!(play(&mut game, "e6e5").stalemated(), Blue.into());
    assert_eq!((reason(&game), winners(&game)), (Some(Reason::Stalemate), vec![]));
    assert_eq!((points(&game), game.ranking().into_array()), ([0; 4], [1; 4]));
    assert_eq!(reason(&game.with_draws(Draws::Claimed)), Some(Reason::Stalemate));
}

#[test]
fn taking_a_king_wins_even_in_check() {
    let mut game = teams(setup(&format!("{KINGS} rRn11 bRh5")));
    assert!(game.position().in_check());
    assert_eq!(play(&mut game, "n11n8").king_taken(), Some(Green));
    assert_eq!((reason(&game), winners(&game)), (Some(Reason::KingCapture), vec![Red, Yellow]));
    assert_eq!(Game::new(game.position().clone()).outcome(), game.outcome());
}

#[test]
fn leaving_loses_for_the_pair() {
    let cases =
        [("R", Reason::Resignation, [Blue, Green]), ("h2h3 T", Reason::Timeout, [Red, Yellow])];
    for (actions, why, pair) in cases {
        let mut game = Game::default();
        play(&mut game, actions);
        assert_eq!((reason(&game), winners(&game)), (Some(why), pair.to_vec()));
    }
}

#[test]
fn the_start_is_judged_too() {
    let game = teams(setup("rKh1 bKa7 yKg14 gKn4 rRm11 rRn10").with_turn(Green));
    assert_eq!((reason(&game), winners(&game)), (Some(Reason::Checkmate), vec![Red, Yellow]));
}

#[test]
fn each_players_last_move_is_kept() {
    let mut game = Game::default();
    play(&mut game, "h2h3 b7c7 g13g12 m8l8 h3h4 R");
    assert_eq!(game.last_move(Red), "h3h4".parse().ok());
    assert_eq!(game.last_move(Blue), "b7c7".parse().ok());
    assert_eq!(Game::default().last_move(Red), None);
}

/// The judge has a quick test for a legal move, which must not take a blocked piece for a free one.
#[test]
fn a_stalemate_is_seen_whichever_piece_is_walled_in() {
    let post = Square::H8;
    let wall: SquareSet = Square::ALL.into_iter().filter(|at| at.distance(post) <= 2).collect();
    let mut stalemates = 0;
    for kind in PieceKind::ALL.into_iter().filter(|&kind| kind != PieceKind::King) {
        for gap in wall {
            // Red's king has no move, and the partner's pawns hem the piece in but for one gap.
            let mut setup = setup("rKd1 bQe3 bKa7 yKg14 gKn8");
            for square in wall.without(gap) {
                setup = setup.with_piece(square, Piece::new(Yellow, PieceKind::Pawn));
            }
            let position = setup.with_piece(post, Piece::new(Red, kind)).build(Rules::TEAMS);
            for seat in Color::ALL {
                let turned = position.as_ref().unwrap().rotated_to(seat);
                let expected = turned.legal_moves().is_empty().then_some(Reason::Stalemate);
                assert_eq!(reason(&Game::new(turned)), expected, "{kind} of {seat}, gap {gap}");
                stalemates += usize::from(expected.is_some());
            }
        }
    }
    // A pawn reaches one square of the 25, a knight 8, a bishop 4, a rook 4 and each queen 8.
    assert_eq!(stalemates, 4 * (6 * 25 - 33));
}
