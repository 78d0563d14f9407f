//! What is foreseen of a move, against making the move and looking.

use crate::games::{SAMPLES, Sample};
use crate::label;
use quadrille_geometry::{Color, SquareSet};
use quadrille_movegen::{MoveGen, Perft};
use quadrille_position::{Move, Piece, PieceKind, Position, Rules, Setup};

fn after(position: &Position, mv: Move) -> Position {
    let mut after = position.clone();
    after.do_move(mv);
    after
}

/// Perft with no view and no shared set.
fn count_by_making(position: &Position, depth: u32) -> u128 {
    match depth {
        1 => position.count_legal_moves() as u128,
        _ => {
            let count = |&mv: &Move| count_by_making(&after(position, mv), depth - 1);
            position.legal_moves().iter().map(count).sum()
        }
    }
}

#[test]
fn the_replies_to_each_move_are_counted_without_making_it() {
    for Sample { position, .. } in SAMPLES.iter() {
        let mut visited = Vec::new();
        position.for_each_reply_count(|mv, count| {
            let made = after(position, mv).count_legal_moves();
            assert_eq!(count, made, "{mv} in {}", label(position));
            visited.push(mv);
        });
        assert_eq!(visited, *position.legal_moves());
    }
}

fn assert_children_are_made(position: &Position) {
    let (mut walked, mut visited) = (position.clone(), Vec::new());
    walked.for_each_child(|mv, child| {
        assert!(*child == after(position, mv), "{mv} in {}", label(position));
        visited.push(mv.to_string());
    });
    assert_eq!(&walked, position);
    let mut legal: Vec<_> = position.legal_moves().iter().map(Move::to_string).collect();
    visited.sort();
    legal.sort();
    assert_eq!(visited, legal, "{}", label(position));
}

#[test]
fn each_child_is_the_position_after_its_move() {
    SAMPLES.iter().for_each(|sample| assert_children_are_made(&sample.position));
}

#[test]
fn children_are_made_for_a_huge_army_and_on_a_full_clock() {
    let mut setup = Setup::from(&Position::default());
    for square in SquareSet::rank(5) | SquareSet::rank(8) {
        if setup.piece_at(square).is_none() {
            setup = setup.with_piece(square, Piece::new(Color::Red, PieceKind::Queen));
        }
    }
    for clock in [0, 40_000, u16::MAX] {
        assert_children_are_made(&setup.clone().with_clock(clock).build(Rules::TEAMS).unwrap());
    }
}

#[test]
fn the_hash_after_each_move_is_foreseen() {
    for Sample { position, moves, .. } in SAMPLES.iter() {
        for &mv in moves {
            let made = after(position, mv).hash();
            assert_eq!(position.hash_after(mv), made, "{mv} in {}", label(position));
        }
    }
}

#[test]
fn sharing_sets_and_reusing_counts_change_no_count() {
    let perfts = [Perft::new(), Perft::new().with_reuse(true)];
    for Sample { position, .. } in SAMPLES.iter() {
        for depth in [2, 3] {
            let counts = perfts.each_ref().map(|perft| perft.count(position, depth));
            let made = Ok(count_by_making(position, depth));
            assert_eq!(counts, [made; 2], "depth {depth} of {}", label(position));
        }
    }
}
