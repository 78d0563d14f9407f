//! The tests of move generation. They form one program, since each program that calls perft has to
//! compile it.

mod allocation;
mod games;
mod properties;
mod reference;
mod replies;
mod suites;

use quadrille_position::{Move, Position};

/// Repeats are kept, so that a move listed twice shows as a difference.
fn sorted(moves: &[Move]) -> Vec<Move> {
    let mut moves = moves.to_vec();
    moves.sort_by_key(|mv| mv.pack());
    moves
}

/// Enough to set a failing position up again.
fn label(position: &Position) -> String {
    format!("{position} under {:?}", position.rules())
}
